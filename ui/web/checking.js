// Check my working: a box for every line, any of which may be left empty.
import { AnswerList, AnswerRow } from "./answers.js";
import { html } from "./dom.js";

export class Checking {
  constructor(channel) {
    this.channel = channel;
    const action = (name, label) => html("button", { type: "button", onclick: () => channel.send({ action: name }) }, label);
    this.list = new AnswerList(({ name }) => new AnswerRow((text) => channel.send({ action: "answer", name, text }), true));
    this.outcome = html("p", { class: "ns-said", role: "status" });
    this.more = action("more", "Add later steps");
    this.root = html("div", { class: "ns ns-checking" }, this.outcome, this.list.root, html("div", { class: "ns-tools" }, this.more, action("clear", "Clear my values")));
  }

  update({ rows, outcome, more }) {
    this.list.show(rows, this.channel.waiting);
    for (const [name, row] of this.list.rows) row.root.classList.toggle("ns-first-wrong", name === outcome.name);
    this.outcome.textContent = outcome.text;
    this.more.hidden = !more;
  }
}
