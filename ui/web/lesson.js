// A deck, one slide at a time: a few sentences beside the player. The old slide stays until the new one is ready.
import { div, html, isNew, set, textButton } from "./dom.js";
import { Explanation } from "./explanation.js";
import { lessonAddress, lessonStatus } from "./lesson_links.js";
import { Meanings } from "./meanings.js";
import { clamp } from "./numbers.js";
import { Player } from "./player.js";
import { noteSlide } from "./progress.js";
import { SlideChoice, SlideQuestions, SlideTask } from "./slide_parts.js";

const PLAY_DELAY_MS = 500;
let newest = null;

addEventListener("keydown", (event) => newest?.root.isConnected && newest.onKey(event), true);

function lessonList(topics) {
  const groups = [...new Set(topics.map(({ group }) => group))];
  const item = ({ stem, title }) =>
    html("li", {}, html("a", { href: lessonAddress(stem) }, title), html("small", {}, lessonStatus(stem)));
  const items = (name) => topics.filter(({ group }) => group === name).map(item);
  return groups.map((name) => html("section", {}, html("h2", {}, name), html("ul", {}, ...items(name))));
}

export class LessonPage {
  name = html("h1");
  error = html("p", { class: "ns-alert", role: "alert" });
  restart = textButton("Start this slide again", () => this.send({ action: "restart" }), { class: "ns-quiet" });
  simulator = html("a", { class: "ns-link" }, "Open in the simulator");
  edit = html("a", { class: "ns-link" }, "Edit");
  presentButton = textButton("Present", () => this.present(!this.isPresenting));
  heading = html("header", {}, this.name, div("ns-tools", this.edit, this.simulator, this.presentButton), this.error);
  list = div("ns-lesson-list");

  title = html("h2", { tabindex: -1 });
  text = div("ns-slide-text");
  choice = new SlideChoice((event) => this.send(event));
  task = new SlideTask((event) => this.send(event));
  explanation = new Explanation(() => {}); // it is not shown, but has the meanings of the symbols
  meanings = new Meanings(this.explanation);
  below = { find: () => null };

  previous = textButton("← Previous", () => this.go(this.wanted - 1), { "aria-label": "Previous slide" });
  next = textButton("Next →", () => this.go(this.wanted + 1), { "aria-label": "Next slide", class: "ns-primary" });
  practise = html("a", { class: "ns-link ns-primary", "aria-label": "Practise this topic" }, "Practise →");
  dots = div("ns-slide-dots");
  count = html("span", { class: "ns-count", role: "status" });
  ways = [this.previous, this.dots, this.count, this.next, this.practise];
  footer = html("nav", { class: "ns-slide-nav", "aria-label": "Slides" }, ...this.ways);

