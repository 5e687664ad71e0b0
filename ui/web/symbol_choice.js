// Check boxes whose labels are typeset symbols.
import { html, isNew, set } from "./dom.js";
import { Segments } from "./widgets.js";
import { fillLine } from "./working.js";

export class SymbolChoice extends Segments {
  inputType = "checkbox";
  root = this.build(this.label, set(this.group, { class: "ns-pills" }));

  changed({ value, checked }) {
    this.send({ option: value, chosen: checked });
  }

  /** @param {Payload.Several & {symbols: [template: string, slots: string[]][]}} spec */
  show(spec) {
    super.show(spec);
    for (const [index, input] of this.inputs.entries()) {
      if (!isNew(input, spec.symbols[index])) continue;
      const symbol = html("span", { class: "ns-line" });
      fillLine(symbol, ...spec.symbols[index]);
      input.parentNode.querySelector(".ns-line")?.remove();
      input.after(symbol);
    }
  }
}
