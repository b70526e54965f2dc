// The tools that make and move the floor: painting, stock tiles, zones, and moving and turning a tile.

import { button, html, svg } from "../../dom.js";
import { icon } from "../../icons.js";
import { drawOnMap, hasNamedAreas, isStock, newTileName, sampleOf } from "../board.js";
import { choose, select } from "../choosing.js";
import { change, draft } from "../draft.js";
import { placeNamed, placeOffset, placesOfTile, rectangle, shape } from "../grid.js";
import { follow } from "../renaming.js";
import { removeAt, setAt } from "../values.js";

/** @import { Point } from "../../types.js" */
/** @import { Moves } from "../renaming.js" */
/** @import { Place, StockTile, Tool, Values } from "../types.js" */

const NO_LETTER = "The map has as many tiles as there are letters and digits.";
const NO_ROOM = "There is no room for it there.";

/**
 * A place as it is now, since a change waits for those before it.
 * @param {Place} place
 */
export function fresh(place) {
  return placeNamed(place.name) ?? place;
}

/**
 * @param {Values} values
 * @param {Place[]} places
 * @param {string} key `cells` or `zones`.
 */
function addArea(values, places, key) {
  const taken = draft.grid.places.map((place) => place.cell);
  const names = taken.map((_, at) => `area-${at + 1}`);
  const range = [...new Set([places[0].name, places[places.length - 1].name])].join(":");
  setAt(values, ["board", key, String(names.find((name) => !taken.includes(name)))], range);
}

/**
 * Forgets the tiles whose every place is among some.
 * @param {Place[]} places
 * @param {Moves} moves
 */
export function noteLostTiles(places, moves) {
  for (const tile of new Set(places.map((place) => place.tile))) {
    if (tile && placesOfTile(tile).every((own) => places.includes(own))) moves.set(tile, null);
  }
  return moves;
}

/** @type {Tool} */
export const paint = {
  name: "Paint",
  icon: "brush",
  key: "b",
  drags: true,
  guide: "Drag from an empty square to paint a new tile, or from a tile to make it larger.",
  ghost: ({ from, to }) => [shape(rectangle(from, to), "would")],
  apply: ({ from, to }) =>
    change((values) => {
      const [first, places] = [fresh(from), rectangle(from, to).filter((place) => !isStock(place.tile))];
      if (hasNamedAreas()) return places.some((place) => place.cell) ? NO_ROOM : addArea(values, places, "cells");
      if (isStock(first.tile)) return "A stock tile keeps its shape. Start on an empty square.";
      const letter = first.tile ?? newTileName();
      if (!letter) return NO_LETTER;
      drawOnMap(
        values,
        places.map((place) => [place, letter]),
      );
      follow(
        values,
        noteLostTiles(
          places.filter((place) => place.tile !== letter),
          new Map(),
        ),
      );
      select(first.name);
    }),
};

/** @type {Tool} */
export const zone = {
  name: "Zone",
  icon: "zone",
  drags: true,
  guide: "Drag over squares of one tile to make them one area. Click a zone to part it again.",
  suits: () => draft.grid.areas && Boolean(draft.document?.board?.map),
  ghost: paint.ghost,
  apply: ({ from, to }) =>
    change((values) => {
      const [{ cell, name, tile }, places] = [fresh(from), rectangle(from, to)];
      if (cell && cell !== name) return removeAt(values, ["board", "zones", cell]);
      const isFree = places.every((place) => place.tile === tile && place.cell === place.name);
      return isFree && places.length > 1
        ? addArea(values, places, "zones")
        : "A zone is two or more free squares of one tile.";
    }),
};

/** The stock tile in hand. */
const held = { id: "", turns: 0 };

function heldTile() {
  return draft.stock.find((own) => own.id === held.id) ?? draft.stock[0];
}

/**
 * The places that a stock tile would cover, unless it would leave the grid or lie on a tile other than one.
 * @param {Point[]} offsets
 * @param {Place} first
 * @param {string | null} tile
 */
function landing(offsets, first, tile) {
  const places = offsets.flatMap((offset) => placeOffset(first, offset) ?? []);
  return { places, fits: places.length === offsets.length && places.every((own) => !own.tile || own.tile === tile) };
}

/**
 * @param {StockTile} tile
 * @param {number} turns
 */
function offsetsOf(tile, turns) {
  return tile.turns.at(turns % tile.turns.length) ?? [];
}

