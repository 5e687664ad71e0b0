// The Practice page: its tabs, and the exchange of the student's record with Python.
import { div, html } from "./dom.js";
import { Exam, ExamSetup } from "./exam.js";
import { bringIntoView, Paper } from "./paper.js";
import { SharedRecord } from "./record.js";
import { SyllabusMap } from "./syllabus.js";
import { Segments } from "./widgets.js";

// By the field of the header that each shows.
const SCREENS = { map: SyllabusMap, paper: Paper, setup: ExamSetup, exam: Exam };

/** @type {Payload.Choice} */
const TABS = {
  type: "segments",
  name: "tab",
  label: "Part of Practice",
  value: "",
  options: [
    ["map", "My progress"],
    ["questions", "Questions"],
    ["exam", "Mock exam"],
  ],
};

class Tabs extends Segments {
  changed({ value }) {
    this.event = this.page.send({ action: "tab", to: value });
  }
}

const record = new SharedRecord();
let openPage = null;
addEventListener("storage", ({ key }) => key === record.store.key && openPage?.exchangeRecord());

export class PracticePage {
  record = record;
  error = html("p", { class: "ns-alert", role: "alert" });
  /** What the student did last, at the update that answers it. */
  answeredAction = "";
  #lastEvent = null;

  constructor(channel) {
    this.channel = channel;
    this.tabs = new Tabs(this, TABS);
    this.heading = html("header", {}, html("h1", {}, "Practice"), this.tabs.root, this.error);
    this.root = div("ns ns-page ns-practice-page", this.heading);
    channel.onSend = () => this.root.setAttribute("aria-busy", "true");
    openPage = this;
  }

  send(event) {
    const sent = this.channel.send({ ...event, written: record.written });
    if (event.action !== "record") this.#lastEvent = sent;
    return sent;
  }

  exchangeRecord() {
    const event = this.root.isConnected && record.exchange(this.header);
    if (event) this.send(event);
  }

  /** @param {Practice.Header} header */
  async update(header) {
    this.header = header;
    this.exchangeRecord();
    this.tabs.update({ ...TABS, value: header.tab });
    this.error.textContent = header.link_error;
    if (!header.record.is_received && record.entries.length) return; // every topic would show as untried
    const isAnswered = this.#lastEvent && !this.channel.isPending(this.#lastEvent);
    this.answeredAction = isAnswered ? this.#lastEvent.action : "";
    if (isAnswered) this.#lastEvent = null;
    const Screen = SCREENS[Object.keys(SCREENS).find((name) => name in header)];
    if (!(this.screen instanceof Screen)) {
      this.screen?.dispose?.();
      this.screen?.root.remove();
      this.screen = new Screen(this);
      this.root.append(this.screen.root);
      bringIntoView(this.heading);
    }
    await this.screen.update(header);
  }
}
