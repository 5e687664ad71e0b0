// A layer of SVG marks. At a step only the marks whose bound attributes changed are redrawn.
import { at, boundNames, mix } from "./binding.js";
import { html, labelWidth, plainText, set, setChildren, setLabel, svg } from "./dom.js";
import { MIN_TYPE, SHARE_BEFORE_ANCHOR } from "./legibility.js";
import { clamp } from "./numbers.js";
import { SHAPES } from "./shapes.js";

const INK = "var(--ns-ink)";
const PAPER = "var(--ns-paper)";
const TWEENED = new Set("x y z r w h x1 y1 x2 y2 xs ys width opacity angle scale".split(" "));
const MAX_TAB_STOPS = 40;

// The ids by which a mark, a row or a cell can be highlighted.
export const idsOf = (/** @type {Payload.Selectable} */ { id, groups }) => [id, ...(groups ?? [])].filter(Boolean);

// Moves the label of a point in a chart's plot area just far enough for all of it to be there.
/** @param {Payload.MarkAtFrame} mark */
function moveInside({ size = 15, bold, dx = 0, dy = 0 }, { width, height, font }, label, [x, y, anchor]) {
  if (x - dx < 0 || x - dx > width || y - dy < 0 || y - dy > height) return [x, y];
  const length = labelWidth(label, `${bold ? 700 : 400} ${size}px ${font}`);
  const before = SHARE_BEFORE_ANCHOR[anchor] * length;
  return [clamp(x, before, width - length + before), clamp(y, 0.4 * size, height - 0.4 * size)];
}

// Marks with the same key are drawn with the same elements.
/** @param {Payload.Mark} mark */
function structureOf(mark) {
  const { type, id, handle, pick, tip, highlights, groups, label, text, caption, fill, flow, head } = mark;
  const parts = [handle, pick, tip, highlights, groups?.length, label, text, label ?? text, caption, flow, head];
  const key = JSON.stringify(handle?.key); // a mark that is being dragged must not become another one
  return [type, id, key, handle?.drag, fill && fill !== "none", mark.label_when_highlighted, parts.map(Boolean)].join();
}

export class MarkView {
  /** Attributes that replace the mark's own until Python has answered a drag. @type {Payload.MovingAttributes} */
  dragged = null;
  /** @type {Payload.MarkAtFrame} */
  now = null;
  isHighlighted = false;
  canvas = null;

  /** @param {Payload.Mark} mark @param {MarkLayer} layer */
  constructor(mark, layer) {
    this.layer = layer;
    this.structure = structureOf(mark);
    this.load(mark);
    const isActive = Boolean(mark.handle || mark.pick);
    const isHoverable = mark.id || mark.tip || mark.highlights;
    const classes = `ns-mark${isActive ? " ns-active" : ""}${isHoverable ? " ns-hoverable" : ""}`;
    this.group = svg("g", { class: classes, "data-id": mark.id, "data-drag": mark.handle?.drag || null });
    this.texts = svg("g", { class: `${classes}${mark.label_when_highlighted ? " ns-when-highlighted" : ""}` });
    this.group.view = this.texts.view = this;
    const add = (tag, attributes) => this.group.appendChild(svg(tag, attributes));
    if (mark.type !== "Text") {
      const isFilled = mark.label && mark.fill && mark.fill !== "none" && ["Dot", "Box"].includes(mark.type);
      if (isActive || this.ids.length) this.halo = add("path", { class: isFilled ? "ns-halo ns-outside" : "ns-halo" });
      if (mark.type === "Raster") this.image = add("image", { preserveAspectRatio: "none" });
      this.body = add("path", { class: "ns-body" });
    }
    if (mark.flow) this.beads = add("path", { class: "ns-beads" });
    if (mark.head) this.head = add("path");
    if (mark.tip) this.tip = add("title");
    // Text outside a shape gets a rim of the page's colour, so that lines do not cross it out.
    const hasRim = !["Dot", "Box", "Drawing"].includes(mark.type);
    const rim = `ns-rimmed${mark.flow ? " ns-over-beads" : mark.text ? "" : " ns-over-line"}`;
    if (mark.label ?? mark.text) this.label = this.texts.appendChild(svg("text", { class: hasRim && rim }));
    if (mark.caption) this.caption = this.texts.appendChild(svg("text", { class: "ns-rimmed" }));
    this.focusable = isActive && (this.body ? this.group : this.texts);
  }

