// Until Python has loaded, the screens that ui/site/recordings.py has recorded stand in for its answers.
const NEW_LINE = 10;

export function split(data) {
  const end = data.indexOf(NEW_LINE);
  return { header: JSON.parse(new TextDecoder().decode(data.subarray(0, end))), body: data.subarray(end + 1) };
}

export function join({ header, body }) {
  const line = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
  const data = new Uint8Array(line.length + body.length);
  data.set(line);
  data.set(body, line.length);
  return data;
}

// The name of the screen that these events lead to from this address, or null if they need Python.
export function recordingFor({ page, query }, address, events) {
  const isLesson = page === "lesson" && "topic" in query;
  const allowed = isLesson ? ["topic", "slide"] : ["view"];
  if (Object.keys(query).some((name) => !allowed.includes(name))) return null;
  let [view, slide] = [query.view, Number(query.slide ?? 1)];
  const [chosen, edited] = [new Map(), new Set()];
  for (const event of events.filter((event) => String(event.address) === String(address))) {
    if (event.action === "view") view = event.to;
    else if (event.action === "go") slide = event.to + 1;
    else if (event.action === "choose") chosen.set(slide, event.option);
    else if (event.action === "restore") return null;
    else if (!event.once) edited.add(slide);
  }
  if (edited.has(slide)) return null;
  if (!isLesson) return { name: [page || "home", view].filter(Boolean).join("/") };
  return { name: `lesson/${query.topic}-${slide}${chosen.has(slide) ? "-answered" : ""}`, chosen: chosen.get(slide) };
}

export async function recordedScreen({ name, chosen = null }, folder, address) {
  if (!/^[\w/-]+$/.test(name)) return null;
  try {
    const response = await fetch(`${folder}screens/${name}.bin`);
    const unpacked = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
    const screen = split(new Uint8Array(await unpacked.arrayBuffer()));
    screen.header.address = address;
    if (chosen !== null) screen.header.choice.chosen = chosen;
    return screen;
  } catch {
    return null; // there is no such screen, or no network
  }
}
