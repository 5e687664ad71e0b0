// A drawing of marks that scales as a whole.
import { div, isNew, scrollBehaviour, set, svg, textButton } from "./dom.js";
import { around, contains, MIN_TYPE, smallestType, survey } from "./legibility.js";
import { MarkLayer } from "./marks.js";
import { clamp } from "./numbers.js";

const MAX_PHONE_SCALE = 1.2;
const MIN_PHONE_HEIGHT = 260;
const PHONE_HEIGHT_SHARE = 0.36;
const CROP_MARGIN = 12;
const NOT_WORTH_SCROLLING = 1.08;
const phone = matchMedia("(max-width: 700px)");

const viewBoxOf = ({ x, y, width, height }) => [x, y, width, height].join(" ");

// Labels that would be too small to read grow, as far as there is room between them. If that is not enough, a phone
// shows the drawing wider than its screen, and scrolls sideways to what is highlighted.
export class DiagramBody {
  /** @type {ReturnType<typeof survey>} */
  #surveyed = null;
  #isFitted = false;

  constructor(theme) {
    this.layer = new MarkLayer((x, y) => [x, y], theme);
    this.surface = svg("svg", { class: "ns-surface" }, this.layer.root);
    this.root = div("ns-diagram", this.surface);
    const toggle = () => {
      this.fit.setAttribute("aria-pressed", this.root.classList.toggle("ns-whole"));
      this.#fit();
    };
    this.fit = textButton("Whole picture", toggle, { class: "ns-fit", "aria-pressed": "false", hidden: true });
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => isNew(this.fit, this.#room) && this.#fit()));
    this.resizing.observe(this.root);
  }

  /** @param {Payload.Diagram} spec */
  load({ width, height, marks, tools }, { isNewProblem = true, isDrawing = false } = {}) {
    this.size = { width, height };
    this.smallestType = smallestType(marks);
    this.needsWholeSheet = tools.some((tool) => tool.on_space || tool.on_stroke || tool.on_drag);
    // Nothing may move under a hand that is drawing.
    const hasOtherMarks = !isDrawing && isNew(this.layer, marks.length);
    if (isNew(this.surface, this.size) || isNewProblem || hasOtherMarks)
      [this.#surveyed, this.#isFitted] = [null, false];
    this.layer.load(marks);
  }

  show(moment) {
    this.layer.show(moment);
    const drawn = this.#isFitted && this.cropped && this.#onSheet(this.layer.root.getBBox());
    if (drawn && !contains(this.cropped, drawn)) this.#surveyed.used = around([this.#surveyed.used, drawn]);
    else if (this.#isFitted) return;
    this.#fit();
  }

  get #room() {
    const { clientWidth, clientHeight } = this.root;
    return [clientWidth, phone.matches ? Math.max(MIN_PHONE_HEIGHT, PHONE_HEIGHT_SHARE * screen.height) : clientHeight];
  }

  #onSheet({ x, y, width, height }) {
    const [left, right] = [x, x + width].map((side) => clamp(side, 0, this.size.width));
    const [top, bottom] = [y, y + height].map((side) => clamp(side, 0, this.size.height));
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  #fit() {
    if (!this.size) return; // it can be resized before it is loaded
    const [across, down] = this.#room;
    const sheet = { x: 0, y: 0, ...this.size };
    if (!across || !down || !this.layer.moment) return void set(this.surface, { viewBox: viewBoxOf(sheet) });
    const scaleFor = ({ width, height }) => Math.min(across / width, down / height);
    const needsSurvey = phone.matches || this.smallestType * scaleFor(sheet) < MIN_TYPE;
    if (needsSurvey) this.#surveyed ??= survey(this.layer);
    const { used = sheet, maxType = MIN_TYPE } = this.#surveyed ?? {};
    const mayCrop = phone.matches && !this.needsWholeSheet && used.width > 0;
    this.cropped = mayCrop ? this.#onSheet(around([used], CROP_MARGIN)) : null;
    const view = this.cropped ?? sheet;
    let scale = scaleFor(view);
    const readable = MIN_TYPE / Math.max(maxType, Math.min(this.smallestType, 2 * MIN_TYPE));
    this.fit.hidden = !phone.matches || readable * view.width <= NOT_WORTH_SCROLLING * across;
    const mustBeReadable = phone.matches && (this.fit.hidden || !this.root.matches(".ns-whole"));
    if (mustBeReadable) scale = clamp(scale, readable, MAX_PHONE_SCALE);
    if (this.fit.hidden) scale = Math.min(scale, across / view.width);
    set(this.root, { tabindex: !this.fit.hidden && 0 });
    const style = phone.matches && `width: ${view.width * scale}px; height: ${view.height * scale}px`;
    set(this.surface, { viewBox: viewBoxOf(view), style });
    const minSize = Math.min(MIN_TYPE / scale, mustBeReadable ? Infinity : maxType);
    const area = minSize > this.smallestType && { ...this.size, font: getComputedStyle(this.root).fontFamily };
    Object.assign(this.layer, { minSize, area }).redraw();
    this.#isFitted = true;
  }

  dispose() {
    this.resizing.disconnect();
  }

  highlight(ids, shouldScroll) {
    this.layer.highlight(ids);
    if (!shouldScroll || !phone.matches || !isNew(this.root, ...ids)) return;
    const marks = [...this.surface.querySelectorAll(".ns-highlighted")];
    const boxes = marks.map((mark) => mark.getBoundingClientRect()).filter((box) => box.width);
    const frame = this.root.getBoundingClientRect();
    const [left, right] = [Math.min(...boxes.map((box) => box.left)), Math.max(...boxes.map((box) => box.right))];
    if (left >= frame.left && right <= frame.right) return;
    this.root.scrollBy({ left: (left + right - frame.left - frame.right) / 2, behavior: scrollBehaviour() });
  }

  // The panel's coordinates of a pixel position, moved into the drawing.
  locate([x, y]) {
    return [clamp(x, 0, this.size.width), clamp(y, 0, this.size.height)].map(Math.round);
  }
}
