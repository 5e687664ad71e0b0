// The player: panels, transport and working for one scene. It knows no algorithm and no particular page.
import { button, html, icon, reducedMotion } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { remember } from "./memory.js";
import { Panel } from "./panel.js";
import { Presenter } from "./presenter.js";
import { Theme } from "./theme.js";
import { Transport } from "./transport.js";
import { WorkingBox } from "./working.js";

const TWEEN_SECONDS = 0.25;
const STEADY_MS = 1200;
const places = new Map(); // where the user stood in each view
let newest = null;

export const currentPlayer = () => (newest?.root.isConnected ? newest : null);
listenForKeys(currentPlayer);

function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// Opens one of the folds under the player, which are out of sight on a projector.
function shortcut([label, key]) {
  const open = () => {
    const fold = document.querySelector(`.st-key-${key} details`);
    if (!fold.open) fold.querySelector("summary").click();
    fold.querySelector("summary").focus({ preventScroll: true });
    setTimeout(() => fold.scrollIntoView({ block: "start", behavior: reducedMotion.matches ? "auto" : "smooth" }), 350);
  };
  return html("button", { type: "button", onclick: open }, label);
}

export class Player {
  panels = [];

  constructor(channel) {
    this.channel = channel;
    newest?.dispose();
    newest = this;
    this.send = (event) => {
      if (this.header.offline) return;
      this.root.setAttribute("aria-busy", "true");
      channel.send({ ...event, view: this.header.view });
    };
    this.question = html("h2");
    this.undo = button("Undo", icon("M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3"), () => this.send({ action: "undo" }));
    this.redo = button("Redo", icon("m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3"), () => this.send({ action: "redo" }));
    this.stage = html("div", { class: "ns-stage" });
    this.alert = html("p", { class: "ns-alert", role: "alert" });
    this.working = new WorkingBox((ids) => this.hover(ids));
    this.presenter = new Presenter(this);
    this.shortcuts = html("span", { class: "ns-shortcuts" });
    this.transport = new Transport({
      show: (frame, seconds) => this.#step(frame, seconds),
      fetch: (step, stride) => this.#fetch(step, stride),
      onPlay: (playing) => this.working.said.setAttribute("aria-live", playing ? "off" : "polite"),
      press: (direction) => this.presenter.press(direction),
    });
    this.summary = html("span", { class: "ns-summary" });
    this.conventions = html("span", { class: "ns-conventions" });
    this.unkept = html("span", { class: "ns-conventions" }, " · Too large to outlast a reload: keep your file, or save the problem.");
    this.root = html("div", { class: "ns ns-player" },
      html("header", {}, this.question, this.shortcuts, this.presenter.guess, this.presenter.toggle, this.undo, this.redo),
      this.stage, this.alert, this.transport.root,
      this.working.root, html("p", { class: "ns-outcome" }, this.summary, " ", this.conventions, this.unkept));
    this.theme = new Theme(this.root);
    addEventListener("neurostep-font", this.refit);
    addEventListener("resize", this.refit);
  }

  async update(header, body) {
    const before = this.header;
    const anew = header.view !== before?.view || header.opened !== before.opened || header.visit !== before.visit;
    const changed = this.theme.refresh() || anew || header.scene !== before.scene;
    const run = changed ? await unpack(body) : this.run;
    if (changed) await this.#arrange(run.scene, header.view !== before?.view);
    // A later answer may have arrived during the unpacking, and is still to be drawn.
    const waiting = this.channel.waiting || this.channel.heard !== header.heard;
    Object.assign(this, { header, body });
    this.question.textContent = header.question;
    this.undo.hidden = this.redo.hidden = header.locked;
    if (header.view !== before?.view) this.shortcuts.replaceChildren(...Object.entries(header.folds ?? {}).map(shortcut));
    this.unkept.hidden = !header.memory?.too_large;
    this.undo.disabled = !header.undo;
    this.redo.disabled = !header.redo;
    this.alert.textContent = header.refused ?? header.unsolved ?? "";
    this.alert.classList.toggle("ns-passing", !header.unsolved);
    if (changed) this.#load(run, anew);
    if (!waiting) for (const panel of this.panels) panel.settle();
    this.picked = header.picked?.step === this.transport.step && this.wantsPick ? header.picked : null;
    this.#explain();
    this.#light(true);
    this.root.setAttribute("aria-busy", String(waiting));
    this.root.dataset.scene = header.scene;
    this.root.dataset.view = header.view;
    const restoring = !header.locked && remember(header, waiting, this.send);
    // Edits made while the server was away apply to the restored work.
    if (!restoring && !waiting) for (const event of this.channel.takeOrphans()) if (event.view === header.view && event.action !== "restore") this.send(event);
    if (header.view.split("/")[0] !== before?.view.split("/")[0]) {
      this.autoplay = header.play;
      this.presenter.guessing = header.present === "guess";
      if (header.present || this.presenter.active) this.presenter.present(Boolean(header.present));
    }
    if (this.autoplay && !restoring && !waiting) {
      this.autoplay = false;
      if (!this.transport.playing) this.transport.toggle();
    }
  }

