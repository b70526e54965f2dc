// The tools for what is on the floor: selecting, pieces, the squares that a scenario names, and erasing.

import { button, html, inWords } from "../../dom.js";
import { icon, inkOf } from "../../icons.js";
import { drawOnMap, edges, endsOf, fieldsNaming, hasNamedAreas, isStock, joins, nameOf, pieces } from "../board.js";
import { choose, select } from "../choosing.js";
import { change, draft } from "../draft.js";
import { joint, placeNamed, placesOfTile, rectangle, shape } from "../grid.js";
import { follow } from "../renaming.js";
import { addAt, listAt, removeAt, removeFrom, setAt, valueAt } from "../values.js";
import { clearSide } from "./sides.js";
import { fresh, noteLostTiles } from "./tiles.js";

/** @import { Gesture, Path, Place, Sample, Tool, Values } from "../types.js" */

const NO_CELL = "Click a cell of the map.";

/** @param {Gesture} gesture */
function isOnAnEdge({ to, beside, isOnSide }) {
  return isOnSide && edges(draft.document ?? {}, (name) => joins(name, to, beside)).length > 0;
}

/** @param {Gesture} gesture */
function cellGhost({ to }) {
  return [shape([to], to.cell ? "would" : "cannot")];
}

/** @type {Tool} */
export const pointer = {
  name: "Select",
  icon: "pointer",
  key: "v",
  guide: "Click a square or a door to edit it. Drag to look around.",
  ghost: (gesture) => [isOnAnEdge(gesture) ? joint(gesture.to, gesture.beside, "would") : shape([gesture.to], "would")],
  apply: (gesture) => select(gesture.to.name, isOnAnEdge(gesture) ? gesture.beside.name : null),
};

let heldPiece = "";

export function piecesOnOffer() {
  const pieces = draft.palette?.samples.filter((sample) => sample.role === "piece") ?? [];
  // Cards may lie on a map too, but seldom do.
  return pieces.toSorted((a, b) => Number(Boolean(a.deck)) - Number(Boolean(b.deck)));
}

function held() {
  return piecesOnOffer().find((sample) => sample.id === heldPiece) ?? piecesOnOffer()[0];
}

/**
 * @param {Values} values
 * @param {string} id
 * @param {string} at
 */
export function addPiece(values, id, at) {
  const key = Object.keys(values.pieces ?? {}).find((own) => own.toLowerCase() === id);
  addAt(values, ["pieces", key ?? id], { at });
}

/** @param {Sample} sample */
function pieceButton(sample) {
  const pick = () => {
    heldPiece = sample.id;
    choose({});
  };
  const content = [
    html("span", { class: inkOf(sample) }, icon(sample.icon) ?? icon("pawn")),
    html("span", {}, sample.name),
  ];
  return button(content, pick, { "aria-current": String(sample === held()), "data-sample": sample.id });
}

/** @type {Tool} */
export const piece = {
  name: "Piece",
  icon: "pawn",
  key: "p",
  guide: "Pick a piece, and click each cell that it starts on.",
  suits: () => piecesOnOffer().length > 0,
  palette: () =>
    [...Map.groupBy(piecesOnOffer(), (sample) => sample.kind)].flatMap(([kind, samples]) => [
      html("h3", {}, inWords(kind)),
      ...samples.map(pieceButton),
    ]),
  ghost: cellGhost,
  apply: ({ to }) => {
    const { id } = held();
    change((values) => (fresh(to).cell ? addPiece(values, id, nameOf(fresh(to))) : NO_CELL));
  },
};

/**
 * Takes a cell out of a field that names one or lists several. Gives whether it was there.
 * @param {Values} values
 * @param {Path} path
 * @param {Place} place
 */
function unmark(values, path, place) {
  const isHere = (/** @type {unknown} */ name) => typeof name === "string" && placeNamed(name)?.cell === place.cell;
  if (!isHere(valueAt(values, path))) return removeFrom(values, path, isHere);
  removeAt(values, path);
  return true;
}

/**
 * A tool that fills in a field which names cells.
 * @param {Path} path
 * @param {boolean} isList
 * @returns {Tool}
 */
export function marker(path, isList) {
  const name = inWords(String(path.at(-1)));
  return {
    name,
    icon: "flag",
    guide: `${name}: click ${isList ? "each cell" : "a cell"} to mark it, or to unmark it.`,
    ghost: cellGhost,
    apply: ({ to }) =>
      change((values) => {
        const place = fresh(to);
        if (!place.cell) return NO_CELL;
        if (!unmark(values, path, place))
          setAt(values, path, isList ? [...listAt(values, path), nameOf(place)] : nameOf(place));
      }),
  };
}

/**
 * Takes squares off the map, with all that names them. A stock tile or a named area goes whole.
 * @param {Values} values
 * @param {Place[]} touched
 */
export function removeSquares(values, touched) {
  const whole = (/** @type {Place} */ place) =>
    isStock(place.tile) ? placesOfTile(place.tile) : draft.grid.places.filter((own) => own.cell === place.cell);
  const places = [...new Set(touched.filter((place) => place.cell).flatMap(whole))];
  const painted = places.filter((place) => !isStock(place.tile) && !hasNamedAreas());
  if (painted.length > 0)
    drawOnMap(
      values,
      painted.map((place) => [place, "."]),
    );
  for (const { tile } of places.filter((place) => isStock(place.tile)))
    removeAt(values, ["board", "stock", String(tile)]);
  const names = places.flatMap((place) => [place.name, String(place.cell)]);
  follow(values, noteLostTiles(places, new Map(names.map((name) => [name, null]))));
}

/**
 * Takes the topmost thing off a cell. Gives whether there was one.
 * @param {Values} values
 * @param {Place} place
 */
function removeTopmost(values, place) {
  const links = edges(values, (name) => endsOf(name).some((end) => end?.cell === place.cell)).filter(
    (path) => path[1] === "links",
  );
  const path = pieces(values, (at) => placeNamed(at)?.cell === place.cell).at(-1) ?? links.at(-1);
  if (path) removeAt(values, path);
  return Boolean(path) || fieldsNaming("cell").some(([key]) => unmark(values, [key], place));
}

/** @type {Tool} */
export const eraser = {
  name: "Erase",
  icon: "eraser",
  key: "e",
  drags: true,
  guide: "Click a door, a wall or a piece to remove it. Click or drag over bare squares to remove those.",
  ghost: (gesture) => {
    const { from, to, beside } = gesture;
    return [from === to && isOnAnEdge(gesture) ? joint(to, beside, "cannot") : shape(rectangle(from, to), "cannot")];
  },
  apply: ({ from, to, beside, isOnSide }) =>
    change((values) => {
      const isClick = from.name === to.name && fresh(to).cell;
      if (isClick && ((isOnSide && clearSide(values, fresh(to), fresh(beside))) || removeTopmost(values, fresh(to))))
        return;
      removeSquares(values, rectangle(from, to));
    }),
};
