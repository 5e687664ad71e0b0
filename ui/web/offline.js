// The current simulation as one HTML file, which holds the player's own modules, style, font and run.
import { assets } from "./assets.js";

const CONTENT_POLICY = "default-src data: blob: 'unsafe-inline' 'unsafe-eval'";

function dataUrl(content, type) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(new Blob([content], { type }));
  });
}

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} did not load`);
  return response.blob();
}

// A module inside the file has no folder, so its neighbours are found through an import map.
async function collect(name, imports) {
  if (name in imports) return;
  imports[name] = "";
  const neighbours = [];
  const source = (await (await fetched(new URL(name, import.meta.url))).text()).replace(/ from "\.\/([\w.]+)"/g, (_, neighbour) => {
    neighbours.push(neighbour);
    return ` from "${neighbour}"`;
  });
  imports[name] = await dataUrl(source, "text/javascript");
  await Promise.all(neighbours.map((neighbour) => collect(neighbour, imports)));
}

export async function offlineFile(player) {
  const imports = {};
  await collect("main.js", imports);
  const needed = { style: "text/css", font: "font/ttf", ...(player.panels.some((panel) => panel.body.plot) && { plotly: "text/javascript" }) };
  const inside = {};
  for (const [name, type] of Object.entries(needed)) inside[name] = await dataUrl(await fetched(assets[name]), type);
  const { view, question, scene } = player.header;
  const header = { module: "player", offline: true, locked: true, view, question, scene, start: player.transport.step };
  const data = await dataUrl(new Blob([JSON.stringify(header), "\n", player.body]), "application/octet-stream");
  return new Blob([`<!doctype html>
<html lang="en" style="color-scheme: light dark">
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
<title>NeuroStep</title>
<body class="ns ns-offline">
<script type="importmap">${JSON.stringify({ imports })}</script>
<script type="module">
import { mount } from "main.js";
const data = new Uint8Array(await (await fetch("${data}")).arrayBuffer());
await mount({ data, parentElement: document.body, setStateValue() {} }, ${JSON.stringify(inside)});
</script>
</html>`], { type: "text/html" });
}
