// My lecture: the list of slides, the controls of the chosen slide, and its preview.
import { ControlList } from "./controls.js";
import { div, html, isNew, saveFile, set, setChildren, textButton } from "./dom.js";
import { LectureLink } from "./lecture_link.js";
import { offlineLecture } from "./offline.js";
import { RecordedSlides } from "./recorded.js";
import { storage } from "./storage.js";
import { commitTyping } from "./typing.js";
import { guardedButton, setDisabled } from "./widgets.js";

const TYPING_PAUSE_MS = 700;
const PROJECTED_WIDTH = 930;
const SCREENS = /\.screens$/;
const EMPTY = [
  "Your lecture has no slides yet. Open any topic, choose a problem and a step, and press “Add to my lecture”.",
  "You can also copy a lesson and change it, or open a lecture that you saved.",
];
const KEPT = "This browser keeps your lecture. Save it as a file too, as a backup or for another computer.";
const NOT_KEPT = "This browser does not let the page keep your lecture. Save it as a file before you leave.";

// Python sends the screens of an offline file, and the browser has the player that goes with them.
async function saveLectureFile(blob, name) {
  if (SCREENS.test(name)) saveFile(await offlineLecture(blob), name.replace(SCREENS, ".html"));
  else saveFile(blob, name);
}

class SlideList {
  root = html("ol", { class: "ns-slide-list", "aria-label": "Slides" });
  #items = new Map(); // by id, so that a slide that moves keeps the focus

  constructor(choose) {
    this.choose = choose;
  }

