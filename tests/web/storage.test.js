import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";

let loads = 0;
// The query makes Node.js run the module again, as a reload does.
const reload = () => import(`../../ui/web/storage.js?${loads++}`);

function newTab() {
  sessionStorage.clear();
  return reload();
}

function saveWork(tab, edited, contents = {}, key = "work") {
  return tab.save({ [key]: { data: { edited }, parts: Object.keys(contents) } }, contents, () => {});
}

const editsIn = async (tab, key = "work") => (await tab.load(key)).copies.map((copy) => copy.edited);

beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
  localStorage.clear();
});

test("a later tab gets a record with the parts that it names", async () => {
  await saveWork(await newTab(), 1, { graph: "a b" });
  assert.deepEqual(await (await newTab()).load("work"), { copies: [{ edited: 1 }], contents: { graph: "a b" } });
});

test("a reloaded tab gets its own copy, and a new tab gets all, the latest edit first", async () => {
  await saveWork(await newTab(), 9);
  await saveWork(await newTab(), 4);
  assert.deepEqual(await editsIn(await reload()), [4]);
  assert.deepEqual(await editsIn(await newTab()), [9, 4]);
});

test("a tab's copy replaces those that it began with, unless they have changed since", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const [closed, open, later] = [await newTab(), await newTab(), await newTab()];
  await saveWork(closed, 1);
  await saveWork(open, 2);
  sessionStorage.clear();
  await later.load("work");
  t.mock.timers.tick(1000);
  await saveWork(open, 3);
  await saveWork(later, 4);
  assert.deepEqual(await editsIn(await newTab()), [4, 3]);
});

test("without a database, the work stays in memory and the failure is noted", async (t) => {
  t.mock.method(indexedDB, "open", () => assert.fail("denied"));
  const tab = await newTab();
  await saveWork(tab, 1, { graph: "a b" });
  assert.equal(tab.storage.isFailing, true);
  assert.deepEqual((await tab.load("work")).contents, { graph: "a b" });
});

test("a part that no record names is deleted after a day", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const tab = await newTab();
  await saveWork(tab, 1, { old: "a" });
  await saveWork(tab, 2, { used: "b" });
  async function partsAfter(hours) {
    t.mock.timers.setTime(hours * 3600 * 1000);
    await tab.removeUnused();
    tab.tabStore("record/probe").write({ data: {}, parts: ["old", "used"] });
    return Object.keys((await (await reload()).load("probe")).contents);
  }
  assert.deepEqual(await partsAfter(23), ["old", "used"]);
  assert.deepEqual(await partsAfter(25), ["used"]);
});

test("only the work in the latest 200 links is kept, and a page's own work always is", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const tab = await newTab();
  for (const key of ["work", ...Array.from({ length: 201 }, (_, link) => `work?${link}`)]) {
    t.mock.timers.tick(1);
    await saveWork(tab, 1, {}, key);
  }
  await tab.removeUnused();
  const later = await newTab();
  assert.deepEqual(await Promise.all(["work", "work?0", "work?1"].map((key) => editsIn(later, key))), [[1], [], [1]]);
});

test("the step at which a view was left reaches a later tab", async () => {
  (await newTab()).savePlace("perceptron/rule", { step: 7 });
  dispatchEvent(new Event("pagehide"));
  assert.deepEqual((await newTab()).placeOf("perceptron/rule"), { step: 7 });
});

test("every tab gets all copies of the lecture, and replaces only those that it has loaded", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const [first, second, third] = [await newTab(), await newTab(), await newTab()];
  await saveWork(first, 1, {}, "lecture");
  await saveWork(second, 2, {}, "lecture");
  assert.deepEqual(await editsIn(first, "lecture"), [2, 1]);
  await saveWork(third, 3, {}, "lecture");
  await saveWork(first, 4, {}, "lecture");
  assert.deepEqual(await editsIn(await newTab(), "lecture"), [4, 3]);
});
