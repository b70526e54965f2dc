// What a scenario says of its board: the picture of its map, its edges, and the pieces on it.

import { draft } from "./draft.js";
import { placeNamed } from "./grid.js";
import { listAt, setAt, valueAt } from "./values.js";

/** @import { Path, Place, Schema, Values } from "./types.js" */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ123456789abcdefghijklmnopqrstuvwxyz"];
export const EDGE_LISTS = ["doors", "borders", "links"];

/** Whether its areas have names of their own, and it has no map. */
export function hasNamedAreas() {
  return Boolean(draft.document?.board?.cells);
}

/** @param {string | null} tile */
export function isStock(tile) {
  return Boolean(valueAt(draft.document, ["board", "stock", String(tile)]));
}

export function newTileName() {
  const taken = draft.grid.places.map((place) => place.tile);
  return LETTERS.find((letter) => !taken.includes(letter));
}

/** @param {Place} place What a scenario writes for it. */
export function nameOf(place) {
  return hasNamedAreas() ? String(place.cell) : place.name;
}

/**
 * Writes a tile's letter, or a dot, at some places of the map. Its indentation is kept.
 * @param {Values} values
 * @param {[{ x: number, y: number }, string][]} marks
 */
export function drawOnMap(values, marks) {
  const lines = String(values.board?.map ?? "")
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/\S/));
  const indent = indents.length > 0 ? Math.min(...indents) : 0;
  const rows = lines.map((line) => [...line.slice(indent).trimEnd()]);
  for (const [{ x, y }, letter] of marks) {
    rows[y] ??= [];
    rows[y][x] = letter;
  }
  const bare = Array.from(rows, (row) =>
    Array.from(row ?? [], (own) => own?.trim() || ".")
      .join("")
      .replace(/\.+$/, ""),
  );
  const [width, kept] = [
    Math.max(...bare.map((row) => [...row].length)),
    bare.slice(0, bare.findLastIndex(Boolean) + 1),
  ];
  const map = kept.map((row) => `${" ".repeat(indent)}${row}${".".repeat(width - [...row].length)}\n`).join("");
  setAt(values, ["board", "map"], map || undefined);
}

/** @param {unknown} name Of an edge. */
export function endsOf(name) {
  return String(name).split(/[|>]/).map(placeNamed);
}

/**
 * Whether an edge's name is that of one between the cells of two places.
 * @param {unknown} name
 * @param {Place} a
 * @param {Place} b
 */
export function joins(name, a, b) {
  const ends = endsOf(name).map((end) => end?.cell);
  return a.cell !== b.cell && ends.includes(a.cell) && ends.includes(b.cell);
}

/**
 * The paths of the doors, borders and links that pass a test of their names.
 * @param {Values} values
 * @param {(name: string) => boolean} test
 * @returns {Path[]}
 */
export function edges(values, test) {
  return EDGE_LISTS.flatMap((key) =>
    listAt(values, ["board", key]).flatMap((edge, at) => (test(edge.between) ? [["board", key, at]] : [])),
  );
}

/**
 * The paths of the pieces that pass a test of where they are.
 * @param {Values} values
 * @param {(at: string) => boolean} test
 * @returns {Path[]}
 */
export function pieces(values, test) {
  return Object.keys(values.pieces ?? {}).flatMap((id) =>
    listAt(values, ["pieces", id]).flatMap((piece, at) => (test(piece.at) ? [["pieces", id, at]] : [])),
  );
}

/**
 * The scenario's own fields that name parts of some kind, such as its starting squares.
 * @param {string} kind
 * @returns {[string, Schema][]}
 */
export function fieldsNaming(kind) {
  const all = Object.entries(draft.palette?.schema.properties ?? {});
  return all.filter(([, own]) => (own.items ?? own)["x-names"] === kind);
}

/** @param {unknown} id */
export function sampleOf(id) {
  return draft.palette?.samples.find((sample) => sample.id === String(id).toLowerCase());
}
