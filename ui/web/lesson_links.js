// The ways into a topic's lesson from other pages.
import { div, html, textButton } from "./dom.js";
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

// A topic page's link to its lesson, and the offer of that lesson to a first visitor.
export class LessonOffer {
  link = html("a", { class: "ns-link", title: "Learn this topic one idea at a time" }, "Lesson");
  start = html("a", {}, "Start with the lesson.");
  close = textButton("×", () => this.#decline(), { "aria-label": "Hide this offer", title: "Hide this offer" });
  root = div("ns-offer", html("p", {}, "Is this topic new to you? ", this.start), this.close);
  #isDeclined = false; // the browser may refuse to store it

  show(topic, mayOffer) {
    this.topic = topic;
    this.link.setAttribute("href", lessonAddress(topic));
    this.start.setAttribute("href", lessonAddress(topic));
    const { seen, declined } = progressOf(topic);
    this.#setOffered(mayOffer && !seen.length && !declined && !this.#isDeclined);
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
