// The button that keeps a topic's view as a slide.
import { html, icon, set, textButton } from "./dom.js";
import { LECTURE, load, storage } from "./storage.js";

const LABEL = "Add to my lecture";
const ICON = "M3 4h18v12H3ZM12 16v4M8 20h8M12 7.5v5M9.5 10h5";
const NOT_KEPT = "This browser does not keep it, so save the lecture as a file before you leave.";
const SAID_MS = 8000;
const phone = matchMedia("(max-width: 700px)");

export class AddToLecture {
  words = html("span", {}, LABEL);
  button = textButton(icon(ICON), () => this.#add(), { class: "ns-add-slide", "aria-label": LABEL, title: LABEL });
  said = html("p", { class: "ns-alert ns-invitation ns-added", role: "status" });

  // `page` is a topic's page.
  constructor(page) {
    this.page = page;
    this.button.append(this.words);
    page.player.root.append(this.said);
    new ResizeObserver(() => requestAnimationFrame(() => this.#place())).observe(page.player.root);
  }

  async #add() {
    const { transport, presenter } = this.page.player;
    const slide = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
    const moment = { step: transport.step, predict: presenter.guessing };
    this.page.player.root.setAttribute("aria-busy", "true");
    this.page.root.setAttribute("aria-busy", "true");
    this.event = this.page.send({ action: "add slide", slide, ...moment, ...(await load(LECTURE)) });
  }

  /** @param {Payload.TopicHeader} header */
  show({ locked, notice, lecture = [] }) {
    // A frame on a course page keeps its work apart, so its slides would not reach the lecture.
    this.button.hidden = locked || new URLSearchParams(location.search).has("embed");
    this.#place();
    if (!this.event || this.page.channel.isPending(this.event)) return;
    const number = lecture.indexOf(this.event.slide) + 1;
    this.event = null;
    clearTimeout(this.timer);
    this.said.classList.toggle("ns-invitation", number > 0);
    this.#hideLater();
    // The player says why a slide was refused, but on a phone that is a screen away.
    if (!number) return this.said.replaceChildren(...(phone.matches ? [notice] : []));
    const link = html("a", { href: `lecture?slide=${number}` }, "Open my lecture");
    this.said.replaceChildren(`Added as slide ${number}. ${storage.isFailing ? NOT_KEPT : ""} `, link);
  }

  #hideLater() {
    const hide = () => (this.said.matches(":hover, :focus-within") ? this.#hideLater() : this.said.replaceChildren());
    this.timer = setTimeout(hide, SAID_MS);
  }

  // On a phone it comes after the player. In the header it keeps its words unless they would make that higher.
  #place() {
    const { root, question, presenter } = this.page.player;
    const parent = phone.matches ? root : question.parentElement;
    if (this.button.parentNode !== parent)
      parent.insertBefore(this.button, phone.matches ? this.said : presenter.guess);
    set(this.words, { hidden: true });
    const height = parent.offsetHeight;
    set(this.words, { hidden: false });
    set(this.words, { hidden: !phone.matches && parent.offsetHeight > height });
  }
}
