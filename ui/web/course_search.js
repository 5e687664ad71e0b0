// The home page's search box, and its results.
import { div, html } from "./dom.js";
import { waysInto } from "./lesson_links.js";
import { Search } from "./search.js";

const MAX_RESULTS = 20;

/** @param {Payload.Course} course */
function itemsOf({ topics, tools, terms }) {
  const page = (entry, sort, topic = null) => {
    const { stem, title, teaser } = entry;
    return { names: [title, stem], text: teaser, about: teaser, href: stem, sort, topic };
  };
  const term = ({ name, also, definition, href, topic: stem }) => {
    const topic = topics.find((each) => each.stem === stem);
    const text = `${definition} ${topic.title}`;
    return { names: [name, ...also], text, about: definition, href, sort: `Term in ${topic.title}`, topic };
  };
  const view = (topic, { title, question, href }) => {
    const text = `${question} ${topic.title}`;
    return { names: [title], text, about: question, href, sort: `Simulation in ${topic.title}`, topic };
  };
  return [
    ...topics.map((topic) => page(topic, "Topic", topic)),
    ...tools.map((tool) => page(tool, "Page")),
    ...terms.map(term),
    ...topics.flatMap((topic) => topic.views.map((each) => view(topic, each))),
  ];
}

function resultOf({ names, about, href, sort, topic }) {
  const heading = html("p", {}, html("a", { href }, names[0]), " ", html("span", { class: "ns-hint" }, sort));
  return html("li", {}, html("div", {}, heading, html("p", {}, about)), topic && waysInto(topic, href));
}

export class CourseSearch {
  input = html("input", {
    type: "search",
    "aria-label": "Search the course",
    placeholder: "Search for a topic or a term",
    autocomplete: "off",
    maxlength: 100,
    oninput: () => {
      this.refresh();
      this.input.scrollIntoView({ block: "nearest" });
    },
    onkeydown: (event) => event.key === "Enter" && this.list.querySelector("a")?.click(),
  });
  count = html("p", { class: "ns-hint", role: "status" });
  list = html("ul");
  root = div("ns-results", this.count, this.list);

  /** @param {Payload.Course} course */
  constructor(course) {
    this.search = new Search(itemsOf(course));
  }

  refresh() {
    const isSearching = Boolean(this.input.value.trim());
    const found = this.search.find(this.input.value);
    this.root.classList.toggle("ns-searching", isSearching);
    this.list.replaceChildren(...found.slice(0, MAX_RESULTS).map(resultOf));
    this.count.textContent = isSearching ? countOf(found.length) : "";
  }
}

function countOf(count) {
  if (count > MAX_RESULTS) return `The best ${MAX_RESULTS} of ${count} results`;
  if (count === 0) return "Nothing matches. Try fewer words or a shorter word.";
  return count === 1 ? "1 result" : `${count} results`;
}
