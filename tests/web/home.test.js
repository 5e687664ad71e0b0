import assert from "node:assert/strict";
import { test } from "node:test";
import { div, html } from "../../ui/web/dom.js";
import { nextStep } from "../../ui/web/home.js";
import { destination } from "../../ui/web/navigation.js";
import { noteSlide } from "../../ui/web/progress.js";
import { Search } from "../../ui/web/search.js";

const search = new Search([
  { names: ["Losses and regularisation"], text: "Compare lasso and ridge." },
  { names: ["Backpropagation"], text: "Each gradient." },
  { names: ["forget gate"], text: "It scales the cell state." },
  { names: ["gradient descent"], text: "" },
  { names: ["gradient"], text: "" },
  { names: ["long short-term memory", "LSTM"], text: "It has a forget gate." },
  { names: ["Newton's method"], text: "" },
  { names: ["in-neighbour"], text: "" },
]);
const found = (text) => search.find(text).map(({ names }) => names[0]);

test("the name itself comes before a longer name, and that before a description", () => {
  assert.deepEqual(found("gradient"), ["gradient", "gradient descent", "Backpropagation"]);
  assert.deepEqual(found("Forget Gates"), ["forget gate", "long short-term memory"]);
});

test("another name, another spelling and one typing mistake find the same entry", () => {
  const typed = {
    "long short-term memory": ["lstm", "long short term", "memory long", "lsmt"],
    Backpropagation: ["back-propagation", "back prop", "backpropogation", "bakpropagation", "propagation"],
    "Losses and regularisation": ["regularization", "loss", "lasso"],
    "Newton's method": ["newtons method", "Newton’s", "newton"],
    "in-neighbour": ["neighbors", "neighbou"],
  };
  for (const [name, texts] of Object.entries(typed)) for (const text of texts) assert.equal(found(text)[0], name, text);
  for (const text of ["", "  ", "(*", "transformer", "forget ridge"]) assert.deepEqual(found(text), [], text);
});

test("the next step is the unfinished lesson, then the following one, and at last Practice", (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const topics = ["a", "b", "c"].map((stem) => ({ stem, title: stem }));
  function after(topic, ...slides) {
    t.mock.timers.tick(1);
    for (const slide of slides) noteSlide(topic, slide, 3);
    return nextStep(topics).href;
  }
  assert.equal(after("a"), "lesson?topic=a");
  assert.equal(after("b", 1, 2), "lesson?topic=b&slide=2");
  assert.equal(after("b", 3), "lesson?topic=c");
  assert.equal(after("c", 1, 2, 3), "lesson?topic=a");
  assert.equal(after("a", 1, 2, 3), "practice");
});

test("only a plain click on a link to one of the app's pages stays within the app", () => {
  function clicked(attributes, keys = {}) {
    const target = div("ns-page", html("a", attributes)).firstChild;
    return destination({ target, ...keys }, ["", "lesson", "perceptron"]);
  }
  assert.deepEqual(clicked({ href: "lesson?topic=a%20b" }).query, { topic: "a b" });
  assert.equal(clicked({ href: "./" }).page, "");
  for (const key of ["ctrlKey", "metaKey", "shiftKey", "defaultPrevented"]) {
    assert.equal(clicked({ href: "lesson" }, { [key]: true }), null, key);
  }
  for (const href of ["other", "folder/lesson", "https://example.org/lesson", "blob:http://localhost/lesson", "#top"]) {
    assert.equal(clicked({ href }), null, href);
  }
  assert.equal(clicked({ href: "lesson", target: "_blank" }), null);
  assert.equal(clicked({ href: "lesson", download: "lesson.json" }), null);
});
