// Finds the course's topics, views and terms by the words that a student types.

// Case, accents, apostrophes, the kind of dash and American spelling do not matter.
const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/([iy])z/g, "$1s")
    .replace(/our/g, "or")
    .match(/[\p{L}\p{N}]+/gu) ?? [];
const singular = (word) => word.replace(/(...)s$/, "$1");

// True if one letter is wrong, missing or added, or two neighbouring letters are swapped.
function isOneSlipApart(a, b) {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same += 1;
  const [x, y] = [a.slice(same), b.slice(same)];
  return x.slice(1) === y.slice(1) || x === y.slice(1) || x.slice(1) === y || x === y[1] + y[0] + y.slice(2);
}

// 0 for the name itself, more for a weaker match, and −1 for none.
function rank({ names, nameWords, allWords }, query) {
  const joined = singular(query.join(""));
  const areIn = (words) => query.every((typed) => words.some((word) => word.startsWith(singular(typed))));
  return [
    names.some((name) => singular(name) === joined || name === query.join("")),
    names.some((name) => name.startsWith(joined)),
    areIn(nameWords) || (joined.length > 3 && names.some((name) => name.includes(joined))),
    areIn(allWords),
  ].indexOf(true);
}

/** @template {{ names: string[], text: string }} Item */
export class Search {
  /** @param {Item[]} items Of equally good matches, the earlier comes first. */
  constructor(items) {
    this.entries = items.map((item) => ({
      item,
      names: item.names.map((name) => wordsOf(name).join("")),
      nameWords: item.names.flatMap(wordsOf),
      allWords: [...item.names, item.text].flatMap(wordsOf),
    }));
    this.words = [...new Set(this.entries.flatMap((entry) => entry.nameWords))];
  }

  #matches(query) {
    return this.entries
      .map((entry) => ({ item: entry.item, rank: rank(entry, query) }))
      .filter((match) => match.rank >= 0)
      .sort((a, b) => a.rank - b.rank)
      .map((match) => match.item);
  }

  #corrected(typed) {
    if (typed.length < 4 || this.words.includes(typed)) return typed;
    return this.words.find((word) => isOneSlipApart(typed, word)) ?? typed;
  }

  // The best match is first. Spelling is corrected only if nothing matches as it was typed.
  find(text) {
    const query = wordsOf(text);
    if (!query.length) return [];
    const found = this.#matches(query);
    return found.length ? found : this.#matches(query.map((typed) => this.#corrected(typed)));
  }
}
