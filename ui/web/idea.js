// A question on ideas: its text, its picture, the student's answer and the feedback. Python does the marking.
import { ControlList } from "./controls.js";
import { div, html, isNew, scrollBehaviour, setLabel, textButton } from "./dom.js";
import { Choices, Matching, Ordering, words } from "./idea_inputs.js";
import { pageAddress } from "./links.js";
import { Picture } from "./picture.js";
import { guardedButton, setDisabled } from "./widgets.js";

// A build task's controls are those of a topic's page, and to them this stands in for the page.
class Workbench {
  undo = guardedButton("Undo", () => this.send({ action: "undo" }));
  restart = textButton("Start again", () => this.send({ action: "restart" }));
  buttons = div("ns-tools", this.undo, this.restart);
  player = { preview() {}, endPreview() {}, replay() {} };

  constructor(channel, send) {
    this.channel = channel;
    this.send = send;
    this.controls = new ControlList(this, "ns-column ns-controls");
    this.root = div("ns-column", this.controls.root, this.buttons);
  }

  /** @param {Ideas.Question} question */
  show({ controls, undo, solution }) {
    this.controls.show(controls);
    setDisabled(this.undo, !undo);
    this.buttons.hidden = Boolean(solution);
  }
}

const INPUTS = { choose: Choices, predict: Choices, point: Choices, order: Ordering, match: Matching };

export class IdeaQuestion {
  text = html("p", { class: "ns-idea-text" });
  picture = new Picture({ send: (edit) => this.#send({ do: "edit", edit }), pick: (item) => this.#pick(Number(item)) });
  instruction = html("p", { class: "ns-hint" });
  entry = html("div");
  notice = html("p", { class: "ns-alert", role: "alert" });
  outcome = html("div", { class: "ns-idea-outcome", role: "status", tabindex: -1 });
  check = textButton("Check", () => this.#ask("check"), { class: "ns-primary" });
  reveal = textButton("Show the answer", () => this.#ask("reveal"));
  buttons = div("ns-tools", this.check, this.reveal);
  work = div("ns-idea-work", this.instruction, this.entry, this.notice, this.outcome, this.buttons);
  root = div("ns-idea", this.text, this.picture.root, this.work);

  constructor(channel) {
    this.channel = channel;
    this.entry.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && this.question.can_check && target.matches("[type=radio], [type=checkbox]"))
        this.#ask("check");
    });
  }

  #send(event) {
    return this.channel.send({ ...event, action: "idea", id: this.question.id });
  }

  #ask(action) {
    this.asked = this.#send({ do: action });
  }

  #enter(answer) {
    this.answer = answer;
    this.entered = this.#send({ do: "answer", answer });
    this.#showAnswer();
  }

  #pick(place) {
    if (this.question.solution) return;
    const others = this.question.several ? this.answer.filter((other) => other !== place) : [];
    this.#enter(this.question.several && this.answer.includes(place) ? others : [...others, place]);
  }

  /** @param {Ideas.Question} question */
  async update(question) {
    const isEdit = question.id === this.question?.id;
    this.question = question;
    if (!isEdit) this.#begin(question);
    // While a change is on its way, the answer stays as the student set it.
    if (!isEdit || !this.channel.isPending(this.entered)) this.answer = question.answer;
    this.notice.textContent = question.notice;
    this.buttons.hidden = !question.can_check;
    this.instruction.hidden = Boolean(question.solution);
    this.input.show(question, this.answer);
    this.#showOutcome(question);
    this.root.classList.toggle("ns-idea-pictured", Boolean(question.picture));
    this.root.classList.toggle("ns-idea-wide", Picture.isWide(question.picture));
    await this.picture.show(question.picture, {
      isEdit,
      isWaiting: this.channel.waiting,
      locked: Boolean(question.solution),
    });
    this.#showAnswer();
    if (!this.asked || this.channel.isPending(this.asked)) return;
    this.asked = null;
    if (question.solution) this.outcome.focus({ preventScroll: true });
    (question.can_check ? this.buttons : this.outcome).scrollIntoView({
      block: "nearest",
      behavior: scrollBehaviour(),
    });
  }

  /** @param {Ideas.Question} question */
  #begin(question) {
    this.asked = null;
    this.root.dataset.type = question.type;
    setLabel(this.text, { $rich: question.text });
    this.instruction.textContent = question.instruction;
    this.input =
      question.type === "build"
        ? new Workbench(this.channel, (edit) => this.#send({ do: "edit", edit }))
        : new INPUTS[question.type](question, (answer) => this.#enter(answer));
    this.entry.replaceChildren(this.input.root);
  }

  #showAnswer() {
    const { type, faults, solution } = this.question;
    if (type !== "point") return;
    this.input.show(this.question, this.answer);
    const verdictOf = (item) => (solution?.key.includes(Number(item)) ? "right" : item in faults ? "wrong" : "");
    this.picture.light([...this.answer, ...(solution?.key ?? []), ...Object.keys(faults)], verdictOf);
  }

  /** @param {Ideas.Question} question */
  #showOutcome({ verdict, status, remarks, solution }) {
    if (!isNew(this.outcome, status, remarks, solution)) return;
    this.outcome.dataset.verdict = verdict;
    const links = (solution?.links ?? []).map(([text, address]) =>
      html("a", { class: "ns-link", href: pageAddress(address), target: "_blank" }, text),
    );
    const parts = [
      status && html("strong", {}, status),
      ...remarks.map((text) => words(text, "p")),
      solution && words(solution.why, "p"),
      solution && div("ns-tools", ...links),
    ];
    this.outcome.replaceChildren(...parts.filter(Boolean));
  }

  dispose() {
    this.picture.dispose();
    this.root.remove();
  }
}
