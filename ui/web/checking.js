// Check my working: a box for every line, any of which may be left empty.
import { AnswerList, AnswerRow } from "./answers.js";
import { html } from "./dom.js";
import { currentPlayer } from "./player.js";

// By kind, what a server has not yet answered. It is kept here because a new server may close the fold.
const unanswered = new Map();

export class Checking {
  constructor(channel) {
    this.channel = channel;
    const action = (name, label) => html("button", { type: "button", onclick: () => this.#send({ action: name }) }, label);
    this.list = new AnswerList(({ name }) => new AnswerRow((text) => this.#send({ action: "answer", name, text }), true));
    this.outcome = html("p", { class: "ns-said", role: "status" });
    this.more = action("more", "Add later steps");
    this.root = html("div", { class: "ns ns-checking" }, this.outcome, this.list.root, html("div", { class: "ns-tools" }, this.more, action("clear", "Clear my values")));
  }

  #send(event) {
    const { kind, visit } = this.header;
    unanswered.set(kind, { visit, events: [...(unanswered.get(kind)?.events ?? []), event] });
    this.channel.send(event);
  }

  // The player's restored work goes first, because it replaces the values.
  #resend = () => {
    const { kind, visit } = this.header;
    const lost = unanswered.get(kind);
    if (!lost || lost.visit === visit) return;
    if (currentPlayer()?.header?.visit !== visit) return addEventListener("neurostep-step", () => queueMicrotask(this.#resend), { once: true });
    unanswered.delete(kind);
    for (const event of lost.events) this.#send(event);
  };

  update(header) {
    const { kind, visit, rows, outcome, more } = (this.header = header);
    this.#resend();
    if (!this.channel.waiting && unanswered.get(kind)?.visit === visit) unanswered.delete(kind);
    this.list.show(rows, this.channel.waiting);
    for (const [name, row] of this.list.rows) row.root.classList.toggle("ns-first-wrong", name === outcome.name);
    this.outcome.textContent = outcome.text;
    this.more.hidden = !more;
  }
}
