// The student's record of results, which all tabs share. Python reads the results; this only keeps them.
import { Store } from "./storage.js";

export class SharedRecord {
  store = new Store("localStorage", "neurostep-record");
  /** Holds the results while the browser refuses to. */
  #unstored = null;
  #known = { visit: "", text: "" }; // what Python has
  /** The id of Python's last change that has been made here. */
  written = "";

  get isKept() {
    return !this.#unstored;
  }

  get entries() {
    const entries = this.#unstored ?? this.store.read();
    return Array.isArray(entries) ? entries : [];
  }

  // Makes Python's changes. Gives an event for Python if its copy is out of date.
  /** @param {Practice.Header} header */
  exchange({ visit, record: { changes, limit } }) {
    const isOutOfDate = visit !== this.#known.visit || JSON.stringify(this.entries) !== this.#known.text;
    for (const { id, clear, add } of changes.slice(changes.findIndex((change) => change.id === this.written) + 1)) {
      const ids = new Set(add.map((result) => result.id));
      const others = clear ? [] : this.entries.filter((entry) => !ids.has(entry?.id));
      const entries = [...others, ...add].sort((a, b) => (a?.time ?? 0) - (b?.time ?? 0)).slice(-limit);
      this.#unstored = this.store.replace(entries) ? null : entries;
      this.written = id;
    }
    const { entries } = this;
    this.#known = { visit, text: JSON.stringify(entries) };
    return isOutOfDate ? { action: "record", entries, once: true, isLarge: entries.length > 50 } : null;
  }
}
