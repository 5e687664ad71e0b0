// The pages: each lays out what Python sent for it.
import { AddToLecture } from "./add_to_lecture.js";
import { ControlList, focusTarget } from "./controls.js";
import { div, html, isNew, scrollBehaviour, set, textButton } from "./dom.js";
import { Explanation } from "./explanation.js";
import { Glossary } from "./glossary.js";
import { HomePage } from "./home.js";
import { DoingPage } from "./homework.js";
import { LecturePage } from "./lecture.js";
import { LessonPage } from "./lesson.js";
import { LessonOffer } from "./lesson_links.js";
import { MarkingPage } from "./marking.js";
import { Meanings } from "./meanings.js";
import { Player } from "./player.js";
import { PracticePage } from "./practice.js";
import { noteExplored } from "./progress.js";
import { SettingPage } from "./setting.js";
import { Segments } from "./widgets.js";

class Page {
  error = html("p", { class: "ns-alert", role: "alert" });
  root = null;

  constructor(channel) {
    this.channel = channel;
    this.controls = new ControlList(this, "ns-column ns-controls");
    channel.onSend = () => this.root.setAttribute("aria-busy", "true");
  }

  send(event) {
    return this.channel.send(event);
  }

  /** @param {Payload.Header} header */
  update(header, _body = null) {
    this.error.textContent = header.link_error ?? "";
    this.controls.show(header.controls);
  }
}

const EXTRA = "Extra: not in the course notes";

class ViewTabs extends Segments {
  extras = [];

  // On a phone the tabs scroll sideways.
  /** @param {Payload.Choice} spec */
  show(spec) {
    super.show(spec);
    for (const input of this.inputs) {
      const isExtra = this.extras.includes(input.value);
      set(input, { "aria-description": isExtra && EXTRA });
      set(input.parentNode, { "data-extra": isExtra, title: isExtra && EXTRA });
    }
    const { offsetLeft, offsetWidth } = this.group.querySelector(":checked")?.parentNode ?? {};
    const centred = offsetLeft - (this.group.clientWidth - offsetWidth) / 2;
    if (isNew(this.root, spec.value)) this.group.scrollLeft = centred;
  }

  changed({ value }) {
    this.event = this.page.send({ action: "view", to: value });
  }
}

/** @type {Payload.Choice} */
const TABS = { type: "segments", name: "view", label: "View", options: [], value: "" };

class TopicPage extends Page {
  title = html("h1");
  tabs = new ViewTabs(this, TABS);
  player = new Player(this);
  adding = new AddToLecture(this);
  below = new ControlList(this, "ns-column ns-below");
  explanation = new Explanation(() => this.root.scrollIntoView({ behavior: scrollBehaviour() }));
  meanings = new Meanings(this.explanation);
  toExplanation = textButton("Explanation", () => this.explanation.goTo());
  toPractice = html("a", { class: "ns-link", title: "Answer questions on this topic" }, "Questions");
  lesson = new LessonOffer();
  ways = [this.lesson.link, this.toExplanation, this.toPractice];
  links = html("nav", { class: "ns-study", "aria-label": "Study this topic" }, ...this.ways);
  extraNote = html("p", { class: "ns-extra-note" }, `* ${EXTRA}`);
  heading = html("header", {}, this.title, this.tabs.root, this.extraNote, this.lesson.back, this.error);
  parts = [this.links, this.lesson.root, this.player.root, this.controls.root, this.below.root, this.explanation.root];
  root = div("ns ns-page ns-topic", this.heading, ...this.parts, this.meanings.root);

  constructor(channel) {
    super(channel);
    this.meanings.listenIn(this.root);
    const resizing = new ResizeObserver(() => requestAnimationFrame(() => this.#measure()));
    for (const part of [this.heading, this.player.main.root]) resizing.observe(part);
  }

  // The style sheet fits the player under the heading, and the other controls under the main ones.
  #measure() {
    this.root.style.setProperty("--ns-heading-height", `${this.heading.offsetHeight}px`);
    this.root.style.setProperty("--ns-main-height", `${this.player.main.root.offsetHeight}px`);
  }

  send(event) {
    this.player.root.setAttribute("aria-busy", "true");
    return super.send({ ...event, view: this.view });
  }

  /** @param {Payload.TopicHeader} header */
  async update(header, body) {
    const [topic, view] = header.view.split("/");
    const options = /** @type {Payload.Options} */ (header.views.map(([name, title]) => [name, title]));
    const extras = header.views.filter(([, , isExtra]) => isExtra).map(([name]) => name);
    const isFree = !header.locked && !header.present && !new URLSearchParams(location.search).has("embed");
    if (header.arrival) this.channel.arrival = header.arrival;
    if (isFree && !this.view) noteExplored(topic);
    await this.player.update(header, body, () => {
      this.view = view;
      this.lesson.show(topic, isFree);
      this.lesson.link.hidden = header.locked;
      this.title.textContent = header.title;
      this.tabs.extras = extras;
      this.tabs.update({ ...TABS, options, value: view });
      this.tabs.root.hidden = header.views.length < 2;
      set(this.extraNote, { hidden: !extras.length, "data-applies": extras.includes(view) });
      set(this.toPractice, { href: `practice?topic=${topic}`, hidden: header.locked });
      this.links.hidden = this.explanation.root.hidden = !header.controls;
      this.explanation.show(header.explanation);
      this.root.classList.toggle("ns-bare", !header.controls);
      super.update(header);
      this.below.show(header.below);
      if (isNew(this.heading, header.views, header.link_error)) this.#measure();
    });
    if (isNew(this.player.main.root, header.view, header.opened)) this.#measure();
    this.below.find("link")?.refresh();
    this.adding.show(header);
    if (header.incoming && !this.channel.waiting) this.send({ action: "receive", once: true });
    if (this.toReveal) this.reveal(this.toReveal);
  }

  // Opens the folds around a control, and goes to it once it is drawn.
  /** @param {Payload.Pointer} pointer */
  reveal({ control, folds = [], view }) {
    if (view) return void this.send({ action: "view", to: view });
    const find = (name) => this.player.main.find(name) ?? this.controls.find(name) ?? this.below.find(name);
    if (this.player.presenter.active && !this.player.main.find(control)) this.player.presenter.showControls(true);
    for (const name of folds) find(name)?.setOpen(true);
    this.toReveal = this.channel.waiting && { control, folds };
    const root = !this.toReveal && find(control)?.root;
    if (!root) return;
    const isFold = root.matches("details");
    (isFold ? root.firstChild : focusTarget(root))?.focus({ preventScroll: true, focusVisible: true });
    root.scrollIntoView({ block: isFold ? "start" : "nearest", behavior: scrollBehaviour() });
  }
}

class WorksheetsPage extends Page {
  root = div("ns ns-page ns-worksheets", html("header", {}, html("h1", {}, "Worksheets")), this.controls.root);
}

class GlossaryPage extends Page {
  glossary = new Glossary();
  root = div("ns ns-page", html("header", {}, html("h1", {}, "Glossary")), this.glossary.root);

  update(header) {
    this.glossary.show(header.terms);
  }
}

export const PAGES = {
  topic: TopicPage,
  lesson: LessonPage,
  lecture: LecturePage,
  practice: PracticePage,
  worksheets: WorksheetsPage,
  homework_set: SettingPage,
  homework_mark: MarkingPage,
  homework_do: DoingPage,
  glossary: GlossaryPage,
  home: HomePage,
};
