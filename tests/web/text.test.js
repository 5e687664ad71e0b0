import assert from "node:assert/strict";
import { test } from "node:test";
import { html, plainText, setLabel, svg } from "../../ui/web/dom.js";
import { TextBox } from "../../ui/web/typing.js";
import { tallest } from "../../ui/web/working.js";

test("only our own labels have scripts, and no label has markup", () => {
  assert.equal(setLabel(html("span"), { $rich: "w_{1}^{<b>}" }).innerHTML, "w<sub>1</sub><sup>&lt;b&gt;</sup>");
  assert.equal(setLabel(html("span"), "w_{1}<b>").innerHTML, "w_{1}&lt;b&gt;");
  assert.deepEqual([{ $rich: "w_{1}" }, "w_{1}", 0, null].map(plainText), ["w1", "w_{1}", "0", ""]);
});

test("SVG text returns to its baseline after a script", () => {
  const pieces = [...setLabel(svg("text"), { $rich: "a_{1}^{2}b" }).children];
  const em = (piece, name) => parseFloat(piece.getAttribute(name));
  const shifts = pieces.map((piece) => em(piece, "dy") * em(piece, "font-size"));
  assert.ok(shifts[1] > 0 && shifts[1] + shifts[2] < 0);
  assert.ok(Math.abs(shifts[1] + shifts[2] + shifts[3]) < 1e-9);
});

test("an answer from Python does not replace text that is being typed or is on its way", () => {
  const pending = new Set();
  const send = (text) => pending.add(text) && text;
  const box = new TextBox({ isPending: (event) => pending.has(event) }, send, null, {});
  box.input.value = "1/2";
  box.input.dispatchEvent(new Event("input"));
  box.show("7");
  box.input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  box.show("7");
  assert.deepEqual([box.input.value, ...pending], ["1/2", "1/2"]);
  pending.clear();
  box.show("0.5");
  assert.equal(box.input.value, "0.5");
});

test("of the workings with the same formulas, only the longest is measured", () => {
  const working = (sentence, template) => ({ title: "", sentence, lines: [[template, ["1"], []]] });
  const [short, long, fraction] = [working("a", 0), working("a b c", 0), working("a", 1)];
  assert.deepEqual(tallest([short, long, fraction], ["<mi/>", "<mfrac/>"]), [fraction, long]);
});
