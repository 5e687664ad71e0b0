// The rows of an answer sheet. Each has a line of working, a box for the student's value, and its mark.
import { div, html, isNew } from "./dom.js";
import { TextBox } from "./typing.js";
import { fillLine } from "./working.js";

const VERDICTS = {
  right: "✓ Right",
  carried: "✓ Follows correctly from your earlier value",
  wrong: "✗ Wrong",
  unclear: "? Cannot be marked",
};
const NO_CAUSE = "No common mistake gives this number.";

/** @param {Practice.Line} answer */
function verdictOf({ verdict, state, first_try: firstTry }) {
  if (!verdict) return state === "done" ? "Not answered" : "";
  if (verdict === "unclear" && state === "free") return "? Cannot be read";
  if (verdict === "wrong" && state === "asked") return "✗ Wrong. Try once more.";
  return firstTry && ["right", "carried"].includes(verdict) ? "✓ Second try, no mark" : VERDICTS[verdict];
}

/** @param {Practice.Line} answer */
function notesOf({ verdict, notes, shown }) {
  if (verdict !== "wrong") return notes.length ? [notes.join(" ")] : [];
  const advice = shown === "working" ? "Compare your arithmetic with the working." : "Check your arithmetic.";
  const label = (place) => html("strong", {}, place ? "\nAnother possible cause. " : "Likely cause. ");
  return notes.length ? notes.flatMap((note, place) => [label(place), note]) : [`${NO_CAUSE} ${advice}`];
}

export class AnswerRow {
  line = div("ns-line");
  verdict = html("span", { class: "ns-verdict", "aria-live": "polite" });
  actions = html("span", { class: "ns-tools" });
  notes = html("p", { class: "ns-notes", "aria-live": "polite" });

  // `send(text)` returns its event. Practice marks an answer once, so there it waits for Enter or the button.
  constructor(channel, send, onlyOnRequest = false) {
    this.onlyOnRequest = onlyOnRequest;
    this.submit = () => (this.box.event = send(this.input.value));
    this.box = new TextBox(channel, onlyOnRequest ? () => null : send, null, { maxlength: 2000 });
    this.input = this.box.input;
    if (onlyOnRequest) this.input.addEventListener("keydown", (event) => event.key === "Enter" && this.submit());
    const entry = html("span", { class: "ns-tools" }, this.input, this.verdict, this.actions);
    this.root = div("ns-answer", this.line, entry, this.notes);
  }

  /** @param {Practice.Line} answer */
  show(answer) {
    const { name, title, template, slots, shown, expects, text, verdict, state = "free" } = answer;
    fillLine(this.line, template, slots);
    Object.assign(this.root.dataset, { name, shown, state, verdict: verdict ?? "" });
    this.root.classList.toggle("ns-many", expects.includes("numbers"));
    this.input.setAttribute("aria-label", `${title} ${name.split("@")[0]}`);
    this.input.placeholder = expects;
    if (text !== this.text || !this.onlyOnRequest) this.box.show(text);
    this.text = text;
    this.title = title;
    if (!isNew(this.root, verdict, answer.notes, shown, state)) return; // a screen reader would read them again
    this.verdict.textContent = verdictOf(answer);
    this.notes.replaceChildren(...notesOf(answer));
  }
}

// Keeps a row for each name, under a heading for each step, without disturbing the box that has the focus.
export class AnswerList {
  root = div("ns-answers");
  rows = new Map();

  constructor(newRow) {
    this.newRow = newRow;
  }

  /** @param {Payload.Answer[]} answers */
  show(answers) {
    const stays = ([name, row], index) => answers[index]?.name === name && answers[index].title === row.title;
    if (![...this.rows].every(stays)) this.clear();
    for (const [index, answer] of answers.entries()) {
      const { name, title } = answer;
      if (!this.rows.has(name)) {
        if (title !== answers[index - 1]?.title) this.root.append(html("section", {}, html("h3", {}, title)));
        this.rows.set(name, this.newRow(name));
        this.root.lastChild.append(this.rows.get(name).root);
      }
      this.rows.get(name).show(answer);
    }
  }

  clear() {
    this.root.replaceChildren();
    this.rows.clear();
  }
}
