// Events for Python. Each is sent again with every later one until Python acknowledges its number and the browser
// has stored the result. `docs/architecture.md` has the protocol.
import { saveFile } from "./dom.js";
import { LECTURE, load, loadVersion1, onLectureChange, removeUnused, save, tabStore } from "./storage.js";
import { onReconnect, rerunPage, showsProgress } from "./streamlit.js";
import { commitTyping } from "./typing.js";

const MAX_RELOADS = 3;
const WATCH_MS = 200;
const BUSY_AFTER_MS = 2000;
const RETRY_MS = 5000;
const PREVIEW_PATIENCE_MS = 5000;
const isEdit = ({ action }) => action !== "wake" && action !== "working"; // those two only ask for an answer
const outbox = tabStore("outbox");

export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const inflated = (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).blob();

function howOpened() {
  const typeIn = (frame) => frame.performance.getEntriesByType("navigation")[0]?.type ?? "navigate";
  try {
    return typeIn(top) === "navigate" ? "opened" : "returned"; // Community Cloud makes a new frame on a reload
  } catch {
    return typeIn(window) === "navigate" ? "opened" : "returned";
  }
}

export class Channel {
  #pending = [];
  #synced = new Set(); // the records that this visit's Python has in full
  #outdated = new Set(); // those of them that another tab has changed since
  #receipt = { stored: 0, parts: [] };
  #lastNumber = 0;
  #idle = []; // what `idle()` has promised
  #sent = { number: 0, time: 0, isAlone: true }; // the unanswered request, and whether no other was under way
  #nextPreviewAt = 0;
  #busyUntil = 0;
  #rerunAt = Infinity; // after a lost connection, until an answer comes
  #givePreview = null;
  #explanations = new Map(); // by view; Python sends each once
  onSend = null;
  onBusy = null;
  saveFile = saveFile;
  place = null; // gives the step that the player shows

