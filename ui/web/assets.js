// The style sheet, the maths font and Plotly, all from the app's own server.
import { html } from "./dom.js";

export const assets = {};
const PATIENCE_MS = 200;
let plotly, plotlyArchive;

async function loadFont() {
  const face = (source) => new FontFace("NeuroStep Math", source).load();
  document.fonts.add(
    await face('local("STIX Two Math")').catch(async () => face(await (await assets.unpack("font")).arrayBuffer())),
  );
  dispatchEvent(new Event("neurostep-font"));
}

export function useAssets(loader) {
  Object.assign(assets, loader);
  const sheets = new Set(["style.css", "controls.css", ...Object.keys(assets.sources)]); // later ones override
  const texts = [...sheets].filter((name) => name.endsWith(".css")).map((name) => assets.sources[name]);
  document.head.append(html("style", {}, ...texts));
  loadFont().catch(() => {}); // the system's maths font is used instead
}

// Nearly every visitor comes to a chart, so the download starts at once. Running it can wait until then.
export function fetchPlotly() {
  plotlyArchive ??= assets.unpack("plotly").then((response) => response.blob());
  plotlyArchive.catch(() => (plotlyArchive = null)); // the next use tries again
  return plotlyArchive;
}

export function hasPlotlySoon() {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  return Promise.race([fetchPlotly().then(() => true), late]);
}

async function runPlotly() {
  const src = URL.createObjectURL(new Blob([await fetchPlotly()], { type: "text/javascript" }));
  await new Promise((onload, onerror) => document.head.append(html("script", { src, onload, onerror })));
  URL.revokeObjectURL(src);
  return Reflect.get(window, "Plotly");
}

export function loadPlotly() {
  plotly ??= runPlotly().catch((error) => {
    plotly = null; // the next update tries again
    throw error;
  });
  return plotly;
}
