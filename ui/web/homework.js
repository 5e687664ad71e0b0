// The student's side of a homework: the id, the questions and the hand-in file.
import { ControlList } from "./controls.js";
import { div, html, isNew, set, textButton } from "./dom.js";
import { StoredAnswers } from "./homework_answers.js";
import { homeworkHeading } from "./homework_tabs.js";
import { bringIntoView, OpenQuestion, QuestionNumbers } from "./paper.js";
import { counted } from "./syllabus.js";
import { commitTyping } from "./typing.js";

const OTHER_TAB_PAUSE_MS = 700;
const NOT_KEPT =
  "This browser does not let the page store your answers. Download your hand-in file before you close or reload it.";
const DOWNLOADS = {
  none: "You have not downloaded a hand-in file yet.",
  current: "Your last hand-in file has all of these answers. Check that you have submitted it.",
  outdated: "You have changed your answers since your last download. Download the file again, and submit the new one.",
};

const paragraph = (text, attributes = {}) => html("p", attributes, text);
const primary = (label, onclick) => textButton(label, onclick, { class: "ns-primary" });
const total = (questions, field) => questions.reduce((sum, question) => sum + question[field], 0);

// `report(line, value)` takes each answer, and returns its event.
class Question extends OpenQuestion {
  worth = html("p");

  constructor(channel, report) {
    const send = ({ name = "", text, answer }) => report(name, text ?? answer);
    super({ send, channel: { send, isPending: (event) => channel.isPending(event) } });
    this.heading.append(this.worth);
  }

  /** @param {Homework.Question} question */
  show(question, place, count) {
    this.worth.textContent = question.worth;
    return this.update(`Question ${place + 1} of ${count}`, question);
  }
}

// For the lecturer. It sends and stores nothing.
export class HomeworkPreview {
  title = html("h2");
  instructions = html("p", { class: "ns-instructions" });
  root = div("ns ns-practice-page ns-doing ns-doing-preview", this.title, this.instructions);
  questions = [];

  /** @param {Homework.Preview} preview */
  async show({ title, instructions, questions }) {
    this.title.textContent = title;
    this.instructions.textContent = instructions;
    for (const removed of this.questions.splice(questions.length)) {
      removed.dispose();
      removed.root.remove();
    }
    while (this.questions.length < questions.length) {
      this.questions.push(new Question({ isPending: () => false }, () => null));
      this.root.append(this.questions.at(-1).root);
    }
    await Promise.all(questions.map((each, place) => this.questions[place].show(each, place, questions.length)));
  }
}

class Opening {
  advice = html("p");
  root = div("ns-card ns-doing-card", this.advice);

  constructor(page) {
    this.root.append(page.controls.root);
  }

  /** @param {Homework.DoingHeader} header */
  update({ is_link: isLink }) {
    this.advice.textContent = isLink
      ? "This homework cannot be opened. Copy the whole link from your course page again, or ask your lecturer for it. " +
        "Any answers that you entered before are still stored in this browser."
      : "Open the homework file that your lecturer gave to the class. If they gave you a link, open that link instead.";
  }
}

class Identifying {
  // The browser must not offer the id of the student who used it before.
  input = html("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  error = html("p", { class: "ns-alert", role: "alert" });

  constructor(page) {
    const next = () => page.send({ action: "student", text: this.input.value });
    set(this.input, { onkeydown: (event) => event.key === "Enter" && !event.isComposing && next() });
    this.root = div(
      "ns-card ns-doing-card",
      div("ns-tools ns-large ns-id-entry", html("label", {}, "Student id", this.input), primary("Continue", next)),
      this.error,
      paragraph("Type the id that your course platform has for you. It decides the numbers in your questions."),
      paragraph("If you have begun in this browser, the same id opens your answers again."),
      page.controls.root,
    );
  }

  update() {
    if (isNew(this.root)) this.input.focus();
  }
}

class Confirming {
  title = html("h2", { tabindex: -1 }, "Is this your student id?");
  student = html("p", { class: "ns-student-id" });
  found = html("p");

