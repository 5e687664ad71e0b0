// Play, step and scrub through the frames. Only asking for more of a long run calls the server.
import { div, html, icon, iconButton, isNew, optionsOf, set, textButton } from "./dom.js";
import { clamp } from "./numbers.js";

const ICONS = {
  play: "M8 5v14l11-7Z",
  pause: "M7 5h3v14H7ZM14 5h3v14h-3Z",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  first: "M7 6v12M18 6l-6 6 6 6",
  last: "M17 6v12M6 6l6 6-6 6",
};
const SPEEDS = [0.25, 0.5, 1, 2, 4, 10, 40];

export class Transport {
  frame = 0;
  playing = false;

  playButton = iconButton("Play", ICONS.play, () => this.toggle(), { class: "ns-play" });
  slider = html("input", { type: "range", min: 0, "aria-label": "Step" });
  counter = html("input", { class: "ns-counter", inputmode: "numeric", "aria-label": "Go to", title: "Go to a step" });
  total = html("span");
  zoom = textButton("Zoom in here", () => this.player.fetch(this.step, this.stride.value), { class: "ns-gap" });
  stride = html("select", { "aria-label": "Move by", onchange: () => this.#describe() });
  speed = html("select", { "aria-label": "Speed" }, ...optionsOf(SPEEDS.map((speed) => [speed, `${speed}×`])));

  // `player.show(frame, seconds)` draws a frame that will stay for that long.
  // `player.fetch(step, stride)` asks for the steps around this one.
  constructor(player) {
    this.player = player;
    this.speed.value = "1";
    this.root = div(
      "ns-transport",
      iconButton("To the start", ICONS.first, () => this.jump(0)),
      iconButton("Step back", ICONS.back, () => player.press(-1)),
      this.playButton,
      iconButton("Step forward", ICONS.forward, () => player.press(1)),
      iconButton("To the end", ICONS.last, () => this.jump(this.last)),
      set(this.slider, { oninput: () => this.jump(Number(this.slider.value)) }),
      html("span", { class: "ns-count" }, set(this.counter, { onchange: () => this.#goToTyped() }), this.total),
      this.zoom,
      this.stride,
      this.speed,
    );
    this.root.hidden = true;
  }

  get step() {
    return this.frames[this.frame];
  }

  get last() {
    return this.frames.length - 1;
  }

  // Loads a run and stands at the frame nearest to `step`, without showing it.
  /** @param {Payload.Run} run */
  load({ frames, steps = 1, strides = {}, scene }, step) {
    this.frames = frames;
    this.steps = steps;
    this.strides = strides;
    this.pace = scene.pace;
    const names = Object.keys(strides);
    const options = [["", "by step"], ...names.map((name) => [name, `by ${name}`])];
    if (isNew(this.stride, names)) this.stride.replaceChildren(...optionsOf(options));
    this.stride.hidden = !names.length;
    this.zoom.hidden = frames.length === steps;
    this.root.hidden = steps < 2;
    this.slider.max = this.last;
    this.total.textContent = `/ ${steps - 1}`;
    this.counter.style.width = `${String(steps).length + 1.5}ch`;
    this.frame = this.nearest(step);
    this.#describe();
  }

  nearest(step) {
    const gaps = this.frames.map((value) => Math.abs(value - Math.min(step, this.steps)));
    return gaps.indexOf(Math.min(...gaps));
  }

  // The frame of the chosen stride's next stop, forwards (1) or backwards (−1).
  next(direction, from = this.frame) {
    const stops = this.strides[this.stride.value];
    let frame = clamp(from + direction, 0, this.last);
    while (stops && stops[frame] < 0 && frame > 0 && frame < this.last) frame += direction;
    return frame;
  }

  jump(frame) {
    this.pause();
    this.#go(frame, 1);
  }

  toggle() {
    if (this.playing) return this.pause();
    if (this.frame === this.last) this.#go(0, 0);
    this.#setPlaying(true);
    let framesDue = 0.6;
    let before = performance.now();
    const tick = (now) => {
      if (!this.root.isConnected) return this.pause();
      const rate = this.pace * Number(this.speed.value);
      framesDue += (Math.min(now - before, 100) / 1000) * rate;
      before = now;
      let { frame } = this;
      for (; framesDue >= 1; framesDue -= 1) frame = this.next(1, frame);
      if (frame !== this.frame) this.#go(frame, 1 / rate);
      if (frame === this.last) return this.pause();
      this.ticking = requestAnimationFrame(tick);
    };
    this.ticking = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.ticking);
    if (this.playing) this.#setPlaying(false);
  }

  #setPlaying(playing) {
    this.playing = playing;
    const name = playing ? "Pause" : "Play";
    set(this.playButton, { "aria-label": name, title: name }).replaceChildren(icon(playing ? ICONS.pause : ICONS.play));
    this.player.onPlay(playing);
  }

  #go(frame, seconds) {
    this.frame = frame;
    this.#describe();
    this.player.show(frame, seconds);
  }

  #goToTyped() {
    const typed = /^\s*\d+\s*$/.test(this.counter.value) ? Number(this.counter.value) : this.step;
    const step = Math.min(typed, this.steps - 1);
    if (this.frames.includes(step)) this.jump(this.frames.indexOf(step));
    else this.player.fetch(step, "");
  }

  #describe() {
    this.slider.value = this.frame;
    this.slider.setAttribute("aria-valuetext", `${this.step} of ${this.steps - 1}`);
    this.counter.value = this.step;
    const places = this.strides[this.stride.value] ?? this.frames;
    const skips = [-1, 1].some((direction) => {
      const pair = [places[this.frame], places[this.next(direction)]];
      return Math.min(...pair) >= 0 && Math.abs(pair[0] - pair[1]) > 1;
    });
    const title = skips ? "This part of a long run skips steps. Load all of them." : "Every step is loaded here.";
    set(this.zoom, { disabled: !skips, title });
  }
}
