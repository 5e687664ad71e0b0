// A table whose rows appear, and whose cells change and are highlighted, as the run goes on.
import { at, boundNames } from "./binding.js";
import { html, set, setLabel } from "./dom.js";
import { idsOf } from "./marks.js";

const MAX_TIGHTNESS = 4;
const MAX_EXCESS = 1.8;

/** @param {{ element: HTMLElement, cell: Payload.Cell }} view */
function fill({ element, cell }, frame) {
  setLabel(element, at(cell.text, frame));
  // Mixing in the text colour keeps a colour readable on a highlighted row.
  const colour = at(cell.colour, frame) || "var(--ns-ink)";
  if (cell.colour) element.style.color = `color-mix(in srgb, ${colour} 65%, var(--ns-ink))`;
  if (cell.shade === undefined) return;
  const shade = at(cell.shade, frame) ?? 0;
  const share = 45 * Math.min(1, Math.abs(shade));
  element.style.background = `color-mix(in srgb, var(--ns-${shade < 0 ? "orange" : "blue"}) ${share}%, transparent)`;
}

export class TableBody {
  root = html("div", { class: "ns-table", tabindex: 0 });

  /** @param {Payload.TableContent} content */
  load({ columns, rows, row_headers }) {
    this.moving = [];
    this.highlightable = [];
    const head = html("tr", {}, ...columns.map((label) => this.#cell("th", label, "col")));
    this.rows = rows.map((row) => {
      const isHeader = (index) => row_headers && index === 0;
      const cells = row.cells.map((cell, i) => (isHeader(i) ? this.#cell("th", cell, "row") : this.#cell("td", cell)));
      return { since: row.since ?? -1, element: this.#register(html("tr", {}, ...cells), row) };
    });
    this.head = html("thead", {}, head);
    this.table = html("table", {}, this.head, html("tbody", {}, ...this.rows.map((row) => row.element)));
    this.root.replaceChildren(this.table);
    this.tightness = 0;
  }

  #cell(tag, content, scope) {
    const cell = content?.type === "Cell" ? content : { text: content };
    const view = { cell, element: this.#register(html(tag, { scope }), cell) };
    if (boundNames(cell).length) this.moving.push(view);
    else fill(view, 0);
    return view.element;
  }

  /** @param {Payload.Selectable} mark */
  #register(element, mark) {
    const ids = idsOf(mark);
    if (ids.length) this.highlightable.push({ element, ids });
    if (ids.length || mark.pick) {
      element.view = { mark };
      set(element, { class: `ns-mark${mark.pick ? " ns-active" : ""}`, "data-id": mark.id, tabindex: mark.pick && 0 });
    }
    return element;
  }

  show({ frame }) {
    for (const view of this.moving) fill(view, frame);
    for (const { element, since } of this.rows) if (element.hidden !== since > frame) element.hidden = since > frame;
    this.#tighten();
  }

  // A table that is a little too wide gets less padding, and then smaller type. A far wider one scrolls.
  #tighten() {
    const excess = () => this.root.scrollWidth / this.root.clientWidth;
    while (this.tightness < MAX_TIGHTNESS && excess() > 1 && excess() < MAX_EXCESS) {
      this.tightness += 1;
      set(this.table, { "data-tightness": true, style: `--ns-tightness: ${this.tightness}` });
    }
  }

  highlight(ids, shouldScroll) {
    for (const item of this.highlightable) {
      const isHighlighted = item.ids.some((id) => ids.has(id));
      item.element.classList.toggle("ns-highlighted", isHighlighted);
    }
    const last =
      shouldScroll && [...this.root.querySelectorAll(".ns-highlighted")].findLast((each) => each.offsetParent);
    if (!last) return;
    // scrollIntoView would move the page as well.
    const minScroll = last.offsetTop + last.offsetHeight - this.root.clientHeight + 2;
    this.root.scrollTop = Math.min(Math.max(this.root.scrollTop, minScroll), last.offsetTop - this.head.offsetHeight);
  }
}