  async #arrange({ panels }, otherView) {
    const same = !otherView && panels.map((spec) => spec.type).join() === this.panels.map((panel) => panel.type).join();
    if (same) return;
    const fresh = panels.map((spec, index) => new Panel(spec.type, index, this));
    if (!otherView) fresh.forEach((panel, index) => (panel.tool = this.panels[index]?.tool));
    await Promise.all(fresh.map((panel) => panel.body.prepare?.()));
    for (const panel of this.panels) panel.dispose();
    this.panels = fresh;
    this.stage.append(...fresh.map((panel) => panel.root));
  }

  #load(run, anew) {
    const { view, opened, start, visit } = this.header;
    const place = places.get(view);
    const known = place?.opened === `${visit}/${opened}`;
    if (anew) this.transport.pause();
    const step = this.wantedStep ?? (known ? place.step : (start ?? run.opening ?? 0));
    this.wantedStep = null;
    this.run = run;
    const { arrange, share, panels } = run.scene;
    this.stage.className = `ns-stage ns-${panels.length > 1 ? arrange : "alone"}`;
    const layout = { share, first: `${share * 100}fr`, rest: `${(1 - share) * 100}fr`, others: panels.length - 1 };
    for (const [name, value] of Object.entries(layout)) this.stage.style.setProperty(`--ns-${name}`, value);
    this.summary.textContent = run.summary ?? "";
    this.conventions.textContent = run.conventions?.join(" · ") ?? "";
    this.working.root.hidden = !run.working;
    this.transport.load(run, step);
    this.panels.forEach((panel, index) => panel.load(panels[index], anew));
    if (run.working) this.working.fit(run.working, run.templates, this.root.clientHeight);
    this.hovered = null;
    this.shownFrame = this.transport.frame;
    this.presenter.hidesNext = this.presenter.guessing;
    this.#step(this.transport.frame, 0);
  }

  refit = () => {
    if (!this.run?.working || !this.root.isConnected) return;
    this.working.fit(this.run.working, this.run.templates, this.root.clientHeight);
    this.#explain();
  };

  #step(frame, seconds) {
    const { step, last } = this.transport;
    if (String(step) !== this.root.dataset.step) this.picked = this.wantsPick = null;
    // Someone watching the end of a run wants the end of the edited run too.
    const place = { step: frame === last && frame > 0 ? Infinity : step, opened: `${this.header.visit}/${this.header.opened}` };
    if (this.run.working) places.set(this.header.view, place);
    this.presenter.stepped();
    this.redraw(seconds);
    this.root.dataset.step = step;
    dispatchEvent(new Event("neurostep-step"));
  }

  // Draws the current frame, moving to it within `seconds`.
  redraw(seconds = 0) {
    this.#explain();
    // While the room guesses, the picture must not give the result away.
    const frame = this.presenter.isHiding ? this.transport.next(-1) : this.transport.frame;
    this.stage.classList.toggle("ns-veiled", this.presenter.isHiding && frame === this.transport.frame);
    const from = this.shownFrame;
    this.shownFrame = frame;
    cancelAnimationFrame(this.tweening);
    const tweens = seconds > 0.04 && frame !== from && !reducedMotion.matches && this.panels.some((panel) => panel.body.layer?.tweens);
    const began = performance.now() - 16;
    const draw = () => {
      const time = tweens ? Math.min(1, (performance.now() - began) / (1000 * Math.min(seconds, TWEEN_SECONDS))) : 1;
      for (const panel of this.panels) panel.show({ frame, from, progress: time * (2 - time) });
      if (time < 1) this.tweening = requestAnimationFrame(draw);
    };
    draw();
    this.#light(true);
  }

  #explain() {
    const source = this.picked ?? this.run;
    this.current = source.working?.[this.picked ? 0 : this.transport.frame];
    if (this.current) this.working.show(this.current, source.templates, this.presenter.revealed);
  }

  #light(follow) {
    const ofStep = this.current ? [...this.current.lit, ...this.current.lines.flatMap((line) => line[2])] : [];
    const ids = new Set(this.hovered ?? ofStep);
    for (const panel of this.panels) panel.body.light(ids, follow && !this.hovered);
  }

  // An edit can change the working's height, but the picture must not move under a hand that is drawing.
  steady() {
    const pinned = [this.stage, ...this.stage.querySelectorAll("figcaption")];
    for (const part of pinned) Object.assign(part.style, { flex: "none", height: `${part.getBoundingClientRect().height}px`, overflow: "clip" });
    clearTimeout(this.steadying);
    const release = () => {
      if (this.channel.waiting || this.panels.some((panel) => panel.gestures?.press)) this.steady();
      else for (const part of pinned) Object.assign(part.style, { flex: "", height: "", overflow: "" });
    };
    this.steadying = setTimeout(release, STEADY_MS);
  }

  hover(ids) {
    if (!ids && !this.hovered) return;
    this.hovered = ids;
    this.#light(false);
  }

  pick(item) {
    this.transport.pause();
    this.hovered = null;
    this.wantsPick = true;
    this.send({ action: "pick", item, step: this.transport.step });
  }

  #fetch(step, stride) {
    if (this.header.offline) return this.transport.jump(this.transport.nearest(step));
    this.transport.pause();
    this.wantedStep = step;
    return this.send({ action: "zoom", step, stride });
  }

  dispose() {
    this.transport.pause();
    cancelAnimationFrame(this.tweening);
    clearTimeout(this.steadying);
    removeEventListener("neurostep-font", this.refit);
    removeEventListener("resize", this.refit);
    for (const panel of this.panels) panel.dispose();
  }
}
