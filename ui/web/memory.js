// Keeps this tab's edits, for Python to take back after a reload or a server restart.
import { Store } from "./store.js";

// Frames on one course page share their storage, so each keeps its work under its own address.
const isEmbedded = new URLSearchParams(location.search).has("embed");
const store = new Store("sessionStorage", `neurostep${isEmbedded ? location.pathname + location.search : ""}`);
let restoredFor = null;

// True if it has just asked Python to restore an earlier visit's work.
export function remember({ visit, memory: { link, views, digits, kind, sheet } }, waiting, send) {
  const kept = store.read();
  if (kept && kept.visit !== visit && restoredFor !== visit) {
    restoredFor = visit;
    send({ action: "restore", memory: kept });
    return true;
  }
  if (!waiting) {
    const sheets = kept?.sheets ?? {};
    // The order of the sheets is the order of their last edits.
    if (sheets[kind]?.token !== sheet?.token) delete sheets[kind];
    if (sheet) sheets[kind] = sheet;
    store.write({ visit, link, views, digits, sheets });
  }
  return false;
}
