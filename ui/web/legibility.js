// Measures a diagram over its run: which part of the sheet it uses, and how far its small labels can grow.
export const MIN_TYPE = 12;
const MAX_TYPE = 36;
const SAMPLED_FRAMES = 6;
const MAX_LABELS = 300; // each pair is compared
export const SHARE_BEFORE_ANCHOR = { start: 0, middle: 0.5, end: 1 };
const LETTER_HEIGHT = 0.86;
const WORD_GAP = 0.2;

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @param {Box} outer @param {Box} inner */
export const contains = (outer, inner) =>
  inner.x >= outer.x - 1 &&
  inner.y >= outer.y - 1 &&
  inner.x + inner.width <= outer.x + outer.width + 1 &&
  inner.y + inner.height <= outer.y + outer.height + 1;

/** @param {Box[]} boxes @returns {Box} */
export function around(boxes, margin = 0) {
  const [x, y] = ["x", "y"].map((side) => Math.min(...boxes.map((box) => box[side])) - margin);
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + margin;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + margin;
  return { x, y, width: right - x, height: bottom - y };
}

// For each label on show, a function from the smallest size of type to the box of its letters.
function labelsOf(layer) {
  return [...layer.texts.querySelectorAll("text:not([transform])")].flatMap((text) => {
    const { width } = text.getBBox();
    if (!width || text.closest('[display="none"], [opacity="0"]')) return [];
    const [x, baseline, size] = ["x", "y", "font-size"].map((name) => Number(text.getAttribute(name)));
    const before = SHARE_BEFORE_ANCHOR[text.getAttribute("text-anchor")];
    return (minSize) => {
      const grown = Math.max(size, minSize);
      const [length, height] = [(width * grown) / size, LETTER_HEIGHT * grown];
      const y = baseline - 0.34 * size - height / 2;
      return { x: x - before * length - (WORD_GAP * grown) / 2, y, width: length + WORD_GAP * grown, height };
    };
  });
}

// The largest size, up to `limit`, to which labels can grow without meeting each other or leaving their shapes.
function roomForType(layer, limit) {
  const labels = labelsOf(layer);
  if (labels.length > MAX_LABELS) return MIN_TYPE;
  const frames = layer.views
    .filter(({ mark, shape }) => shape && ["Box", "Dot"].includes(mark.type))
    .map(({ body }) => body.getBBox());
  let size = limit;
  const shrinkWhile = (isCrowded) => {
    if (!isCrowded(size) || isCrowded(0)) return;
    while (size > MIN_TYPE && isCrowded(size)) size -= 0.5;
  };
  for (const [index, label] of labels.entries()) {
    for (const other of labels.slice(0, index)) shrinkWhile((each) => overlap(label(each), other(each)));
    for (const frame of frames) if (contains(frame, label(0))) shrinkWhile((each) => !contains(frame, label(each)));
  }
  return size;
}

// It draws several frames with their labels at their own sizes, so the layer must be drawn again afterwards.
/** @param {import("./marks.js").MarkLayer} layer */
export function survey(layer) {
  const { moment } = layer;
  const bound = layer.views.find((view) => view.bound.length);
  const last = bound ? bound.mark[bound.bound[0]].$each.length - 1 : 0;
  const spread = Array.from({ length: SAMPLED_FRAMES }, (_, index) =>
    Math.round((index * last) / (SAMPLED_FRAMES - 1)),
  );
  const used = [];
  let maxType = MAX_TYPE;
  Object.assign(layer, { minSize: 0, area: null, stale: true });
  for (const frame of new Set([...spread, moment.frame])) {
    layer.show({ frame, from: frame, progress: 1 });
    used.push(layer.root.getBBox());
    maxType = roomForType(layer, maxType);
  }
  layer.moment = moment;
  return { maxType, used: around(used.filter((box) => box.width)) };
}

/** @param {Payload.Mark[]} marks */
export const smallestType = (marks) =>
  Math.min(...marks.filter((mark) => mark.label ?? mark.text ?? mark.caption).map((mark) => mark.size ?? 15));
