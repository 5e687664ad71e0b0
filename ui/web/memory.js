// Keeps this tab's edits in its session storage, which a frame may be denied or may have filled.
const KEY = "neurostep";

function read() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function write(memory) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // Nothing is remembered, and all else works.
  }
}

let restoredFor = null;

// True if it has just asked Python to restore an earlier visit's work.
export function remember({ visit, memory: { link, views, kind, sheet } }, waiting, send) {
  const kept = read();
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
    write({ visit, link, views, sheets });
  }
  return false;
}
