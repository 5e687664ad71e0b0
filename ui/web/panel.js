// A panel's frame: its title, legend and tools around a chart, a diagram or a table.
import { at, resolved } from "./binding.js";
import { ChartBody } from "./chart.js";
import { DiagramBody } from "./diagram.js";
import { div, html, iconButton, isNew, plainText, set, setLabel, svg, textButton } from "./dom.js";
import { EarlyChartBody } from "./early_chart.js";
import { Gestures, viewAt } from "./gestures.js";
import { magnified } from "./magnifier.js";
import { readings } from "./readings.js";
import { dotPath } from "./shapes.js";
import { TableBody } from "./table.js";

const BODIES = { Chart: ChartBody, EarlyChart: EarlyChartBody, Diagram: DiagramBody, Table: TableBody };

const RESET_ICON = "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5";
const TABLE_ICON = "M4 5h16v14H4ZM4 10h16M4 15h16M10 5v14";

// The small sample beside an entry of the legend.
/** @param {Payload.Key} key */
export function swatch({ colour, shape }) {
  if (shape === "area") return svg("path", { d: "M1 1h18v12H1Z", fill: colour });
  if (shape === "line" || shape === "dashed") {
    const dashes = shape === "dashed" && "5 3";
    return svg("path", { d: "M0 7h20", stroke: colour, "stroke-width": 3, "stroke-dasharray": dashes });
  }
  const width = shape === "cross" ? 2 : 0;
  return svg("path", { d: dotPath(shape, [10, 7], 5), fill: colour, stroke: colour, "stroke-width": width });
}

// A tool that places dots of its colour, such as "Class 0", is also their key, unless the legend has one.
/** @param {Payload.Panel} spec @returns {Payload.Key[]} */
function keysOfTools({ tools, marks = [], legend }) {
  const fills = new Set(marks.filter((mark) => mark.type === "Dot").map((mark) => mark.fill));
  const isListed = (name) => legend.some((key) => plainText(key.label).toLowerCase().startsWith(name.toLowerCase()));
  const shapeOf = (colour) => at(marks.find((mark) => mark.fill === colour).shape, 0);
  return tools
    .filter(({ name, symbol, colour }) => symbol && colour && fills.has(colour) && !isListed(name))
    .map(({ name, colour }) => ({ label: name, colour, shape: shapeOf(colour) }));
}

export class Panel {
  title = html("span", { class: "ns-title" });
  legend = html("span", { class: "ns-legend" });
  tools = div("ns-tools");
  /** The chosen tool. @type {Payload.Tool} */
  tool = null;

