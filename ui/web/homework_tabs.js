// The heading of the homework page. Each tab has an address of its own, so the tabs are links.
import { html } from "./dom.js";

const TABS = { set: "Set homework", mark: "Mark homework", do: "Do homework" };

export function homeworkHeading(current, ...more) {
  const tab = ([view, title]) =>
    html("a", { href: `homework?view=${view}`, "aria-current": view === current && "page" }, title);
  const tabs = html("nav", { class: "ns-homework-tabs", "aria-label": "Homework" }, ...Object.entries(TABS).map(tab));
  return html("header", {}, html("h1", {}, "Homework"), tabs, ...more);
}
