// The home page: the course's topics in order, the student's progress, and the other pages.
import { ControlList } from "./controls.js";
import { CourseSearch } from "./course_search.js";
import { div, html, isNew } from "./dom.js";
import { lessonAddress, lessonStatus, waysInto } from "./lesson_links.js";
import { isFinished, nextSlide, progressOf } from "./progress.js";
import { SharedRecord } from "./record.js";
import { scrollingPart } from "./streamlit.js";
import { counted, levelOf } from "./syllabus.js";

const TITLE = "Neural computing, one step at a time";
const ABOUT = "Run each algorithm of the course on your own input, and see each formula with its numbers filled in.";
const WAYS = {
  Learn: "a lesson of about ten minutes.",
  Explore: "the simulator, for your own input.",
  Practise: "exam questions, with marking.",
};
const FOR_LECTURERS = {
  "Presenting.": "On any topic, “Present” fills the window. A clicker moves one step at a time.",
  "Links for a class.": "On any topic, “Share” makes a link to your problem and step.",
};

const picture = (text) => html("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(text)}` });
const line = ([name, text]) => html("p", {}, html("b", {}, name), ` ${text}`);
const latest = (items, timeOf) => items.filter(timeOf).sort((a, b) => timeOf(b) - timeOf(a))[0];

/**
 * @param {Payload.CourseEntry} topic
 * @param {Practice.Standing} [standing]
 */
function cardOf({ stem, title, teaser, picture: drawing }, standing) {
  const progress = progressOf(stem);
  const bar = html("progress", { max: progress.count, value: progress.seen.length, "aria-hidden": "true" });
  return html(
    "article",
    { class: "ns-course-card", "data-topic": stem },
    picture(drawing),
    html("h3", {}, html("a", { href: stem, tabindex: -1 }, title)),
    html("p", {}, teaser),
    div(
      "ns-progress",
      progress.seen.length > 0 && html("p", {}, `Lesson: ${lessonStatus(stem).toLowerCase()}`, bar),
      standing?.recent.length > 0 && html("p", { title: standing.detail }, "Practice: ", levelOf(standing)),
    ),
    waysInto({ stem, title }),
  );
}

// The lesson that was left unfinished, or else the next one in the course that is not finished.
export function nextStep(topics) {
  const last = latest(topics, ({ stem }) => progressOf(stem).time);
  const place = Math.max(0, topics.indexOf(last));
  const topic = [...topics.slice(place), ...topics.slice(0, place)].find(({ stem }) => !isFinished(progressOf(stem)));
  if (!topic) return { heading: "You have finished every lesson", text: "Practise for the exam", href: "practice" };
  const [progress, href] = [progressOf(topic.stem), lessonAddress(topic.stem)];
  if (!last) return { heading: "Start here", text: `Start the first lesson: ${topic.title}`, href };
  if (topic !== last) return { heading: `You have finished ${last.title}`, text: `Next lesson: ${topic.title}`, href };
  const text = `Continue ${topic.title}: slide ${nextSlide(progress)} of ${progress.count}`;
  return { heading: "Continue where you stopped", text, href };
}

function startOf(topics, standings) {
  const { heading, text, href } = nextStep(topics);
  const explored = latest(topics, ({ stem }) => progressOf(stem).explored);
  const practised = latest(standings, ({ time }) => time);
  const finished = topics.filter(({ stem }) => isFinished(progressOf(stem))).length;
  const secure = standings.filter(({ level }) => level === "secure").length;
  const tally = `${finished} of ${topics.length} lessons finished · ${counted(secure, "topic")} secure in Practice`;
  const last = (label, title, href) => html("span", {}, label, html("a", { href }, title));
  const recent = [
    explored && last("Last explored: ", explored.title, explored.stem),
    practised && last("Last practised: ", practised.title, `practice?topic=${practised.topic}`),
  ].filter(Boolean);
  return [
    div(
      "ns-column",
      html("h2", {}, heading),
      html("a", { class: "ns-link ns-begin", href }, text),
      recent.length > 0 && html("p", { class: "ns-recent" }, ...recent),
    ),
    div(
      "ns-key",
      ...Object.entries(WAYS).map(([name, text]) => line([`${name}:`, text])),
      finished + standings.length > 0 && html("p", { class: "ns-hint" }, tally),
    ),
  ];
}

/** @param {Payload.Course} course */
function toolsOf({ tools }) {
  const link = ({ stem, title, teaser, picture: drawing }) =>
    html("a", { href: stem }, picture(drawing), html("b", {}, title), " ", html("span", {}, teaser));
  const linksTo = (...stems) => stems.flatMap((name) => tools.filter(({ stem }) => stem === name)).map(link);
  const section = (name, title, ...parts) => html("section", { class: name }, html("h2", {}, title), ...parts);
  const advice = Object.entries(FOR_LECTURERS).map(line);
  return [
    section("ns-for-students", "For revision", ...linksTo("practice", "glossary")),
    section("ns-for-lecturers", "For lecturers", ...linksTo("lecture", "homework", "worksheets"), ...advice),
  ];
}

const record = new SharedRecord();
let sent = { visit: "", text: "" }; // the record that Python has
let openPage = null;
addEventListener("storage", () => openPage?.root.isConnected && openPage.refresh());

export class HomePage {
  start = html("section", { class: "ns-start" });
  topics = div("ns-course");
  storage = new ControlList(this, "ns-column ns-controls");
  root = div("ns ns-page ns-home");

  constructor(channel) {
    this.channel = channel;
    channel.onSend = () => this.root.setAttribute("aria-busy", "true");
    this.root.addEventListener("click", () => this.#notePlace());
  }

  /** @param {Payload.HomeHeader} header */
  async update(header, body) {
    this.header = header;
    const isFirst = !this.course;
    if (isFirst) {
      const unpacked = new Response(body).body.pipeThrough(new DecompressionStream("deflate"));
      this.#build(await new Response(unpacked).json());
    }
    this.refresh();
    if (isFirst) scrollingPart().scrollTo(0, history.state?.home?.top ?? 0);
  }

  /** @param {Payload.Course} course */
  #build(course) {
    this.course = course;
    this.search = new CourseSearch(course);
    this.search.input.value = history.state?.home?.query ?? "";
    this.search.refresh();
    this.storage.show([{ type: "storage", name: "storage" }]);
    const heading = html("header", {}, html("div", {}, html("h1", {}, TITLE), html("p", {}, ABOUT)), this.search.input);
    const aside = div("ns-aside", ...toolsOf(course), this.storage.root);
    this.root.append(heading, this.search.root, this.start, this.topics, aside);
    openPage = this;
  }

  // The history entry holds the search and the scroll position, so that Back returns to them.
  #notePlace() {
    history.replaceState({ home: { query: this.search.input.value, top: scrollingPart().scrollTop } }, "");
  }

  #sendRecord() {
    const { entries } = record;
    const now = { visit: this.header.visit, text: JSON.stringify(entries) };
    const known = sent.visit === now.visit ? sent.text : "[]";
    sent = now;
    if (now.text !== known) this.channel.send({ action: "record", entries, once: true, isLarge: entries.length > 50 });
  }

  refresh() {
    this.#sendRecord();
    const [{ topics }, { standings }] = [this.course, this.header];
    const lessons = topics.map(({ stem }) => progressOf(stem));
    if (!isNew(this.topics, standings, lessons)) return;
    const card = (topic) => {
      const standing = standings.find((each) => each.topic === topic.stem);
      return cardOf(topic, standing);
    };
    const section = (group) =>
      html("section", {}, html("h2", {}, group), ...topics.filter((topic) => topic.group === group).map(card));
    this.start.replaceChildren(...startOf(topics, standings));
    this.topics.replaceChildren(...[...new Set(topics.map(({ group }) => group))].map(section));
  }
}
