// What stands under a slide's text: a multiple-choice question, a task, or questions on ideas.
import { div, html, isNew, set, textButton } from "./dom.js";
import { IdeaQuestion } from "./idea.js";

const SHOWN_WITHOUT_CHOOSING = -1;
const SIGNS = { right: "✓", wrong: "✗" };

// Python has made this HTML, and has escaped whatever a user wrote.
export const formatted = (tag, markup, attributes = {}) => Object.assign(html(tag, attributes), { innerHTML: markup });

export class SlideChoice {
  question = div("ns-slide-question");
  outcome = html("div", { class: "ns-idea-outcome", role: "status", tabindex: -1 });
  root = div("ns-slide-ask", this.question, this.outcome);

  constructor(send) {
    this.send = send;
  }

  get isOpen() {
    return !this.root.hidden && this.choice.chosen === null;
  }

  reveal(option = SHOWN_WITHOUT_CHOOSING) {
    this.hadFocus = this.root.contains(document.activeElement);
    this.send({ action: "choose", option });
  }

  /** @param {Lessons.Choice} choice */
  show(choice) {
    this.choice = choice;
    this.root.hidden = !choice;
    if (!isNew(this.root, choice) || !choice) return;
    const { text, options, chosen, why } = choice;
    const isAnswered = chosen !== null;
    const buttons = options.map((option, place) => {
      const verdict = isAnswered && (option.right ? "right" : place === chosen && "wrong");
      const sign =
        verdict && html("span", { class: "ns-idea-sign", role: "img", "aria-label": verdict }, SIGNS[verdict]);
      const attributes = { type: "button", "data-verdict": verdict, disabled: isAnswered };
      return html("button", { ...attributes, onclick: () => this.reveal(place) }, formatted("span", option.text), sign);
    });
    const reveal = !isAnswered && textButton("Show the answer", () => this.reveal(), { class: "ns-quiet" });
    const group = html("div", { class: "ns-slide-options", role: "group", "aria-label": "Answers" }, ...buttons);
    this.question.replaceChildren(...[formatted("p", text), group, reveal].filter(Boolean));
    const own = options[chosen];
    const parts = [
      own && html("strong", {}, own.right ? "Right." : "That is not right."),
      own?.feedback && formatted("p", own.feedback),
      isAnswered && why && formatted("p", why),
    ];
    this.outcome.dataset.verdict = own && !own.right ? "wrong" : "right";
    this.outcome.replaceChildren(...parts.filter(Boolean));
    if (isAnswered && this.hadFocus) this.outcome.focus({ preventScroll: true });
    this.hadFocus = false;
  }
}

export class SlideTask {
  text = html("p");
  hint = html("p", { class: "ns-slide-hint", role: "status" });
  outcome = html("div", { class: "ns-idea-outcome", role: "status" });

  constructor(send) {
    this.askHint = textButton("Hint", () => send({ action: "hint" }));
    this.solve = textButton("Show an answer", () => send({ action: "solve" }));
    this.buttons = div("ns-tools", this.askHint, this.solve);
    this.root = div("ns-slide-ask", div("ns-slide-question", this.text, this.hint, this.buttons), this.outcome);
  }

  /** @param {Lessons.Task} task */
  show(task) {
    this.root.hidden = !task;
    if (!isNew(this.root, task) || !task) return;
    const { text, hint, status, is_done: isDone } = task;
    this.text.replaceChildren(html("strong", {}, "Task: "), formatted("span", text));
    this.hint.innerHTML = isDone ? "" : hint;
    this.buttons.hidden = isDone;
    this.askHint.hidden = Boolean(hint);
    this.solve.hidden = !hint;
    const verdict = html("strong", {}, isDone ? "✓ The task is done." : "Not yet.");
    this.outcome.dataset.verdict = isDone ? "right" : "again";
    this.outcome.replaceChildren(...(status ? [verdict, formatted("p", status)] : []));
  }
}

export class SlideQuestions {
  tabs = html("div", { class: "ns-tools", role: "group", "aria-label": "Questions" });

  // `channel` adds the slide to each event.
  constructor(channel) {
    this.send = channel.send;
    this.idea = new IdeaQuestion(channel);
    this.next = textButton("Next question", () => this.#go(this.place + 1), { class: "ns-primary" });
    this.root = div("ns-slide-questions", this.tabs, this.idea.root, this.next);
  }

  #go(to) {
    this.tabs.children[to].focus();
    this.send({ action: "question", to });
  }

  /** @param {Lessons.Questions} questions */
  async show(questions) {
    this.root.hidden = !questions;
    if (!questions) return;
    const { place, verdicts, question } = questions;
    this.place = place;
    if (isNew(this.tabs, verdicts.length)) {
      this.tabs.replaceChildren(...verdicts.map((_, to) => textButton("", () => this.#go(to))));
    }
    for (const [to, verdict] of verdicts.entries()) {
      const tab = set(this.tabs.children[to], { "aria-pressed": String(to === place) });
      tab.textContent = `Question ${to + 1} ${SIGNS[verdict] ?? ""}`.trim();
    }
    this.next.hidden = !verdicts[place] || place === verdicts.length - 1;
    await this.idea.update(question);
  }
}
