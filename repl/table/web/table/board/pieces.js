// The pieces on the board. Each keeps its element from one snapshot to the next, so that it can be seen to move.

import { classes, fill, part, svg } from "../../dom.js";
import { inkOf } from "../../icons.js";
import { game, isLit } from "../game.js";
import { middleOf, RADIUS, shapesOf, sortOf, standingsOn } from "./shapes.js";

/** @import { Beat, Point, Scene } from "../../types.js" */
/** @import { Standing } from "./shapes.js" */

/** @type {Map<string, Standing>} By the id of each piece. */
let standings = new Map();
/** @type {Map<string, { element: SVGGElement, place: Point, radius: number }>} As they are now shown. */
const shown = new Map();

/** @param {string} id */
export function figure(id) {
  const all = [...(game.scene?.cells ?? []), ...(game.scene?.spots ?? [])].flatMap((spot) => spot.pieces);
  return all.find((piece) => piece.id === id);
}

/** @param {string} id */
export function placeOf(id) {
  return shown.get(id)?.place ?? standings.get(id)?.place;
}

/**
 * @param {SVGGElement} element
 * @param {Standing} standing
 */
function dress(element, standing) {
  const piece = standing.pieces.find((own) => isLit(own.id)) ?? standing.pieces[0];
  const isActive = piece.id === (game.decision?.who ?? game.actor);
  element.setAttribute(
    "class",
    classes("piece", sortOf(piece), inkOf(piece), isLit(piece.id) && "lit", isActive && "active"),
  );
  element.setAttribute("data-thing", piece.id);
  element.setAttribute(
    "aria-label",
    [`${piece.name} ${piece.number}`.trim(), `at ${piece.at}`, piece.note].filter(Boolean).join(", "),
  );
  fill(element, game.scene && shapesOf(piece, standing, game.scene));
}

/**
 * @param {string} id
 * @param {Point} place
 */
function put(id, place) {
  const own = shown.get(id);
  if (!own) return;
  own.place = place;
  own.element.style.transform = `translate(${place[0]}px, ${place[1]}px) scale(${own.radius / RADIUS})`;
}

/**
 * Puts a piece where it now is, or takes it away.
 * @param {string} id
 */
function release(id) {
  const [own, standing] = [shown.get(id), standings.get(id)];
  if (own && standing?.pieces[0].id === id) {
    own.radius = standing.radius;
    own.element.classList.remove("unborn");
    put(id, standing.place);
  } else {
    own?.element.remove();
    shown.delete(id);
  }
}

export function releaseAll() {
  for (const id of [...shown.keys()]) release(id);
}

/**
 * @param {string} id
 * @param {string | null} to
 * @param {boolean} isLast
 */
export function stepTo(id, to, isLast) {
  const cell = game.scene?.cells.find((own) => own.own.id === to);
  if (isLast) release(id);
  else if (cell) put(id, middleOf(cell.room));
}

/**
 * @param {Scene | null} scene
 * @param {Beat[]} beats Those that these move stay where they were, until their turn.
 */
export function showPieces(scene, beats) {
  const all = scene ? standingsOn(scene) : [];
  standings = new Map(all.flatMap((standing) => standing.pieces.map((piece) => [piece.id, standing])));
  const moving = new Set(beats.map((beat) => beat.type === "moved" && beat.entity));
  for (const standing of all) {
    const id = standing.pieces[0].id;
    const known = shown.get(id);
    const element = known?.element ?? svg("g", { tabindex: "0", role: "button" });
    dress(element, standing);
    if (known) continue;
    element.classList.toggle("unborn", moving.has(id));
    shown.set(id, { element, place: standing.place, radius: standing.radius });
    put(id, standing.place);
    // Large figures lie under the rest.
    part("pieces")[standing.pieces[0].covers.length > 1 ? "prepend" : "append"](element);
  }
  for (const id of [...shown.keys()].filter((own) => !moving.has(own))) release(id);
}
