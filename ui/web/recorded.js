// Plays slides with no server, from the screens that ui/lectures/screens.py has recorded.
import { fromBase64 } from "./channel.js";
import { html } from "./dom.js";
import { LessonPage } from "./lesson.js";

const NEEDS_SERVER = {
  questions: "This slide's questions work only in the online app.",
  task: "The controls work only in the online app. Think of an answer, and then compare it with the one shown.",
  controls: "The controls work only in the online app.",
};

// To its lesson page this stands in for the channel.
export class RecordedSlides {
  #queued = 0;
  #turn = Promise.resolve();
  #place = 0;
  #lastEvents = new Map(); // by place
  #openings = 0;
  page = new LessonPage(this);

  // A preview is part of the online app, so it has no need to say what a file cannot do.
  constructor({ isPreview = false } = {}) {
    this.isPreview = isPreview;
  }

  get waiting() {
    return this.#queued > 0;
  }

  isPending() {
    return false;
  }

  idle() {
    return this.#turn;
  }

  /** @param {Uint8Array} bytes */
  load(bytes) {
    const before = this.recording?.slides[0].restart.header;
    /** @type {Lecture.Recording} */
    this.recording = JSON.parse(new TextDecoder().decode(bytes));
    if (before?.opened !== this.recording.slides[0].restart.header.opened) this.#lastEvents.clear();
    return this.#show();
  }

  send(event) {
    if (event.action === "go") this.#place = event.to;
    else if (event.action in this.recording.slides[this.#place]) this.#lastEvents.set(this.#place, event);
    else return event;
    if (event.action === "restart") this.#openings += 1;
    this.#show();
    return event;
  }

  #show() {
    this.#queued += 1;
    this.page.root.setAttribute("aria-busy", "true");
    const update = this.#turn.then(async () => {
      this.#queued -= 1;
      if (this.waiting) return;
      const { slides, bodies } = this.recording;
      const { action = "restart", option } = this.#lastEvents.get(this.#place) ?? {};
      const { header, body } = slides[this.#place][action] ?? slides[this.#place].restart;
      await this.page.update(this.#completed(header, option), fromBase64(bodies[body]));
      this.page.root.setAttribute("aria-busy", String(this.waiting));
    });
    this.#turn = update.catch(() => {});
    return update;
  }

  /** @param {Lessons.Header} header @returns {Lessons.Header} */
  #completed(header, chosen = null) {
    const { questions, task, main, text, choice, view, opened } = header;
    const lacks = (questions && "questions") || (task && "task") || (main?.length && "controls");
    const note = lacks && !this.isPreview ? html("p", { class: "ns-hint" }, NEEDS_SERVER[lacks]).outerHTML : "";
    return {
      ...header,
      text: text + note,
      choice: choice && { ...choice, chosen },
      questions: null,
      explanation: this.recording.explanations[view],
      opened: `${opened}-${this.#openings}`,
    };
  }
}
