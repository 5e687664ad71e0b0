// Says what a symbol or a term means, in a note beside it, when it is pointed at, tapped or focused.
import { html, set } from "./dom.js";
import { clamp } from "./numbers.js";

const EXPLAINED = "[data-symbol], [data-term]";
const FINGER_RADIUS = 18;
const GAP = 8;

// A symbol is much smaller than a finger, so a tap near one counts.
function tapped({ target, clientX: x, clientY: y }) {
  const distance = (symbol) => {
    const { left, right, top, bottom } = symbol.getBoundingClientRect();
    return Math.hypot(x - clamp(x, left, right), y - clamp(y, top, bottom));
  };
  const symbols = [...(target.closest(".ns-line")?.querySelectorAll(EXPLAINED) ?? [])];
  const near = symbols.filter((symbol) => distance(symbol) <= FINGER_RADIUS);
  return target.closest(EXPLAINED) ?? near.sort((a, b) => distance(a) - distance(b))[0];
}

export class Meanings {
  root = html("div", { class: "ns-meaning", id: "ns-meaning", role: "tooltip", hidden: true });
  subject = null;

  /** @param {import("./explanation.js").Explanation} explanation */
  constructor(explanation) {
    this.explanation = explanation;
  }

  listenIn(page) {
    const show = ({ target }) => this.#show(target.closest(EXPLAINED));
    set(page, {
      onpointerover: (event) => event.pointerType !== "touch" && show(event),
      onpointerleave: (event) => event.pointerType !== "touch" && this.#show(null),
      onclick: (event) => this.#show(tapped(event)),
      onfocusin: show,
      onkeydown: (event) => event.key === "Escape" && this.#show(null),
    });
  }

  #contentFor({ dataset }) {
    const { term, definition } = dataset;
    if (term) {
      const namesTerm = definition.toLowerCase().includes(term.toLowerCase());
      return [html("p", {}, !namesTerm && html("strong", {}, `${term}: `), definition)];
    }
    const copy = (cell) => [...cell.cloneNode(true).childNodes];
    return this.explanation
      .rowsFor(dataset.symbol.split(" "))
      .map(({ cells }) => html("p", {}, html("strong", {}, ...copy(cells[0])), " ", ...copy(cells[1])));
  }

  #show(subject) {
    if (subject === this.subject) return;
    if (this.subject) set(this.subject, { "aria-describedby": null });
    const content = subject ? this.#contentFor(subject) : [];
    this.subject = content.length ? set(subject, { "aria-describedby": this.root.id }) : null;
    this.root.replaceChildren(...content);
    this.root.hidden = !this.subject;
    cancelAnimationFrame(this.following);
    if (this.subject) this.#follow();
  }

  // The page may scroll, and the next step may take the symbol away.
  #follow() {
    const { left, top, bottom, width } = this.subject.getBoundingClientRect();
    if (!width) return this.#show(null);
    const { offsetWidth, offsetHeight } = this.root;
    const above = top - GAP - offsetHeight;
    const x = clamp(left + (width - offsetWidth) / 2, GAP, document.documentElement.clientWidth - offsetWidth - GAP);
    this.root.style.translate = `${Math.round(x)}px ${Math.round(above > GAP ? above : bottom + GAP)}px`;
    this.following = requestAnimationFrame(() => this.#follow());
  }
}
