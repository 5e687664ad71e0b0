// What a chart shows at one frame, as the rows of a table.
import { plainText } from "./dom.js";

const MOST_OF_A_SERIES = 40;
const MOST_ROWS = 400;

const decoded = (text) => new DOMParser().parseFromString(text ?? "", "text/html").body.textContent;

function written(value, axis = {}) {
  const tick = axis.ticktext?.[axis.tickvals?.indexOf(value)];
  if (tick || typeof value === "string") return decoded(tick || value);
  return Number.isFinite(value) ? String(Number(value.toPrecision(4))).replace("-", "−") : "";
}

// A long series is sampled evenly, with both its ends.
function places(count, most = MOST_OF_A_SERIES) {
  const shown = Math.min(count, most);
  return Array.from({ length: shown }, (_, index) => Math.round((index * (count - 1)) / (shown - 1 || 1)));
}

// A bar stands at a named place, or reaches from zero to its value.
const span = (from, length, axis) => (axis.ticktext && Math.abs(length) <= 1 ? Math.round(from + length / 2) : from ? [from, from + length] : length);

export function readings({ data, layout }, marks, legend) {
  const axes = [layout.scene?.xaxis ?? layout.xaxis, layout.scene?.yaxis ?? layout.yaxis];
  const keyFor = (...colours) => plainText(legend.find((key) => colours.includes(key.colour))?.label);
  const pair = (x, y) => [x, y].map((value, index) =>
    (axes[index].showticklabels === false ? "–" : [value].flat().map((end) => written(end, axes[index])).join(" to ")));
  const series = (name, xs, ys, count) => places(count).map((at) => [name, ...pair(xs ? xs[at] : at, ys ? ys[at] : at)]);
  const grid = (name, rows, columns, cell) => places(rows, 8).flatMap((row) => places(columns, 8).map((column) => {
    const [x, y, value] = cell(row, column);
    return [`${name}: ${written(value)}`, ...pair(x, y)];
  }));

  function ofTrace({ name, type = "line", x, y, z, line, marker }) {
    const label = decoded(name) || keyFor(line?.color, marker?.color) || type;
    if (!Array.isArray(z?.[0])) return series(label, x, y, (x ?? y ?? []).length);
    return grid(decoded(name) || "height", z.length, z[0].length, (row, column) => [x?.[column] ?? column, y?.[row] ?? row, z[row][column]]);
  }

  function ofMark(mark) {
    const { type, x, y, w, h, rows, columns } = mark;
    const name = plainText(mark.tip ?? mark.caption ?? mark.label ?? mark.text) || keyFor(mark.colour, mark.fill);
    if (mark.shown === false || mark.opacity === 0 || (type === "Curve" && !mark.tip && (mark.opacity <= 0.3 || mark.fill))) return [];
    if (type === "Curve") return series(name || "curve", mark.xs, mark.ys, Math.min(mark.upto ?? Infinity, mark.xs.length));
    if (type === "Segment") return [[name || "line", ...pair([mark.x1, mark.x2], [mark.y1, mark.y2])]];
    if (type === "Box") return [[name || "bar", ...pair(span(x, w, axes[0]), span(y, h, axes[1]))]];
    if (type === "Dot" || (type === "Text" && name)) return [[`${name || "point"}${mark.z === undefined ? "" : `, at height ${written(mark.z)}`}`, ...pair(x, y)]];
    if (type !== "Raster") return [];
    const levels = atob(mark.values);
    const level = (index) => Number((mark.low + ((mark.high - mark.low) * levels.charCodeAt(index)) / 254).toFixed(2));
    return grid(`${name || "shading"}, about`, rows, columns, (row, column) =>
      [x + (w * (column + 0.5)) / columns, y + (h * (row + 0.5)) / rows, level(row * columns + column)]);
  }

  const found = [...marks.flatMap(ofMark), ...data.flatMap(ofTrace)].filter(([, x, y]) => x && y);
  const rows = [...new Map(found.map((row) => [row.join("\n"), row])).values()];
  return {
    columns: ["What", ...axes.map((axis, index) => decoded(axis.title?.text) || "xy"[index])],
    rows: places(rows.length, MOST_ROWS).map((index) => ({ cells: rows[index] })),
    row_headers: true,
  };
}
