// Predict first: a panel without what it shows in advance. ui/scene/future.py explains the fields.
const LISTS = ["marks", "legend", "data", "rows", "cells"];

/** @template T @param {T} part A panel, or one of its parts. @returns {T} */
export function withoutFuture(part) {
  if (typeof part !== "object") return part;
  const { so_far: soFar, ...usual } = /** @type {any} */ (part);
  const shown = { ...usual, ...soFar };
  for (const name of LISTS.filter((each) => Array.isArray(shown[each]))) {
    shown[name] = shown[name].filter((item) => !item.ahead).map(withoutFuture);
  }
  return shown;
}
