import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { declineLesson, isFinished, nextSlide, noteSlide, progressOf } from "../../ui/web/progress.js";
import { Store } from "../../ui/web/storage.js";

const KEY = "neurostep-progress/lstm";
const NOTHING = { count: 0, slide: 0, seen: [], time: 0, explored: 0, declined: false };

function after(slides, count) {
  for (const slide of slides) noteSlide("lstm", slide, count);
  return [isFinished(progressOf("lstm")), nextSlide(progressOf("lstm"))];
}

beforeEach(() => localStorage.clear());

test("a lesson is finished when every slide has been shown, and a jump to the end is not enough", () => {
  assert.deepEqual(after([], 5), [false, 1]);
  assert.deepEqual(after([1, 2, 1, 2], 5), [false, 2]);
  assert.deepEqual(after([5], 5), [false, 3]);
  assert.deepEqual(after([4, 3], 5), [true, 1]);
  assert.deepEqual(progressOf("rnn"), NOTHING);
});

test("a lesson that has become shorter or longer keeps the slides that it still has", () => {
  after([1, 2, 6], 6);
  assert.deepEqual(after([2], 3), [false, 2]);
  assert.deepEqual(after([3], 3), [true, 1]);
  assert.deepEqual(after([3], 4), [false, 3]);
});

test("the first stored format opens, and a change keeps the rest of it", () => {
  const stored = JSON.parse(readFileSync("tests/version-1-progress.json", "utf-8"));
  for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
  declineLesson("backprop");
  const expected = { count: 10, slide: 4, seen: [1, 2, 3, 4], time: 1799000000000, explored: 0, declined: true };
  assert.deepEqual(progressOf("backprop"), expected);
  assert.deepEqual(progressOf("hits"), { ...NOTHING, explored: 1798000000000, declined: true });
});

test("damaged progress counts as none, and the lesson can be begun again", () => {
  const wrongTypes = '{"version":1,"count":"5","slide":-1,"seen":[null,"2",1.5],"time":{},"declined":"no"}';
  for (const text of ["{", "null", "7", "[]", '{"count":5,"slide":2}', wrongTypes]) {
    localStorage.setItem(KEY, text);
    assert.deepEqual(progressOf("lstm"), NOTHING, text);
    assert.deepEqual(after([1, 2], 2), [true, 1], text);
  }
});

test("a browser that refuses to store it raises no error", (t) => {
  const denied = t.mock.getter(window, "localStorage", () => assert.fail("denied"));
  assert.equal(new Store("localStorage", KEY).replace(1), false);
  assert.deepEqual(after([1], 1), [false, 1]);
  denied.mock.restore();
});
