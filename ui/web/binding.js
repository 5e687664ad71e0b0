// An attribute that Python bound to the frames arrives as {$each: [a value for each frame]}.
// Half a frame before a frame, its step has been asked, but its results are hidden.
export function at(value, frame) {
  if (!value?.$each) return value;
  if (Number.isInteger(frame)) return value.$each[frame];
  const asked = frame + 0.5;
  return asked < value.$before?.length ? value.$before[asked] : value.$each[Math.max(asked - 1, 0)];
}

export const boundNames = (item) => Object.keys(item).filter((name) => item[name]?.$each);

// The value that is `progress` (from 0 to 1) of the way between two others. Anything but numbers jumps to the end.
export function mix(from, to, progress) {
  if (typeof from === "number" && typeof to === "number") return from + (to - from) * progress;
  if (Array.isArray(from) && Array.isArray(to) && from.length === to.length) {
    return to.map((value, index) => mix(from[index], value, progress));
  }
  return to;
}

// A list of numbers need not be searched. A stop of a colour scale also starts with a number, but ends with a colour.
const areNumbers = (list) => typeof list[0] === "number" && typeof list.at(-1) === "number";

// A copy of nested data as it stands at a frame, with `convert` applied to each string.
export function resolved(value, frame, convert) {
  value = at(value, frame);
  if (typeof value === "string") return convert(value);
  if (Array.isArray(value)) {
    return areNumbers(value) ? value : value.map((item) => resolved(item, frame, convert));
  }
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, resolved(item, frame, convert)]));
}

// Each bound attribute in nested data.
export function bindings(value) {
  if (value?.$each) return [value];
  if (value === null || typeof value !== "object" || areNumbers(value)) return [];
  return Object.values(value).flatMap(bindings);
}
