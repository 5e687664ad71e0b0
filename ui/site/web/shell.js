// The static site's host: it follows links, and carries the player's events to Python in the worker.
import { FileDialog } from "./dialog.js";
import { destination } from "./navigation.js";
import { join, recordedScreen, recordingFor, split } from "./recordings.js";

const QUIET_MS = 400;
const PLOTLY_FIRST_MS = 5000;
const FOLDER = new URL(".", import.meta.url).href;
const NEEDS_SERVER = "NeuroStep server";
const [main, menu, work, serverLink] = ["main", ".site-menu", ".site-work", ".site-server"].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);
const [workText, stopButton] = /** @type {HTMLElement[]} */ ([...work.children]);

function say(text, canStop = false) {
  workText.textContent = text;
  work.hidden = !text;
  stopButton.hidden = !canStop;
}

class Site {
  #events = [];
  #dialogUses = [];
  #isAsking = false; // one message is with the worker at a time, and the next has all that came meanwhile
  #isStale = false;
  #hasPython = false;
  #recorded = null;
  dialog = new FileDialog((use) => this.#dialogUses.push(use) && this.#ask());

  constructor(mount, settings) {
    this.mount = mount;
    this.settings = settings;
    this.pages = ["", ...Object.keys(settings.titles)];
    addEventListener("click", (click) => this.#onClick(click));
    addEventListener("popstate", () => this.open(false));
    stopButton.onclick = () => this.#stop();
  }

  #onClick(click) {
    const link = destination(click, this.pages, ":is(.ns-page, .site-menu)");
    for (const list of menu.querySelectorAll("details")) if (link || !list.contains(click.target)) list.open = false;
    if (!link) return;
    click.preventDefault();
    this.#go(link.href);
  }

  #go(href) {
    history.pushState(null, "", href);
    scrollTo(0, 0);
    this.open(true);
  }

  async open(isFollowed) {
    const name = location.pathname.split("/").at(-1);
    const page = this.pages.includes(name) ? name : "";
    const given = new URLSearchParams(location.search);
    const values = this.settings.parameters.map((each) => given.get(each) ?? "");
    const query = Object.fromEntries(this.settings.parameters.map((each, i) => [each, values[i]]).filter(([, v]) => v));
    this.place = { page, query, is_followed: isFollowed };
    this.address = [page, ...values];
    document.title = [this.settings.titles[page], "NeuroStep"].filter(Boolean).join(" · ");
    menu.hidden = given.has("embed");
    await this.#update();
  }

  async #update() {
    const isShown = !this.#hasPython && (await this.#showRecording());
    if (!this.#hasPython && this.worker !== null) say(isShown ? "" : "Python is loading. Your changes are kept.");
    // On a slow line, the chart's axes should not have to wait for Python.
    if (isShown && !this.worker && !this.#events.length) await this.#chartDrawn();
    this.#ask();
  }

  async #chartDrawn() {
    const until = performance.now() + PLOTLY_FIRST_MS;
    while (main.querySelector('.ns-player[aria-busy="true"]') && !this.worker && performance.now() < until) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }

  async #showRecording() {
    const [address, events] = [this.address, this.#events];
    const wanted = recordingFor(this.place, address, events);
    const screen = wanted && (await recordedScreen(wanted, FOLDER, address));
    if (!screen || this.#hasPython) return false;
    if (address !== this.address || events !== this.#events) return true; // a later call draws
    this.#recorded = screen.header;
    // Not awaited: the player may wait for Plotly, or send its stored work and wait for Python.
    this.#draw(screen);
    return this.#drawn(events);
  }

  async #drawn(events) {
    while (!main.querySelector(".ns-page") && events === this.#events && !this.#hasPython) {
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return events === this.#events || Boolean(recordingFor(this.place, this.address, this.#events));
  }

  #draw(screen) {
    const setStateValue = (_name, events) => {
      this.#events = events;
      this.#update();
    };
    return this.mount({ data: join(screen), parentElement: main, setStateValue });
  }

  #ask() {
    this.#isStale = this.#isAsking;
    if (this.#isAsking || this.worker === null) return;
    this.#isAsking = true;
    this.askedAt = this.address;
    this.worker ??= this.#newWorker();
    this.worker.postMessage(JSON.stringify({ ...this.place, events: this.#events, dialog: this.#dialogUses.shift() }));
    if (this.#hasPython) this.timer = setTimeout(() => say("Calculating…", true), QUIET_MS);
  }

  #newWorker() {
    const worker = new Worker(`${FOLDER}worker.js`, { type: "module" });
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = () => this.#receive({ failure: "The worker did not load", hasStarted: false });
    return worker;
  }

  #receive({ share = null, answer = null, failure = "", hasStarted = true }) {
    clearTimeout(this.timer);
    if (share !== null) return say(`Calculating: ${Math.round(100 * share)}%`, true);
    this.#isAsking = false;
    if (!hasStarted) this.worker = null;
    const mustAskAgain = this.#isStale || this.#dialogUses.length > 0;
    if (failure) {
      say(
        hasStarted
          ? "That did not work. Undo it, or reload the page."
          : "Python did not load. Check your connection, and reload the page.",
      );
      reportError(new Error(failure));
    } else if (this.askedAt === this.address && (this.#hasPython || !mustAskAgain)) this.#show(split(answer));
    if (mustAskAgain) this.#ask();
  }

  #show({ header, body }) {
    if (!this.#hasPython) navigator.serviceWorker?.register("offline.js").catch(() => {}); // it works without
    this.#hasPython = true;
    document.documentElement.dataset.python = "ready";
    say("");
    this.#events = this.#events.filter(({ number }) => number > (header.preview ?? header.applied));
    // A slide that is already playing must not start again.
    const recorded = this.#recorded;
    if (header.moment && header.moment === recorded?.moment) recorded.inPython ??= header.opened;
    if (header.opened && header.opened === recorded?.inPython) header.opened = recorded.opened;
    this.dialog.show(header.site.dialog);
    this.#draw({ header, body }).then(() => header.preview || this.#offerServer());
    if (header.site.go_to) this.#go(header.site.go_to);
  }

  #offerServer() {
    const { server } = this.settings;
    const messages = [...document.querySelectorAll(".ns-alert, .ns-errors, .ns-warning, .site-dialog[open]")];
    serverLink.hidden = !server || !messages.some((message) => message.textContent.includes(NEEDS_SERVER));
    serverLink.querySelector("a").href = server + this.place.page + location.search;
    (this.dialog.root.open ? this.dialog.root : document.body).append(serverLink);
  }

  // Python cannot be interrupted without special headers. The page starts again without the unanswered edits.
  #stop() {
    dispatchEvent(new Event("neurostep-stop"));
    this.worker.terminate();
    if (this.#events.some(({ once }) => !once)) location.reload();
    else location.assign((location.search && this.place.page) || "."); // it is the link's work, or the page's own
  }
}

export const run = (mount, settings) => new Site(mount, settings).open(false);
