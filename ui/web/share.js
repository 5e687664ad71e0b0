// The link to the player's current step, and its figures as files.
import { html } from "./dom.js";
import { figureFile } from "./export.js";
import { currentPlayer } from "./player.js";

export class Share {
  constructor() {
    this.link = html("input", { readonly: true, "aria-label": "Link to this step", onfocus: () => this.link.select() });
    this.copy = html("button", { type: "button", onclick: () => this.#copy() }, "Copy link");
    this.note = html("p", { role: "status" });
    this.figures = html("div", { class: "ns-tools" });
    this.root = html("div", { class: "ns ns-share" }, html("div", { class: "ns-tools" }, this.link, this.copy), this.note, this.figures);
    const follow = () => (this.header && !this.root.isConnected ? removeEventListener("neurostep-step", follow) : this.#show());
    addEventListener("neurostep-step", follow);
  }

  update(header) {
    this.header = header;
    this.#show();
  }

  #show() {
    const player = currentPlayer();
    if (!player?.run || !this.header) return;
    // Community Cloud shows the app in a frame whose address has /~/+ in front of the public one.
    const link = this.header.query && `${location.origin}${location.pathname.replace("/~/+/", "/")}?${this.header.query}`;
    this.link.hidden = this.copy.hidden = !link;
    this.link.value = `${link}&step=${player.transport.step}`;
    this.note.textContent = link ? "The link opens this problem at this step." : "This problem is too long for a link. Save it as a file instead.";
    if (this.run === player.run) return;
    this.run = player.run;
    this.figures.replaceChildren(...player.panels.filter((panel) => panel.body.surface).map((panel) =>
      html("span", { class: "ns-tools" }, panel.title.textContent, ...["svg", "png"].map((format) =>
        html("button", { type: "button", "aria-label": `Save ${panel.title.textContent} as ${format.toUpperCase()}`, onclick: () => this.#save(panel, format) }, format.toUpperCase())))));
  }

  async #copy() {
    this.link.select();
    try {
      await navigator.clipboard.writeText(this.link.value);
      this.note.textContent = "Copied.";
    } catch {
      this.note.textContent = "This page may not use the clipboard. The link is selected: copy it from the box.";
    }
  }

  async #save(panel, format) {
    const href = URL.createObjectURL(await figureFile(panel, format));
    html("a", { href, download: `${this.header.name}-${panel.index + 1}-step-${currentPlayer().transport.step}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
