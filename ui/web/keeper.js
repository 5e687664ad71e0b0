// Shows nothing. Keeps a page's choices in this tab, and hands them back after a reload or a server restart.
import { html } from "./dom.js";
import { Store } from "./store.js";

export class Keeper {
  root = html("span", { class: "ns-keeper" });

  constructor(channel) {
    this.channel = channel;
  }

  update({ visit, name, choices }) {
    const store = new Store("sessionStorage", `neurostep-${name}`);
    const kept = store.read();
    if (kept && kept.visit !== visit && this.restoredFor !== visit) {
      this.restoredFor = visit;
      this.channel.send({ action: "restore", choices: kept.choices });
    } else if (!this.channel.waiting) store.write({ visit, choices });
  }
}
