// Reports what the pointer does on a panel to the chosen tool. Python decides what a gesture means.
/** @import { MarkLayer, MarkView } from "./marks.js" */
import { html, set, svg } from "./dom.js";
import { clamp } from "./numbers.js";
import { dotPath } from "./shapes.js";

const MAX_CLICK_PIXELS = 5; // a pointer that moves further is dragging
const DOUBLE_CLICK_MS = 500;
const NUDGES = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };

/** @returns {MarkView} */
export const viewAt = (element) => element?.closest(".ns-mark")?.view;

export class Gestures {
  /** The first of two dots to connect by clicks. @type {Payload.Handle} */
  source = null;
  /** @param {import("./panel.js").Panel} panel */
  constructor(panel) {
    this.panel = panel;
    this.body = panel.body;
    /** @type {MarkLayer} */
    this.layer = panel.body.layer;
    this.previews = this.body.surface.appendChild(svg("g", { class: "ns-previews" }));
    set(this.body.surface, {
      onpointerdown: (event) => event.button === 0 && event.isPrimary && this.#begin(event),
      onpointermove: (event) => this.press && event.isPrimary && this.#move(event),
      onpointerup: (event) => this.press && event.isPrimary && this.#release(event),
      onpointercancel: () => this.#cancel(),
      onkeydown: (event) => this.#key(event),
    });
    this.body.surface.addEventListener("touchmove", this.#preventScrolling, { passive: false });
  }

  // A finger scrolls the page unless it has something to drag or draw.
  #preventScrolling = (event) => this.press?.mode && event.cancelable && event.preventDefault();

  // A preview shows where the dragged mark was a moment ago, so this moves it to the pointer.
  followPointer() {
    if (this.press?.mode === "drag" && this.press.moved) this.#dragTo(this.press.view, this.press.last);
  }

  // Removes the previews of edits that Python has now drawn.
  settle() {
    this.previews.replaceChildren(...[this.press?.preview].filter(Boolean));
    this.source = null;
  }

  #pixels(event) {
    const fromScreen = this.body.surface.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(fromScreen);
    return [x, y];
  }

