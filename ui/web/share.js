// The link to the player's current step, with a lecturer's options, and its figures as files.
import { html } from "./dom.js";
import { figureFile } from "./export.js";
import { CopyBox, pageAddress } from "./links.js";
import { offlineFile } from "./offline.js";
import { currentPlayer } from "./player.js";

const MOST_CHARACTERS = 7000;

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const select = (options) => html("select", {}, ...Object.entries(options).map(([value, text]) => html("option", { value }, text)));

export class Share {
  constructor() {
    this.link = new CopyBox("Link to this step");
    this.embed = new CopyBox("Code for a course page", "Copy code");
    this.tooLong = html("p", {}, "This problem is too long for a link. Save it as a file instead.");
    this.options = {
      note: html("input", { maxlength: 200, placeholder: "One line, shown above the picture" }),
      controls: select({ "": "free", locked: "locked", hidden: "hidden" }),
      present: select({ "": "as usual", on: "presenting", guess: "presenting, guess first" }),
    };
    const { note, controls, present } = this.options;
    this.forClass = html("details", { oninput: () => this.#show() }, html("summary", {}, "Options for a class"),
      html("div", { class: "ns-tools ns-copy" }, html("label", {}, "Instruction", note), html("label", {}, "Controls", controls), html("label", {}, "Opens", present)),
      this.embed.root);
    this.figures = html("div", { class: "ns-tools ns-figures" });
    this.root = html("div", { class: "ns ns-share" }, this.link.root, this.tooLong, this.forClass, this.figures);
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
    const { query, page } = this.header;
    const chosen = Object.entries(this.options).map(([name, control]) => [name, control.value.trim()]).filter(([, value]) => value);
    const link = `${pageAddress(page)}?${query}&${new URLSearchParams([...chosen, ["step", player.transport.step]])}`;
    const fits = Boolean(query) && link.length <= MOST_CHARACTERS;
    this.link.show(fits ? link : "");
    this.embed.show(fits ? html("iframe", { src: `${link}&embed=true`, title: "NeuroStep", width: "100%", height: 760 }).outerHTML : "");
    this.tooLong.hidden = fits;
    this.forClass.hidden = !query;
    if (this.run !== player.run) this.#offerFiles(player, page);
    this.run = player.run;
  }

  #offerFiles(player, page) {
    const offer = (label, name, make, file) => html("button", { type: "button", "aria-label": name, onclick: async () => save(await make(), file()) }, label);
    const figures = player.panels.filter((panel) => panel.body.surface).map((panel) => {
      const title = panel.title.textContent;
      return html("span", { class: "ns-tools" }, title, ...["svg", "png"].map((format) => offer(
        format.toUpperCase(), `Save ${title} as ${format.toUpperCase()}`,
        () => figureFile(panel, format), () => `${page}-${panel.index + 1}-step-${player.transport.step}.${format}`)));
    });
    this.figures.replaceChildren(...figures, offer("Download for offline", null, () => offlineFile(player), () => `${page}.html`));
  }
}