  constructor(page) {
    this.root = div(
      "ns-card ns-doing-card",
      this.title,
      this.student,
      paragraph("Check every character. With a wrong id you get other numbers, and the marks will not reach you."),
      this.found,
      div(
        "ns-tools ns-large",
        primary("Yes, this is my id", () => page.send({ action: "confirm" })),
        textButton("No, change it", () => page.send({ action: "leave" })),
      ),
      page.controls.root,
    );
  }

  /** @param {Homework.DoingHeader} header */
  update({ work: { student, questions } }) {
    const given = total(questions, "given");
    this.student.textContent = student;
    this.found.textContent = given
      ? `This browser has ${counted(given, "answer")} for this id.`
      : "This browser has no answers for this id yet. If you began on another device, continue from your hand-in file.";
    if (isNew(this.root)) this.title.focus();
  }
}

class HandingIn {
  title = html("h2", { tabindex: -1 }, "Hand in");
  list = html("ul");
  download = html("p", { role: "status", class: "ns-remark" });
  name = html("strong");

  constructor(page) {
    const steps = html(
      "ol",
      {},
      html("li", {}, "Download your hand-in file, ", this.name, "."),
      html("li", {}, "Submit that file on your course platform, such as Moodle or Canvas."),
    );
    this.root = div(
      "ns-card ns-doing-card",
      this.title,
      this.list,
      html("strong", {}, "This page does not send your answers to your lecturer. You must do both steps:"),
      steps,
      page.controls.root,
      this.download,
      paragraph("To continue on another device, download the file here and open it there, after you enter your id."),
    );
  }

