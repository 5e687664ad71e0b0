// One still panel outside the player, as in a question. To its panel it stands in for the player.
import { div } from "./dom.js";
import { Panel } from "./panel.js";
import { Theme } from "./theme.js";

const MAX_NARROW_WIDTH = 660;
const NEARBY_PIXELS = 70;

export class Picture {
  root = div("ns-picture");
  header = { locked: false };
  /** @type {Panel[]} */
  panels = [];
  theme = new Theme(this.root);
  #newest = null;

  // `send` takes what the panel's tools do, and `pick` a click on a mark that can be picked.
  constructor({ send = (_event) => {}, pick = (_item) => {} } = {}) {
    this.send = send;
    this.pick = pick;
    this.root.hidden = true;
    this.root.addEventListener("click", (event) => this.#pickNearby(event));
  }

  // A finger need not hit a small target exactly.
  #pickNearby({ target, clientX, clientY }) {
    if (!target.closest(".ns-diagram, .ns-chart") || target.closest(".ns-active, button")) return;
    const dots = this.panels[0].body.layer.views.filter(({ mark }) => mark.pick && mark.type === "Dot");
    const distances = dots.map(({ group }) => {
      const { x, y, width, height } = group.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    });
    const least = Math.min(...distances);
    if (least < NEARBY_PIXELS) this.pick(dots[distances.indexOf(least)].mark.pick);
  }

  // Such a picture would be too small to read in half of the page.
  static isWide(picture) {
    return picture?.panel.width > MAX_NARROW_WIDTH;
  }

  hover() {}
  preview() {}
  endPreview() {}
  freezeLayout() {}

  /** @param {Ideas.Picture} picture */
  async show(picture, { isEdit = false, isWaiting = false, locked = false } = {}) {
    this.#newest = picture;
    this.root.hidden = !picture;
    if (!picture) return;
    const { key, panel: spec } = picture;
    const [old] = this.panels;
    const panel = old?.type === spec.type ? old : new Panel(spec.type, 0, /** @type {any} */ (this));
    await panel.body.prepare?.();
    if (this.#newest !== picture) return panel === old ? undefined : panel.dispose();
    if (this.theme.refresh() || panel !== old || key !== this.key || locked !== this.header.locked) {
      if (panel !== old) old?.dispose();
      if (panel !== old) this.root.append(panel.root);
      this.panels = [panel];
      this.key = key;
      this.header.locked = locked;
      this.#size(/** @type {Payload.Diagram} */ (spec));
      panel.load(spec, !isEdit);
      panel.show({ frame: 0, from: 0, progress: 1 });
      panel.body.surface?.setAttribute("aria-label", "The question's picture");
    }
    if (!isWaiting) panel.settle();
  }

  #size({ width, height }) {
    this.root.style.setProperty("--ns-picture-aspect", width ? String(width / height) : null);
  }

  // Lights the marks that can be picked as these items. `verdictOf(item)` may colour them.
  light(items, verdictOf) {
    const body = this.panels[0]?.body;
    body?.highlight(new Set(items.map((item) => `target${item}`)), true);
    for (const { mark, group } of body?.layer?.views ?? []) group.dataset.verdict = verdictOf(mark.pick) ?? "";
  }

  dispose() {
    this.#newest = null;
    for (const panel of this.panels.splice(0)) panel.dispose();
  }
}