/** @param {StockTile} tile */
function thumbnail(tile) {
  const middles = offsetsOf(tile, held.turns);
  const corners = middles.map(([x, y]) => draft.grid.corners.map(([across, down]) => [x + across, y + down]));
  const [xs, ys] = [0, 1].map((axis) => corners.flat().map((corner) => corner[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const size = Math.max(400, Math.max(...xs) - left, Math.max(...ys) - top);
  const path = svg("path", { d: corners.map((own) => `M${own.join("L")}Z`).join("") });
  return svg("svg", { class: "thumbnail", viewBox: [left - 10, top - 10, size + 20, size + 20].join(" ") }, path);
}

export function turnHeldTile() {
  held.turns += 1;
  choose({});
}

/** @type {Tool} */
export const stock = {
  name: "Stock tile",
  icon: "tiles",
  key: "t",
  guide: "Pick a shape, turn it with R, and click where it goes.",
  suits: () => draft.stock.length > 0 && !hasNamedAreas(),
  palette: () => [
    button([icon("turn"), "Turn (R)"], turnHeldTile),
    ...draft.stock.map((tile) => {
      const pick = () => {
        held.id = tile.id;
        choose({});
      };
      const attributes = { "aria-current": String(tile === heldTile()), "data-sample": tile.id };
      return button([thumbnail(tile), html("span", {}, sampleOf(tile.id)?.name ?? tile.id)], pick, attributes);
    }),
  ],
  ghost: ({ to }) => {
    const { places, fits } = landing(offsetsOf(heldTile(), held.turns), to, null);
    return [shape(places, fits ? "would" : "cannot")];
  },
  apply: ({ to }) => {
    const [tile, turns] = [heldTile(), held.turns % heldTile().turns.length];
    change((values) => {
      const name = newTileName();
      if (!name || !landing(offsetsOf(tile, turns), fresh(to), null).fits) return name ? NO_ROOM : NO_LETTER;
      setAt(values, ["board", "stock", name], { is: tile.id, at: to.name, ...(turns > 0 && { turns }) });
      select(to.name);
    });
  },
};

/**
 * Turns a stock tile of the board where it lies, with all that is on it.
 * @param {string} name
 */
export function turnTile(name) {
  change((values) => {
    const entry = values.board.stock[name];
    const [tile, first] = [draft.stock.find((own) => own.id === sampleOf(entry.is)?.id), placeNamed(entry.at)];
    if (!tile || !first) return "This tile has a fault.";
    const [before, turns] = [offsetsOf(tile, entry.turns ?? 0), ((entry.turns ?? 0) + 1) % tile.turns.length];
    const [old, after] = [landing(before, first, name).places, offsetsOf(tile, turns)];
    const shared = (/** @type {Place} */ at) =>
      landing(after, at, name).places.filter((own) => own.tile === name).length;
    const near = draft.grid.places.filter((at) => Math.abs(at.x - first.x) + Math.abs(at.y - first.y) <= old.length);
    const [best] = near
      .filter((at) => landing(after, at, name).fits && shared(at) > 0)
      .sort((a, b) => shared(b) - shared(a));
    if (!best) return "There is no room to turn it. Move it first.";
    const { places } = landing(after, best, name);
    follow(values, new Map(old.map((place, at) => [place.name, places[at]])));
    setAt(values, ["board", "stock", name, "at"], best.name);
    setAt(values, ["board", "stock", name, "turns"], turns || undefined);
    select(best.name);
  });
}

/**
 * What a drag takes along, and where each of those places would land.
 * @param {Place} from
 * @param {Place} to
 */
function carried(from, to) {
  const all = draft.grid.places.filter((place) => place.cell);
  const own = hasNamedAreas() ? all.filter((place) => place.cell === from.cell) : placesOfTile(from.tile);
  const taken = from.cell ? own : all;
  /** @type {Point} */
  const offset = [to.middle[0] - from.middle[0], to.middle[1] - from.middle[1]];
  const landed = taken.flatMap((place) => placeOffset(place, offset) ?? []);
  return {
    taken,
    landed,
    fits: landed.length === taken.length && landed.every((place) => !place.cell || taken.includes(place)),
  };
}

/** @type {Tool} */
export const move = {
  name: "Move",
  icon: "move",
  key: "m",
  drags: true,
  guide: "Drag a tile to move it with all that is on it. Drag from an empty square to move the whole map.",
  ghost: ({ from, to }) => {
    const { landed, fits } = carried(from, to);
    return [shape(landed, fits ? "would" : "cannot")];
  },
  apply: ({ from, to }) =>
    change((values) => {
      const { taken, landed, fits } = carried(fresh(from), to);
      if (!fits) return NO_ROOM;
      /** @type {Moves} */
      const moves = new Map(taken.map((place, at) => [place.name, landed[at]]));
      const painted = taken.filter((place) => !isStock(place.tile) && !hasNamedAreas());
      /** @type {[Place, string][]} */
      const marks = painted.map((place) => [landed[taken.indexOf(place)], String(place.tile)]);
      if (painted.length > 0)
        drawOnMap(values, [...painted.map((place) => /** @type {[Place, string]} */ ([place, "."])), ...marks]);
      for (const entry of Object.values(values.board?.stock ?? {}))
        entry.at = moves.get(placeNamed(entry.at)?.name ?? "")?.name ?? entry.at;
      follow(values, moves);
      choose({ place: from.cell ? to.name : null, across: null });
    }),
};
