// Reading and changing a scenario's values by their paths.

/** @import { Path, Values } from "./types.js" */

/**
 * @param {any} values
 * @param {Path} path
 */
export function valueAt(values, path) {
  return path.reduce((holder, key) => (holder && Object.hasOwn(holder, key) ? holder[key] : undefined), values);
}

/**
 * Takes a value out, and with it each table or list that is left empty. An item of a list may be empty.
 * @param {Values} values
 * @param {Path} path
 */
export function removeAt(values, path) {
  const [outer, key] = [path.slice(0, -1), path[path.length - 1]];
  const holder = valueAt(values, outer);
  if (Array.isArray(holder)) holder.splice(Number(key), 1);
  else if (holder) delete holder[key];
  const isLeftEmpty = holder && Object.keys(holder).length === 0 && typeof outer.at(-1) === "string";
  if (isLeftEmpty) removeAt(values, outer);
}

/**
 * @param {Values} values
 * @param {Path} path
 * @param {unknown} value With none, it is taken out.
 */
export function setAt(values, path, value) {
  if (value === undefined) return removeAt(values, path);
  let holder = values;
  for (const key of path.slice(0, -1)) {
    if (!Object.hasOwn(holder, key)) holder[key] = {};
    holder = holder[key];
  }
  holder[path[path.length - 1]] = value;
}

/**
 * A value that should be a list, or else an empty one.
 * @param {any} values
 * @param {Path} path
 * @returns {any[]}
 */
export function listAt(values, path) {
  const list = valueAt(values, path);
  return Array.isArray(list) ? list : [];
}

/**
 * @param {Values} values
 * @param {Path} path
 * @param {unknown} item
 */
export function addAt(values, path, item) {
  setAt(values, path, [...listAt(values, path), item]);
}

/**
 * Takes the items that pass a test out of a list. Gives whether there were any.
 * @param {Values} values
 * @param {Path} path
 * @param {(item: any) => boolean} test
 */
export function removeFrom(values, path, test) {
  const kept = listAt(values, path).filter((item) => !test(item));
  if (kept.length === listAt(values, path).length) return false;
  setAt(values, path, kept.length > 0 ? kept : undefined);
  return true;
}
