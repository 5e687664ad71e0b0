// A panel as a file that stands alone: title, legend, chart and marks, with the theme's colours written in.
import { html, plainText, set, svg } from "./dom.js";
import { swatch } from "./panel.js";

const STYLES = ["fill", "stroke", "stroke-width", "stroke-opacity", "stroke-linecap", "stroke-linejoin", "stroke-dasharray", "paint-order", "opacity", "font-weight"];
const ROW = 24;

function frozen(original) {
  const copy = original.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  original.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    if (style.display === "none") return copies[index].remove();
    return set(copies[index], { class: null, ...Object.fromEntries(STYLES.map((name) => [name, style.getPropertyValue(name)])) });
  });
  return set(copy, { class: null, style: null });
}

function heading(panel, width, colour) {
  const measure = html("canvas").getContext("2d");
  measure.font = "14px sans-serif";
  const ink = colour("var(--ns-ink)");
  const parts = [svg("text", { x: 8, y: 18, "font-size": 15, "font-weight": 700, fill: ink }, panel.title.textContent)];
  let [x, y] = [width, 0];
  for (const key of panel.spec.legend) {
    const text = plainText(key.label);
    const length = measure.measureText(text).width + 38;
    if (x + length > width) [x, y] = [8, y + ROW];
    const label = svg("text", { x: 24, y: 12, "font-size": 14, fill: ink }, text);
    parts.push(svg("g", { transform: `translate(${x} ${y + 4})` }, swatch({ ...key, colour: colour(key.colour) }), label));
    x += length;
  }
  return { parts, top: y + ROW + 4 };
}

async function picture(panel) {
  const { body } = panel;
  const { colour } = panel.player.theme;
  const { width, height } = body.size;
  const { parts, top } = heading(panel, width, colour);
  const marks = frozen(body.surface);
  if (body.plot) {
    const chart = await body.plotly.toImage(body.plot, { format: "svg", width, height, imageDataOnly: true });
    parts.push(set(new DOMParser().parseFromString(chart, "image/svg+xml").documentElement, { y: top }));
    if (body.box) parts.push(set(marks, { x: body.box[0], y: top + body.box[1] }));
  } else parts.push(set(marks, { y: top, width, height }));
  const paper = svg("rect", { width: "100%", height: "100%", fill: colour("var(--ns-paper)") });
  return svg("svg", { width, height: height + top, viewBox: `0 0 ${width} ${height + top}`, "font-family": "sans-serif" }, paper, ...parts);
}

export async function figureFile(panel, format) {
  const text = new XMLSerializer().serializeToString(await picture(panel));
  if (format === "svg") return new Blob([text], { type: "image/svg+xml" });
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = html("canvas", { width: 3 * image.width, height: 3 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