  /** @param {import("./player.js").Player} player */
  constructor(type, index, player) {
    this.type = type;
    this.index = index;
    this.player = player;
    this.body = new BODIES[type](player.theme, (isZoomed) => (this.reset.hidden = !isZoomed));
    const caption = html("figcaption", {}, this.title, this.legend, this.body.fit);
    this.root = html("figure", { class: "ns-panel" }, caption, this.tools, this.body.root);
    if (type === "Chart") {
      this.reset = iconButton("Reset zoom", RESET_ICON, () => this.body.zoom(null));
      this.asTable = iconButton("Show as a table", TABLE_ICON, () => this.#toggleTable(), { "aria-pressed": "false" });
      const zoomIn = iconButton("Zoom in", "M12 6v12M6 12h12", () => this.body.zoom(1 / 1.5));
      const zoomOut = iconButton("Zoom out", "M6 12h12", () => this.body.zoom(1.5));
      this.body.root.append(div("ns-zoom", this.reset, zoomIn, zoomOut, this.asTable));
    }
    /** @param {Payload.Mark} mark */
    const hover = (mark) =>
      player.hover(mark && (mark.id || mark.highlights) ? [mark.id, ...(mark.highlights ?? [])] : null);
    set(this.body.root, {
      onpointerover: (event) => event.pointerType !== "touch" && hover(viewAt(event.target)?.mark),
      onpointerleave: () => hover(null),
    });
    if (this.body.surface) this.gestures = new Gestures(this);
    else {
      const pick = (event) => {
        const item = viewAt(event.target.closest(".ns-active"))?.mark.pick;
        if (item) player.pick(item);
      };
      set(this.body.root, { onclick: pick, onkeydown: (event) => event.key === "Enter" && pick(event) });
    }
  }

  /** @param {Payload.Panel} spec */
  load(spec, isNewProblem) {
    const { locked } = this.player.header;
    this.spec = spec;
    this.keys = [...keysOfTools(spec), ...spec.legend];
    const entries = this.keys.map((key) => {
      const sample = svg("svg", { width: 20, height: 14, "aria-hidden": "true" }, swatch(key));
      const hasButton = !locked && !spec.legend.includes(key);
      return html("span", { class: hasButton && "ns-tool-key" }, sample, setLabel(html("span"), key.label));
    });
    this.legend.replaceChildren(...entries);
    const tools = locked ? [] : spec.tools;
    if (isNew(this.tools, tools)) this.#loadTools(tools);
    this.body.load(spec, { isNewProblem, isDrawing: this.isDrawing });
    set(this.body.surface ?? this.body.root, { role: "group", "aria-label": plainText(at(spec.title, 0)) });
  }

  /** @param {Payload.Tool[]} tools */
  #loadTools(tools) {
    const hint = html("span", { class: "ns-hint" });
    /** @param {Payload.Tool} tool */
    const choose = (tool) => {
      this.tool = tool;
      hint.textContent = tool?.hint ?? "";
      for (const [index, button] of buttons.entries()) button.setAttribute("aria-pressed", tools[index] === tool);
      this.root.classList.toggle("ns-crosshair", Boolean(tool?.on_space || tool?.on_stroke));
      this.gestures?.settle();
    };
    const buttons = tools.map((tool) => {
      const button = textButton(tool.name, () => choose(tool), { title: tool.hint });
      const style = `color: ${tool.colour ?? "inherit"}`;
      if (tool.symbol) button.prepend(html("span", { "aria-hidden": "true", style }, tool.symbol));
      return button;
    });
    choose(tools.find((tool) => tool.name === this.tool?.name) ?? tools[0]);
    this.tools.replaceChildren(...(tools.length > 1 ? buttons : []), hint);
    this.tools.hidden = !tools.length;
  }

  // Python has answered everything that was sent.
  settle() {
    this.isDrawing = Boolean(this.gestures?.press?.moved);
    this.gestures?.settle();
    const dragged = this.gestures?.press ? [] : (this.body.layer?.views.filter((view) => view.dragged) ?? []);
    for (const view of dragged) view.dragged = null;
    if (dragged.length) this.body.layer.redraw();
  }

  show(moment) {
    this.shownTitle = at(this.spec.title, moment.frame);
    setLabel(this.title, this.shownTitle);
    this.body.show(moment);
    if (this.table) this.#fillTable();
  }

  #toggleTable() {
    this.table?.root.remove();
    this.table = this.table ? null : new TableBody();
    this.asTable.setAttribute("aria-pressed", Boolean(this.table));
    this.body.root.classList.toggle("ns-tabled", Boolean(this.table));
    if (!this.table) return;
    this.body.root.append(this.table.root);
    this.#fillTable();
  }

  #fillTable() {
    const { figure, moment } = this.body;
    const [chart, marks] = [figure, this.spec.marks].map((part) => resolved(part, moment.frame, (text) => text));
    this.table.load(readings(chart, marks, this.spec.legend));
    set(this.table.root, { role: "group", "aria-label": `${this.title.textContent}, as a table` });
  }

  // Updates the magnifiers, in any panel, that follow this dragged dot.
  magnify(dot, pixels) {
    /** @type {import("./marks.js").MarkView[]} */
    const views = this.player.panels.flatMap(({ body }) => body.layer?.views ?? []);
    for (const lens of views.filter((view) => dot && view.mark.magnifies?.[0] === dot)) {
      lens.dragged = { values: magnified(lens, this.body.layer.byId.get(lens.mark.magnifies[1]), pixels) };
      lens.layer.redraw();
    }
  }

  report(action, gesture) {
    this.player.send(this.#drawing(action, gesture));
    this.player.endPreview(true);
  }

  preview(gesture) {
    this.player.preview(this.#drawing("drag", gesture));
  }

  // The event for a gesture. From now on, the axes and the layout keep still.
  #drawing(action, gesture) {
    this.isDrawing = true;
    this.body.freezeRanges?.();
    this.player.freezeLayout();
    return { action, gesture, panel: this.index, tool: this.tool.name };
  }

  dispose() {
    this.body.dispose?.();
    this.root.remove();
  }
}
