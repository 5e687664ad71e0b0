// The link to the player's current step, with a lecturer's options, and its figures as files.
import { div, html, optionsOf, saveFile, set, textButton } from "./dom.js";
import { figureFile } from "./export.js";
import { CopyBox, pageAddress } from "./links.js";
import { offlineFile } from "./offline.js";
import { clearAll } from "./storage.js";
import { Widget } from "./widgets.js";

const MAX_LINK_CHARACTERS = 7000;
const FRAME = { title: "NeuroStep", width: "100%", height: 760, allow: "clipboard-write" };
const STORAGE_NOTE = "This browser keeps your work on every page. On a shared computer, clear it when you finish.";
const CLEAR_WARNING =
  "This deletes your problems, checked values, progress, practice record, lecture and homework from this browser.";

const heading = (text) => html("p", { class: "ns-subheading" }, text);
const row = (text, ...buttons) => html("div", {}, html("span", {}, text), ...buttons);
const select = (options) => html("select", {}, ...optionsOf(Object.entries(options)));

export class Share extends Widget {
  link = new CopyBox(this.channel, "Link to this step");
  embed = new CopyBox(this.channel, "Code for a course page", "Copy code");
  noLink = html("p");
  options = {
    note: html("input", { maxlength: 200, placeholder: "One line, shown above the picture" }),
    controls: select({ "": "can be changed", locked: "locked", hidden: "hidden" }),
    present: select({ "": "as usual", on: "presenting", guess: "presenting, predict first" }),
  };
  forClass = html(
    "details",
    { class: "ns-fold", oninput: () => this.refresh() },
    html("summary", {}, "Options for a class"),
    div(
      "ns-column",
      div(
        "ns-tools ns-copy",
        html("label", {}, "Instruction", this.options.note),
        html("label", {}, "Controls", this.options.controls),
        html("label", {}, "Opens", this.options.present),
      ),
      this.embed.root,
    ),
  );
  files = div("ns-figures");
  parts = [heading("Share"), this.link.root, this.noLink, this.forClass, heading("Save a picture"), this.files];
  root = set(this.build(...this.parts), { class: "ns-control ns-share" });

  // The link holds the player's step, so the player calls this at each step.
  refresh() {
    this.update(this.spec);
  }

  /** @param {Payload.Share} spec */
  show({ query, page, is_stale: isStale }) {
    const { player } = this.page;
    if (!player.run) return;
    const options = Object.entries(this.options).map(([name, control]) => [name, control.value.trim()]);
    const chosen = new URLSearchParams([...options.filter(([, value]) => value), ["step", player.transport.step]]);
    const link = `${pageAddress(page)}?${query}&${chosen}`;
    const hasLink = !isStale && Boolean(query) && link.length <= MAX_LINK_CHARACTERS;
    this.link.show(hasLink ? link : "");
    this.embed.show(hasLink ? html("iframe", { src: `${link}&embed=true`, ...FRAME }).outerHTML : "");
    this.noLink.hidden = hasLink;
    this.noLink.textContent = isStale
      ? "To get a link, first correct the entry that is marked in red."
      : "This problem is too long for a link. Save it as a file instead.";
    this.forClass.hidden = !query;
    if (this.run !== player.run) this.#offerFiles(player, page);
    this.run = player.run;
  }

  // Each file waits for the edits that Python has not answered yet.
  #offerFiles(player, page) {
    const saveOffline = async () => {
      await this.channel.idle();
      saveFile(await offlineFile(player, this.options.note.value.trim()), `${page}.html`);
    };
    const saveFigure = async (index, format) => {
      await this.channel.idle();
      const name = `${page}-${index + 1}-step-${player.transport.step}.${format}`;
      saveFile(await figureFile(player.panels[index], format), name);
    };
    const figures = player.panels.filter((panel) => panel.body.surface && panel.title.textContent);
    const rows = figures.map(({ index, title }) => {
      const buttons = ["SVG", "PNG"].map((format) => {
        const name = `Save ${title.textContent} as ${format}`;
        return textButton(format, () => saveFigure(index, format.toLowerCase()), { "aria-label": name });
      });
      return row(title.textContent, ...buttons);
    });
    const offline = row("The whole simulation, as one HTML file", textButton("Download for offline", saveOffline));
    this.files.replaceChildren(...rows, offline);
  }
}

// Says where the work is stored, and clears it. Clearing cannot be undone, so it asks first.
export class StorageNote extends Widget {
  clear = textButton("Clear all my work", () => this.#ask(true));
  cancel = textButton("Keep them", () => this.#ask(false));
  offer = div("ns-tools", html("span", { class: "ns-hint" }, STORAGE_NOTE), this.clear);
  question = set(div("ns-tools", CLEAR_WARNING, textButton("Delete them", clearAll), this.cancel), { hidden: true });
  root = this.build(this.offer, this.question);

  #ask(isAsking) {
    this.offer.hidden = isAsking;
    this.question.hidden = !isAsking;
    (isAsking ? this.cancel : this.clear).focus();
  }
}
