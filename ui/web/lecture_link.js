// The link to a lecture, and its QR code, which fills the window.
import { div, html, set, svg, textButton } from "./dom.js";
import { CopyBox, pageAddress } from "./links.js";

const MARGIN = 4; // the empty squares that a scanner needs around the code
const NO_LINK = "This lecture is too long for a link or a QR code. Save it as a file, and give that to your students.";
const NO_CODE = "This link is too long for a QR code. Put the link or the saved file on your course page.";
const DENSE = "This link is long, so only those near the screen can scan it. Give the others the link or the file.";
const LOCAL = "NeuroStep is running on this computer only, so other devices cannot open this link.";

function codePicture(rows) {
  const square = (dark, x, y) => (dark === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1Z` : "");
  const d = rows.flatMap((row, y) => [...row].map((dark, x) => square(dark, x, y))).join("");
  const side = rows.length + 2 * MARGIN;
  const attributes = { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "QR code of the link" };
  return svg("svg", attributes, svg("path", { d }));
}

export class LectureLink {
  ask = textButton("Show the QR code", () => this.#ask());
  noLink = html("p", { class: "ns-note" }, NO_LINK);
  code = div("ns-qr-code");
  notes = html("div");
  save = textButton("Save as a file", () => this.#save());
  close = textButton("Close", () => this.dialog.close(), { autofocus: true });

  constructor(page) {
    this.page = page;
    this.box = new CopyBox(page.channel, "Link to these slides");
    this.box.root.append(this.ask);
    this.beside = div("ns-qr-beside", this.notes, div("ns-tools", this.save, this.close));
    this.dialog = html("dialog", { class: "ns-qr", "aria-label": "QR code" }, this.code, this.beside);
    this.root = div("ns-lecture-link", this.box.root, this.noLink, this.dialog);
  }

  #ask() {
    this.event = this.page.send({ action: "qr", address_of_lesson: pageAddress("lesson"), once: true });
  }

  #save() {
    this.dialog.close();
    this.page.send({ action: "control", name: this.save.textContent, once: true });
  }

  /** @param {Lecture.Header} header */
  show({ token, qr }) {
    this.box.show(token && `${pageAddress("lesson")}?deck=${token}`);
    this.noLink.hidden = Boolean(token);
    if (!this.event || this.page.channel.isPending(this.event)) return;
    this.event = null;
    if (!qr) return;
    const fits = qr.rows.length > 0;
    const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    const notes = [
      fits ? "Scan this code to open the slides." : NO_CODE,
      fits && qr.is_dense && DENSE,
      isLocal && LOCAL,
    ];
    this.notes.replaceChildren(...notes.filter(Boolean).map((text) => html("p", {}, text)));
    set(this.code, { hidden: !fits }).replaceChildren(...(fits ? [codePicture(qr.rows)] : []));
    this.save.hidden = !qr.is_dense;
    this.dialog.showModal();
  }
}
