// "Set homework": the lecturer's controls, the link for students, and the preview.
import { ControlList } from "./controls.js";
import { div, html } from "./dom.js";
import { HomeworkPreview } from "./homework.js";
import { homeworkHeading } from "./homework_tabs.js";
import { CopyBox, pageAddress } from "./links.js";

const LOCAL = "NeuroStep is running on this computer only, so your students cannot open this link.";

export class SettingPage {
  error = html("p", { class: "ns-alert", role: "alert" });
  local = html("p", { class: "ns-note" }, LOCAL);
  previewError = html("p", { class: "ns-alert", role: "alert" });

  constructor(channel) {
    this.channel = channel;
    channel.onSend = () => this.root.setAttribute("aria-busy", "true");
    this.lists = Array.from({ length: 5 }, () => new ControlList(this, "ns-column ns-controls"));
    this.link = new CopyBox(channel, "Link for students");
    this.preview = new HomeworkPreview();
    const [choose, edit, give, giveMore, student] = this.lists.map(({ root }) => root);
    const preview = [student, this.previewError, this.preview.root];
    const right = div("ns-column", edit, give, this.link.root, this.local, giveMore, ...preview);
    this.root = div("ns ns-page ns-setting", homeworkHeading("set", this.error), choose, right);
  }

  send(event) {
    return this.channel.send(event);
  }

  /** @param {Setting.Header} header */
  async update({ controls, token, link_error: error, preview_sheet: sheet, preview_error: previewError }) {
    this.error.textContent = error;
    for (const [index, list] of this.lists.entries()) list.show(controls[index].children);
    this.link.show(token && `${pageAddress("homework")}?p=${token}`);
    this.local.hidden = !token || !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    this.previewError.textContent = previewError ?? "";
    this.preview.root.hidden = !sheet;
    if (sheet) await this.preview.show(sheet);
  }
}
