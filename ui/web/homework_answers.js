// One student's answers to one homework. All tabs share them, and each key press is stored without a server.
import { Store } from "./storage.js";

const unstored = new Map(); // by key, while the browser refuses to store
const isValue = (value) => typeof value === "string" || (Array.isArray(value) && value.every(Number.isSafeInteger));
const isEntry = (entry) =>
  Array.isArray(entry) && entry.length === 2 && Number.isSafeInteger(entry[0]) && isValue(entry[1]);
const stampOf = (entry) => (isEntry(entry) ? entry[0] : 0);

export class StoredAnswers {
  constructor(name) {
    this.name = name;
    this.store = new Store("localStorage", `neurostep-homework-1/${name}`);
  }

  get isKept() {
    return !unstored.has(this.name);
  }

  /** @returns {Homework.Entries} */
  get entries() {
    const entries = unstored.get(this.name) ?? this.store.read() ?? {};
    return Object.fromEntries(Object.entries(entries).filter(([, entry]) => isEntry(entry)));
  }

  // The stamp rises even if the clock was set back.
  put(name, value) {
    this.merge({ [name]: [Math.max(Date.now(), stampOf(this.entries[name]) + 1), value] });
  }

  // Keeps the later of each entry. Gives true if some of those here are later than the others.
  /** @param {Homework.Entries} others */
  merge(others) {
    const own = this.entries;
    const later = Object.entries(others).filter(([name, entry]) => stampOf(entry) > stampOf(own[name]));
    if (later.length) {
      const entries = { ...own, ...Object.fromEntries(later) };
      if (this.store.replace(entries)) unstored.delete(this.name);
      else unstored.set(this.name, entries);
    }
    return Object.keys(own).some((name) => stampOf(own[name]) > stampOf(others[name]));
  }
}
