// A calculation as a question: its statement and diagram, and beside them the lines to work out.
import { AnswerList, AnswerRow } from "./answers.js";
import { div, html, isNew, table, textButton } from "./dom.js";
import { CopyBox, pageAddress } from "./links.js";
import { Picture } from "./picture.js";

const HOW_TO_TYPE = "Type a fraction, or a decimal with at least two significant digits.";

export class Calculation {
  picture = new Picture();

  // `send(event)` reaches this question in Python. In an exam each value is sent as it is typed.
  /** @param {Practice.Calculation} calculation */
  constructor(channel, send, calculation) {
    const { text, givens, conventions, rows, source } = calculation;
    this.send = send;
    const isFree = rows[0].state === "free";
    const answer = (name) => (typed) => send({ action: "answer", name, text: typed });
    this.list = new AnswerList((name) => new AnswerRow(channel, answer(name), !isFree));
    if (isFree) this.list.root.addEventListener("keydown", ({ key, target }) => key === "Enter" && this.#leave(target));
    const link = new CopyBox(channel, "Link to this question");
    link.show(source ? `${pageAddress("practice")}?p=${source.token}` : "");
    const statement = html(
      "section",
      { class: "ns-card ns-statement" },
      html("p", { class: "ns-said" }, text),
      conventions.length && html("p", {}, `Conventions: ${conventions.join(" · ")}.`),
      div("ns-givens", this.picture.root, ...givens.map(table)),
    );
    this.hint = html("p", { class: "ns-hint" }, calculation.how_to_type ?? HOW_TO_TYPE);
    this.showAll = textButton("Show all the working", () => send({ action: "reveal all" }));
    this.root = div("ns-calculation", statement, div("ns-work", this.hint, this.list.root, this.showAll), link.root);
  }

  get input() {
    return this.list.root.querySelector('.ns-asked input, [data-state="free"] input');
  }

  #leave(input) {
    const inputs = [...this.list.root.querySelectorAll("input")];
    const next = inputs[inputs.indexOf(input) + 1];
    next?.focus();
    next?.scrollIntoView({ block: "nearest" }); // the focus alone may leave it behind the row of buttons
  }

  /** @param {Practice.Calculation} calculation */
  async update({ rows, source, diagram }) {
    this.list.show(rows);
    const missed = rows.filter(({ state, verdict }) => state === "done" && !["right", "carried"].includes(verdict));
    for (const row of rows.filter(({ state }) => state !== "free")) {
      const isLinked = row === missed.find(({ step }) => step === row.step);
      this.#offerHelp(row, isLinked && source);
    }
    this.hint.hidden = rows.every(({ state }) => state === "done");
    this.showAll.hidden = !rows.some(({ state }) => state === "asked");
    await this.picture.show(diagram);
  }

  // Help comes in stages: the formula, then the worked line, then the simulator.
  /** @param {Practice.Line} line */
  #offerHelp({ name, step, shown, text, verdict, state }, source) {
    const row = this.list.rows.get(name);
    const isAsked = state === "asked";
    row.input.readOnly = !isAsked;
    if (!isAsked) row.input.value = text; // the value that was marked, not what was typed after it was sent
    row.input.hidden = !isAsked && !verdict;
    row.root.classList.toggle("ns-asked", isAsked);
    if (!isNew(row.actions, state, shown, source)) return;
    row.actions.replaceChildren();
    if (isAsked) {
      const [label, action] = shown === "symbol" ? ["Hint", "hint"] : ["Show the working", "reveal"];
      const help = textButton(label, () => this.send({ action, name }));
      row.actions.append(textButton("Check", row.submit, { class: "ns-primary" }), help);
    } else if (source) {
      const href = `${pageAddress(source.page)}?p=${source.token}&view=${source.view}&step=${step}`;
      row.actions.append(html("a", { href, target: "_blank" }, "Open in the simulator"));
    }
  }

  dispose() {
    this.picture.dispose();
    this.root.remove();
  }
}
