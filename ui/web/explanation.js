// A view's explanation. Python renders it from our own text; users' text never comes here.
import { div, html, scrollBehaviour, textButton } from "./dom.js";

const HINT = "Point at or tap an underlined term, or a symbol in the working, to see what it means.";

export class Explanation {
  heading = html("h2", { tabindex: -1 }, "Explanation");
  text = div("ns-prose");
  notation = div("ns-prose");

  constructor(goBack) {
    this.root = html(
      "section",
      { class: "ns-explanation", "aria-label": "Explanation" },
      html("header", {}, this.heading, textButton("↑ Back to the picture", goBack)),
      html("p", { class: "ns-hint" }, HINT),
      this.text,
      html("details", { class: "ns-fold" }, html("summary", {}, "Standard notation"), this.notation),
    );
  }

  /** @param {Payload.Explanation} [content] */
  show(content) {
    if (!content || content.text === this.shown) return;
    this.text.innerHTML = this.shown = content.text;
    this.notation.innerHTML = content.notation;
    // The arrow keys scroll what is wider than a phone.
    for (const part of this.text.querySelectorAll("table:not(.ns-symbols), .ns-display")) {
      if (part.scrollWidth > part.clientWidth) part.tabIndex = 0;
    }
  }

  goTo() {
    this.root.classList.add("ns-asked-for");
    this.heading.focus({ preventScroll: true });
    this.root.scrollIntoView({ behavior: scrollBehaviour() });
  }

  // The rows of the Symbols tables for the first of these keys that has any. The topic's own come before the standard.
  rowsFor(keys) {
    for (const part of [this.text, this.notation]) {
      const rows = [...part.querySelectorAll("[data-explains]")];
      for (const key of keys) {
        const found = rows.filter((row) => row.dataset.explains.split(" ").includes(key));
        if (found.length) return found;
      }
    }
    return [];
  }
}