  /** @param {Payload.Mark} mark One with the same structure. */
  load(mark) {
    this.mark = mark;
    this.bound = boundNames(mark);
    this.ids = idsOf(mark);
    this.dragged = null;
    return this;
  }

  // Works out the mark's attributes at `progress` of the way between two frames, and notes whether they changed.
  advance({ frame, from, progress }) {
    const dragged = this.dragged ?? (this.mark.follows && this.layer.byId.get(this.mark.follows)?.dragged);
    const now = /** @type {Payload.MarkAtFrame} */ ({ ...this.mark, ...dragged });
    for (const name of this.bound) {
      if (dragged && name in dragged) continue;
      const value = at(this.mark[name], frame);
      const isTweened = now.tween && progress < 1 && TWEENED.has(name);
      now[name] = isTweened ? mix(at(this.mark[name], from), value, progress) : value;
    }
    this.changed = !this.now || this.bound.some((name) => now[name] !== this.now[name]);
    this.now = now;
  }

  draw() {
    const { now, layer } = this;
    const shape = now.shown === false ? null : SHAPES[now.type](now, layer.place, (id) => layer.byId.get(id).now);
    this.shape = shape;
    for (const part of [this.group, this.texts]) set(part, { display: shape ? null : "none", opacity: now.opacity });
    if (!shape) return;
    const colour = now.colour ?? (now.fill || this.image ? "none" : INK);
    const width = now.width ?? 2;
    const outline = { d: shape.d, transform: shape.transform, "stroke-width": width };
    const dashes = Boolean(now.dashed) && `${2.5 * width + 2} ${2 * width + 2}`;
    if (this.halo) set(this.halo, { ...outline, "stroke-width": width + 10 });
    if (this.body) set(this.body, { ...outline, stroke: colour, fill: now.fill ?? "none", "stroke-dasharray": dashes });
    if (this.beads) {
      set(this.beads, { d: now.flow ? shape.d : null, stroke: colour, "stroke-width": Math.abs(now.flow) });
      this.beads.classList.toggle("ns-backwards", now.flow < 0);
    }
    if (this.head) {
      const paint = now.head === "circle" ? { fill: PAPER, stroke: colour } : { fill: colour };
      set(this.head, { d: shape.head, "stroke-width": 2, ...paint });
    }
    if (this.image) this.drawImage(shape.box);
    if (this.tip) setLabel(this.tip, now.tip);
    const ink = now.label_colour ?? (now.type === "Text" ? now.colour : null) ?? INK;
    if (this.label) this.drawText(this.label, shape.label && (now.label ?? now.text), shape.label, ink);
    if (this.caption) this.drawText(this.caption, now.caption, shape.caption, INK);
  }

  drawText(element, label, position, fill) {
    const { bold, angle } = this.now;
    const size = Math.max(this.now.size ?? 15, this.layer.minSize);
    const [atX, atY, anchor = this.now.anchor ?? "middle"] = position ?? [0, 0];
    const mayMove = this.layer.area && label && !angle && element.matches(".ns-rimmed");
    const [x, y] = mayMove ? moveInside({ ...this.now, size }, this.layer.area, label, [atX, atY, anchor]) : [atX, atY];
    set(setLabel(element, label), {
      x,
      y: y + 0.34 * size,
      fill,
      "font-size": size,
      "text-anchor": anchor,
      "font-weight": bold ? 700 : null,
      transform: angle ? `rotate(${angle} ${x} ${y})` : null,
    });
  }

  drawImage({ x, y, w, h, flip }) {
    const { values, rows, columns, colours, smooth } = this.now;
    const upto = this.now.upto ?? columns;
    const shape = `${rows} ${upto}`;
    const ramp = this.layer.theme.ramp(colours);
    if (this.painted?.values !== values || this.painted.ramp !== ramp || this.painted.shape !== shape) {
      this.painted = { values, ramp, shape };
      this.canvas = set(this.canvas ?? html("canvas"), { width: columns, height: rows });
      const levels = atob(values);
      const colourAt = (_, index) => (index % columns < upto ? ramp[levels.charCodeAt(index)] : 0);
      const pixels = Uint32Array.from({ length: levels.length }, colourAt);
      const image = new ImageData(new Uint8ClampedArray(pixels.buffer), columns, rows);
      this.canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
      set(this.image, { href: this.canvas.toDataURL() });
    }
    set(this.image, { style: smooth ? null : "image-rendering: pixelated" });
    set(this.image, { x, y, width: w, height: h, transform: flip ? `matrix(1 0 0 -1 0 ${2 * y + h})` : null });
  }

