// The pieces on the board. Each keeps its element from one snapshot to the next, so that it can be seen to move.

import { classes, fill, part, svg } from "../../dom.js";
import { inkOf, picture } from "../../icons.js";
import { game, isLit } from "../game.js";

/** @import { Beat, Piece, Point, Rect, Scene, Spot } from "../../types.js" */

/**
 * @typedef {object} Standing A piece, or several that nothing tells apart.
 * @property {Piece[]} pieces
 * @property {Point} place
 * @property {number} radius
 */

const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
/** Shapes are drawn at this radius, and scaled. */
const RADIUS = 40;
/** Players are round, other figures are pointed, and the rest are square: colour alone tells nothing. */
const SHAPES = {
  player: "M0 -40A40 40 0 1 1 0 40A40 40 0 1 1 0 -40Z",
  figure: "M0 -44L38 -22V22L0 44L-38 22V-22Z",
  token: "M-22 -31H22Q31 -31 31 -22V22Q31 31 22 31H-22Q-31 31 -31 22V-22Q-31 -31 -22 -31Z",
};

/** @type {Map<string, Standing>} By the id of each piece. */
let standings = new Map();
/** @type {Map<string, { element: SVGGElement, place: Point, radius: number }>} As they are now shown. */
const shown = new Map();

/**
 * @param {Rect} rect
 * @returns {Point}
 */
export function middleOf([left, top, right, bottom]) {
  return [(left + right) / 2, (top + bottom) / 2];
}

/**
 * An icon of some width around the origin.
 * @param {SVGSVGElement} icon
 * @param {number} width
 */
export function sized(icon, width) {
  for (const [name, value] of Object.entries({ x: -width / 2, y: -width / 2, width, height: width })) {
    icon.setAttribute(name, String(value));
  }
  return icon;
}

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
 * Sets pieces in rows around the middle of their room.
 * @param {Spot} spot
 * @returns {Standing[]}
 */
function arrange({ room, pieces }) {
  const drawn = pieces.filter((piece) => (piece.symbol || piece.icon) && piece.covers.length < 2);
  const look = (/** @type {Piece} */ own) =>
    [own.name, own.symbol, own.number, own.ink, own.note, own.facing].join("|");
  const groups = [...Map.groupBy(drawn, look).values()];
  const [width, height, [x, y]] = [room[2] - room[0], room[3] - room[1], middleOf(room)];
  const slotFor = (/** @type {number} */ across) =>
    Math.min(width / across, height / Math.ceil(groups.length / across), 84);
  const across = groups.map((_, at) => at + 1).reduce((best, own) => (slotFor(own) >= slotFor(best) ? own : best), 1);
  const [slot, rows] = [slotFor(across), Math.ceil(groups.length / across)];
  return groups.map((group, at) => {
    const row = Math.floor(at / across);
    const inRow = Math.min(across, groups.length - row * across);
    const place = /** @type {Point} */ ([
      x + ((at % across) - (inRow - 1) / 2) * slot,
      y + (row - (rows - 1) / 2) * slot,
    ]);
    return { pieces: group, place, radius: Math.min(slot * 0.5, group[0].is_figure ? 37 : 31) };
  });
}

/**
 * A figure that covers several cells stands in the middle of them all.
 * @param {Scene} scene
 * @returns {Standing[]}
 */
function largeFigures(scene) {
  const large = scene.cells.flatMap((cell) => cell.pieces).filter((piece) => piece.covers.length > 1);
  return large.map((piece) => {
    const middles = scene.cells.filter((cell) => piece.covers.includes(cell.own.id)).map((cell) => middleOf(cell.room));
    const [x, y] = [0, 1].map((axis) => middles.reduce((sum, own) => sum + own[axis], 0) / middles.length);
    return { pieces: [piece], place: [x, y], radius: middles.length > 2 ? 68 : 44 };
  });
}

/**
 * @param {string} words
 * @param {number} y
 */
function badge(words, y) {
  const width = Math.max(32, 10 + 14 * words.length);
  return svg(
    "g",
    { class: "badge", transform: `translate(27 ${y})` },
    svg("rect", { x: -width / 2, y: -16, width, height: 32, rx: 16 }),
    svg("text", {}, words),
  );
}

/**
 * The cells under a large figure, in its own coordinates.
 * @param {Standing} standing
 */
function footprint({ pieces: [piece], place: [x, y], radius }) {
  const cells = game.scene?.cells.filter((cell) => piece.covers.includes(cell.own.id)) ?? [];
  const transform = `scale(${RADIUS / radius}) translate(${-x} ${-y})`;
  return svg("path", { class: "footprint", d: cells.map((cell) => cell.path).join(""), transform });
}

/**
 * @param {SVGGElement} element
 * @param {Standing} standing
 */
function dress(element, standing) {
  const piece = standing.pieces.find((own) => isLit(own.id)) ?? standing.pieces[0];
  const sort = piece.is_player ? "player" : piece.is_figure ? "figure" : "token";
  const [face, eighths, count] = [picture(piece), COMPASS.indexOf(piece.facing ?? ""), standing.pieces.length];
  const isActive = piece.id === (game.decision?.who ?? game.actor);
  element.setAttribute("class", classes("piece", sort, inkOf(piece), isLit(piece.id) && "lit", isActive && "active"));
  element.setAttribute("data-thing", piece.id);
  element.setAttribute(
    "aria-label",
    [`${piece.name} ${piece.number}`.trim(), `at ${piece.at}`, piece.note].filter(Boolean).join(", "),
  );
  fill(
    element,
    piece.covers.length > 1 && footprint(standing),
    svg("path", { class: "halo", d: SHAPES[sort] }),
    eighths >= 0 && svg("path", { class: "facing", d: "M-16 -38L0 -60L16 -38Z", transform: `rotate(${45 * eighths})` }),
    svg("path", { class: "body", d: SHAPES[sort] }),
    face ? sized(face, sort === "token" ? 44 : 54) : svg("text", { class: "symbol" }, piece.symbol),
    piece.number && piece.is_figure && badge(piece.number, 27),
    count > 1 && badge(`×${count}`, -27),
  );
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
  /** @type {(spot: Spot) => Spot} */
  const underName = ({ room: [left, top, right, bottom], pieces }) => ({
    room: [left + 10, top + 30, right - 10, bottom - (bottom - top > 150 ? 36 : 10)],
    pieces,
  });
  const spots = scene ? [...scene.cells.map((cell) => (scene.areas ? underName(cell) : cell)), ...scene.spots] : [];
  const all = scene ? [...largeFigures(scene), ...spots.flatMap(arrange)] : [];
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
