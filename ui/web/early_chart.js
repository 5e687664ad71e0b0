// On a slow line, stands in for a chart until Plotly has arrived: its marks and lines, with no axes.
import { at } from "./binding.js";
import { div, html, svg } from "./dom.js";
import { MarkLayer } from "./marks.js";

// The mapping from the data's coordinates to the share of the axis, from 0 to 1.
function shareOf({ range, type }, values) {
  const scaled = type === "log" ? Math.log10 : Number;
  const known = values.map(scaled).filter(Number.isFinite);
  const [low, high] = at(range, 0) ?? [Math.min(...known), Math.max(...known)];
  return (value) => (scaled(value) - low) / (high - low);
}

export class EarlyChartBody {
  constructor(theme) {
    const toPixels = (x, y) => [this.across(x) * this.root.clientWidth, (1 - this.up(y)) * this.root.clientHeight];
    this.layer = new MarkLayer(toPixels, theme);
    const drawing = svg("svg", { width: "100%", height: "100%", style: "position: absolute" }, this.layer.root);
    const note = html("p", { class: "ns-hint", style: "position: absolute; bottom: 0" }, "The axes are loading…");
    this.root = div("ns-chart", drawing, note);
  }

  /** @param {{ data: any[], layout: any, marks: Payload.Mark[] }} spec */
  load({ data, layout, marks }) {
    const lines = data.filter((trace) => trace.mode === "lines" && trace.x && trace.line);
    const along = (axis) => lines.flatMap((trace) => at(trace[axis], 0));
    this.across = shareOf(layout.xaxis, along("x"));
    this.up = shareOf(layout.yaxis, along("y"));
    const curves = lines.map(({ x, y, line }) => ({ type: "Curve", xs: x, ys: y, colour: line.color }));
    this.layer.load(layout.scene ? [] : /** @type {Payload.Mark[]} */ ([...curves, ...marks]));
  }

  show(moment) {
    this.layer.show(moment);
  }

  highlight(ids) {
    this.layer.highlight(ids);
  }
}
