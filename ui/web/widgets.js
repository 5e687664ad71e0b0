// One class for each type of control. `send(event)` reaches the control's handler in Python.
import { div, html, isNew, optionsOf, set, table, textButton } from "./dom.js";
import { copyButton, pageAddress } from "./links.js";
import { TextBox } from "./typing.js";

const MAX_PILL_CHARACTERS = 70;
let nextId = 1;

export class Widget {
  id = `ns-control-${nextId++}`;
  errors = html("div", { class: "ns-errors", id: `${this.id}-errors`, role: "alert" });
  label = null;
  root = null;

  /** @param {Payload.Control} spec */
  constructor(page, spec) {
    this.page = page;
    this.channel = page.channel;
    this.name = spec.name;
    this.spec = spec;
  }

  send(event) {
    this.event = this.page.send({ ...event, action: "control", name: this.name });
    return this.event;
  }

  // While its own event is on the way, a control keeps what the user set.
  get isWaiting() {
    return this.channel.isPending(this.event);
  }

  build(...children) {
    return html("div", { class: "ns-control", "data-control": this.name }, ...children, this.errors);
  }

  textBox(cell, attributes) {
    const send = (text) => this.send({ cell, text });
    const revert = () => this.send({ revert: cell });
    return new TextBox(this.channel, send, revert, { "aria-describedby": this.errors.id, ...attributes });
  }

  /** @param {Payload.Control} spec */
  update(spec) {
    this.spec = spec;
    if (this.label && this.label.textContent !== spec.label) this.label.textContent = spec.label;
    this.show(spec);
    const refusals = Object.values(spec.refused ?? {}).map((refusal) => refusal.message);
    const messages = [...new Set([spec.error, ...refusals])].filter(Boolean);
    if (isNew(this.errors, messages)) this.errors.replaceChildren(...messages.map((text) => html("p", {}, text)));
  }

  show(_spec) {}
}

// A disabled button would lose the keyboard focus. These two functions make one that only ignores clicks.
export function guardedButton(label, action, attributes) {
  return textButton(label, (event) => !event.currentTarget.hasAttribute("aria-disabled") && action(), attributes);
}

export function setDisabled(button, isDisabled, title) {
  set(button, { "aria-disabled": Boolean(isDisabled) && "true", title: title || null });
}

export const isMultiline = (/** @type {Payload.Control} */ spec) => spec.type === "text" && spec.lines > 1;

class Text extends Widget {
  label = html("label", { for: this.id });
  box = this.textBox("", { id: this.id, multiline: isMultiline(this.spec) });
  help = html("p", { class: "ns-hint", hidden: true });
  helpButton = textButton("?", () => this.#toggleHelp(), {
    class: "ns-help",
    "aria-label": "How to type this",
    "aria-expanded": "false",
  });
  root = this.build(div("ns-label", this.label, this.helpButton), this.help, this.box.input);

  #toggleHelp() {
    this.helpButton.setAttribute("aria-expanded", this.help.hidden);
    this.help.hidden = !this.help.hidden;
  }

  /** @param {Payload.Text} spec */
  show({ text, lines, help, refused, disabled, wraps }) {
    this.help.textContent = help;
    this.helpButton.hidden = !help;
    const hasRows = lines > 1 && !wraps && text.includes("\n");
    set(this.box.input, { disabled, rows: lines > 1 && lines, wrap: hasRows && "off" });
    this.box.show(text, refused?.[""]);
  }
}

