// The ways to enter an answer to a question on ideas. Each reports the whole answer whenever it changes.
import { div, html, iconButton, placeAt, set, setLabel } from "./dom.js";

const MAX_PILL_CHARACTERS = 80;
const SIGNS = { right: "✓", wrong: "✗" };
let nextGroup = 1;

export const words = (text, tag = "span", attributes = {}) => setLabel(html(tag, attributes), { $rich: text });
const letter = (place) => String.fromCharCode(65 + place);

// One line of an answer, with room for its mark and its feedback.
class Row {
  sign = html("span", { class: "ns-idea-sign", role: "img" });
  note = html("p", { class: "ns-idea-note" });

  constructor(tag, ...content) {
    this.root = html(tag, { class: "ns-idea-row" }, ...content, this.sign, this.note);
  }

  mark(verdict, note = "") {
    set(this.root, { "data-verdict": verdict });
    set(this.sign, { "aria-label": verdict, hidden: !verdict }).textContent = SIGNS[verdict] ?? "";
    setLabel(this.note, { $rich: note });
  }
}

export class Choices {
  /** @param {Ideas.Question} question */
  constructor({ options, several, instruction }, report) {
    const onchange = () => report(this.inputs.flatMap((input, place) => (input.checked ? [place] : [])));
    const attributes = { type: several ? "checkbox" : "radio", name: `ns-idea-${nextGroup++}`, onchange };
    this.inputs = options.map(() => html("input", attributes));
    this.texts = options.map(() => html("span"));
    this.rows = this.inputs.map((input, place) => new Row("div", html("label", {}, input, this.texts[place])));
    const group = { class: "ns-idea-rows", role: several ? "group" : "radiogroup", "aria-label": instruction };
    this.root = html("div", group, ...this.rows.map((row) => row.root));
  }

  /** @param {Ideas.Question} question */
  show({ type, options, faults, solution }, answer) {
    for (const [place, row] of this.rows.entries()) {
      setLabel(this.texts[place], { $rich: options[place] });
      this.inputs[place].checked = answer.includes(place);
      this.inputs[place].disabled = Boolean(solution);
      row.mark(solution?.key.includes(place) ? "right" : place in faults ? "wrong" : null, faults[place]);
    }
    this.root.classList.toggle("ns-idea-targets", type === "point" && !solution);
  }
}

export class Ordering {
  list = html("ol", { class: "ns-idea-rows ns-idea-order" });
  key = div("ns-idea-key");
  moved = html("p", { class: "ns-idea-unseen", role: "status" });
  root = html("div", {}, this.list, this.key, this.moved);

  /** @param {Ideas.Question} question */
  constructor({ options }, report) {
    this.report = report;
    this.rows = options.map((text, item) => {
      const label = words(text, "span", { class: "ns-idea-item" });
      const arrow = (name, path, by) =>
        iconButton(`${name}: ${label.textContent}`, path, (event) => this.#press(item, by, event.currentTarget));
      const grip = html("span", { class: "ns-idea-grip", "aria-hidden": "true" }, "⋮⋮");
      const row = new Row(
        "li",
        grip,
        label,
        arrow("Move up", "m6 15 6-6 6 6", -1),
        arrow("Move down", "m6 9 6 6 6-6", 1),
      );
      // A finger drags only the grip, so that it can still scroll the page.
      const canDrag = ({ pointerType, target }) =>
        pointerType === "touch" ? target === grip : !target.closest("button");
      set(row.root, { onpointerdown: (event) => !event.button && canDrag(event) && this.#drag(item) });
      return row;
    });
  }

  #move(item, place) {
    this.order = this.order.filter((other) => other !== item).toSpliced(place, 0, item);
    for (const [index, each] of this.order.entries()) placeAt(this.list, index, this.rows[each].root);
  }

  #press(item, by, button) {
    const place = this.order.indexOf(item) + by;
    if (!(place in this.order)) return;
    this.#move(item, place);
    button.focus();
    this.moved.textContent = `Now number ${place + 1} of ${this.order.length}.`;
    this.report(this.order);
  }

  #drag(item) {
    if (this.isLocked) return;
    const [before, { root }, listening] = [String(this.order), this.rows[item], new AbortController()];
    const follow = ({ clientY }) => {
      const others = this.rows.filter((row) => row.root !== root).map((row) => row.root.getBoundingClientRect());
      this.#move(item, others.filter(({ top, height }) => top + height / 2 < clientY).length);
    };
    const drop = () => {
      listening.abort();
      this.isDragging = root.classList.toggle("ns-idea-dragged", false);
      if (String(this.order) !== before) this.report(this.order);
    };
    this.isDragging = root.classList.toggle("ns-idea-dragged", true);
    addEventListener("pointermove", follow, listening);
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, drop, listening);
  }

  /** @param {Ideas.Question} question */
  show({ options, faults, solution, verdict }, answer) {
    if (this.isDragging) return;
    this.order = answer;
    this.#move(answer[0], 0);
    this.isLocked = this.list.classList.toggle("ns-idea-locked", Boolean(solution));
    for (const [item, row] of this.rows.entries()) {
      row.mark(verdict === "right" ? "right" : item in faults ? "wrong" : null, faults[item]);
    }
    const key = solution && verdict !== "right" ? solution.key.map((item) => words(options[item], "li")) : [];
    this.key.replaceChildren(...(key.length ? [html("strong", {}, "The right order:"), html("ol", {}, ...key)] : []));
  }
}

export class Matching {
  /** @param {Ideas.Question} question */
  constructor({ options, prompts }, report) {
    // Long answers are listed once, and chosen by letter.
    const isLong = options.join("").length > MAX_PILL_CHARACTERS;
    const onchange = () => report(this.inputs.map((inputs) => inputs.findIndex((input) => input.checked)));
    this.inputs = prompts.map(() => {
      const name = `ns-idea-${nextGroup++}`;
      return options.map((text, place) =>
        html("input", {
          type: "radio",
          name,
          onchange,
          "aria-label": isLong && `${letter(place)}: ${words(text).textContent}`,
        }),
      );
    });
    this.keys = prompts.map(() => html("p", { class: "ns-idea-key" }));
    this.rows = prompts.map((text, row) => {
      const prompt = words(text, "span", { class: "ns-idea-item" });
      const pills = options.map((each, place) =>
        html("label", {}, this.inputs[row][place], words(isLong ? letter(place) : each)),
      );
      const group = html("div", { class: "ns-pills", role: "radiogroup", "aria-label": prompt.textContent }, ...pills);
      const made = new Row("div", prompt, group);
      made.root.append(this.keys[row]);
      return made;
    });
    const listed = isLong && html("ol", { class: "ns-idea-letters" }, ...options.map((text) => words(text, "li")));
    this.root = div("ns-idea-rows ns-idea-match", listed, ...this.rows.map((row) => row.root));
  }

  /** @param {Ideas.Question} question */
  show({ options, faults, solution }, answer) {
    for (const [place, row] of this.rows.entries()) {
      for (const [option, input] of this.inputs[place].entries()) {
        Object.assign(input, { checked: answer[place] === option, disabled: Boolean(solution) });
      }
      const right = solution?.key[place];
      row.mark(
        right === answer[place] ? "right" : place in faults ? "wrong" : null,
        right === answer[place] ? "" : faults[place],
      );
      setLabel(this.keys[place], { $rich: solution && right !== answer[place] ? `Answer: ${options[right]}` : "" });
    }
  }
}
