// The player: panels, transport and working for one scene. It knows no algorithm and no particular page.
import { hasPlotlySoon, loadPlotly } from "./assets.js";
import { ControlList } from "./controls.js";
import { div, html, iconButton, isNew, placeAt, reducedMotion, set, setLabel, textButton } from "./dom.js";
import { withoutFuture } from "./future.js";
import { listenForKeys } from "./keys.js";
import { Panel } from "./panel.js";
import { Presenter } from "./presenter.js";
import { Previews } from "./previews.js";
import { placeOf, savePlace, storage } from "./storage.js";
import { Theme } from "./theme.js";
import { Transport } from "./transport.js";
import { pressEnded } from "./typing.js";
import { WorkingBox } from "./working.js";

const TWEEN_SECONDS = 0.25;
const UNFREEZE_MS = 400;
const THE_END = Number.MAX_SAFE_INTEGER;
const NO_STORAGE = "This browser does not let the page keep your work. Save the problem before you leave.";
const BUSY = "The server is busy. Your changes are kept, and the picture will follow.";
const LOADING = { title: "Loading the working of this step", sentence: "", highlight: [], lines: [] };
let newest = null;

listenForKeys(() => (newest?.root.isConnected ? newest : null));

/** @returns {Promise<Payload.Run>} */
function unpack(bytes) {
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

export class Player {
  /** @type {Panel[]} */
  panels = [];
  question = html("h2");
  shortcuts = html("span", { class: "ns-shortcuts" });
  undo = iconButton("Undo", "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3", () => this.send({ action: "undo" }));
  redo = iconButton("Redo", "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3", () => this.send({ action: "redo" }));
  stage = div("ns-stage");
  notice = html("p", { class: "ns-alert ns-passing", role: "alert" });
  unsolved = html("p", { class: "ns-alert", role: "alert" });
  working = new WorkingBox((ids) => this.hover(ids));
  presenter = new Presenter(this);
  transport = new Transport({
    show: (_frame, seconds) => {
      this.#step(seconds);
      this.loadAllWorking();
    },
    fetch: (step, stride) => this.#fetch(step, stride),
    onPlay: (playing) => this.working.description.setAttribute("aria-live", playing ? "off" : "polite"),
    press: (direction) => this.presenter.press(direction),
  });
  summary = html("span", { class: "ns-summary" });
  conventions = html("span", { class: "ns-conventions" });
  warning = html("span", { class: "ns-warning", role: "status" });
  noStorage = html("span", { class: "ns-warning" }, NO_STORAGE);
  busy = html("p", { class: "ns-alert ns-passing ns-invitation", role: "status" });
  previews = new Previews({
    ask: (take) => this.page.channel.preview(take),
    show: (body, isWanted) => this.#showPreview(body, isWanted),
    setPending: (isPending) => this.root.classList.toggle("ns-pending", isPending),
  });
  /** Shown in place of `run` during a drag, and until Python has answered its end. @type {Payload.Run} */
  previewed = null;
  outcome = html("p", { class: "ns-outcome" }, this.warning, this.summary, " ", this.conventions, this.noStorage);

  // `page` takes the events and has the controls. An offline file has none.
  constructor(page) {
    this.page = page;
    newest?.dispose();
    newest = this;
    this.send = (event) => page?.send(event);
    this.working.root.append(this.unsolved);
    const top = html("header", {}, this.question, this.shortcuts, ...this.presenter.buttons, this.undo, this.redo);
    this.main = new ControlList(page, "ns-main");
    const parts = [this.stage, this.busy, this.notice, this.transport.root, this.working.root, this.outcome];
    this.root = div("ns ns-player", top, this.main.root, ...parts);
    set(this.root, { onpointerleave: (event) => event.pointerType !== "touch" && this.#unfreezeSoon() });
    set(this.transport.root, { onpointerenter: () => this.loadAllWorking(), onfocusin: () => this.loadAllWorking() });
    if (page) {
      page.channel.place = () => this.run && this.place;
      page.channel.onBusy = (isBusy) => setLabel(this.busy, isBusy ? BUSY : "");
    }
    this.theme = new Theme(this.root);
    addEventListener("neurostep-font", this.refit);
    addEventListener("resize", this.refit);
  }

  // `alongside` draws the rest of the page, at the same moment as the picture.
  /** @param {Payload.TopicHeader} header */
  async update(header, body, alongside = () => {}) {
    const before = this.header;
    const isNewProblem = header.view !== before?.view || header.opened !== before.opened;
    const endsPreview = this.previewed && !this.previews.isDragging && !this.page.channel.waiting;
    const isRedrawn = this.theme.refresh() || endsPreview || this.#lacksPlotly;
    const changed = isRedrawn || isNewProblem || header.scene !== before.scene;
    const run = changed || header.partial !== before.partial ? await unpack(body) : this.run;
    const panels = changed ? await this.#panelsFor(run.scene, header.view !== before?.view) : this.panels;
    await pressEnded();
    const waiting = Boolean(this.page?.channel.waiting);
    this.header = header;
    this.body = body;
    if (changed && (isNewProblem || !this.panels.some((panel) => panel.isDrawing))) this.#unfreezeLayout();
    this.#arrange(panels);
    alongside();
    this.main.show(header.main);
    this.#describe(header, run);
    this.run = run;
    if (changed) this.#load(run, isNewProblem, !before);
    if (!waiting) this.#settle();
    this.picked = header.picked?.step === this.transport.step && this.wantsPick ? header.picked : null;
    this.#showWorking();
    // The working that was missing may have no results to hide.
    if (this.presenter.guessing && !changed) this.redraw();
    this.#highlight(true);
    this.root.setAttribute("aria-busy", String(waiting || this.#lacksPlotly));
    this.root.dataset.scene = header.scene;
    this.root.dataset.view = header.view;
    this.onUpdate?.(null);
    if (!before) this.#start(header);
    if (this.#lacksPlotly) await loadPlotly().then(() => this.update(header, body));
  }

  get #lacksPlotly() {
    return this.panels.some((panel) => panel.type === "EarlyChart");
  }

  /** @param {Payload.TopicHeader} header */
  #start({ present, play }) {
    if (present) this.presenter.present(true);
    if (present === "guess") this.presenter.setGuessing(true);
    if (play && !this.transport.playing) this.transport.toggle();
  }

  #settle() {
    for (const panel of this.panels) panel.settle();
    if (this.previews.isDragging) return;
    this.previews.settle();
    if (this.resumes && !this.transport.playing) this.transport.toggle();
    this.resumes = false;
    // These can reach a frame without its working at any moment.
    const { playing, stride, frame, root } = this.transport;
    if (playing || stride.value || root.matches(":hover") || !this.run.working?.[frame]) this.loadAllWorking();
  }

  // After an edit, Python sends the working of nearby steps only. The rest is fetched at the first sign of stepping.
  loadAllWorking() {
    if (!this.header?.partial || this.previewed || this.page.channel.isPending(this.workingRequest)) return;
    this.workingRequest = this.page.channel.wake("working");
  }

  // The run with the working of every frame, as an offline file needs it.
  async wholeBody() {
    while (this.header.partial) {
      this.loadAllWorking();
      await new Promise((resolve) => (this.onUpdate = resolve));
    }
    return this.body;
  }

  // The step to show after an edit. Someone watching the end of a run wants the end of the edited run too.
  get place() {
    const { frame, last, step } = this.transport;
    return frame === last && frame > 0 ? THE_END : step;
  }

  // Shows what this event would lead to, while its slider or mark is still held.
  preview(event) {
    this.resumes ||= this.transport.playing;
    this.transport.pause();
    this.previews.offer({ ...event, view: this.page.view, at: this.place });
  }

  // `isSent` is false if the drag has ended with no edit.
  endPreview(isSent) {
    if (!this.previews.isDragging) return;
    this.previews.end();
    if (!isSent) this.page.channel.wake();
  }

  async #showPreview(body, isWanted) {
    const run = await unpack(body);
    const { panels } = run.scene;
    const types = (list) => list.map((panel) => panel.type).join();
    if (!isWanted() || types(panels) !== types(this.panels)) return false;
    this.freezeLayout();
    this.previewed = run;
    this.picked = this.wantsPick = null;
    this.summary.textContent = run.summary;
    this.loadPanels();
    this.redraw();
    for (const panel of this.panels) panel.gestures?.followPointer();
    this.root.dataset.previews = String(Number(this.root.dataset.previews ?? 0) + 1);
    return true;
  }

  // Shows texts, each of which is a button if it leads to a control.
  /** @param {(Payload.Pointer & { is_changed?: boolean })[]} pointers */
  #showPointers(element, pointers, className = "ns-pointer") {
    if (!isNew(element, pointers)) return;
    const parts = pointers.filter(Boolean).map((pointer) => {
      const attributes = { "data-changed": pointer.is_changed };
      if (!this.header.controls || !(pointer.control || pointer.view)) return html("span", attributes, pointer.text);
      return textButton(pointer.text, () => this.page.reveal(pointer), { ...attributes, class: className });
    });
    element.replaceChildren(...parts);
  }

  /** @param {Payload.TopicHeader} header @param {Payload.Run} run */
  #describe(header, run) {
    const { question, locked, shortcuts = [], notice, unsolved, warning, settings } = header;
    this.question.textContent = question;
    this.undo.hidden = this.redo.hidden = locked;
    this.undo.disabled = !header.undo;
    this.redo.disabled = !header.redo;
    this.notice.textContent = notice ?? "";
    this.noStorage.hidden = !(storage.isFailing && header.undo);
    // Without a result the line keeps its height, so that the picture does not move.
    this.outcome.style.minHeight = run.working ? "" : `${this.outcome.offsetHeight}px`;
    this.summary.textContent = run.summary ?? "";
    this.root.classList.toggle("ns-stale", Boolean(warning?.is_stale));
    this.root.classList.toggle("ns-unsolved", !run.working);
    const canDraw = run.scene.panels.some((panel) => panel.tools.length);
    this.unsolved.classList.toggle("ns-invitation", !unsolved?.control && canDraw);
    const toFolds = shortcuts.map(([text, fold]) => ({ text, control: fold, folds: [fold] }));
    this.#showPointers(this.shortcuts, toFolds, null);
    this.#showPointers(this.unsolved, [unsolved]);
    this.#showPointers(this.warning, [warning]);
    this.#showPointers(this.conventions, settings);
  }

  // A panel of the same type stays, with its zoom and its tool.
  /** @param {Payload.Scene} scene */
  async #panelsFor({ panels }, isOtherView) {
    const old = isOtherView ? [] : this.panels;
    const isEarly = this.page && panels.some(({ type }) => type === "Chart") && !(await hasPlotlySoon());
    const types = panels.map(({ type }) => (isEarly && type === "Chart" ? "EarlyChart" : type));
    const chosen = types.map((type, i) => (old[i]?.type === type ? old[i] : new Panel(type, i, this)));
    for (const panel of chosen) panel.tool ??= old[panel.index]?.tool;
    await Promise.all(chosen.map((panel) => panel.body.prepare?.()));
    return chosen;
  }

  #arrange(panels) {
    for (const panel of this.panels) if (!panels.includes(panel)) panel.dispose();
    for (const panel of panels) placeAt(this.stage, panel.index, panel.root);
    this.panels = panels;
  }

  get #placeKey() {
    return `${this.header.work} ${this.header.view}`;
  }

  /** @param {Payload.Run} run */
  #load(run, isNewProblem, isFirst) {
    const { opened, start, work, offline } = this.header;
    // A link that has just been opened shows its own step.
    const isNewLink = isFirst && work?.includes("?") && this.page.channel.arrival === "opened";
    const place = offline || isNewLink ? null : placeOf(this.#placeKey);
    const isKnown = place && place.opened === opened;
    if (isNewProblem) this.transport.pause();
    const step = this.wantedStep ?? (isKnown ? place.step : (start ?? run.opening ?? 0));
    this.wantedStep = this.previewed = null;
    const { arrange, share, panels } = run.scene;
    this.stage.className = `ns-stage ns-${panels.length > 1 ? arrange : "alone"}`;
    const layout = { share, first: `${share * 100}fr`, rest: `${(1 - share) * 100}fr`, others: panels.length - 1 };
    for (const [name, value] of Object.entries(layout)) this.stage.style.setProperty(`--ns-${name}`, value);
    this.transport.load(run, step);
    this.loadPanels(isNewProblem);
    // The few workings that come with an edit would give a box that is too low for the others.
    if (isNewProblem || !this.header.partial) this.#fitWorking();
    this.hovered = null;
    this.shownFrame = this.transport.frame;
    this.presenter.hidesNext = this.presenter.guessing;
    this.#step(0);
  }

  loadPanels(isNewProblem = false) {
    for (const panel of this.panels) {
      const spec = (this.previewed ?? this.run).scene.panels[panel.index];
      panel.load(this.presenter.guessing ? withoutFuture(spec) : spec, isNewProblem || !panel.spec);
    }
  }

  // The number of lines in this step's working. One that is still loading must not show its results either.
  get resultCount() {
    const { working, frame } = this.previewed ?? this.run ?? {};
    return working ? (working[frame ?? this.transport.frame]?.lines.length ?? 1) : 0;
  }

  refit = () => {
    this.#unfreezeLayout();
    if (!this.run || !this.root.isConnected) return;
    this.#fitWorking();
    this.#showWorking();
  };

  #fitWorking() {
    const { working, templates } = this.run;
    if (working) this.working.fit(working.filter(Boolean), templates, this.root.clientHeight);
  }

  #step(seconds) {
    const { step } = this.transport;
    if (String(step) !== this.root.dataset.step) this.picked = this.wantsPick = null;
    const place = { step: this.place, opened: this.header.opened };
    if (this.run.working && this.page) savePlace(this.#placeKey, place);
    this.presenter.stepped();
    this.redraw(seconds);
    this.root.dataset.step = step;
    this.page?.below.find("link")?.refresh();
  }

  // Draws the current frame, moving to it within `seconds`.
  redraw(seconds = 0) {
    this.#showWorking();
    const { isHiding, guessing } = this.presenter;
    const frame = (this.previewed?.frame ?? this.transport.frame) - (isHiding ? 0.5 : 0);
    this.root.classList.toggle("ns-before-end", isHiding || (guessing && this.transport.step < this.run.steps - 1));
    const from = this.previewed ? frame : this.shownFrame;
    this.shownFrame = frame;
    cancelAnimationFrame(this.tweening);
    const canTween = !reducedMotion.matches && this.panels.some((panel) => panel.body.layer?.tweens);
    const tweens = canTween && seconds > 0.04 && frame !== from;
    const began = performance.now() - 16;
    const draw = () => {
      const time = tweens ? Math.min(1, (performance.now() - began) / (1000 * Math.min(seconds, TWEEN_SECONDS))) : 1;
      for (const panel of this.panels) panel.show({ frame, from, progress: time * (2 - time) });
      if (time < 1) this.tweening = requestAnimationFrame(draw);
    };
    draw();
    this.#highlight(true);
  }

  #showWorking() {
    const source = this.picked ?? this.previewed ?? this.run;
    const frame = this.picked ? 0 : (source.frame ?? this.transport.frame);
    this.current = source.working && (source.working[frame] ?? LOADING);
    if (this.current) this.working.show(this.current, source.templates, this.presenter.revealed);
  }

  #highlight(shouldScroll) {
    const { highlight = [], lines = [] } = this.current ?? {};
    const ofStep = [...highlight, ...lines.slice(0, this.presenter.revealed + 1).flatMap(([, , ids]) => ids)];
    const ids = new Set(this.hovered ?? ofStep);
    for (const panel of this.panels) panel.body.highlight(ids, shouldScroll && !this.hovered);
  }

  // An edit can change the working's height, but the picture must not move under a hand that is drawing.
  // It keeps its size until the pointer leaves the player, or the problem changes in another way.
  freezeLayout() {
    clearTimeout(this.unfreezeTimer);
    if (this.frozenParts) return;
    this.frozenParts = [this.stage, ...this.stage.querySelectorAll("figcaption")];
    const heights = this.frozenParts.map((part) => `${part.getBoundingClientRect().height}px`);
    for (const [index, part] of this.frozenParts.entries()) {
      Object.assign(part.style, { flex: "none", height: heights[index], overflow: "clip" });
    }
    this.root.classList.add("ns-steady");
  }

  #unfreezeSoon() {
    clearTimeout(this.unfreezeTimer);
    this.unfreezeTimer = setTimeout(async () => {
      await pressEnded();
      if (!this.root.matches(":hover")) this.#unfreezeLayout();
    }, UNFREEZE_MS);
  }

  #unfreezeLayout() {
    for (const part of this.frozenParts ?? []) Object.assign(part.style, { flex: "", height: "", overflow: "" });
    this.frozenParts = null;
    this.root.classList.remove("ns-steady");
  }

  hover(ids) {
    if (!ids && !this.hovered) return;
    this.hovered = ids;
    this.#highlight(false);
  }

  // Plays from the start, once the edits that are on their way have been drawn.
  async replay() {
    await this.page.channel.idle();
    this.transport.jump(0);
    this.transport.toggle();
  }

  pick(item) {
    this.transport.pause();
    this.hovered = null;
    this.wantsPick = true;
    this.send({ action: "pick", item, step: this.transport.step });
  }

  // Asks Python for the steps around this one, which a long run has left out.
  #fetch(step, stride) {
    if (this.header.offline) return this.transport.jump(this.transport.nearest(step));
    this.transport.pause();
    this.wantedStep = step;
    this.send({ action: "zoom", step, stride });
  }

  dispose() {
    this.transport.pause();
    cancelAnimationFrame(this.tweening);
    clearTimeout(this.unfreezeTimer);
    removeEventListener("neurostep-font", this.refit);
    removeEventListener("resize", this.refit);
    for (const panel of this.panels) panel.dispose();
  }
}
