// The style sheet, the maths font and Plotly, all from the app's own server.
import { html } from "./dom.js";

export const assets = {};
let plotly;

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

async function runPlotly() {
  const src = URL.createObjectURL(
    new Blob([await (await assets.unpack("plotly")).blob()], { type: "text/javascript" }),
  );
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
