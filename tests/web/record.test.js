import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { SharedRecord } from "../../ui/web/record.js";

const header = (...changes) => ({ visit: "one", record: { changes, limit: 3 } });
const adding = (id, ...times) => ({ id, clear: false, add: times.map((time) => ({ id: `q${time}`, time })) });
const times = (record) => record.entries.map((entry) => entry.time);

beforeEach(() => localStorage.clear());

test("Python gets the record at the start of a visit and after another tab's change, and at no other time", () => {
  const [tab, other] = [new SharedRecord(), new SharedRecord()];
  assert.deepEqual(tab.exchange(header()).entries, []);
  assert.equal(tab.exchange(header(adding("a", 1))), null);
  other.exchange(header(adding("b", 2)));
  assert.equal(tab.exchange(header(adding("a", 1), adding("c", 3))).entries.length, 3);
});

test("a change that is sent again is not made again", () => {
  const [tab, other] = [new SharedRecord(), new SharedRecord()];
  const clearing = header({ id: "a", clear: true, add: [] });
  tab.exchange(clearing);
  other.exchange(header(adding("b", 2)));
  tab.exchange(clearing);
  assert.deepEqual(times(tab), [2]);
});

test("a full record loses its oldest results, whenever they were added", () => {
  const tab = new SharedRecord();
  tab.exchange(header(adding("a", 5, 6), adding("b", 1, 2, 6)));
  assert.deepEqual(times(tab), [2, 5, 6]);
});

test("when the storage is full, the stored results stay and the new ones last for the visit", (t) => {
  const tab = new SharedRecord();
  tab.exchange(header(adding("a", 1)));
  t.mock.method(tab.store, "replace", () => false);
  tab.exchange(header(adding("b", 2)));
  assert.deepEqual([tab.isKept, times(tab), times(new SharedRecord())], [false, [1, 2], [1]]);
});
