// A Plotly figure with a layer of marks over its plot area.
import { loadPlotly } from "./assets.js";
import { at, bindings, resolved } from "./binding.js";
import { div, isNew, set, svg } from "./dom.js";
import { MarkLayer } from "./marks.js";
import { clamp, roundForAxis } from "./numbers.js";
import { spaceOf } from "./space.js";

const CONFIG = { displayModeBar: false, showTips: false, typesetMath: false, doubleClick: false };
const AXES = ["xaxis", "yaxis"];
const touchScreen = matchMedia("(pointer: coarse)");

export class ChartBody {
  // Ranges that outlast a new figure: the user's zoom, and those in which they are drawing.
  zoomedRanges = null;
  frozenRanges = null;

  constructor(theme, onZoom) {
    this.theme = theme;
    this.onZoom = onZoom;
    this.plot = div("ns-plot");
    const toPixels = (x, y, z) => this.space?.place(x, y, z) ?? [this.axes[0].c2p(x), this.axes[1].c2p(y)];
    this.layer = new MarkLayer(toPixels, theme);
    this.surface = svg("svg", { class: "ns-surface" }, this.layer.root);
    this.root = div("ns-chart", this.plot, this.surface);
    this.resizing = new ResizeObserver(() => this.boundValues && this.root.clientWidth && this.#resize());
    this.resizing.observe(this.root);
    this.plot.addEventListener("dblclick", () => this.zoom(null));
  }

  async prepare() {
    this.plotly = await loadPlotly();
  }

  /** @param {Payload.Chart} spec */
  load({ data, layout, marks }, { isNewProblem, isDrawing }) {
    // What only Predict first uses must not make Plotly redraw.
    this.figure = { data: data.map((trace) => ({ ...trace, so_far: null })), layout };
    this.bindings = bindings(this.figure);
    this.frozenRanges = isDrawing && !isNewProblem ? this.frozenRanges : null;
    if (isNewProblem) this.#setZoom(null);
    this.boundValues = null;
    this.layer.load(marks);
  }

  show(moment) {
    this.moment = moment;
    const boundValues = JSON.stringify(this.bindings.map((value) => at(value, moment.frame)));
    if (boundValues !== this.boundValues) this.#plot();
    this.boundValues = boundValues;
    if (this.axes || this.space) this.layer.show(moment);
  }

  highlight(ids) {
    this.layer.highlight(ids);
  }

  freezeRanges() {
    this.frozenRanges ??= this.#ranges();
  }

  // Scales both axes about their middles; null returns to the whole figure.
  zoom(factor) {
    if (!this.axes) return;
    const scaled = (/** @type {number[]} */ [low, high]) =>
      [-1, 1].map((side) => (low + high) / 2 + (side * factor * (high - low)) / 2);
    this.frozenRanges = null;
    this.#setZoom(factor && this.#ranges().map(scaled));
    this.#plot();
    this.layer.redraw();
  }

  // The data's coordinates of a pixel position, moved into the plot area and rounded.
  locate(pixels) {
    return this.axes.map((axis, index) => {
      const value = axis.p2c(clamp(pixels[index], 0, axis._length));
      return axis.type === "log" ? Number(value.toPrecision(2)) : roundForAxis(value, axis.range[1] - axis.range[0]);
    });
  }

  dispose() {
    this.resizing.disconnect();
    this.plotly?.purge(this.plot);
  }

  #ranges() {
    return this.axes.map((axis) => [...axis.range]);
  }

  #setZoom(ranges) {
    this.zoomedRanges = ranges;
    this.onZoom(Boolean(ranges));
  }

  #resize() {
    if (this.size.width === this.root.clientWidth && this.size.height === this.root.clientHeight) return;
    this.#plot();
    if (this.axes || this.space) this.layer.show(this.moment);
  }

  #plot() {
    const { data, layout } = resolved(this.figure, this.moment.frame, this.theme.colour);
    this.size = { width: this.root.clientWidth, height: this.root.clientHeight };
    Object.assign(layout, { width: Math.max(this.size.width, 120), height: Math.max(this.size.height, 80) });
    const { fontFamily, fontSize } = getComputedStyle(this.root);
    Object.assign(layout.font, { family: fontFamily, size: parseFloat(fontSize) - 1 });
    for (const name of AXES) if (layout[name].title) layout[name].title.font = { size: parseFloat(fontSize) };
    layout.margin.b *= parseFloat(fontSize) / 15;
    if (touchScreen.matches && !layout.scene) layout.dragmode = false; // so that a swipe scrolls the page
    const ranges = this.zoomedRanges ?? this.frozenRanges;
    AXES.forEach((name, index) => {
      const range = ranges?.[index] ?? layout[name].range;
      // Plotly writes into the ranges that it is given, and would otherwise restore its own zoom.
      Object.assign(layout[name], range && { range: [...range] }, { uirevision: false });
    });
    // Many edits move only marks, and a Plotly redraw would be most of their cost.
    const plotted = JSON.stringify([data, layout]);
    if (plotted === this.plotted) return;
    this.plotted = plotted;
    const isFirst = !this.plot.on;
    this.plotly.react(this.plot, data, layout, CONFIG);
    if (isFirst) this.#listen();
    this.#align();
  }

  #listen() {
    this.plot.on("plotly_afterplot", () => this.#align() && this.layer.redraw());
    this.plot.on("plotly_relayout", (change) => {
      this.plotted = null;
      if (Object.keys(change).some((name) => name.includes("axis.range["))) this.#setZoom(this.#ranges());
    });
  }

  // Lays the marks over the plot area, and says whether it moved. Plotly has no public way to place a point.
  #align() {
    const [x, y] = AXES.map((name) => this.plot._fullLayout[name]);
    this.axes = x?._length && y?._length ? [x, y] : null;
    this.space = spaceOf(this.plot, () => this.layer.redraw());
    this.box = this.space?.box ?? (this.axes && [x._offset, y._offset, x._length, y._length]);
    if (!this.box) return false;
    if (!isNew(this.surface, this.box, x?.range, y?.range)) return false;
    const [left, top, width, height] = this.box;
    set(this.surface, { width, height, style: `left: ${left}px; top: ${top}px` });
    this.layer.area = { width, height, font: getComputedStyle(this.root).fontFamily };
    this.layer.stale = true;
    return true;
  }
}
