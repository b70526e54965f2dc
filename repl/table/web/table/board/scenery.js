// What does not move: floors, walls, doors, roads and names.

import { classes, svg } from "../../dom.js";
import { icon, inkOf, picture } from "../../icons.js";
import { middleOf, sized } from "./shapes.js";

/** @import { Cell, Door, Piece, Road, Scene } from "../../types.js" */

/**
 * What makes a part of the board a thing that can be pointed at.
 * @param {Piece} own
 * @param {(string | false | null)[]} names Its classes.
 */
function thing(own, ...names) {
  const label = [own.id, own.name, own.note].filter(Boolean).join(", ");
  return {
    class: classes(...names),
    "data-thing": own.id,
    role: "button",
    "aria-label": label,
  };
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 */
function floor(scene, cell) {
  const tile = scene.tiles[cell.tile];
  const isTerrain = cell.terrain !== null && !scene.areas;
  const face = isTerrain && (picture(cell.own) ?? svg("text", { class: "terrain" }, cell.terrain));
  const [x, y] = middleOf(cell.room);
  return svg(
    "g",
    thing(cell.own, "cell", inkOf(cell.own) ?? inkOf(tile), cell.tile % 2 === 1 && "other", isTerrain && "rough"),
    svg("path", { class: "floor", d: cell.path }),
    face && svg("g", { transform: `translate(${x} ${y})` }, face instanceof SVGSVGElement ? sized(face, 52) : face),
    cell.cost !== 1 && svg("text", { class: "cost", x, y: cell.room[1] + 16 }, `cost ${cell.cost}`),
    !scene.areas &&
      svg("text", { class: "coordinate", x: x + (scene.hexes ? 12 : 42), y: y + (scene.hexes ? 50 : 42) }, cell.own.id),
    svg("path", { class: "glow", d: cell.path }),
  );
}

/**
 * Text that is cut to a width.
 * @param {string} words
 * @param {{ class: string, x: number, y: number }} attributes
 * @param {number} letters How many fit.
 */
function fitted(words, attributes, letters) {
  const shown = words.length > letters ? `${words.slice(0, Math.max(1, letters - 1)).trimEnd()}…` : words;
  return svg("text", attributes, shown);
}

/** @param {Scene} scene */
function areaNames(scene) {
  return scene.cells.map(({ own, tile, room: [left, top, right] }) => {
    // Pieces on a corner would hide the name's start.
    const margin = scene.spots.some(({ room }) => String(middleOf(room)) === String([left, top])) ? 16 : 0;
    const words = `${own.id} ${own.name || scene.tiles[tile].name}`;
    return fitted(
      words,
      { class: "name", x: left + 12 + margin, y: top + 25 },
      Math.floor((right - left - 20 - margin) / 10),
    );
  });
}

/**
 * Each tile's name runs along its first row.
 * @param {Scene} scene
 */
function tileNames(scene) {
  return [...Map.groupBy(scene.cells, (cell) => cell.tile)].map(([at, cells]) => {
    const first = cells.toSorted((a, b) => a.room[1] - b.room[1] || a.room[0] - b.room[0])[0];
    const [tile, [left, top]] = [scene.tiles[at], first.room];
    const across = cells.filter((cell) => cell.room[1] === top).length;
    // Briefs and goals name a tile by its letter.
    const name = tile.id.length <= 2 ? `${tile.id} ${tile.name}` : tile.name || tile.id;
    const [letters, note] = [across * 10 - 1, tile.note?.split(",")[0]];
    const words = note && name.length + note.length + 3 <= letters ? `${name} · ${note}` : name;
    return fitted(words, { class: "name", x: left + 7, y: top + 19 }, letters);
  });
}

/**
 * The transform that lays the x axis along a door or a road, with its middle at 0.
 * @param {Door} door
 */
function along({ from, to }) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const middle = `translate(${from[0] + dx / 2} ${from[1] + dy / 2})`;
  return { middle, turn: `rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`, half: Math.hypot(dx, dy) / 2 };
}

/** @param {Door} door */
function drawDoor(door) {
  const { own, open } = door;
  const { middle, turn, half } = along(door);
  // A door's own symbol, such as a lock's, says more than the icon that all doors have.
  const drawing = own.symbol && own.icon === "door" ? null : picture(own);
  const face = !open && (drawing ?? (own.symbol && svg("text", {}, own.symbol)));
  return svg(
    "g",
    { ...thing(own, "door", open && "open", own.definition === "border" && "border", inkOf(own)), transform: middle },
    svg(
      "g",
      { transform: turn },
      svg("rect", { class: "reach", x: -half, y: -13, width: 2 * half, height: 26, rx: 8 }),
      svg("rect", { class: "leaf", x: -half, y: open ? -6 : -9, width: 2 * half, height: open ? 12 : 18, rx: 3 }),
    ),
    face && svg("circle", { r: 15 }),
    face instanceof SVGSVGElement ? sized(face, 20) : face,
  );
}

/** @param {Road} road */
function drawRoad(road) {
  const { middle, turn, half } = along(road);
  const lock = !road.open && icon("lock");
  return svg(
    "g",
    { ...thing(road.own, "road", road.is_link && "link", inkOf(road.own)), transform: middle },
    svg(
      "g",
      { transform: turn },
      svg("path", { class: "way", d: `M${-half} 0H${half}` }),
      road.one_way && svg("path", { class: "arrow", d: "M-6 -14L22 0L-6 14Z" }),
    ),
    lock && sized(lock, 26),
  );
}

/** @param {Scene} scene */
export function scenery(scene) {
  return [
    ...scene.cells.map((cell) => floor(scene, cell)),
    svg("path", { class: "walls", d: scene.walls }),
    svg("g", { class: "names" }, scene.areas ? areaNames(scene) : tileNames(scene)),
    ...scene.roads.map(drawRoad),
    ...scene.doors.map(drawDoor),
  ];
}
