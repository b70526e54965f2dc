// The map: empty places, the board on them, and marks for named squares, faults and what is selected.

import { classes, fill, inWords, part, svg } from "../dom.js";
import { icon, inkOf } from "../icons.js";
import { frame } from "../table/board/camera.js";
import { scenery } from "../table/board/scenery.js";
import { RADIUS, shapesOf, sized, sortOf, standingsOn } from "../table/board/shapes.js";
import { endsOf, fieldsNaming } from "./board.js";
import { chosen } from "./choosing.js";
import { draft } from "./draft.js";
import { halfway, joint, placeNamed, placesOfTile, shape } from "./grid.js";
import { listAt } from "./values.js";

/** @import { Point, Scene } from "../types.js" */
/** @import { Fault, Place } from "./types.js" */

/** @param {Scene} scene */
function pieces(scene) {
  return standingsOn(scene).map((standing) => {
    const {
      pieces: [piece],
      place,
      radius,
    } = standing;
    const transform = `translate(${place.join(" ")}) scale(${radius / RADIUS})`;
    const attributes = { class: classes("piece", sortOf(piece), inkOf(piece)), "data-thing": piece.id, transform };
    return svg("g", attributes, svg("title", {}, piece.name), shapesOf(piece, standing, scene));
  });
}

/**
 * @param {Place} place
 * @param {string} words
 * @param {number} row Of several on one place.
 */
function tag({ middle: [x, y] }, words, row) {
  const width = 14 + 11 * words.length;
  const plate = svg("rect", { x: -width / 2, y: -13, width, height: 26, rx: 13 });
  return svg("g", { class: "tag", transform: `translate(${x} ${y + 30 - 28 * row})` }, plate, svg("text", {}, words));
}

/** A tag on each cell or tile that the scenario names, and on both ends of each link. */
function tags() {
  const values = draft.document ?? {};
  /** @type {(kind: string, find: (name: string) => Place | undefined) => [Place | undefined, string][]} */
  const named = (kind, find) =>
    fieldsNaming(kind).flatMap(([key]) =>
      [values[key] ?? []].flat().map((name) => /** @type {[Place | undefined, string]} */ ([find(name), inWords(key)])),
    );
  const links = draft.grid.areas ? [] : listAt(values, ["board", "links"]);
  const all = [
    ...named("cell", placeNamed),
    ...named("tile", (name) => placesOfTile(name).at(-1)),
    ...links.flatMap((link, at) =>
      endsOf(link.between).map((end) => /** @type {[Place | undefined, string]} */ ([end, `↕ ${at + 1}`])),
    ),
  ];
  return [...Map.groupBy(all, ([place]) => place)].flatMap(([place, own]) =>
    place ? own.map(([, words], row) => tag(place, words, row)) : [],
  );
}

/**
 * The places of the tile or the cell that a fault is about, or the two ends of its edge.
 * @param {Fault} fault
 */
export function placesOfFault({ part: name }) {
  const ofTile = placesOfTile(name ?? null);
  const ends = name && ofTile.length === 0 ? endsOf(name).filter((end) => end !== undefined) : [];
  return { places: [...ofTile, ...ends], isEdge: ends.length === 2 };
}

/** @param {Fault} fault */
function faultMark(fault) {
  const { places, isEdge } = placesOfFault(fault);
  const sign = icon("warning");
  if (places.length === 0 || !sign) return null;
  /** @type {Point} */
  const [x, y] = isEdge ? halfway(places[0].middle, places[1].middle) : places[0].middle;
  const badge = svg("g", { transform: `translate(${x + 28} ${y - 28})` }, svg("circle", { r: 21 }), sized(sign, 28));
  return svg(
    "g",
    { class: "fault", "data-part": fault.part },
    isEdge ? joint(places[0], places[1], "cannot") : shape(places, "cannot"),
    badge,
  );
}

export function showMarks() {
  const [place, across] = [placeNamed(chosen.place), chosen.across && placeNamed(chosen.across)];
  const selection = chosen.place && place && (across ? joint(place, across, "selected") : shape([place], "selected"));
  fill(part("marks"), draft.faults.map(faultMark), tags(), selection);
}

export function showMap() {
  const { scene, grid } = draft;
  fill(part("paper"), shape(grid.places, "paper"));
  part("scenery").classList.toggle("areas", grid.areas);
  fill(part("scenery"), scene && scenery(scene));
  fill(part("pieces"), scene && pieces(scene));
  const [right, bottom] = grid.places[grid.places.length - 1].middle;
  frame([0, 0, right + grid.places[0].middle[0], bottom + grid.places[0].middle[1]], []);
}