  #addPreview(attributes) {
    const style = `color: ${this.panel.tool?.colour ?? "var(--ns-ink)"}`;
    return this.previews.appendChild(svg("path", { style, ...attributes }));
  }

  // What a drag does if it starts on this mark, or on empty space.
  /** @param {MarkView} view */
  #modeOn(view) {
    const { tool } = this.panel;
    const handle = view?.mark.handle;
    if (tool?.on_stroke && view?.image && handle) return "paint";
    if (tool?.on_connect && handle && view.mark.type === "Dot") return "connect";
    if (tool?.on_drag && handle?.drag) return "drag";
    const canPaint = this.layer.views.some((other) => other.image && other.mark.handle);
    return tool?.on_stroke && !view && !canPaint ? "stroke" : null;
  }

  #begin(event) {
    const found = viewAt(event.target);
    const view = found?.focusable ? found : null;
    const mode = this.#modeOn(view);
    const start = this.#pixels(event);
    this.press = { view, mode, start, last: start, points: [], moved: false, preview: null };
    if (!mode) return;
    this.body.surface.setPointerCapture(event.pointerId);
    // Touch events stay with the touched mark, even after a preview has replaced it.
    event.target.addEventListener("touchmove", this.#preventScrolling, { passive: false });
    if (mode !== "drag") this.press.preview = this.#addPreview({ class: mode === "paint" ? "ns-solid" : null });
    if (mode === "paint" || mode === "stroke") this.#extend(start);
  }

  #move(event) {
    const { press } = this;
    const here = this.#pixels(event);
    const [across, down] = here.map((value, axis) => Math.abs(value - press.start[axis]));
    const hasBegun = !press.moved && Math.hypot(across, down) > MAX_CLICK_PIXELS;
    press.moved ||= hasBegun;
    // A finger that sets off up or down a chart is scrolling the page.
    const isScrolling = hasBegun && event.pointerType === "touch" && this.body.plot && down > across;
    if (press.mode === "stroke" && isScrolling) this.#cancel();
    else if (press.mode === "paint" || press.mode === "stroke") this.#extend(here);
    else if (press.moved && press.mode === "connect") set(press.preview, { d: `M${press.view.shape.label}L${here}` });
    else if (press.moved && press.mode === "drag") this.panel.preview(this.#dragTo(press.view, here));
    press.last = here;
  }

  /** @param {MarkView} view */
  #dragTo(view, pixels) {
    const [x, y] = this.body.locate(pixels);
    const { drag } = view.mark.handle;
    view.dragged = { ...(drag.includes("x") && { x }), ...(drag.includes("y") && { y }) };
    // A new scene may have arrived since the press.
    const key = JSON.stringify(view.mark.handle.key);
    const shown = this.layer.views.find((other) => JSON.stringify(other.mark.handle?.key) === key);
    if (shown) shown.dragged = view.dragged;
    this.layer.redraw();
    this.panel.magnify(view.mark.id, pixels);
    return { key: view.mark.handle.key, x, y };
  }

  #extend(here) {
    const { press } = this;
    let d = press.preview.getAttribute("d") ?? "";
    if (press.mode === "stroke") {
      press.points.push(this.body.locate(here));
      d += `${d ? "L" : "M"}${here}`;
    } else {
      const { box } = press.view.shape;
      const { rows, columns } = press.view.now;
      const [w, h] = [box.w / columns, box.h / rows];
      const count = Math.ceil((2 * Math.hypot(here[0] - press.last[0], here[1] - press.last[1])) / Math.min(w, h)) + 1;
      for (let index = 0; index <= count; index++) {
        const cell = press.view.cellAt(press.last.map((from, axis) => from + ((here[axis] - from) * index) / count));
        if (!cell || press.points.some(([row, column]) => row === cell[0] && column === cell[1])) continue;
        press.points.push(cell);
        d += `M${box.x + cell[1] * w} ${box.y + (box.flip ? rows - 1 - cell[0] : cell[0]) * h}h${w}v${h}h${-w}Z`;
      }
    }
    set(press.preview, { d });
  }

  #release(event) {
    const { view, mode, moved, points, preview } = this.press;
    const here = this.#pixels(event);
    const key = view?.mark.handle?.key;
    this.press = null;
    if (mode === "paint" || (mode === "stroke" && moved)) {
      if (points.length) this.panel.report("stroke", { key, points });
    } else if (!moved) {
      preview?.remove();
      if (!this.#isSecondClick(event)) this.#click(view, here);
    } else if (mode === "drag") {
      this.panel.report("drag", this.#dragTo(view, here));
    } else if (mode === "connect") {
      const target = viewAt(document.elementFromPoint(event.clientX, event.clientY));
      if (target?.mark.type !== "Dot" || !target.mark.handle || target === view) preview.remove();
      else this.panel.report("connect", { key, other: target.mark.handle.key });
    }
  }

  // A double click on empty space adds one thing.
  #isSecondClick({ timeStamp, clientX, clientY }) {
    const first = this.addingClick;
    this.lastClick = { timeStamp, clientX, clientY };
    if (!first || timeStamp - first.timeStamp >= DOUBLE_CLICK_MS) return false;
    return Math.hypot(clientX - first.clientX, clientY - first.clientY) <= MAX_CLICK_PIXELS;
  }

  #cancel() {
    this.press?.preview?.remove();
    if (this.press?.view) this.press.view.dragged = null;
    this.press = null;
    this.panel.player.endPreview(false);
    this.layer.redraw();
  }

  /** @param {MarkView} view */
  #click(view, pixels) {
    const { tool } = this.panel;
    const { handle, pick, type } = view?.mark ?? {};
    const [x, y] = this.body.locate(pixels);
    if (handle && tool?.on_connect && type === "Dot") {
      const { source } = this;
      this.source = source ? null : handle;
      if (source) this.panel.report("connect", { key: source.key, other: handle.key });
      else this.#addPreview({ d: dotPath("circle", view.shape.label, view.now.r + 7) });
    } else if (this.source) {
      this.settle();
    } else if (handle && tool?.on_type && handle.entry !== undefined) {
      this.#type(view, pixels);
    } else if (handle && tool?.on_mark) {
      this.panel.report("mark", { key: handle.key, x, y });
    } else if (pick) {
      const cell = view.image ? view.cellAt(pixels) : [];
      if (cell) this.panel.player.pick([pick, ...cell].join(":"));
    } else if (tool?.on_space && (!handle || type !== "Dot" || !handle.drag)) {
      this.#addPreview({ d: dotPath("circle", pixels, 6), class: "ns-solid" });
      this.addingClick = this.lastClick;
      this.panel.report("space", { x, y });
    }
  }

  /** @param {MarkView} view */
  #type(view, pixels) {
    const { handle } = view.mark;
    const screen = new DOMPoint(...pixels).matrixTransform(this.body.surface.getScreenCTM());
    const frame = this.panel.root.getBoundingClientRect();
    const left = clamp(screen.x - frame.left - 55, 0, frame.width - 110);
    let isOpen = true;
    const close = (keep) => {
      if (!isOpen) return;
      isOpen = false;
      if (keep && input.value !== handle.entry) this.panel.report("type", { key: handle.key, text: input.value });
      input.remove();
    };
    const input = html("input", {
      class: "ns-entry",
      value: handle.entry,
      "aria-label": view.now.tip ?? "New value",
      autocomplete: "off",
      style: `left: ${left}px; top: ${screen.y - frame.top - 16}px`,
      onblur: () => close(true),
      onkeydown: (event) => {
        if (event.key !== "Enter" && event.key !== "Escape") return;
        close(event.key === "Enter");
        view.focusable.focus({ preventScroll: true });
      },
    });
    this.panel.root.append(input);
    // The mouse events that follow a tap would take the focus away again.
    const briefly = { once: true, signal: AbortSignal.timeout(100) };
    this.body.surface.addEventListener("touchend", (event) => event.preventDefault(), briefly);
    input.focus({ preventScroll: true });
    input.select();
  }

  // A cursor moves over the cells, and Enter acts on the one that it marks.
  /** @param {MarkView} view */
  #keyOnRaster(view, nudge) {
    const { box } = view.shape;
    const { rows, columns } = view.now;
    const moved = (axis, count) => clamp((this.cursor?.[axis] ?? 0) + Math.sign(nudge?.[axis] ?? 0), 0, count - 1);
    this.cursor = [moved(0, columns), moved(1, rows)];
    const x = box.x + ((this.cursor[0] + 0.5) * box.w) / columns;
    const y = box.y + ((this.cursor[1] + 0.5) * box.h) / rows;
    this.settle();
    this.#addPreview({ d: dotPath("square", [x, y], box.w / columns / 2), style: "color: var(--ns-gold)" });
    if (nudge) return;
    const { handle } = view.mark;
    if (!handle || !this.panel.tool?.on_stroke) this.#click(view, [x, y]);
    else this.panel.report("stroke", { key: handle.key, points: [view.cellAt([x, y])] });
  }

  #key(event) {
    const view = viewAt(event.target);
    const centre = view?.shape?.label;
    if (!centre) return;
    const nudge = event.shiftKey && NUDGES[event.key];
    if (view.image && (nudge || event.key === "Enter")) {
      this.#keyOnRaster(view, nudge);
    } else if (!event.shiftKey && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
      this.layer.focusNext(view, event.key === "ArrowDown" ? 1 : -1);
    } else if (event.key === "Enter") {
      this.#click(view, centre);
    } else if (nudge && view.mark.handle?.drag && this.panel.tool?.on_drag) {
      this.panel.report("drag", this.#dragTo(view, [centre[0] + nudge[0], centre[1] + nudge[1]]));
    } else return;
    event.preventDefault();
  }
}
