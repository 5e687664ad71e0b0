// Presentation mode: the player fills the window, and can hold each result back until the next press.
import { textButton } from "./dom.js";

export class Presenter {
  active = false;
  guessing = false;
  // How many results of the current step the audience has seen.
  revealed = Infinity;

  guess = textButton("Predict first", () => this.setGuessing(!this.guessing), {
    hidden: true,
    title: "Hide the later steps, and each result until the next press",
  });
  toggle = textButton("Present", () => this.present(!this.active));
  controls = textButton("Controls", () => this.showControls(!this.hasControls), { hidden: true });
  buttons = [this.controls, this.guess, this.toggle];

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
  }

  get isHiding() {
    return this.revealed < this.player.resultCount;
  }

  present(active) {
    this.active = active;
    this.toggle.textContent = active ? "Stop presenting" : "Present";
    this.guess.hidden = !active;
    this.controls.hidden = !active || !this.player.header.controls;
    this.showControls(false);
    this.player.root.classList.toggle("ns-presenting", active);
    this.setGuessing(active && this.guessing);
    this.player.refit();
  }

  showControls(shown) {
    this.hasControls = shown;
    this.controls.setAttribute("aria-pressed", shown);
    this.player.page?.root.classList.toggle("ns-presents-controls", shown);
    this.player.refit();
  }

  // The rest of the page is covered, so Tab goes round within the player.
  keepFocus({ target, relatedTarget }) {
    const shown = [this.player.root, ...(this.hasControls ? [this.player.page.controls.root] : [])];
    if (!this.active || shown.some((root) => root.contains(target)) || target.closest('[role="dialog"]')) return;
    const parts = shown.flatMap((root) => [...root.querySelectorAll("*")]);
    const stops = parts.filter((part) => part.tabIndex >= 0 && !part.disabled && part.getClientRects().length);
    stops.at(relatedTarget === stops[0] ? -1 : 0).focus();
  }

  setGuessing(guessing) {
    const isChanged = guessing !== this.guessing;
    this.guessing = guessing;
    this.guess.setAttribute("aria-pressed", guessing);
    this.player.root.classList.toggle("ns-guessing", guessing);
    this.revealed = guessing ? 0 : Infinity;
    if (isChanged) this.player.loadPanels();
    this.player.redraw();
  }

  // A press forwards shows the next hidden result, if there is one, and otherwise moves on.
  press(direction) {
    const { transport } = this.player;
    if (direction > 0 && this.isHiding) {
      this.revealed += 1;
      this.player.redraw(1);
    } else {
      this.hidesNext = this.guessing && direction > 0 && transport.frame < transport.last;
      transport.jump(transport.next(direction));
    }
  }

  // Going back to the start shows the state before the first step.
  stepped() {
    this.revealed = this.hidesNext || (this.guessing && this.player.transport.frame === 0) ? 0 : Infinity;
    this.hidesNext = false;
  }
}
