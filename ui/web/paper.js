// The open question of a paper or an exam, and the page that asks questions one after another.
import { Calculation } from "./calculation.js";
import { ControlList } from "./controls.js";
import { div, html, isNew, set, textButton } from "./dom.js";
import { IdeaQuestion } from "./idea.js";
import { levelOf } from "./syllabus.js";

const hasKeyboard = matchMedia("(pointer: fine) and (min-width: 921px)");
const MENU_HEIGHT = 50;
const STATES = {
  empty: ["", "not answered"],
  begun: ["◐", "partly answered"],
  unreadable: ["?", "an entry cannot be read"],
  answered: ["●", "answered"],
  right: ["✓", "right"],
  partly: ["◐", "partly right"],
  wrong: ["✗", "no marks"],
};

// Scrolls to the element, unless a large window already shows its beginning in its upper part.
export function bringIntoView(element) {
  const { top } = element.getBoundingClientRect();
  if (!hasKeyboard.matches || top < MENU_HEIGHT || top > innerHeight / 3) element.scrollIntoView({ block: "start" });
}

// A button for each question, which shows how far it is.
export class QuestionNumbers {
  root = html("nav", { class: "ns-tools ns-numbers", "aria-label": "Questions" });

  constructor(go) {
    this.go = go;
  }

  /** @param {{ state: Practice.State }[]} questions */
  show(questions, place) {
    if (isNew(this.root, questions.length))
      this.root.replaceChildren(...questions.map((_, index) => textButton("", () => this.go(index))));
    for (const [index, { state }] of questions.entries()) {
      const [sign, meaning] = STATES[state];
      const label = `Question ${index + 1}: ${meaning}`;
      const attributes = {
        "data-state": state,
        "aria-label": label,
        title: label,
        "aria-pressed": `${index === place}`,
      };
      set(this.root.children[index], attributes).textContent = `${index + 1} ${sign}`;
    }
  }
}

export class OpenQuestion {
  title = html("h2", { tabindex: -1 });
  heading = html("header", {}, this.title);
  root = html("section", { class: "ns-question" }, this.heading);

  constructor(page) {
    this.page = page;
  }

  // Gives true if another question was open before.
  /** @param {Practice.Question} question */
  async update(heading, question) {
    const { id, title, calculation, idea } = question;
    const { channel } = this.page;
    const isAnother = this.id !== id;
    this.id = this.root.dataset.id = id;
    this.title.textContent = `${heading}. ${title}`;
    if (isNew(this.root, id, Boolean(calculation?.source))) {
      this.body?.dispose();
      const send = (event) => this.page.send({ ...event, id });
      this.body = idea ? new IdeaQuestion(channel) : new Calculation(channel, send, calculation);
      this.root.append(this.body.root);
    }
    await this.body.update(/** @type {any} */ (idea ?? calculation));
    return isAnother;
  }

  get input() {
    return this.body instanceof Calculation ? this.body.input : null;
  }

  // On a phone, a box that took the focus would open the keyboard over the question.
  begin(top = this.root) {
    const input = hasKeyboard.matches && this.input;
    (input || this.title).focus({ preventScroll: true });
    bringIntoView(top);
    if (input) input.scrollIntoView({ block: "nearest" });
  }

  dispose() {
    this.body?.dispose();
  }
}

export class Paper {
  standing = html("p");
  note = html("p", { class: "ns-remark", role: "status" });
  progress = html("p", { role: "status" });
  // The second click of a double click would skip the new question.
  next = textButton("", ({ detail }) => detail < 2 && this.page.send({ action: "next", id: this.question.id }));

  constructor(page) {
    this.page = page;
    this.question = new OpenQuestion(page);
    this.question.heading.append(this.standing, this.note);
    this.controls = new ControlList(page, "ns-column ns-controls");
    const foot = div("ns-tools ns-large ns-foot", this.progress, this.next);
    this.root = div("ns-paper", this.controls.root, this.question.root, foot);
  }

  /** @param {Practice.Header} header */
  async update({ paper, controls }) {
    const { heading, note, question, standing, is_finished: isFinished, progress } = paper;
    this.controls.show(controls);
    this.note.textContent = note;
    if (isNew(this.standing, standing)) this.standing.replaceChildren(`${standing.title}: `, levelOf(standing));
    this.progress.textContent = progress;
    this.next.textContent = isFinished ? "Next question" : "Skip this question";
    this.next.classList.toggle("ns-primary", isFinished);
    const isAnother = await this.question.update(heading, question);
    const action = this.page.answeredAction;
    if (isAnother && action !== "control") this.question.begin();
    else if (["answer", "hint", "reveal"].includes(action)) this.#goOn();
    else if (action === "reveal all") this.next.focus({ preventScroll: true });
  }

  #goOn() {
    const { input } = this.question;
    (input ?? this.next).focus({ preventScroll: true });
    input?.select();
    const last = input?.closest(".ns-answer") ?? [...this.root.querySelectorAll(".ns-answer")].at(-1);
    last.scrollIntoView({ block: "nearest" });
  }

  dispose() {
    this.question.dispose();
  }
}
