// The working of the current step. Each formula is typeset once, and only its slots change.
import { html } from "./dom.js";

const MOST_OF_THE_HEIGHT = 0.44;
const MOST_MEASURED = 8;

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

export class WorkingBox {
  #rows = [];

  constructor(hover) {
    this.hover = hover;
    this.title = html("strong");
    this.sentence = html("span");
    this.said = html("p", { class: "ns-said", "aria-live": "polite" }, this.title, " ", this.sentence);
    this.lines = html("div", { class: "ns-lines" });
    this.content = html("div", {}, this.said, this.lines);
    this.root = html("section", { class: "ns-working", "aria-label": "Working", tabindex: 0 }, this.content);
  }

  show({ title, sentence, lines }, templates, revealed = Infinity) {
    this.title.textContent = title;
    this.sentence.textContent = revealed < lines.length ? "What comes out?" : sentence;
    this.lines.classList.toggle("ns-two-columns", Boolean(this.twoColumns) && lines.length > 1);
    this.lines.style.setProperty("--ns-rows", Math.ceil(lines.length / 2));
    for (const row of this.#rows.splice(lines.length)) row.element.remove();
    lines.forEach(([template, texts, lit], index) => {
      const row = (this.#rows[index] ??= this.#newRow());
      row.lit = lit;
      fillLine(row.element, templates[template], texts);
      row.element.classList.toggle("ns-to-guess", index === revealed);
      row.element.classList.toggle("ns-to-come", index > revealed);
    });
  }

  #newRow() {
    const row = {};
    row.element = html("div", {
      class: "ns-line",
      onpointerenter: (event) => event.pointerType !== "touch" && row.lit.length && this.hover(row.lit),
      onpointerleave: () => this.hover(null),
    });
    this.lines.append(row.element);
    return row;
  }

  // Takes the height of the run's longest working, so that the picture keeps still from step to step.
  fit(workings, templates, playerHeight) {
    const cost = templates.map((template) => 1 + template.length / 2500 + (/<mfrac/.test(template) ? 0.5 : 0) + (template.match(/<mtr/g)?.length ?? 0) / 4);
    const weight = ({ title, sentence, lines }) =>
      lines.reduce((sum, [template, texts]) => sum + cost[template] + texts.join("").length / 200, (title.length + sentence.length) / 130);
    const ranked = workings.map((working) => [weight(working), working]).sort((a, b) => b[0] - a[0]);
    // Measuring them all would be slow, so the heaviest with each set of formulas stands for the rest.
    const samples = new Map();
    for (const [, working] of ranked) {
      const formulas = working.lines.map(([template]) => template).join();
      if (!samples.has(formulas) && samples.size < MOST_MEASURED) samples.set(formulas, working);
    }
    const heightWith = (twoColumns) => {
      this.twoColumns = twoColumns;
      return Math.max(...[...samples.values()].map((working) => {
        this.show(working, templates);
        return this.content.scrollWidth > this.content.clientWidth && twoColumns ? Infinity : this.content.offsetHeight + 14;
      }));
    };
    const [one, two] = [heightWith(false), this.root.clientWidth > 700 ? heightWith(true) : Infinity];
    this.twoColumns = two < one - 12 && one > 130;
    this.root.style.setProperty("--ns-working-height", `${Math.min(this.twoColumns ? two : one, MOST_OF_THE_HEIGHT * playerHeight)}px`);
  }
}
