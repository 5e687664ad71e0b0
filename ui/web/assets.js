// The style sheet, the maths font and Plotly, all from the app's own server.
import { html } from "./dom.js";

export const assets = {};
let styled, plotly;

function load(element) {
  return new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = () => reject(new Error("Part of the page did not load. Reload to try again."));
    document.head.append(element);
  });
}

export function loadAssets(addresses) {
  if (!styled) {
    Object.assign(assets, addresses);
    const source = `local("STIX Two Math"), url("${assets.font}")`;
    document.fonts.add(new FontFace("NeuroStep Math", source, { display: "swap" }));
    styled = load(html("link", { rel: "stylesheet", href: assets.style }));
  }
  return styled;
}

export function loadPlotly() {
  plotly ??= load(html("script", { src: assets.plotly })).then(() => window.Plotly);
  return plotly;
}
