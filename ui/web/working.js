// The working of the current step. Each formula is typeset once, and only its slots change.
import { div, html } from "./dom.js";

const MAX_SHARE_OF_HEIGHT = 0.44;
const MAX_MEASURED = 8;
const SCALES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7];
const PADDING = 14;
const ONE_COLUMN_HEIGHT = 130; // a box this tall leaves the picture enough room, so it needs no second column

// Templates come from the engine's own TeX; users' text only ever fills the slots.
export function fillLine(element, template, texts) {
  if (element.template !== template) {
    element.innerHTML = element.template = template;
    element.slots = [...element.querySelectorAll("[data-slot]")];
  }
  for (const slot of element.slots) {
    const text = texts[slot.dataset.slot];
    if (slot.textContent !== text) slot.textContent = text;
  }
}

// The workings likely to be tallest. Measuring all would be slow, so one is taken for each set of formulas.
/** @param {Payload.Working[]} workings @returns {Payload.Working[]} */
export function tallest(workings, templates) {
  const heights = templates.map((template) => {
    const matrixRows = template.match(/<mtr/g)?.length ?? 0;
    const { length } = template.replaceAll(/ data-symbol="[^"]*"/g, "");
    return 1 + length / 2500 + (/<mfrac/.test(template) ? 0.5 : 0) + matrixRows / 4;
  });
  const estimates = workings.map((working) => {
    let height = (working.title.length + working.sentence.length) / 130;
    for (const [template, texts] of working.lines) height += heights[template] + texts.join("").length / 200;
    return { working, height };
  });
  const samples = new Map();
  for (const { working } of estimates.sort((a, b) => b.height - a.height)) {
    const formulas = working.lines.map(([template]) => template).join();
    if (!samples.has(formulas) && samples.size < MAX_MEASURED) samples.set(formulas, working);
  }
  return [...samples.values()];
}

export class WorkingBox {
  #rows = [];
  #height = 0;
  #maxHeight = 0;
  #layouts = new Map(); // by set of formulas, so that a layout keeps still while only its numbers change

  constructor(hover) {
    this.hover = hover;
    this.title = html("strong");
    this.sentence = html("span");
    this.description = html("p", { class: "ns-said", "aria-live": "polite" }, this.title, " ", this.sentence);
    this.lines = div("ns-lines");
    this.content = html("div", {}, this.description, this.lines);
    this.root = html("section", { class: "ns-working", "aria-label": "Working", tabindex: 0 }, this.content);
  }

  /** @param {Payload.Working} working */
  show(working, templates, revealed = Infinity) {
    this.#fill(working, templates, revealed);
    const formulas = working.lines.map(([template]) => templates[template]).join();
    const known = this.#layouts.get(formulas);
    if (known) this.#applyLayout(known);
    if (known && (known.scale === SCALES.at(-1) || this.#fits())) return;
    // So that nothing is cut off, the box first grows and then the type shrinks. A long fraction or matrix cannot wrap.
    for (const scale of SCALES.filter((each) => each <= (known?.scale ?? 1))) {
      this.#layouts.set(formulas, this.#arrange(this.#height, scale));
      if (!this.#fits()) this.#setHeight(Math.max(this.#height, this.#neededHeight()));
      if (this.#fits()) return;
    }
  }

  // Takes the height of the run's longest working, so that the picture keeps still from step to step.
  fit(workings, templates, playerHeight) {
    const heights = tallest(workings, templates).map((working) => {
      // A sentence with fewer letters may be wider than this one.
      this.#fill({ ...working, sentence: `${working.sentence} MM` }, templates, Infinity);
      this.#arrange(ONE_COLUMN_HEIGHT, 1);
      return this.#neededHeight();
    });
    this.#maxHeight = MAX_SHARE_OF_HEIGHT * playerHeight;
    this.#setHeight(Math.max(...heights));
    this.#layouts.clear();
  }

  #setHeight(height) {
    this.#height = Math.min(height, this.#maxHeight);
    this.root.style.setProperty("--ns-working-height", `${this.#height}px`);
  }

  #applyLayout({ twoColumns, scale }) {
    this.lines.classList.toggle("ns-two-columns", twoColumns);
    this.lines.style.setProperty("--ns-scale", `${scale}em`);
  }

  #neededHeight() {
    return this.content.offsetHeight + PADDING;
  }

  #isTooWide() {
    return this.content.scrollWidth > this.content.clientWidth;
  }

  // On a phone the box grows with its content.
  #fits() {
    return !this.#isTooWide() && this.#neededHeight() <= this.root.offsetHeight + 2;
  }

  // One column reads best, so two are used only where one is taller than `room` and two save height.
  #arrange(room, scale) {
    const [one, two] = [false, true].map((twoColumns) => ({ twoColumns, scale }));
    this.#applyLayout(one);
    const height = this.#neededHeight();
    if (height <= room || this.#rows.length < 2 || this.root.clientWidth <= 700) return one;
    this.#applyLayout(two);
    if (!this.#isTooWide() && this.#neededHeight() < height - 12) return two;
    this.#applyLayout(one);
    return one;
  }

  /** @param {Payload.Working} working */
  #fill({ title, sentence, lines }, templates, revealed) {
    this.title.textContent = /[.?!:]$/.test(title) ? title : `${title}.`;
    this.sentence.textContent = revealed < lines.length ? "What is the result?" : sentence;
    this.lines.style.setProperty("--ns-rows", Math.ceil(lines.length / 2));
    for (const row of this.#rows.splice(lines.length)) row.element.remove();
    for (const [index, [template, texts, highlight]] of lines.entries()) {
      this.#rows[index] ??= this.#newRow();
      const row = this.#rows[index];
      row.highlight = highlight;
      fillLine(row.element, templates[template], texts);
      row.element.classList.toggle("ns-to-guess", index === revealed);
      row.element.classList.toggle("ns-to-come", index > revealed);
    }
  }

  #newRow() {
    const row = {};
    row.element = html("div", {
      class: "ns-line",
      onpointerenter: (event) => event.pointerType !== "touch" && row.highlight.length && this.hover(row.highlight),
      onpointerleave: () => this.hover(null),
    });
    this.lines.append(row.element);
    return row;
  }
}