  /** @param {Lecture.Listed[]} slides */
  show(slides, selected) {
    const newItem = (id) =>
      html(
        "li",
        {},
        textButton("", () => this.choose(id)),
      );
    this.#items = new Map(slides.map(({ id }) => [id, this.#items.get(id) ?? newItem(id)]));
    setChildren(this.root, [...this.#items.values()]);
    for (const [place, { id, title, about, fault }] of slides.entries()) {
      const button = set(this.#items.get(id).firstChild, { "aria-current": id === selected && "true" });
      if (!isNew(button, place, title, about, fault)) continue;
      const name = html("strong", { dir: "auto" }, title || "No title");
      const words = html(
        "span",
        {},
        name,
        html("small", {}, about),
        fault && html("small", { class: "ns-warning" }, fault),
      );
      button.replaceChildren(html("span", {}, `${place + 1} `), words);
    }
    const item = this.#items.get(selected);
    // Only the list scrolls, so the buttons under it stay under the hand.
    if (item && isNew(this.root, selected, slides.length, item.offsetTop)) {
      const lowest = item.offsetTop + item.offsetHeight - this.root.clientHeight;
      this.root.scrollTop = Math.min(item.offsetTop, Math.max(this.root.scrollTop, lowest));
    }
  }
}

export class LecturePage {
  error = html("p", { class: "ns-alert", role: "alert" });
  said = html("p", { class: "ns-hint", role: "status" });
  kept = html("p", { class: "ns-hint" });
  empty = div("ns-lecture-empty", ...EMPTY.map((text) => html("p", {}, text)));
  present = html("a", { class: "ns-link ns-primary", href: "lesson?deck=mine&present=on" }, "Present");
  play = html("a", { class: "ns-link" }, "Play from this slide");
  list = new SlideList((slide) => {
    this.selected = slide;
    this.#act("select");
  });
  up = guardedButton("Move up", () => this.#act("move", { by: -1 }));
  down = guardedButton("Move down", () => this.#act("move", { by: 1 }));
  duplicate = guardedButton("Duplicate", () => this.#act("duplicate"));
  remove = guardedButton("Delete", () => this.#act("delete"));
  undo = guardedButton("Undo", () => this.send({ action: "undo" }));
  redo = guardedButton("Redo", () => this.send({ action: "redo" }));
  addWords = textButton("Add a slide of words", () => (this.adding = this.send({ action: "add" })));
  clear = guardedButton("Delete all slides", () => this.send({ action: "clear" }));
  naming = new ControlList(this);
  files = new ControlList(this);
  sources = new ControlList(this);
  form = new ControlList(this);
  preview = new RecordedSlides({ isPreview: true });

  constructor(channel) {
    this.channel = channel;
    channel.saveFile = saveLectureFile;
    channel.onSend = () => this.root.setAttribute("aria-busy", "true");
    channel.place = channel.onBusy = null;
    this.link = new LectureLink(this);
    this.giving = html(
      "section",
      { class: "ns-lecture-giving", "aria-label": "Share and save" },
      this.files.root,
      this.link.root,
    );
    const order = div("ns-lecture-buttons", this.up, this.down, this.duplicate, this.remove, this.undo, this.redo);
    const more = div("ns-column", this.addWords, this.sources.root, this.clear, this.kept);
    const slides = div("ns-column ns-controls ns-lecture-slides", order, this.said, this.list.root, more);
    this.editor = html("section", { class: "ns-controls", "aria-label": "This slide" }, this.form.root);
    const caption = html("header", {}, html("h2", {}, "Preview"), this.play);
    this.shown = html(
      "section",
      { class: "ns-lecture-preview", "aria-label": "Preview" },
      caption,
      this.preview.page.slide,
    );
    const heading = html("header", {}, html("h1", {}, "My lecture"), this.naming.root, this.present, this.error);
    const columns = div("ns-lecture-columns", this.empty, slides, this.editor, this.shown);
    this.root = div("ns ns-page ns-lecture", heading, this.giving, columns);
    new ResizeObserver(([{ contentRect }]) => {
      const scale = String(Math.min(1, contentRect.width / PROJECTED_WIDTH) || 1);
      requestAnimationFrame(() => this.shown.style.setProperty("--ns-preview-scale", scale));
    }).observe(this.shown);
    // The preview follows the text as it is typed. A one-line box would lose the space at its end.
    this.editor.addEventListener("input", ({ target }) => {
      clearTimeout(this.typingTimer);
      const commit = () => document.activeElement === target && commitTyping();
      if (target instanceof HTMLTextAreaElement) this.typingTimer = setTimeout(commit, TYPING_PAUSE_MS);
    });
  }

  send(event) {
    return this.channel.send(event);
  }

  #act(action, details = {}) {
    this.send({ action, slide: this.selected, ...details });
  }

  /** @param {Lecture.Header} header */
  async update(header, body) {
    const { slides, selected } = header;
    const place = slides.findIndex(({ id }) => id === selected);
    if (!this.channel.waiting || !this.selected) this.selected = selected;
    this.error.textContent = header.link_error;
    this.said.textContent = header.said;
    set(this.kept, { class: storage.isFailing ? "ns-warning" : "ns-hint" }).textContent = storage.isFailing
      ? NOT_KEPT
      : KEPT;
    this.empty.hidden = Boolean(selected);
    for (const part of [this.present, this.giving, this.editor, this.list.root]) part.hidden = !selected;
    this.shown.hidden = !body.length;
    for (const [index, list] of [this.naming, this.files, this.sources].entries())
      list.show([header.lecture_controls[index]]);
    this.list.show(slides, selected);
    this.form.show(header.controls);
    for (const box of this.root.querySelectorAll(".ns-control > :is(input, textarea)"))
      set(box, { dir: "auto", spellcheck: "true" });
    this.link.show(header);
    this.play.href = `lesson?deck=mine&slide=${place + 1}`;
    setDisabled(this.up, place <= 0);
    setDisabled(this.down, place === slides.length - 1);
    for (const button of [this.duplicate, this.remove, this.clear]) setDisabled(button, !selected);
    setDisabled(this.undo, !header.undo);
    setDisabled(this.redo, !header.redo);
    if (this.adding && !this.channel.isPending(this.adding)) {
      this.adding = null;
      if (!header.link_error) this.editor.querySelector("input")?.focus();
    }
    if (body.length) await this.preview.load(body);
  }
}