  // The row and column of a raster under a pixel position, or null.
  cellAt(/** @type {number[]} */ [x, y]) {
    const { box } = this.shape;
    const [across, down] = [(x - box.x) / box.w, (y - box.y) / box.h];
    if (Math.min(across, down) < 0 || Math.max(across, down) >= 1) return null;
    const row = Math.floor(down * this.now.rows);
    return [box.flip ? this.now.rows - 1 - row : row, Math.floor(across * this.now.columns)];
  }
}

export class MarkLayer {
  /** @type {MarkView[]} */
  views = [];
  area = null; // a chart's plot area or a diagram's sheet, which cuts off what is outside it
  minSize = MIN_TYPE;

  // `place` maps the panel's coordinates to pixels.
  constructor(place, theme) {
    this.place = (x, y, z) => (x === null || y === null ? [NaN, NaN] : place(x, y, z));
    this.theme = theme;
    this.shapes = svg("g");
    this.texts = svg("g");
    this.root = svg("g", {}, this.shapes, this.texts);
  }

  /** @param {Payload.Mark[]} marks */
  load(marks) {
    this.moment = null; // the last scene's frame may be past this one's end
    const focused = this.views.findIndex((view) => view.focusable === document.activeElement);
    // Most edits keep most marks, and new elements would be most of the cost of drawing them.
    const old = new Map();
    for (const view of this.views)
      (old.get(view.structure) ?? old.set(view.structure, []).get(view.structure)).push(view);
    this.views = marks.map((mark) => old.get(structureOf(mark))?.shift()?.load(mark) ?? new MarkView(mark, this));
    this.byId = new Map(this.views.map((view) => [view.mark.id, view]));
    this.moving = this.views.filter((view) => view.bound.length || view.mark.type === "Edge");
    this.tweens = marks.some((mark) => mark.tween);
    this.stale = true;
    const active = this.views.filter((view) => view.focusable);
    // Very many marks share one tab stop, and the arrow keys lead from it to the rest.
    for (const [index, { focusable, mark }] of active.entries()) {
      const name = plainText(at(mark.tip ?? mark.label ?? mark.text, 0)) || "Handle";
      const tabindex = index && active.length > MAX_TAB_STOPS ? -1 : 0;
      set(focusable, { tabindex, role: "button", "aria-label": name });
    }
    setChildren(
      this.shapes,
      this.views.filter((view) => view.body).map((view) => view.group),
    );
    setChildren(
      this.texts,
      this.views.filter((view) => view.texts.firstChild).map((view) => view.texts),
    );
    this.refocus = this.views[focused]?.focusable;
  }

  show(moment = this.moment) {
    this.moment = moment;
    const views = this.stale ? this.views : this.moving;
    for (const view of views) view.advance(moment);
    const hasMoved = (id) => id && this.byId.get(id).bound.length && this.byId.get(id).changed;
    for (const view of views) {
      if (this.stale || view.changed || hasMoved(view.mark.source) || hasMoved(view.mark.target)) view.draw();
    }
    this.stale = false;
    if (this.refocus) this.refocus.focus({ preventScroll: true });
    this.refocus = null;
  }

  focusNext(from, direction) {
    const shown = this.views.filter((view) => view.focusable && view.shape);
    shown.at((shown.indexOf(from) + direction) % shown.length).focusable.focus({ preventScroll: true });
  }

  redraw() {
    this.stale = true;
    if (this.moment) this.show();
  }

  highlight(ids) {
    for (const view of this.views) {
      const isHighlighted = view.ids.some((id) => ids.has(id));
      if (isHighlighted === view.isHighlighted) continue;
      view.isHighlighted = isHighlighted;
      for (const part of [view.group, view.texts]) part.classList.toggle("ns-highlighted", isHighlighted);
    }
  }
}
