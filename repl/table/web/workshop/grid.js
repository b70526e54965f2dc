// The places that a map is drawn on: squares or hexes, with a cell or without.

import { svg } from "../dom.js";
import { draft } from "./draft.js";

/** @import { Point } from "../types.js" */
/** @import { Grid, Place } from "./types.js" */

/** @type {WeakMap<Grid, Map<string, Place>>} By its name, by its middle, and by the name of the area that starts there. */
const indexes = new WeakMap();

function index() {
  const { places } = draft.grid;
  if (!indexes.has(draft.grid)) {
    const byCell = places.toReversed().map((place) => [place.cell, place]);
    const others = places.flatMap((place) => [place.name, String(place.middle)].map((key) => [key, place]));
    indexes.set(draft.grid, new Map(/** @type {[string, Place][]} */ ([...byCell, ...others])));
  }
  return /** @type {Map<string, Place>} */ (indexes.get(draft.grid));
}

/** @param {unknown} name Of a square or an area, as a scenario may write it. */
export function placeNamed(name) {
  return index().get(String(name).trim().toLowerCase());
}

/**
 * @param {Place} place
 * @param {Point} offset
 */
export function placeOffset({ middle }, offset) {
  return index().get(String([middle[0] + offset[0], middle[1] + offset[1]]));
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function halfway(a, b) {
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

/**
 * The ends of each side of a place.
 * @param {Place} place
 * @returns {[Point, Point][]}
 */
function sidesOf({ middle: [x, y] }) {
  const corners = draft.grid.corners.map(([across, down]) => /** @type {Point} */ ([x + across, y + down]));
  return corners.map((corner, at) => [corner, corners[(at + 1) % corners.length]]);
}

/**
 * Each neighbour of a place, with the side that they share.
 * @param {Place} place
 */
function neighbours(place) {
  return sidesOf(place).flatMap((side) => {
    const [x, y] = halfway(...side);
    const other = placeOffset(place, [2 * (x - place.middle[0]), 2 * (y - place.middle[1])]);
    return other ? [{ other, side }] : [];
  });
}

/**
 * @param {Place} a
 * @param {Place} b
 */
function sideBetween(a, b) {
  return neighbours(a).find(({ other }) => other.name === b.name)?.side;
}

/**
 * The place under a point, the neighbour across its nearest side, and whether the point is on that side.
 * @param {Point} point
 */
export function locate(point) {
  const to = draft.grid.places.reduce((best, own) =>
    distance(own.middle, point) < distance(best.middle, point) ? own : best,
  );
  if (distance(to.middle, point) > Math.hypot(...draft.grid.corners[0])) return undefined;
  /** @param {[Point, Point]} side */
  const gap = ([[x, y], end]) =>
    Math.abs((end[0] - x) * (point[1] - y) - (end[1] - y) * (point[0] - x)) / distance([x, y], end);
  const [nearest] = neighbours(to).sort((a, b) => gap(a.side) - gap(b.side));
  return { to, beside: nearest.other, isOnSide: gap(nearest.side) < 18 };
}

/**
 * The places from one corner of a rectangle to the other.
 * @param {Place} a
 * @param {Place} b
 */
export function rectangle(a, b) {
  return draft.grid.places.filter(({ x, y }) => (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0);
}

/** @param {string | null} tile */
export function placesOfTile(tile) {
  return draft.grid.places.filter((place) => tile !== null && place.tile === tile);
}

/**
 * @param {Place[]} places
 * @param {string} names Its classes.
 */
export function shape(places, names) {
  const outlines = places.map(
    (place) =>
      `M${sidesOf(place)
        .map(([corner]) => corner)
        .join("L")}Z`,
  );
  return svg("path", { class: names, d: outlines.join("") });
}

/**
 * A line along the side between two places, or else from the one to the other.
 * @param {Place} a
 * @param {Place} b
 * @param {string} names
 */
export function joint(a, b, names) {
  return svg("path", { class: `joint ${names}`, d: `M${(sideBetween(a, b) ?? [a.middle, b.middle]).join("L")}` });
}