  /** @param {Homework.Work} work */
  show({ questions, download, file_name: name }) {
    const item = ({ title, given, wanted, unread }, place) => {
      const warning = unread && html("strong", {}, ` ${counted(unread, "answer")} cannot be read.`);
      return html("li", {}, `Question ${place + 1} (${title}): ${given} of ${wanted} answered.`, warning);
    };
    if (isNew(this.list, questions)) this.list.replaceChildren(...questions.map(item));
    this.name.textContent = name;
    if (isNew(this.download, download))
      set(this.download, { "data-state": download }).textContent = DOWNLOADS[download];
  }
}

class Answering {
  numbers = new QuestionNumbers((place) => this.#go(place));
  toHandIn = textButton("Hand in", () => this.#go(this.work.questions.length));
  student = html("strong");
  error = html("p", { class: "ns-alert", role: "alert" });
  progress = html("p");
  previous = textButton("Previous", () => this.#go(this.work.place - 1));
  next = primary("Next", () => this.#go(this.work.place + 1));

  constructor(page) {
    this.page = page;
    this.question = new Question(page.channel, (line, value) => {
      this.#keep(line, value);
      return page.send({ action: "answer" });
    });
    // Escape puts the earlier text back, with no input event.
    const keepTyping = ({ type, key, target }) => {
      const line = (type === "input" || key === "Escape") && target.closest(".ns-answer")?.dataset.name;
      if (line) this.#keep(line, target.value);
    };
    set(this.question.root, { oninput: keepTyping, onkeydown: keepTyping });
    this.handingIn = new HandingIn(page);
    const leave = textButton("Change the id", () => page.send({ action: "leave" }), {
      title: "Your answers stay in this browser, under this id",
    });
    const who = div("ns-tools", html("span", {}, "Student id: ", this.student), leave);
    this.bar = div("ns-tools ns-exam-bar", div("ns-tools ns-numbers", this.numbers.root, this.toHandIn), who);
    const foot = div("ns-tools ns-large ns-foot", this.progress, div("ns-tools", this.previous, this.next));
    this.root = div("ns-paper", this.bar, this.error, this.question.root, this.handingIn.root, foot);
  }

  #keep(line, value) {
    this.page.answers.put(`${this.work.place}/${line}`, value);
  }

  #go(place) {
    this.page.send({ action: "go", place });
  }

  /** @param {Homework.DoingHeader} header */
  async update({ work }) {
    const { student, place, questions, question, download, error } = work;
    const [isLast, hasMoved] = [place >= questions.length, place !== this.work?.place];
    if (hasMoved) commitTyping(); // while it still belongs to the question that is closing
    const isFirstDrawing = !this.work;
    this.work = work;
    this.student.textContent = student;
    this.numbers.show(questions, place);
    this.toHandIn.setAttribute("aria-pressed", `${isLast}`);
    const answered = `${total(questions, "given")} of ${total(questions, "wanted")} answered.`;
    const changed = download === "outdated" && !isLast ? " Changed since your last download." : "";
    this.progress.replaceChildren(answered, html("strong", {}, changed));
    this.previous.disabled = !place;
    this.next.hidden = isLast;
    this.error.textContent ||= error ?? "";
    this.question.root.hidden = !question;
    this.handingIn.root.hidden = !isLast;
    this.handingIn.show(work);
    if (question) await this.question.show(question, place, questions.length);
    if (!hasMoved) return;
    if (question) return this.question.begin(isFirstDrawing ? this.page.root.firstElementChild : this.bar);
    this.handingIn.title.focus({ preventScroll: true });
    bringIntoView(this.bar);
  }

  dispose() {
    this.question.dispose();
  }
}

let openPage = null;
let otherTabTimer;
addEventListener("storage", ({ key }) => {
  if (key !== openPage?.answers?.store.key) return;
  clearTimeout(otherTabTimer);
  otherTabTimer = setTimeout(() => openPage.root.isConnected && openPage.exchange(), OTHER_TAB_PAUSE_MS);
});

export class DoingPage {
  instructions = html("p", { class: "ns-instructions" });
  error = html("p", { class: "ns-alert", role: "alert" });
  root = div("ns ns-page ns-practice-page ns-doing");
  /** @type {StoredAnswers} */
  answers = null;
  /** @type {{ root: Element, error?: Element, update(header): unknown, dispose?(): void }} */
  screen = null;

  constructor(channel) {
    this.channel = channel;
    this.controls = new ControlList(this, "ns-tools ns-large ns-controls");
    channel.onSend = () => this.root.setAttribute("aria-busy", "true");
    openPage = this;
  }

  // Every event carries all the answers, so a server that has just started needs nothing else.
  send(event) {
    commitTyping();
    return this.channel.send({ ...event, store: this.answers?.name, entries: this.answers?.entries });
  }

  // Brings Python's copy of the answers and the browser's together. True if Python's was out of date.
  exchange() {
    const isOutOfDate = this.answers?.merge(this.work.entries);
    // Half of a number would be reported as unreadable.
    const canWait = !this.#isPythonEmpty && this.root.querySelector(".ns-unsent");
    if (isOutOfDate && !canWait && !this.channel.waiting) this.send({ action: "answer" });
    return isOutOfDate;
  }

  get #isPythonEmpty() {
    return !Object.keys(this.work?.entries ?? {}).length;
  }

  /** @param {Homework.DoingHeader} header */
  async update(header) {
    const { is_link: isLink, homework, work, controls, link_error: error } = header;
    if (isNew(this.root)) {
      this.title = html(isLink ? "h1" : "h2");
      const headings = isLink ? [html("header", {}, this.title)] : [homeworkHeading("do"), this.title];
      this.root.append(...headings, this.instructions, this.error);
    }
    this.title.textContent = homework?.title ?? (isLink ? "Homework" : "");
    this.instructions.textContent = homework?.instructions ?? "";
    const isAnotherStudent = work?.store !== this.answers?.name;
    if (isAnotherStudent) this.#close();
    this.work = work;
    this.answers = work && new StoredAnswers(work.store);
    const Screen = work ? (work.is_confirmed ? Answering : Confirming) : homework ? Identifying : Opening;
    const isOpen = this.screen instanceof Screen;
    // Every box would show as empty for a moment.
    if (this.exchange() && (!isOpen || this.#isPythonEmpty)) return;
    if (!isOpen) {
      this.#close();
      this.screen = new Screen(this);
      this.root.append(this.screen.root);
    }
    this.controls.show(controls);
    this.error.textContent = "";
    (this.screen.error ?? this.error).textContent = error || (this.answers?.isKept === false ? NOT_KEPT : "");
    await this.screen.update(header);
  }

  #close() {
    commitTyping();
    this.screen?.dispose?.();
    this.screen?.root.remove();
    this.screen = null;
  }
}
