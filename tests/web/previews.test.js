import assert from "node:assert/strict";
import { test } from "node:test";
import { Previews } from "../../ui/web/previews.js";

const aMoment = () => new Promise((resolve) => setTimeout(resolve));

// A server that answers only when the test says so.
function setUp() {
  const [asked, shown, waiting] = [[], [], []];
  const previews = new Previews({
    ask(take) {
      asked.push(take().value);
      return new Promise((resolve) => waiting.push(resolve));
    },
    show: async (body, isWanted) => isWanted() && shown.push(body) > 0,
    setPending() {},
  });
  async function answer(body, header = {}) {
    waiting.shift()({ header, body });
    await aMoment();
  }
  return { previews, asked, shown, answer };
}

test("one preview is under way at a time, and the newest position wins", async () => {
  const { previews, asked, shown, answer } = setUp();
  for (const value of [1, 2, 3]) previews.offer({ value });
  assert.deepEqual(asked, [1]);
  await answer("first");
  await answer("third");
  previews.offer({ value: 3 });
  assert.deepEqual(asked, [1, 3]);
  assert.deepEqual(shown, ["first", "third"]);
});

test("an answer that comes after the release is not shown", async () => {
  const { previews, asked, shown, answer } = setUp();
  for (const value of [1, 2]) previews.offer({ value });
  previews.end();
  await answer("first");
  assert.deepEqual([asked, shown], [[1], []]);
});

test("a problem that is twice too slow gets no more previews until the next drag", async () => {
  const { previews, asked, answer } = setUp();
  for (const value of [1, 2]) {
    previews.offer({ value });
    await answer("", { is_slow: true });
  }
  previews.offer({ value: 3 });
  previews.end();
  previews.offer({ value: 4 });
  assert.deepEqual(asked, [1, 2, 4]);
});
