// The mock exam: choosing it, sitting it, and reading its result.
import { Confirmation } from "./confirmation.js";
import { ControlList } from "./controls.js";
import { div, html, isNew, set, textButton } from "./dom.js";
import { pageAddress } from "./links.js";
import { bringIntoView, OpenQuestion, QuestionNumbers } from "./paper.js";
import { counted, levelOf, topicColumns } from "./syllabus.js";

const LAST_SECONDS = 60;
const ABOUT =
  "You get no hints and no marks until you hand it in. Until then you can change any answer. " +
  "Afterwards you see your total, the worked answers and what to revise.";

export class ExamSetup {
  topics = div("ns-syllabus");
  count = html("p", { class: "ns-said", role: "status" });

  constructor(page) {
    this.page = page;
    const choose = (label, isChosen) =>
      textButton(label, () => {
        const names = (standings) => standings.map(({ topic }) => topic);
        this.#choose(names(this.standings), false);
        this.#choose(names(this.standings.filter(isChosen)), true);
      });
    this.weak = choose("Only my weak topics", ({ level }) => level === "weak");
    const buttons = div(
      "ns-tools",
      choose("All topics", Boolean),
      choose("No topics", () => false),
      this.weak,
    );
    const top = div("ns-card ns-next", this.count, buttons);
    this.controls = new ControlList(page, "ns-column ns-controls");
    const form = div("ns-card ns-exam-form", html("h2", {}, "Mock exam"), html("p", {}, ABOUT), this.controls.root);
    this.root = div("ns-map", top, this.topics, form);
  }

  #choose(topics, chosen) {
    this.event = this.page.send({ action: "exam topics", topics, chosen });
  }

  /** @param {Practice.Header} header */
  update({ setup: { groups, chosen }, controls }) {
    this.controls.show(controls);
    this.standings = groups.flatMap((group) => group.topics);
    this.weak.hidden = !this.standings.some(({ level }) => level === "weak");
    const tile = (/** @type {Practice.Standing} */ standing) => {
      const onchange = ({ target }) => this.#choose([standing.topic], target.checked);
      const box = html("input", { type: "checkbox", value: standing.topic, onchange });
      const name = html("span", {}, box, `${standing.title} `);
      return html("label", { class: "ns-tile" }, name, levelOf({ ...standing, detail: "" }));
    };
    if (isNew(this.topics, groups)) this.topics.replaceChildren(...topicColumns(groups, tile));
    if (this.page.channel.isPending(this.event)) return;
    for (const box of this.topics.querySelectorAll("input")) box.checked = chosen.includes(box.value);
    const count = this.topics.querySelectorAll(":checked").length;
    this.count.textContent = `Choose the topics of your exam: ${count} of ${this.standings.length} chosen.`;
  }
}

