import assert from "node:assert/strict";
import { test } from "node:test";
import { at, bindings, boundNames, mix, resolved } from "../../ui/web/binding.js";

const each = (...values) => ({ $each: values });

test("a bound attribute has a value for each frame, and a constant has one for all", () => {
  assert.equal(at(each(5, 0, 7), 1), 0);
  assert.deepEqual(at([5, 6], 1), [5, 6]);
  assert.equal(at(null, 1), null);
  assert.deepEqual(boundNames({ x: each(1), y: 2, label: null, fill: each("red") }), ["x", "fill"]);
});

test("a step that is asked shows its own earlier values, or else those of the previous frame", () => {
  const asked = (value) => [-0.5, 0.5, 1.5].map((frame) => at(value, frame));
  assert.deepEqual(asked(each(5, 6, 7)), [5, 5, 6]);
  assert.deepEqual(asked({ ...each(5, 6, 7), $before: [0] }), [0, 5, 6]);
  assert.deepEqual(asked({ ...each(5, 6, 7), $before: [null, 2, 3] }), [null, 2, 3]);
});

test("numbers and lists of numbers move part of the way", () => {
  assert.equal(mix(10, 20, 0.25), 12.5);
  assert.deepEqual(mix([0, 8], [4, 0], 0.5), [2, 4]);
});

test("what cannot move jumps to its new value", () => {
  assert.equal(mix(null, 3, 0.5), 3);
  assert.equal(mix(3, null, 0.5), null);
  assert.deepEqual(mix([0], [4, 6], 0.5), [4, 6]);
});

test("a figure is resolved at any depth, also in the stops of a colour scale, and is not changed", () => {
  const figure = { data: [{ y: each([1, 2], [3, 4]), colorscale: [[0, "red"]], name: each("a", "b"), z: null }] };
  const before = structuredClone(figure);
  const atFrame = resolved(figure, 1, (text) => text.toUpperCase());
  assert.deepEqual(atFrame, { data: [{ y: [3, 4], colorscale: [[0, "RED"]], name: "B", z: null }] });
  assert.deepEqual(figure, before);
});

test("every bound attribute of a figure is found", () => {
  const figure = { data: [{ x: [1, 2], marker: { size: each(4) } }], layout: { range: [0, each(9)], title: null } };
  assert.deepEqual(bindings(figure), [each(4), each(9)]);
});
