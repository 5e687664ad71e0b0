// What the browser keeps. Each tab has its own copy of every record, in session storage, so tabs cannot spoil each
// other. IndexedDB has each tab's latest copy, for the tabs that open later, and the problems that records name.
// The lecture is shared: a tab loads every tab's copy, and again when one changes, and Python merges them.
// A frame may be denied any storage; the copies in memory then still outlast a server restart.
const PREFIX = "neurostep";
export const LECTURE = "lecture";
const MAX_LINK_RECORDS = 200;
const MAX_PLACES = 300;
const UNUSED_PART_MS = 24 * 3600 * 1000;
const VERSION_1 = { work: "neurostep", practice: "neurostep-practice", worksheet: "neurostep-worksheet" };

// Frames on one course page share their storage, so each keeps its work under its own address.
const scope = new URLSearchParams(location.search).has("embed") ? location.pathname + location.search : "";
let isCleared = false;

export class Store {
  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area, key) {
    this.area = area;
    this.key = key;
  }

  read() {
    try {
      return JSON.parse(window[this.area].getItem(this.key));
    } catch {
      return null;
    }
  }

  write(value) {
    try {
      window[this.area].removeItem(this.key); // an older value must not stay if this one does not fit
      if (!isCleared && value !== null) window[this.area].setItem(this.key, JSON.stringify(value));
    } catch {
      // The storage is denied or full, and the page works without it.
    }
  }

  // Unlike `write`, this keeps the older value if the new one is refused, and then gives false.
  replace(value) {
    try {
      if (!isCleared) window[this.area].setItem(this.key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

export const tabStore = (name) => new Store("sessionStorage", `${PREFIX}-2${scope}/${name}`);

// New at each load, because a duplicated tab begins with the same session storage.
const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open(PREFIX, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("records", { keyPath: ["key", "tab"] }).createIndex("key", "key");
    request.result.createObjectStore("parts", { keyPath: "name" }).createIndex("time", "time");
  };
  return done(request);
}

let database;
export const storage = { isFailing: false };

// Runs `action(records, parts)` in one transaction. Gives undefined if the browser refuses.
async function transact(mode, action) {
  try {
    database ??= openDatabase();
    const transaction = (await database).transaction(["records", "parts"], mode);
    const work = action(transaction.objectStore("records"), transaction.objectStore("parts"));
    const [result] = await Promise.all([work, done(transaction)]);
    if (mode === "readwrite") storage.isFailing = false;
    return result;
  } catch {
    storage.isFailing = true;
    database = null;
    return undefined;
  }
}

/** @type {Map<string, Payload.StoredRecord>} */
const latest = new Map(); // by key
const contents = new Map(); // by the name of a part
const inherited = new Map(); // by key: the copies of earlier loads and other tabs, which this tab's next one replaces
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const lectureNews = new BroadcastChannel(`${PREFIX}${scope}/${LECTURE}`);

export function onLectureChange(listener) {
  lectureNews.onmessage = listener;
}

// The copies of a record, the latest first, and the contents of their parts.
export async function load(key) {
  const own = latest.get(key) ?? tabStore(`record/${key}`).read();
  const ofAllTabs = () => transact("readonly", (records) => done(records.index("key").getAll(scope + key)));
  const stored = own && key !== LECTURE ? [] : ((await ofAllTabs()) ?? []);
  const copies = own && !stored.some((copy) => isSame(copy.data, own.data)) ? [own, ...stored] : stored;
  copies.sort((a, b) => b.data.edited - a.data.edited || b.time - a.time);
  if (key === LECTURE) inherited.set(key, [...stored]);
  else if (!latest.has(key)) inherited.set(key, [...copies]);
  const names = [...new Set(copies.flatMap((copy) => copy.parts))];
  const missing = names.filter((name) => !contents.has(name));
  const readMissing = (_, parts) => Promise.all(missing.map((name) => done(parts.get(name))));
  const found = missing.length ? await transact("readonly", readMissing) : [];
  for (const part of found?.filter(Boolean) ?? []) contents.set(part.name, part.content);
  return {
    copies: copies.map((copy) => copy.data),
    contents: Object.fromEntries(names.filter((name) => contents.has(name)).map((name) => [name, contents.get(name)])),
  };
}

// Writes this tab's copy of a record and its new parts, and deletes the copies that it replaces.
/** @param {Payload.StoredRecord & { time: number }} copy */
async function writeCopy(records, parts, key, copy) {
  const stored = storage.isFailing ? [] : (latest.get(key)?.parts ?? []);
  for (const name of copy.parts.filter((each) => !stored.includes(each) && contents.has(each))) {
    if (!(await done(parts.count(name)))) parts.put({ name, content: contents.get(name), time: copy.time });
  }
  for (const old of inherited.get(key)?.splice(0) ?? []) {
    const id = [old.key, old.tab];
    if ((await done(records.get(id)))?.time === old.time) records.delete(id); // unless its tab has changed it since
  }
  records.put(copy);
}

// `alongside` runs at the moment when the tab's copies change, so that a reload finds both or neither.
/** @param {Payload.Header["records"]} sent */
export async function save(sent, newContents, alongside) {
  for (const [name, content] of Object.entries(newContents)) contents.set(name, content);
  const changed = Object.keys(sent).filter((key) => !isSame(sent[key], latest.get(key)));
  const isKnown = (copy) => isSame(copy.data, sent[LECTURE].data);
  const isNews = changed.includes(LECTURE) && !inherited.get(LECTURE)?.some(isKnown);
  const time = Date.now();
  const copyOf = (key) => ({ ...sent[key], key: scope + key, tab, time });
  const writeAll = (records, parts) => Promise.all(changed.map((key) => writeCopy(records, parts, key, copyOf(key))));
  if (changed.length && !isCleared) await transact("readwrite", writeAll);
  for (const key of changed) {
    latest.set(key, sent[key]);
    tabStore(`record/${key}`).write(copyOf(key));
  }
  alongside();
  if (isNews) lectureNews.postMessage("changed");
  if (!changed.length) return;
  const used = new Set([...latest.values(), ...[...inherited.values()].flat()].flatMap((record) => record.parts));
  for (const name of contents.keys()) if (!used.has(name)) contents.delete(name);
}

// What version 1 kept in this tab. It is copied, so that its topics also open after the tab has closed.
export async function loadVersion1() {
  const id = { key: `${scope}version 1`, tab: "" };
  const read = (name) => new Store("sessionStorage", VERSION_1[name] + (name === "work" ? scope : "")).read();
  const found = Object.keys(VERSION_1).filter(read);
  if (!found.length) return (await transact("readonly", (records) => done(records.get([id.key, id.tab]))))?.data;
  const data = Object.fromEntries(found.map((name) => [name, read(name)]));
  await transact("readwrite", (records) => records.put({ ...id, data, parts: [], time: Date.now() }));
  return data;
}

export function removeUnused() {
  return transact("readwrite", async (records, parts) => {
    const all = await done(records.getAll());
    const links = all.filter(({ key }) => key.includes("?")).sort((a, b) => b.time - a.time);
    for (const link of links.slice(MAX_LINK_RECORDS)) records.delete([link.key, link.tab]);
    const used = new Set(all.flatMap((record) => record.parts));
    const old = await done(parts.index("time").getAllKeys(IDBKeyRange.upperBound(Date.now() - UNUSED_PART_MS)));
    for (const name of old) if (!used.has(name)) parts.delete(name);
  });
}

// The step at which each view was left. Stepping calls no server, so these are apart from the records.
const placeStores = [tabStore("places"), new Store("localStorage", `${PREFIX}-2${scope}/places`)];
const places = new Map();
let placeTimer;

function writePlaces() {
  if (!placeTimer) return;
  placeTimer = clearTimeout(placeTimer);
  for (const store of placeStores) {
    const others = (store.read() ?? []).filter(([key]) => !places.has(key));
    store.write([...others, ...places].slice(-MAX_PLACES));
  }
}

addEventListener("pagehide", writePlaces);

export const placeOf = (key) =>
  places.get(key) ?? placeStores.map((store) => new Map(store.read()).get(key)).find(Boolean);

export function savePlace(key, place) {
  places.set(key, place);
  placeTimer ||= setTimeout(writePlaces, 300);
}

/** @param {"localStorage" | "sessionStorage"} area */
function clearArea(area) {
  try {
    for (const key of Object.keys(window[area])) if (key.startsWith(PREFIX)) window[area].removeItem(key);
  } catch {
    // It is denied, so it holds nothing.
  }
}

function restart() {
  isCleared = true;
  clearArea("sessionStorage");
  location.reload();
}

const otherTabs = new BroadcastChannel(PREFIX);
otherTabs.onmessage = restart;

export async function clearAll() {
  isCleared = true;
  otherTabs.postMessage("cleared");
  await transact("readwrite", (records, parts) => [records.clear(), parts.clear()]);
  clearArea("localStorage");
  restart();
}
