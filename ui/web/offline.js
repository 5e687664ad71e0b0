// A simulation or a lecture as one HTML file, which holds the player's own modules, style, font and runs.
import { assets } from "./assets.js";

const CONTENT_POLICY = "default-src data: blob: 'unsafe-inline' 'unsafe-eval'";

export function dataUrl(content, type) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(new Blob([content], { type }));
  });
}

/** @param {import("./player.js").Player} player */
export async function offlineFile(player, instruction) {
  const { view, question, scene, settings } = player.header;
  const header = { locked: true, view, scene, settings, start: player.transport.step };
  const hasCharts = player.panels.some((panel) => panel.body.plot);
  return pageWith({ ...header, question: instruction || question }, await player.wholeBody(), hasCharts);
}

// `screens` come from ui/lectures/screens.py.
export const offlineLecture = (screens) => pageWith({ module: "lesson" }, screens, true);

async function pageWith(header, body, hasCharts) {
  const archives = {};
  for (const name of ["player", "font", ...(hasCharts ? ["plotly"] : [])]) {
    archives[name] = await dataUrl(await (await assets.archive(name)).blob(), "application/gzip");
  }
  const firstLine = JSON.stringify({ offline: true, ...header });
  const data = await dataUrl(new Blob([firstLine, "\n", body]), "application/octet-stream");
  const page = `<!doctype html>
<html lang="en" style="color-scheme: light dark">
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
<title>NeuroStep</title>
<body class="ns ns-offline">
<script>
${assets.sources["loader.js"]}
start(${JSON.stringify(archives)}).then(async (mount) => {
  const data = new Uint8Array(await (await fetch("${data}")).arrayBuffer());
  await mount({ data, parentElement: document.body });
});
</script>
</html>`;
  return new Blob([page], { type: "text/html" });
}
