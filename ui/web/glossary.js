// The course's terms, with a search that needs no server.
import { div, html, isNew, optionsOf } from "./dom.js";

// Case, accents, apostrophes and the kind of dash do not matter.
const simplified = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
const unspaced = (text) => text.replaceAll(" ", "");

/** @param {Payload.Term} term */
function entryOf({ name, also, definition, topic, href }) {
  const element = div(
    "ns-term",
    html("dt", {}, name, also.length > 0 && html("span", {}, `Also: ${also.join(", ")}`)),
    html("dd", {}, definition, " ", html("a", { href, "aria-description": name }, `See it in ${topic}`)),
  );
  const names = [name, ...also].map(simplified);
  return { element, topic, names: names.map(unspaced), text: ` ${names.join(" ")} ${simplified(definition)}` };
}

// 0 for the term itself, then for a part of its name, then for words of its definition; −1 for no match.
function rank({ names, text }, query) {
  const joined = unspaced(query);
  const singular = (word) => word.replace(/(...)s$/, "$1");
  return [
    !query || names.includes(joined) || names.includes(singular(joined)),
    names.some((name) => name.startsWith(joined)),
    joined.length > 3 && names.some((name) => name.includes(singular(joined))),
    query.split(" ").every((word) => text.includes(` ${singular(word)}`)),
  ].indexOf(true);
}

export class Glossary {
  search = html("input", { type: "search", autocomplete: "off", oninput: () => this.#filter() });
  topic = html("select", { id: "ns-glossary-topic", onchange: () => this.#filter() });
  count = html("p", { class: "ns-hint", role: "status" });
  list = html("dl");
  root = div(
    "ns-glossary",
    div(
      "ns-search",
      html("label", { class: "ns-control" }, "Search", this.search),
      div("ns-control", html("label", { for: this.topic.id }, "Topic"), this.topic),
    ),
    this.count,
    this.list,
  );

  /** @param {Payload.Term[]} terms In the order of the topics. */
  show(terms) {
    if (!isNew(this.root, terms)) return;
    const topics = [...new Set(terms.map(({ topic }) => topic))].map((topic) => [topic, topic]);
    this.topic.replaceChildren(...optionsOf([["", "All topics"], ...topics]));
    this.entries = [...terms].sort((a, b) => a.name.localeCompare(b.name, "en")).map(entryOf);
    this.#filter();
  }

  #filter() {
    const query = simplified(this.search.value);
    const found = this.entries
      .filter(({ topic }) => [topic, ""].includes(this.topic.value))
      .map((entry) => ({ ...entry, rank: rank(entry, query) }))
      .filter((entry) => entry.rank >= 0)
      .sort((a, b) => a.rank - b.rank);
    this.list.replaceChildren(...found.map(({ element }) => element));
    const advice = this.topic.value ? "Try a shorter word, or all topics." : "Try a shorter word.";
    const counted = found.length === 1 ? "1 term" : `${found.length} terms`;
    this.count.textContent = found.length ? counted : `No term matches. ${advice}`;
  }
}
