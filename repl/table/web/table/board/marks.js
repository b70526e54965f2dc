// What is drawn over the board for a moment: a route, a line of sight, a change to a number.

import { fill, part, svg } from "../../dom.js";
import { game } from "../game.js";
import { placeOf } from "./pieces.js";
import { middleOf } from "./shapes.js";

/** @import { Point } from "../../types.js" */

const FLOAT_MS = 2200;
const FLOAT_LINE = 32;
const [route, sight] = [svg("g", { class: "route" }), svg("g", { class: "sight" })];
fill(part("marks"), sight, route);

/** @param {string} id Of a cell or a piece. */
function pointOf(id) {
  const cell = game.scene?.cells.find((own) => own.own.id === id);
  return cell ? middleOf(cell.room) : placeOf(id);
}

/**
 * @param {string} who
 * @param {string[]} cells With none, the route is taken away.
 */
export function markRoute(who, cells) {
  if (cells.length === 0) return fill(route);
  const points = [who, ...cells].map(pointOf).filter((point) => point !== undefined);
  const steps = points
    .slice(1)
    .map(([x, y], at) =>
      svg("g", { transform: `translate(${x} ${y})` }, svg("circle", { r: 17 }), svg("text", {}, String(at + 1))),
    );
  fill(route, svg("polyline", { points: points.join(" ") }), steps);
}

/**
 * @param {string[]} cells Those that are seen.
 * @param {string[]} ends Of a line, if there is one.
 * @param {boolean} isBlocked
 */
export function markSight(cells, ends = [], isBlocked = false) {
  const seen = game.scene?.cells.filter((cell) => cells.includes(cell.own.id)) ?? [];
  const points = ends.map(pointOf).filter((point) => point !== undefined);
  const line = svg("polyline", { points: points.join(" "), class: isBlocked && "blocked" });
  fill(sight, svg("path", { class: isBlocked && "blocked", d: seen.map((cell) => cell.path).join("") }), line);
}

/**
 * @param {Point} place
 * @param {string} words
 */
export function float([x, y], words) {
  const others = [...part("floats").children].map((other) =>
    ["x", "y"].map((axis) => Number(other.getAttribute(axis))),
  );
  let line = y - 44;
  while (others.some((other) => Math.abs(other[0] - x) < 180 && Math.abs(other[1] - line) < FLOAT_LINE))
    line -= FLOAT_LINE;
  const made = svg("text", { class: "float", x, y: line }, words);
  part("floats").append(
    svg("circle", { class: "burst", cx: x, cy: y, r: 46, animationend: (event) => event.target.remove() }),
  );
  part("floats").append(made);
  setTimeout(() => made.remove(), FLOAT_MS);
}
