// The ways into a topic's lesson from other pages.
import { div, html, set, textButton } from "./dom.js";
import { declineLesson, isFinished, nextSlide, progressOf } from "./progress.js";

// It opens where the student left off.
export function lessonAddress(topic) {
  const slide = nextSlide(progressOf(topic));
  return `lesson?topic=${topic}${slide > 1 ? `&slide=${slide}` : ""}`;
}

// Empty if the lesson has not been begun.
export function lessonStatus(topic) {
  const progress = progressOf(topic);
  if (isFinished(progress)) return "Finished";
  return progress.seen.length ? `${progress.seen.length} of ${progress.count} slides` : "";
}

export function waysInto({ stem, title }, simulation = stem) {
  const way = (text, href) => html("a", { class: "ns-link", href, "aria-label": `${text} ${title}` }, text);
  const practice = `practice?topic=${stem}`;
  return div("ns-ways", way("Learn", lessonAddress(stem)), way("Explore", simulation), way("Practise", practice));
}

// The slide from which the simulator was opened, if it was.
function slideAddress() {
  const query = [...new URLSearchParams(location.search)].filter(([name]) => ["topic", "deck", "slide"].includes(name));
  return query.some(([name]) => name === "slide") && `lesson?${new URLSearchParams(query)}`;
}

// A topic page's links to its lesson and back to a slide, and the offer of the lesson to a first visitor.
export class LessonOffer {
  link = html("a", { class: "ns-link", title: "Learn this topic one idea at a time" }, "Lesson");
  back = html("a", { class: "ns-link ns-back" }, "← Back to the slide");
  start = html("a", {}, "Start with the lesson.");
  close = textButton("×", () => this.#decline(), { "aria-label": "Hide this offer", title: "Hide this offer" });
  root = div("ns-offer", html("p", {}, "Is this topic new to you? ", this.start), this.close);
  #isDeclined = false; // the browser may refuse to store it

  show(topic, mayOffer) {
    this.topic = topic;
    this.link.setAttribute("href", lessonAddress(topic));
    this.start.setAttribute("href", lessonAddress(topic));
    const { seen, declined } = progressOf(topic);
    const slide = slideAddress();
    set(this.back, { href: slide, hidden: !slide });
    this.#setOffered(mayOffer && !slide && !seen.length && !declined && !this.#isDeclined);
  }

  #setOffered(isOffered) {
    this.root.hidden = !isOffered;
    this.link.classList.toggle("ns-offered", isOffered);
  }

  #decline() {
    this.#isDeclined = true;
    declineLesson(this.topic);
    this.#setOffered(false);
    this.link.focus({ preventScroll: true });
  }
}
