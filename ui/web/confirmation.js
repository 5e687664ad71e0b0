// A button whose action cannot be undone, so it asks first.
import { div, html, set, textButton } from "./dom.js";

export class Confirmation {
  warning = html("span", { role: "alert" });

  constructor({ label, yes, no, action }) {
    this.offer = textButton(label, () => this.ask(true));
    this.cancel = textButton(no, () => this.ask(false));
    const confirm = textButton(yes, () => {
      this.ask(false);
      action();
    });
    this.question = set(div("ns-tools ns-asking", this.warning, confirm, this.cancel), { hidden: true });
    this.root = div("ns-confirmation", this.offer, this.question);
  }

  ask(isAsking) {
    this.offer.hidden = isAsking;
    this.question.hidden = !isAsking;
    (isAsking ? this.cancel : this.offer).focus();
  }
}
