// What a chart shows at one frame, as the rows of a table.
import { plainText } from "./dom.js";

const MAX_SERIES_POINTS = 40;
const MAX_GRID_SIDE = 8;
const MAX_ROWS = 400;

// Plotly's labels may hold HTML tags and entities.
const withoutMarkup = (text) => new DOMParser().parseFromString(text ?? "", "text/html").body.textContent;

function formatValue(value, axis = {}) {
  const tick = axis.ticktext?.[axis.tickvals?.indexOf(value)];
  if (tick || typeof value === "string") return withoutMarkup(tick || value);
  return Number.isFinite(value) ? String(Number(value.toPrecision(4))).replace("-", "−") : "";
}

// One value, or a range of two.
function formatPosition(position, axis) {
  const ends = [position].flat().map((end) => formatValue(end, axis));
  return axis.showticklabels === false ? "–" : ends.join(" to ");
}

// At most `limit` evenly spaced indices of a list, with the first and the last.
function sample(count, limit) {
  const length = Math.min(count, limit);
  return Array.from({ length }, (_, index) => Math.round((index * (count - 1)) / (length - 1 || 1)));
}

// A bar stands at a named tick, or reaches from zero to its value, or covers a range.
function barPosition(from, length, axis) {
  if (axis.ticktext && Math.abs(length) <= 1) return Math.round(from + length / 2);
  return from ? [from, from + length] : length;
}

// This function and the next three give lists of [name, x, y].
function ofSeries(name, xs, ys, count) {
  return sample(count, MAX_SERIES_POINTS).map((index) => [name, xs ? xs[index] : index, ys ? ys[index] : index]);
}

// `cell(row, column)` gives x, y and the value there.
function ofGrid(name, rows, columns, cell) {
  const cells = sample(rows, MAX_GRID_SIDE).flatMap((i) => sample(columns, MAX_GRID_SIDE).map((j) => cell(i, j)));
  return cells.map(([x, y, value]) => [`${name}: ${formatValue(value)}`, x, y]);
}

function ofTrace({ name, type = "line", x, y, z, line, marker }, legendName) {
  const label = withoutMarkup(name);
  const cell = (row, column) => [x?.[column] ?? column, y?.[row] ?? row, z[row][column]];
  if (Array.isArray(z?.[0])) return ofGrid(label || "height", z.length, z[0].length, cell);
  return ofSeries(label || legendName(line?.color, marker?.color) || type, x, y, (x ?? y ?? []).length);
}

/** @param {Payload.MarkAtFrame} mark */
function ofMark(mark, legendName, axes) {
  const { type, x, y, z, w, h, xs, ys, rows, columns, low, high } = mark;
  const name = plainText(mark.tip ?? mark.caption ?? mark.label ?? mark.text) || legendName(mark.colour, mark.fill);
  const isBackground = type === "Curve" && !mark.tip && (mark.opacity <= 0.3 || mark.fill);
  if (mark.shown === false || mark.opacity === 0 || isBackground) return [];
  if (type === "Curve") return ofSeries(name || "curve", xs, ys, Math.min(mark.upto ?? Infinity, xs.length));
  if (type === "Segment") return [[name || "line", [mark.x1, mark.x2], [mark.y1, mark.y2]]];
  if (type === "Box") return [[name || "bar", barPosition(x, w, axes[0]), barPosition(y, h, axes[1])]];
  const height = z === undefined ? "" : `, at height ${formatValue(z)}`;
  if (type === "Dot" || (type === "Text" && name)) return [[`${name || "point"}${height}`, x, y]];
  if (type !== "Raster") return [];
  const levels = atob(mark.values);
  const value = (index) => Number((low + ((high - low) * levels.charCodeAt(index)) / 254).toFixed(2));
  const cell = (i, j) => [x + (w * (j + 0.5)) / columns, y + (h * (i + 0.5)) / rows, value(i * columns + j)];
  return ofGrid(`${name || "shading"}, about`, rows, mark.upto ?? columns, cell);
}

/** @param {Payload.Key[]} legend @returns {Payload.TableContent} */
export function readings(figure, marks, legend) {
  const { data, layout } = figure;
  const axes = [layout.scene?.xaxis ?? layout.xaxis, layout.scene?.yaxis ?? layout.yaxis];
  const legendName = (...colours) => plainText(legend.find((key) => colours.includes(key.colour))?.label);
  const found = marks
    .flatMap((mark) => ofMark(mark, legendName, axes))
    .concat(data.flatMap((trace) => (trace.visible === false ? [] : ofTrace(trace, legendName))))
    .map(([name, x, y]) => [name, formatPosition(x, axes[0]), formatPosition(y, axes[1])])
    .filter(([, x, y]) => x && y);
  const distinct = [...new Map(found.map((row) => [row.join("\n"), row])).values()];
  return {
    columns: ["What", ...axes.map((axis, index) => withoutMarkup(axis.title?.text) || "xy"[index])],
    rows: sample(distinct.length, MAX_ROWS).map((index) => ({ cells: distinct[index] })),
    row_headers: true,
  };
}
