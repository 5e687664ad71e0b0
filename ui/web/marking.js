// Mark homework: the three steps, and the tables of a marked class.
import { ControlList } from "./controls.js";
import { div, html, isNew, setLabel } from "./dom.js";
import { homeworkHeading } from "./homework_tabs.js";
import { pageAddress } from "./links.js";
import { fillLine } from "./working.js";

const MAX_UNFOLDED_FILES = 12;

/** @param {Marking.Cell} cell */
function contentOf(cell) {
  if (typeof cell === "string") return [cell];
  const { text, rich, maths, bar, link } = cell;
  if (link) return [html("a", { href: pageAddress(link), target: "_blank" }, text)];
  if (bar !== undefined) {
    return [div("ns-count", html("span", {}, text), html("div", {}, html("div", { style: `width: ${100 * bar}%` })))];
  }
  const element = html("span");
  if (maths) fillLine(element, ...maths);
  else setLabel(element, { $rich: rich });
  return [element, text];
}

/** @param {Marking.Table} content */
function tableOf({ title, columns, rows }) {
  const head = html("tr", {}, ...columns.map((text) => html("th", {}, text)));
  const cell = (each, place) => html("td", { "data-column": columns[place] }, ...contentOf(each));
  const body = rows.map((row) => html("tr", {}, ...row.map(cell)));
  const table = html("table", { "aria-label": title }, html("thead", {}, head), html("tbody", {}, ...body));
  return rows.length > 0 && html("div", { class: "ns-findings", tabindex: 0, "data-wide": columns.length > 2 }, table);
}

/** @param {Marking.Table} table */
const section = (table) => html("section", {}, html("h2", {}, table.title), html("p", {}, table.note), tableOf(table));

/** @param {Marking.Table} table */
const fold = (table, open = false) =>
  table.rows.length > 0 &&
  html("details", { class: "ns-fold", open }, html("summary", {}, table.title), tableOf(table));

export class MarkingPage {
  error = html("p", { class: "ns-alert", role: "alert" });
  controls = new ControlList(this, "ns-marking-steps");
  summary = html("p", { class: "ns-marking-summary", role: "status" });
  tables = div("ns-marking-tables");
  root = div(
    "ns ns-page ns-marking",
    homeworkHeading("mark", this.error),
    this.controls.root,
    this.summary,
    this.tables,
  );

  constructor(channel) {
    this.channel = channel;
    channel.onSend = () => this.root.setAttribute("aria-busy", "true");
  }

  // The links in the saved report need the public address, which Python does not know.
  send(event) {
    return this.channel.send({ ...event, site: pageAddress(".") });
  }

  /** @param {Marking.Header} header */
  update({ link_error: error, controls, results }) {
    this.error.textContent = error ?? "";
    this.controls.show(controls);
    if (!isNew(this.tables, results)) return;
    this.summary.textContent = results?.summary ?? "";
    const { files, report, students } = results ?? {};
    const isOpen = results && (files.rows.length <= MAX_UNFOLDED_FILES || !report.length);
    const parts = results ? [fold(files, isOpen), ...report.map(section), fold(students)] : [];
    this.tables.replaceChildren(...parts.filter(Boolean));
  }
}
