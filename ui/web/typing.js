// A box whose text goes to Python on Enter, on leaving it, and before anything else that the user does.
import { html } from "./dom.js";

let unsent = null;
let press = null;

export const commitTyping = () => unsent?.commit();

// A tap on a button or on the picture does not always take the focus from a box.
function onPointerDown({ target }) {
  if (target !== unsent?.input) commitTyping();
  const entry = document.activeElement;
  if (entry !== target && entry instanceof HTMLElement && entry.matches(".ns-entry")) entry.blur();
  if (!target.closest?.(".ns :is(button, summary, a, label, input:not([type=range]))")) return;
  const ended = new AbortController();
  press = new Promise((resolve) => {
    const end = () => {
      ended.abort();
      setTimeout(resolve);
    };
    const options = { capture: true, signal: ended.signal };
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, end, options);
    setTimeout(end, 1500);
  });
}

addEventListener("pointerdown", onPointerDown, true);

// A control that moves between a press and its release loses the click, so drawing waits for this.
export const pressEnded = () => press;

export class TextBox {
  // `send(text)` returns the event that it sent. `revert()` gives up a refused entry.
  constructor(channel, send, revert, { multiline = false, ...attributes }) {
    this.channel = channel;
    this.send = send;
    this.input = html(multiline ? "textarea" : "input", {
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      ...attributes,
      oninput: () => {
        if (unsent !== this) commitTyping();
        unsent = this;
        this.input.classList.add("ns-unsent");
      },
      onblur: () => unsent === this && this.commit(),
      onkeydown: (event) => {
        const isNewLine = multiline && !event.ctrlKey && !event.metaKey;
        if (event.key === "Enter" && !event.isComposing && !isNewLine) commitTyping();
        if (event.key !== "Escape") return;
        if (unsent === this) this.#clearUnsent();
        else if (this.isRefused) this.event = revert();
        this.input.value = this.text;
      },
    });
  }

  #clearUnsent() {
    if (unsent === this) unsent = null;
    this.input.classList.remove("ns-unsent");
  }

  commit(text = this.input.value) {
    this.#clearUnsent();
    this.event = this.send(text);
  }

  // Its text is being typed, or Python has not answered it yet.
  get hasNewerText() {
    return unsent === this || this.channel.isPending(this.event);
  }

  /** @param {Payload.Refusal} refusal */
  show(text, refusal = null) {
    if (this.hasNewerText) return;
    this.isRefused = Boolean(refusal);
    this.input.setAttribute("aria-invalid", this.isRefused);
    this.text = refusal?.text ?? text;
    if (this.input.tagName === "INPUT") this.text = this.text.trim().replace(/\r?\n/g, "; ");
    if (this.input.value === this.text) return;
    const { selectionStart, selectionEnd, value } = this.input;
    this.input.value = this.text;
    if (this.input === document.activeElement && selectionEnd - selectionStart === value.length) this.input.select();
  }
}