  constructor(channel) {
    newest = this;
    this.channel = channel;
    this.player = new Player(this);
    const ofQuestions = {
      send: (event) => this.send(event),
      isPending: (event) => channel.isPending(event),
      idle: () => channel.idle(),
      get waiting() {
        return channel.waiting;
      },
    };
    this.questions = new SlideQuestions(ofQuestions);
    const words = div("ns-slide-words", div("ns-slide-said", this.title, this.text), this.choice.root, this.task.root);
    words.append(this.restart);
    this.slide = html("section", { class: "ns-slide", "aria-label": "Slide" }, words, this.player.root);
    this.slide.append(this.questions.root);
    this.root = div("ns ns-page ns-lesson", this.heading, this.list, this.slide, this.footer, this.meanings.root);
    this.meanings.listenIn(this.root);
    channel.onSend = () => this.root.setAttribute("aria-busy", "true");
    for (const type of ["pointerenter", "pointerdown", "focus"]) {
      this.simulator.addEventListener(type, () => this.#linkSimulator());
    }
  }

  // Events and previews name what they were meant for.
  get view() {
    return this.header.moment;
  }

  send(event) {
    return this.channel.send({ ...event, view: this.view });
  }

  go(place) {
    const to = clamp(place, 0, this.header.outline.length - 1);
    if (to === this.wanted) return;
    this.wanted = to;
    this.player.transport.pause();
    this.send({ action: "go", to });
  }

  present(isPresenting) {
    this.isPresenting = this.root.classList.toggle("ns-lesson-presenting", isPresenting);
    this.presentButton.textContent = isPresenting ? "Stop presenting" : "Present";
    this.player.refit();
  }

  // A clicker sends Page Down and Page Up. Outside a presentation they scroll the page.
  onKey(event) {
    const direction = { PageDown: 1, PageUp: -1 }[event.key];
    if (!this.isPresenting || !(direction || event.key === "Escape")) return;
    event.preventDefault();
    if (direction) this.press(direction);
    else if (!event.target.matches("input")) this.present(false);
  }

  // Steps through the simulation, then shows the answer, and then goes on to the next slide.
  press(direction) {
    const { transport, presenter } = this.player;
    if (this.wanted !== this.header.place) return this.go(this.wanted + direction);
    const canStep = this.header.look && !this.header.look.is_still;
    const isHeld = direction > 0 && presenter.isHiding;
    if (canStep && (isHeld || transport.next(direction) !== transport.frame)) presenter.press(direction);
    else if (direction > 0 && this.choice.isOpen) this.choice.reveal();
    else if (this.header.look && isHeld) presenter.press(direction);
    else this.go(this.wanted + direction);
  }

  /** @param {Lessons.Header} header */
  async update(header, body) {
    const before = this.header;
    const draw = () => this.#draw(header);
    if (header.look) await this.player.update(header, body, draw);
    else draw();
    await this.questions.show(header.questions);
    if (header.opened !== before?.opened) this.#begin(header);
    if (before && header.place !== before.place) this.#arrive();
    this.root.dataset.slide = String(header.place + 1);
  }

  /** @param {Lessons.Header} header */
  #draw(header) {
    const { outline, place, look, topic } = header;
    if (!this.header && header.presents) this.present(true);
    this.header = header;
    this.name.textContent = outline.length ? header.deck || "Lecture" : "Lessons";
    this.error.textContent = header.link_error;
    this.slide.hidden = this.footer.hidden = this.presentButton.hidden = !outline.length;
    set(this.edit, { href: header.editor, hidden: !header.editor });
    this.simulator.hidden = !header.simulator;
    this.list.replaceChildren(...lessonList(header.topics ?? []));
    if (!outline.length) return;
    if (!this.channel.waiting || this.wanted === undefined) this.wanted = place;
    this.title.textContent = header.title;
    if (isNew(this.text, header.text)) this.text.innerHTML = header.text;
    this.choice.show(header.choice);
    this.task.show(header.task);
    this.explanation.show(header.explanation);
    this.restart.hidden = !header.can_restart;
    this.player.root.hidden = !look;
    set(this.slide, {
      "data-pictured": Boolean(look),
      "data-working": look?.working,
      "data-still": look?.is_still,
      "data-result": look?.result,
      "data-plain": look && !look.highlight,
    });
    this.#drawFooter(header);
    this.#linkSimulator();
    if (!isNew(this.root, place) || header.offline) return;
    if (topic) noteSlide(topic, place + 1, outline.length);
    // So that the address can be copied. This adds nothing to the history.
    const address = new URL(location.href);
    address.searchParams.set("slide", String(place + 1));
    history.replaceState(history.state, "", address);
  }

  /** @param {Lessons.Header} header */
  #drawFooter({ outline, place, topic }) {
    const isLast = place === outline.length - 1;
    const hadFocus = [this.previous, this.next].includes(/** @type {any} */ (document.activeElement));
    this.previous.disabled = place === 0;
    set(this.next, { disabled: isLast, hidden: isLast && Boolean(topic) });
    set(this.practise, { href: `practice?topic=${topic}`, hidden: !(isLast && topic) });
    if (hadFocus && (isLast || place === 0)) this.title.focus({ preventScroll: true });
    this.count.textContent = `${place + 1} of ${outline.length}`;
    if (isNew(this.dots, outline)) {
      const name = (title, to) => [`Slide ${to + 1}`, title].filter(Boolean).join(": ");
      const dot = (title, to) =>
        textButton("", () => this.go(to), { "aria-label": name(title, to), title: name(title, to) });
      this.dots.replaceChildren(...outline.map(dot));
    }
    for (const [to, dot] of [...this.dots.children].entries()) set(dot, { "aria-current": to === place && "step" });
  }

  #linkSimulator() {
    const { simulator, look } = this.header ?? {};
    const step = look && this.player.run ? this.player.transport.step : 0;
    if (simulator) this.simulator.href = `${simulator}&step=${step}`;
  }

  /** @param {Lessons.Header} header */
  #begin({ look }) {
    const { presenter, transport } = this.player;
    clearTimeout(this.playTimer);
    if (!look) return transport.pause();
    if (look.predict || presenter.guessing) presenter.setGuessing(look.predict);
    this.#linkSimulator();
    const { frame } = transport;
    const play = () => !transport.playing && transport.frame === frame && transport.toggle();
    if (look.play) this.playTimer = setTimeout(play, PLAY_DELAY_MS);
  }

  #arrive() {
    this.slide.firstElementChild.scrollTop = 0;
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
    if (this.isPresenting) this.root.scrollTop = 0;
  }
}