class Clock {
  root = html("p", { class: "ns-clock", role: "timer" });

  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  /** @param {Practice.Exam["clock"]} reading */
  show(reading) {
    this.root.hidden = !reading;
    if (!reading) return this.stop();
    if (reading.at === this.readAt) return;
    this.readAt = reading.at;
    this.end = Date.now() + 1000 * reading.seconds_left;
    this.timer ||= setInterval(() => this.#tick(), 250);
    this.#tick();
  }

  #tick() {
    if (!this.root.isConnected) return this.stop();
    const left = Math.max(0, Math.ceil((this.end - Date.now()) / 1000));
    const text = `Time left ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (this.root.textContent !== text) this.root.textContent = text;
    this.root.classList.toggle("ns-urgent", left <= LAST_SECONDS);
    if (left) return;
    this.stop();
    this.onEnd();
  }

  stop() {
    this.timer = clearInterval(this.timer);
  }
}

export class Exam {
  outcome = html("section", { class: "ns-card ns-exam-result", tabindex: -1 });
  numbers = new QuestionNumbers((place) => this.#go(place));
  clock = new Clock(() => this.#send("time up"));
  marks = html("p");
  previous = textButton("Previous", () => this.#go(this.exam.place - 1));
  next = textButton("Next", () => this.#go(this.exam.place + 1), { class: "ns-primary" });

  constructor(page) {
    this.page = page;
    this.question = new OpenQuestion(page);
    this.question.heading.append(this.marks);
    const asking = (label, yes, no, action) => new Confirmation({ label, yes, no, action: () => this.#send(action) });
    this.handIn = asking("Hand in", "Hand in now", "Keep working", "hand in");
    this.leave = asking("Abandon the exam", "Delete this exam", "Keep working", "close exam");
    this.leave.warning.textContent = "Your answers will be deleted, and nothing will go into your record.";
    this.again = asking("New mock exam", "Close this exam", "Keep reading", "close exam");
    this.again.warning.textContent = "The worked answers will close. Your marks stay in your record.";
    const steps = div("ns-tools", this.previous, this.next);
    const foot = div("ns-tools ns-large ns-foot", this.handIn.root, this.clock.root, steps);
    this.bar = div("ns-tools ns-exam-bar", this.numbers.root, this.leave.root);
    this.root = div("ns-paper", this.outcome, this.bar, this.question.root, foot);
  }

  #send(action) {
    this.page.send({ action, id: this.question.id });
  }

  #go(place) {
    this.page.send({ action: "go", id: this.exam.questions[place].id });
  }

  /** @param {Practice.Header} header */
  async update({ exam }) {
    const { place, question, questions, clock, outcome, marks, warning } = exam;
    const hasJustEnded = outcome && !this.exam?.outcome;
    this.exam = exam;
    this.numbers.show(questions, place);
    this.marks.textContent = marks;
    this.previous.disabled = !place;
    this.next.disabled = place === questions.length - 1;
    this.handIn.offer.classList.toggle("ns-primary", this.next.disabled);
    this.handIn.warning.textContent = warning;
    this.handIn.root.hidden = this.leave.root.hidden = Boolean(outcome);
    this.outcome.hidden = !outcome;
    if (outcome && isNew(this.outcome, outcome)) this.#showOutcome(outcome, questions.length);
    const isAnother = await this.question.update(`Question ${place + 1} of ${questions.length}`, question);
    this.clock.show(clock);
    if (hasJustEnded) {
      this.outcome.focus({ preventScroll: true });
      bringIntoView(this.outcome);
    } else if (isAnother || this.page.answeredAction === "go") this.question.begin(this.bar);
  }

  /** @param {Practice.Exam["outcome"]} outcome */
  #showOutcome({ percent, right, is_time_up: isTimeUp, revise }, count) {
    const item = ({ topic, title, percent: share, numbers, mistakes }) => {
      const links = numbers.map((number) => textButton(`Question ${number}`, () => this.#go(number - 1)));
      const practise = textButton("Practise", () => this.page.send({ action: "practise", topic }));
      const name = html("a", { href: pageAddress(topic), target: "_blank" }, title);
      const buttons = div("ns-tools", ...links, set(practise, { "aria-label": `Practise ${title}` }));
      const line = div("ns-tools", html("strong", {}, name, ` ${share}%`), buttons);
      return html("li", {}, line, ...mistakes.map((text) => html("p", {}, text)));
    };
    const total = div(
      "ns-column",
      html("h2", {}, `Total: ${percent}%`),
      isTimeUp && html("p", {}, "The time ran out, so the exam was handed in."),
      html("p", {}, `You had full marks in ${right} of ${counted(count, "question")}. All questions count equally.`),
      html("p", {}, "The worked answers are below, and your marks are in your record."),
      this.again.root,
    );
    const list = revise.length ? html("ul", { class: "ns-mistakes" }, ...revise.map(item)) : "Nothing in this exam.";
    this.outcome.replaceChildren(total, div("ns-column", html("h3", {}, "What to revise"), list));
  }

  dispose() {
    this.clock.stop();
    this.question.dispose();
  }
}
