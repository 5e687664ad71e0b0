// How far the student has come in each topic's lesson. All tabs share this, so each change reads it afresh.
import { Store } from "./storage.js";

const VERSION = 1;
const storeOf = (topic) => new Store("localStorage", `neurostep-progress/${topic}`);
const wholeOrZero = (value) => (Number.isSafeInteger(value) && value > 0 ? value : 0);

// `slide` is the one that was shown last, at `time`, or 0. `explored` is when the topic's page was last opened.
// Whatever cannot be read counts as not done.
export function progressOf(topic) {
  const read = storeOf(topic).read();
  const stored = read?.version === VERSION ? read : {};
  const count = wholeOrZero(stored.count);
  const isSlide = (number) => wholeOrZero(number) > 0 && number <= count;
  return {
    count,
    slide: isSlide(stored.slide) ? stored.slide : 0,
    seen: Array.isArray(stored.seen) ? [...new Set(stored.seen.filter(isSlide))] : [],
    time: wholeOrZero(stored.time),
    explored: wholeOrZero(stored.explored),
    declined: stored.declined === true,
  };
}

function change(topic, changes) {
  storeOf(topic).replace({ version: VERSION, ...progressOf(topic), ...changes });
}

// The lesson page calls this for each slide that it shows. Slides count from 1.
export function noteSlide(topic, slide, count) {
  change(topic, { count, slide, seen: [...new Set([...progressOf(topic).seen, slide])], time: Date.now() });
}

export const noteExplored = (topic) => change(topic, { explored: Date.now() });
export const declineLesson = (topic) => change(topic, { declined: true });

export const isFinished = ({ seen, count }) => count > 0 && seen.length === count;

// The slide to go on with. After a jump to the end, that is the first one that was left out.
export function nextSlide({ slide, seen, count }) {
  if (!slide || isFinished({ seen, count })) return 1;
  if (slide < count) return slide;
  let missing = 1;
  while (seen.includes(missing)) missing += 1;
  return missing;
}
