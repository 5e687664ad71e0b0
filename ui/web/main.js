// The component's entry point: unpacks what Python sent and hands it to the page that it names.
import { fetchPlotly, useAssets } from "./assets.js";
import { Channel } from "./channel.js";
import { PAGES } from "./pages.js";
import { Player } from "./player.js";
import { RecordedSlides } from "./recorded.js";
import { pressEnded } from "./typing.js";

let channel, page, newest;
let turn = Promise.resolve();

export function begin(loader) {
  useAssets(loader);
  return mount;
}

async function mount({ data, parentElement, setStateValue }) {
  const split = data.indexOf("\n".charCodeAt(0));
  /** @type {Payload.TopicHeader & Payload.PreviewHeader} */
  const header = JSON.parse(new TextDecoder().decode(data.subarray(0, split)));
  const body = data.subarray(split + 1);
  if (header.offline && header.module === "lesson") {
    const slides = new RecordedSlides();
    parentElement.append(slides.page.root);
    await slides.load(body);
    document.title = slides.page.name.textContent;
    return;
  }
  if (header.offline) {
    const player = new Player(null);
    parentElement.append(player.root);
    return player.update(header, body);
  }
  if (!channel) fetchPlotly();
  channel ??= new Channel();
  if (channel.arrive(header, body)) return;
  // Updates take turns, because each is asynchronous; one that is already out of date is skipped.
  newest = header;
  const update = turn
    .then(pressEnded)
    .then(() => newest === header && draw(header, body, parentElement, setStateValue));
  turn = update.catch(() => {});
  await update;
}

/** @param {Payload.TopicHeader} header */
async function draw(header, body, parent, setStateValue) {
  const isCurrent = await channel.receive(header, setStateValue);
  if (page?.address !== String(header.address)) {
    page?.root.remove();
    page = null;
  }
  if (!isCurrent) return page?.root.setAttribute("aria-busy", "true");
  page ??= Object.assign(new PAGES[header.module](channel), { address: String(header.address) });
  channel.enter(header);
  if (page.root.parentNode !== parent) parent.append(page.root);
  await page.update(header, body);
  page.root.setAttribute("aria-busy", String(channel.waiting));
  page.root.dataset.visit = header.visit;
  channel.drawn();
}
