// A sheet of marks that scales as a whole.
import { html, set, svg } from "./dom.js";
import { MarkLayer } from "./marks.js";

const SMALLEST_SCALE = 0.58;

export class DiagramBody {
  constructor(theme) {
    this.layer = new MarkLayer((x, y) => [x, y], theme);
    this.surface = svg("svg", { class: "ns-surface" }, this.layer.root);
    this.root = html("div", { class: "ns-diagram" }, this.surface);
  }

  load({ width, height, marks }) {
    this.size = { width, height };
    set(this.surface, { viewBox: `0 0 ${width} ${height}` });
    this.surface.style.cssText = `--ns-least-width: ${width * SMALLEST_SCALE}px; --ns-aspect: ${width / height}`;
    this.layer.load(marks);
  }

  show(moment) {
    this.layer.show(moment);
  }

  light(ids) {
    this.layer.light(ids);
  }

  // The panel's coordinates of a pixel position, kept on the sheet.
  locate([x, y]) {
    const within = (value, most) => Math.round(Math.max(0, Math.min(most, value)));
    return [within(x, this.size.width), within(y, this.size.height)];
  }
}
