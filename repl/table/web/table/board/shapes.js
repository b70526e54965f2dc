// Where pieces stand on a scene, and how they look. The table and the workshop both draw them so.

import { svg } from "../../dom.js";
import { picture } from "../../icons.js";

/** @import { Piece, Point, Rect, Scene, Spot } from "../../types.js" */

/**
 * @typedef {object} Standing A piece, or several that nothing tells apart.
 * @property {Piece[]} pieces
 * @property {Point} place
 * @property {number} radius
 */

const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
/** Shapes are drawn at this radius, and scaled. */
export const RADIUS = 40;
/** Players are round, other figures are pointed, and the rest are square: colour alone tells nothing. */
const SHAPES = {
  player: "M0 -40A40 40 0 1 1 0 40A40 40 0 1 1 0 -40Z",
  figure: "M0 -44L38 -22V22L0 44L-38 22V-22Z",
  token: "M-22 -31H22Q31 -31 31 -22V22Q31 31 22 31H-22Q-31 31 -31 22V-22Q-31 -31 -22 -31Z",
};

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
 * @param {Scene} scene
 */
function footprint({ pieces: [piece], place: [x, y], radius }, scene) {
  const cells = scene.cells.filter((cell) => piece.covers.includes(cell.own.id));
  const transform = `scale(${RADIUS / radius}) translate(${-x} ${-y})`;
  return svg("path", { class: "footprint", d: cells.map((cell) => cell.path).join(""), transform });
}

/**
 * @param {Piece} piece
 * @returns {keyof typeof SHAPES}
 */
export function sortOf(piece) {
  return piece.is_player ? "player" : piece.is_figure ? "figure" : "token";
}

/**
 * @param {Piece} piece The one of the standing's that is shown.
 * @param {Standing} standing
 * @param {Scene} scene
 */
export function shapesOf(piece, standing, scene) {
  const [sort, face] = [sortOf(piece), picture(piece)];
  const [eighths, count] = [COMPASS.indexOf(piece.facing ?? ""), standing.pieces.length];
  return [
    piece.covers.length > 1 && footprint(standing, scene),
    svg("path", { class: "halo", d: SHAPES[sort] }),
    eighths >= 0 && svg("path", { class: "facing", d: "M-16 -38L0 -60L16 -38Z", transform: `rotate(${45 * eighths})` }),
    svg("path", { class: "body", d: SHAPES[sort] }),
    face ? sized(face, sort === "token" ? 44 : 54) : svg("text", { class: "symbol" }, piece.symbol),
    piece.number && piece.is_figure && badge(piece.number, 27),
    count > 1 && badge(`×${count}`, -27),
  ];
}

/**
 * Large figures come first.
 * @param {Scene} scene
 */
export function standingsOn(scene) {
  /** @type {(spot: Spot) => Spot} */
  const underName = ({ room: [left, top, right, bottom], pieces }) => ({
    room: [left + 10, top + 30, right - 10, bottom - (bottom - top > 150 ? 36 : 10)],
    pieces,
  });
  const spots = [...scene.cells.map((cell) => (scene.areas ? underName(cell) : cell)), ...scene.spots];
  return [...largeFigures(scene), ...spots.flatMap(arrange)];
}
