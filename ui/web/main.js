// Entry point for every component: unpacks what Python sent and hands it to the module that it names.
import { useAssets } from "./assets.js";
import { Channel, onReconnect } from "./channel.js";
import { Checking } from "./checking.js";
import { Keeper } from "./keeper.js";
import { MatrixEditor } from "./matrix.js";
import { Player } from "./player.js";
import { Practice } from "./practice.js";
import { Share } from "./share.js";

const MODULES = { player: Player, matrix: MatrixEditor, share: Share, checking: Checking, practice: Practice, keeper: Keeper };
const mounted = new Map();

export function begin(loader) {
  useAssets(loader);
  onReconnect(() => {
    for (const { channel, module } of mounted.values()) {
      if (module.root.isConnected && (channel.waiting || [Player, Practice, Keeper].some((type) => module instanceof type))) channel.send({ action: "wake" });
    }
  });
  return mount;
}

async function mount({ data, parentElement, setStateValue }) {
  const split = data.indexOf(10);
  const header = JSON.parse(new TextDecoder().decode(data.subarray(0, split)));
  if (!mounted.has(parentElement)) {
    for (const parent of mounted.keys()) if (!parent.isConnected) mounted.delete(parent);
    const channel = new Channel();
    const module = new MODULES[header.module](channel);
    mounted.set(parentElement, { channel, module, turn: Promise.resolve() });
  }
  const state = mounted.get(parentElement);
  state.channel.connect(setStateValue, header);
  // Updates take turns, because unpacking one is asynchronous; one that is already out of date is skipped.
  state.newest = header;
  const update = state.turn.then(() => {
    if (state.newest !== header) return null;
    if (state.module.root.parentNode !== parentElement) parentElement.append(state.module.root);
    return state.module.update(header, data.subarray(split + 1));
  });
  state.turn = update.catch(() => {});
  await update;
}