  constructor() {
    // What was typed or clicked just before the last reload. An event that breaks the page must not do so for ever.
    const unanswered = (outbox.read() ?? []).map((event) => ({ ...event, reloads: (event.reloads ?? 0) + 1 }));
    this.#pending = unanswered.filter((event) => event.reloads <= MAX_RELOADS);
    this.#saveOutbox();
    addEventListener("pagehide", commitTyping);
    addEventListener("neurostep-stop", () => outbox.write(null)); // or the work would start again after the reload
    // Streamlit reconnects without a rerun, so nothing would resend an edit, or restore work on a new server.
    onReconnect(() => (this.#rerunAt = this.visit ? 0 : Infinity));
    setInterval(() => this.#watch(), WATCH_MS);
    // The browser may bring back a page that was left, whose work has changed since.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    onLectureChange(() => {
      this.#outdated.add(LECTURE);
      if (this.page?.keys.includes(LECTURE)) this.wake();
    });
    setTimeout(removeUnused, 10_000);
  }

  get waiting() {
    return this.#pending.some(isEdit);
  }

  isPending(event) {
    return this.#pending.includes(event);
  }

  // Resolves when all that has been typed or sent is drawn.
  idle() {
    commitTyping();
    return this.waiting ? new Promise((resolve) => this.#idle.push(resolve)) : Promise.resolve();
  }

  // Events now belong to this header's address.
  /** @param {Payload.TopicHeader} header */
  enter({ address, keys, view }) {
    this.view = view;
    this.page = { address, keys };
  }

  drawn() {
    if (!this.waiting) for (const resolve of this.#idle.splice(0)) resolve();
  }

  send(event) {
    commitTyping();
    const numbered = this.#number({ ...event, ...this.page, at: this.place?.() });
    this.#pending.push(numbered);
    this.#saveOutbox();
    this.#transmit();
    this.onSend?.();
    return numbered;
  }

  // Asks for a preview of `take()`, when the edits are drawn and the server has time. Gives the answer, or null.
  async preview(take) {
    await this.idle();
    while (performance.now() < this.#nextPreviewAt) {
      // The answer to an edit may shorten the pause.
      const pause = Math.min(WATCH_MS, this.#nextPreviewAt - performance.now());
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    const of = take();
    if (!of) return null;
    this.#transmit(this.#number({ action: "preview", of }));
    return new Promise((resolve) => {
      this.#givePreview = resolve;
      setTimeout(resolve, PREVIEW_PATIENCE_MS, null);
    });
  }

  // Takes each answer as it arrives, before any drawing. True if it is a preview.
  /** @param {Payload.TopicHeader & Payload.PreviewHeader} header */
  arrive(header, body) {
    const { number, time } = this.#sent;
    if (header.visit !== this.visit || (header.preview ?? header.applied) >= number) this.#rerunAt = Infinity;
    if (number && (header.preview ?? header.applied) >= number) {
      this.#nextPreviewAt = time + header.preview_ms;
      this.#busyUntil = header.busy ? performance.now() + 2 * BUSY_AFTER_MS : 0;
      this.#sent.number = 0;
      this.#givePreview?.(header.preview ? { header, body } : null);
    }
    if (header.explanation) this.#explanations.set(header.view, header.explanation);
    else if (header.view) header.explanation = this.#explanations.get(header.view);
    return Boolean(header.preview);
  }

  #watch() {
    if (performance.now() > this.#rerunAt && !showsProgress()) {
      this.#rerunAt = performance.now() + RETRY_MS;
      this.wake();
      rerunPage();
    }
    const { number, time, isAlone } = this.#sent;
    const isWorking = Boolean(number) && showsProgress();
    if (isWorking && !isAlone) {
      this.#sent.isAlone = true;
      rerunPage(); // the long work is for a problem that has changed since
    }
    const isLate = this.waiting && Boolean(number) && !isWorking && performance.now() - time > BUSY_AFTER_MS;
    this.onBusy?.(isLate || performance.now() < this.#busyUntil);
  }

  // Asks for the page again. Text that is being typed stays in its box.
  wake(action = "wake") {
    if (!this.visit) return null;
    const event = this.#number({ action, once: true, ...this.page });
    this.#pending.push(event);
    this.#transmit();
    return event;
  }

  #number(event) {
    this.#lastNumber = Math.max(this.#lastNumber + 1, Date.now());
    const explained = this.#explanations.has(this.view) ? this.view : "";
    return Object.assign(event, { visit: this.visit, number: this.#lastNumber, explained }, this.#receipt);
  }

  #saveOutbox() {
    outbox.write(this.#pending.filter((event) => !event.once));
  }

  #transmit(...previews) {
    const events = [...this.#pending, ...previews];
    const { number, time } = this.#sent;
    this.#sent = { number: events.at(-1)?.number, time: number ? time : performance.now(), isAlone: !number };
    this.setStateValue("events", structuredClone(events));
  }

  // Takes an answer from Python. False if it is not to be drawn, because stored work is still on its way there.
  /** @param {Payload.Header} header */
  async receive(header, setStateValue) {
    const isNewPage = String(header.address) !== this.address;
    this.address = String(header.address);
    this.setStateValue = setStateValue;
    if (header.visit !== this.visit) await this.#begin(header);
    else if (!this.#isRestoring(header.applied)) {
      await this.#store(header);
      const isFirstUse = header.keys.some((key) => !this.#synced.has(key));
      for (const key of header.keys) if (this.#outdated.delete(key)) this.#synced.delete(key);
      const restore = await this.#restoreEvent(header, isFirstUse ? "moved" : "returned");
      if (restore) this.#pending.push(this.#number(restore));
      // An event that was sent as the visitor left a page may not have arrived.
      if (restore || (isNewPage && this.waiting)) this.#transmit();
    } else if (isNewPage) this.#transmit();
    return !this.#isRestoring(0);
  }

  #isRestoring(applied) {
    return this.#pending.some((event) => event.action === "restore" && event.number > applied);
  }

  /** @param {Payload.Header} header */
  async #store({ applied, records, contents, files }) {
    const answered = this.#pending.filter((event) => event.number <= applied);
    const requested = files.filter((file) => answered.some((event) => event.number === file.number));
    for (const { name, content, is_packed: isPacked } of requested) {
      const sent = new Blob([fromBase64(content)]);
      this.saveFile(isPacked ? await inflated(sent) : sent, name);
    }
    await save(records, contents, () => {
      this.#pending = this.#pending.filter((event) => event.number > applied);
      this.#saveOutbox();
    });
    this.#receipt = { stored: applied, parts: Object.keys(contents) };
    // Streamlit sends the last events again with each run, and Python sends a file until it has a receipt.
    if (!this.#pending.length && (requested.length || answered.some((event) => event.isLarge))) this.wake();
  }

  // A new visit knows nothing. It gets the stored work, and then the events that no server has answered.
  /** @param {Payload.Header} header */
  async #begin(header) {
    this.arrival = this.visit ? "returned" : howOpened();
    this.#synced.clear();
    this.#sent.number = 0;
    const restores = [];
    for (const event of this.#pending) if (!event.once) restores.push(await this.#restoreEvent(event, "returned"));
    const unanswered = () => this.#pending.filter((event) => event.action !== "restore" && isEdit(event));
    const mustReopen = unanswered().length && this.arrival === "opened";
    const own = await this.#restoreEvent(header, this.arrival, mustReopen);
    const events = mustReopen ? [...restores, ...unanswered(), own] : [...restores, own, ...unanswered()];
    this.visit = header.visit;
    this.#lastNumber = Math.max(this.#lastNumber, header.applied);
    this.#receipt = { stored: 0, parts: [] };
    this.#pending = events.filter(Boolean).map((event) => this.#number(event));
    if (this.#pending.length) this.#transmit();
  }

  /** @param {Payload.Header} header */
  async #restoreEvent({ address, keys }, arrival, always = false) {
    const event = { action: "restore", once: true, address, arrival, copies: {}, contents: {} };
    for (const key of keys.filter((each) => !this.#synced.has(each))) {
      this.#synced.add(key);
      const { copies, contents } = await load(key);
      event.copies[key] = copies;
      Object.assign(event.contents, contents);
    }
    const copies = Object.values(event.copies);
    event.version_1 = (copies.some((each) => !each.length) && (await loadVersion1())) || null;
    event.isLarge = Object.values(event.contents).some((content) => content.length > 100_000);
    return always || event.version_1 || copies.some((each) => each.length) ? event : null;
  }
}