class NumberBox extends Widget {
  label = html("label", { for: this.id });
  box = this.textBox("", { id: this.id });
  arrows = [
    guardedButton("−", () => this.send({ step: -1 }), { tabindex: -1, "aria-label": "Decrease" }),
    guardedButton("+", () => this.send({ step: 1 }), { tabindex: -1, "aria-label": "Increase" }),
  ];
  input = set(this.box.input, { onkeydown: (event) => this.#pressArrow(event) });
  root = this.build(this.label, div("ns-number", this.input, ...this.arrows));

  #pressArrow(event) {
    const arrow = this.arrows[["ArrowDown", "ArrowUp"].indexOf(event.key)];
    if (arrow) event.preventDefault();
    arrow?.click();
  }

  /** @param {Payload.NumberBox} spec */
  show({ text, label, placeholder, limits, refused, disabled }) {
    set(this.input, { disabled, placeholder });
    this.box.show(text, refused?.[""]);
    for (const [index, arrow] of this.arrows.entries()) {
      setDisabled(arrow, disabled || limits[index], limits[index]);
      arrow.setAttribute("aria-description", label);
    }
  }
}

class Slider extends Widget {
  isDragged = false;
  label = html("label", { for: this.id });
  box = this.textBox("", { class: "ns-value" });
  range = html("input", {
    type: "range",
    id: this.id,
    min: 0,
    onpointerdown: () => (this.isDragged = true),
    oninput: () => this.#move(),
    onchange: () => this.#finish(true),
    // A drag that ends where it began makes no change event. Otherwise that event comes just after these.
    onpointerup: () => setTimeout(() => this.isDragged && this.#finish(false)),
    onpointercancel: () => setTimeout(() => this.isDragged && this.#finish(false)),
  });
  root = this.build(div("ns-label", this.label, this.box.input), this.range);

  get #value() {
    return this.stops[this.range.value];
  }

  #move() {
    this.box.input.value = this.#value;
    if (this.isDragged) this.page.player?.preview({ action: "control", name: this.name, value: this.#value });
  }

  #finish(hasChanged) {
    if (hasChanged) this.send({ value: this.#value, dragged: this.isDragged });
    this.isDragged = false;
    this.page.player?.endPreview(hasChanged);
  }

  /** @param {Payload.Slider} spec */
  show({ text, value, stops, label, refused, disabled }) {
    set(this.box.input, { disabled, "aria-label": `Value of ${label}` });
    set(this.range, { disabled });
    if (this.isDragged || this.isWaiting) return;
    this.box.show(text, refused?.[""]);
    this.stops = stops;
    set(this.range, { max: stops.length - 1, "aria-valuetext": text }).value = stops.indexOf(value);
  }
}

class Choice extends Widget {
  label = html("label", { for: this.id });
  select = html("select", { id: this.id, onchange: () => this.send({ value: this.select.value }) });
  root = this.build(this.label, this.select);

  /** @param {Payload.Choice} spec */
  show({ options, value, disabled }) {
    set(this.select, { disabled });
    if (this.isWaiting) return;
    if (isNew(this.select, options)) this.select.replaceChildren(...optionsOf(options));
    if (this.select.value !== value) this.select.value = value;
  }
}

// Radio buttons or check boxes, drawn as buttons side by side.
export class Segments extends Widget {
  inputType = "radio";
  label = html("span", { id: this.id });
  group = html("div", { class: "ns-segments", role: "group", "aria-labelledby": this.id });
  root = this.build(this.label, this.group);

  changed(input) {
    this.send({ value: input.value });
  }

  /** @param {Payload.Choice | Payload.Several} spec */
  show({ options, value, disabled }) {
    if (isNew(this.group, options)) {
      const shared = { type: this.inputType, name: this.id, onchange: (event) => this.changed(event.target) };
      this.inputs = options.map(([key]) => html("input", { ...shared, value: key }));
      this.group.replaceChildren(...options.map(([, text], index) => html("label", {}, this.inputs[index], text)));
    }
    for (const input of this.inputs) {
      set(input, { disabled });
      if (!this.isWaiting) input.checked = [value].flat().includes(input.value);
    }
  }
}

// A few short options are all shown. Of many, only the chosen ones are, above a list that adds another.
class Several extends Segments {
  inputType = "checkbox";
  more = html("select", {
    "aria-labelledby": this.id,
    onchange: () => this.changed({ value: this.more.value, checked: true }),
  });
  root = this.build(this.label, set(this.group, { class: "ns-pills" }), this.more);

  changed({ value, checked }) {
    this.send({ option: value, chosen: checked });
  }

  /** @param {Payload.Several} spec */
  show(spec) {
    const { options, value, disabled } = spec;
    set(this.more, { disabled, hidden: options.map(([, text]) => text).join("").length <= MAX_PILL_CHARACTERS });
    if (this.more.hidden) return super.show(spec);
    if (this.isWaiting) return;
    const hadFocus = this.group.contains(document.activeElement);
    super.show({ ...spec, options: value.map((key) => options.find(([other]) => other === key)) });
    if (hadFocus && !this.group.contains(document.activeElement)) this.more.focus();
    const others = [["", "Add…"], ...options.filter(([key]) => !value.includes(key))];
    if (isNew(this.more, others)) this.more.replaceChildren(...optionsOf(others));
    this.more.value = "";
  }
}

class Toggle extends Widget {
  label = html("span");
  input = html("input", { type: "checkbox", onchange: () => this.send({ value: this.input.checked }) });
  root = this.build(html("label", { class: "ns-toggle" }, this.input, this.label));

  /** @param {Payload.Toggle} spec */
  show({ value, disabled }) {
    set(this.input, { disabled });
    if (!this.isWaiting) this.input.checked = value;
  }
}

class Button extends Widget {
  label = guardedButton("", () => this.#press(), { class: `ns-${this.spec.type}` });
  root = this.build(this.label);

  #press() {
    this.send({ once: this.spec.type !== "button" }); // a download or a dialog is not repeated after a reload
    if (this.plays) this.page.player.replay();
  }

  /** @param {Payload.Button} spec */
  show({ help, disabled, plays }) {
    this.plays = plays;
    setDisabled(this.label, disabled, help);
  }
}

class Link extends Widget {
  label = html("a", { class: "ns-link", onclick: (event) => this.#openWhenCurrent(event) });
  root = this.build(this.label);

  // The link holds the problem, so it waits for edits that Python has not answered yet.
  async #openWhenCurrent(event) {
    if (!this.channel.waiting || !this.label.target) return;
    event.preventDefault();
    await this.channel.idle();
    if (this.label.href) open(this.label.href);
  }

  /** @param {Payload.Link} spec */
  show({ href, help, disabled, new_tab: newTab }) {
    const target = newTab ? "_blank" : null;
    set(this.label, { href: !disabled && (newTab ? pageAddress(href) : href), target, role: disabled && "link" });
    setDisabled(this.label, disabled, help);
  }
}

class Note extends Widget {
  label = html("p", { class: "ns-note" });
  root = this.build(this.label);

  /** @param {Payload.Plain} spec */
  show({ label }) {
    this.root.hidden = !label;
  }
}

class Code extends Widget {
  code = html("pre", { class: "ns-code", tabindex: 0, role: "group" });
  copy = copyButton(this.channel, "Copy code", () => {
    getSelection().selectAllChildren(this.code);
    return this.code.textContent;
  });
  root = this.build(div("ns-tools", this.copy.button, this.copy.status), this.code);

  /** @param {Payload.Code} spec */
  show({ tokens, label }) {
    if (!isNew(this.code, tokens)) return;
    const pieces = tokens.map(([type, text]) => (type ? html("span", { "data-token": type }, text) : text));
    set(this.code, { "aria-label": label }).replaceChildren(...pieces);
    this.copy.button.setAttribute("aria-description", label);
    this.copy.status.textContent = "";
  }
}

class Steps extends Widget {
  content = html("div");
  root = this.build(this.content);

  /** @param {Payload.Steps} spec */
  show(spec) {
    if (isNew(this.content, spec)) this.content.replaceChildren(set(table(spec), { tabindex: 0 }));
  }
}

// The preview of a worksheet.
class Sheet extends Widget {
  content = html("div");
  root = this.build(this.content);

  /** @param {Payload.Sheet} spec */
  show({ page, note, label }) {
    if (!isNew(this.content, page, note)) return;
    const frame = page && html("iframe", { class: "ns-sheet", title: label, sandbox: "", srcdoc: page });
    this.content.replaceChildren(frame || html("p", {}, note));
  }
}

export const WIDGETS = {
  text: Text,
  number: NumberBox,
  slider: Slider,
  choice: Choice,
  segments: Segments,
  several: Several,
  toggle: Toggle,
  button: Button,
  download: Button,
  upload: Button,
  link: Link,
  note: Note,
  code: Code,
  table: Steps,
  sheet: Sheet,
};
