// The map of the syllabus: where the student stands in each topic, and what to do about it.
import { Confirmation } from "./confirmation.js";
import { ControlList } from "./controls.js";
import { div, html, isNew, textButton } from "./dom.js";

const LEVELS = { secure: "Secure", weak: "Weak", untried: "Untried" };
const NOT_KEPT = "This browser cannot store your record. Save it as a file before you leave.";
const KEPT = "It is stored only in this browser. To use it on another device, save it here and open it there.";
const NO_MISTAKES = "None so far. A mistake appears here when you make it in two questions.";

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Practice.Standing} standing */
export function levelOf({ level, detail, recent }) {
  const dots = recent.map((share) => html("i", { style: `--ns-share: ${100 * share}%` }));
  return html(
    "span",
    { class: "ns-level", "data-level": level },
    html("b", {}, LEVELS[level]),
    html("span", { class: "ns-dots", "aria-hidden": "true" }, ...dots),
    detail && html("span", { class: "ns-detail" }, ` ${detail}`),
  );
}

// A column for each group of topics. `tile(standing)` makes a topic's element.
/** @param {Practice.Group[]} groups */
export const topicColumns = (groups, tile) =>
  groups.map(({ title, topics }) => html("section", {}, html("h2", {}, title), ...topics.map(tile)));

export class SyllabusMap {
  advice = html("p", { class: "ns-said", role: "status" });
  tally = html("p", { class: "ns-tally" });
  buttons = div("ns-tools ns-large");
  topics = div("ns-syllabus");
  rule = html("p", { class: "ns-hint" });
  mistakes = html("ul", { class: "ns-mistakes" });
  missed = html("p");
  count = html("p");

  constructor(page) {
    this.page = page;
    const action = () => {
      page.send({ action: "clear record", once: true });
      this.buttons.querySelector("button").focus();
    };
    this.clear = new Confirmation({ label: "Clear my record", yes: "Delete my record", no: "Keep it", action });
    const card = (title, ...parts) => html("section", { class: "ns-card" }, html("h2", {}, title), ...parts);
    this.extras = new ControlList(page, "ns-column ns-controls");
    this.files = new ControlList(page, "ns-tools ns-controls");
    const record = card("Your record", this.count, div("ns-tools", this.files.root, this.clear.root));
    record.classList.add("ns-record");
    const next = div("ns-card ns-next", div("ns-column", this.advice, this.tally), this.buttons);
    const aside = div("ns-column", card("Your recurring mistakes", this.mistakes, this.missed), record);
    this.root = div("ns-map", next, div("ns-column", this.topics, this.rule, this.extras.root), aside);
  }

  #practise(topic, only) {
    this.page.send({ action: "practise", topic, only });
  }

  /** @param {Practice.Header} header */
  update({ map, controls }) {
    const { groups, advice, rule, mistakes, missed, unfinished, results } = map;
    this.extras.show(controls.filter(({ type }) => type === "toggle"));
    this.files.show(controls.filter(({ type }) => type !== "toggle"));
    this.advice.textContent = advice;
    this.rule.textContent = rule;
    if (isNew(this.buttons, unfinished)) this.#showButtons(unfinished);
    if (isNew(this.topics, groups)) this.#showTopics(groups);
    if (isNew(this.mistakes, mistakes)) this.#showMistakes(mistakes);
    this.missed.hidden = !missed;
    this.missed.textContent = `${counted(missed, "question")} that you missed will come back as you practise.`;
    const size = results ? `It has ${counted(results, "question")}.` : "It is empty.";
    this.count.textContent = `${size} ${this.page.record.isKept ? KEPT : NOT_KEPT}`;
    this.clear.root.hidden = !results;
    this.clear.warning.textContent = `This deletes the results of ${counted(results, "question")}. You cannot undo it.`;
  }

  #showButtons(unfinished) {
    this.buttons.replaceChildren(
      textButton("Practise my weakest", () => this.#practise("weakest"), { class: "ns-primary" }),
      textButton("Practise all topics", () => this.#practise("mixed")),
      ...unfinished.map(({ tab, text }) => textButton(text, () => this.page.send({ action: "tab", to: tab }))),
    );
  }

  /** @param {Practice.Group[]} groups */
  #showTopics(groups) {
    const tile = (/** @type {Practice.Standing} */ standing) => {
      const { topic, title, level } = standing;
      const attributes = { type: "button", class: "ns-tile", "data-topic": topic, "data-level": level };
      const onclick = () => this.#practise(topic);
      return html("button", { ...attributes, onclick }, html("span", {}, `${title} `), levelOf(standing));
    };
    this.topics.replaceChildren(...topicColumns(groups, tile));
    const levels = groups.flatMap((group) => group.topics.map((topic) => topic.level));
    const count = (level) => levels.filter((each) => each === level).length;
    const parts = Object.keys(LEVELS).map((level) =>
      html("i", { "data-level": level, style: `flex: ${count(level)}` }),
    );
    const text = Object.keys(LEVELS).map((level) => `${count(level)} ${level}`);
    this.tally.replaceChildren(html("span", { "aria-hidden": "true" }, ...parts), text.join(" · "));
  }

  /** @param {Practice.Mistake[]} mistakes */
  #showMistakes(mistakes) {
    const item = ({ text, count, topic, title, only }) => {
      const button = textButton(`Practise ${title}`, () => this.#practise(topic, only));
      const times = html("span", { class: "ns-hint" }, `In ${count} questions`);
      return html("li", {}, html("p", {}, text), div("ns-tools", times, button));
    };
    const none = html("li", { class: "ns-hint" }, NO_MISTAKES);
    this.mistakes.replaceChildren(...(mistakes.length ? mistakes.map(item) : [none]));
  }
}
