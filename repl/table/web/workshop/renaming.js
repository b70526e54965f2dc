// When squares move or go, all that names them follows: doors, pieces, starting squares, and any field of a pack's.

import { EDGE_LISTS, endsOf, sampleOf } from "./board.js";
import { draft } from "./draft.js";
import { distance } from "./grid.js";
import { listAt, setAt, valueAt } from "./values.js";

/** @import { Path, Place, Schema, Values } from "./types.js" */

/** @typedef {Map<string, Place | null>} Moves Where each square has gone, by its name. A tile or an area can only go. */

/**
 * The name of a square, a tile, an edge, a corner or a range, as it is to be. There is none if a part of it has gone.
 * @param {unknown} name
 * @param {Moves} moves
 */
function renamed(name, moves) {
  if (typeof name !== "string") return name;
  const parts = name.split(/([|>+:])/).map((own) => {
    const key = [own.trim(), own.trim().toLowerCase()].find(
      (spelling) => moves.has(spelling) && (spelling.length > 1 || spelling === own),
    );
    return key === undefined ? own : moves.get(key)?.name;
  });
  return parts.includes(undefined) ? undefined : parts.join("");
}

/**
 * Whether the squares of a wall or a door still lie as they did from each other.
 * @param {unknown} before
 * @param {Moves} moves
 */
function staysWhole(before, moves) {
  const [a, b] = endsOf(before);
  if (!a || !b) return true;
  const [from, to] = [a, b].map((end) => (moves.get(end.name) ?? end).middle);
  return (
    Math.abs(distance(from, to) - distance(a.middle, b.middle)) < 3 ||
    (draft.grid.areas && moves.has(a.name) && moves.has(b.name))
  );
}

/**
 * @param {Values} values
 * @param {Path} path Of a list.
 * @param {(item: any) => unknown} next It gives nothing for an item that goes.
 */
function mapList(values, path, next) {
  const old = listAt(values, path);
  const kept = old.map(next).filter((item) => item !== undefined);
  if (old.length > 0) setAt(values, path, kept.length > 0 ? kept : undefined);
}

/**
 * Renames a name, or each of a list.
 * @param {Values} values
 * @param {Path} path
 * @param {Moves} moves
 */
function renameAt(values, path, moves) {
  const own = valueAt(values, path);
  if (Array.isArray(own)) mapList(values, path, (name) => renamed(name, moves));
  else if (own !== undefined) setAt(values, path, renamed(own, moves));
}

/**
 * Renames in those fields of a table that its schema says are names.
 * @param {Values} table
 * @param {Schema | undefined} schema
 * @param {Moves} moves
 */
function renameFields(table, schema, moves) {
  for (const [key, own] of Object.entries(schema?.properties ?? {})) {
    if ((own.items ?? own)["x-names"]) renameAt(table, [key], moves);
  }
  return table;
}

/**
 * @param {Values} values
 * @param {Moves} moves
 */
function renameOnBoard(values, moves) {
  const board = draft.palette?.schema.properties.board.properties;
  mapList(values, ["board", "walls"], (wall) => (staysWhole(wall, moves) ? renamed(wall, moves) : undefined));
  renameAt(values, ["board", "corners"], moves);
  for (const key of EDGE_LISTS) {
    const mayStretch = key === "links" || Boolean(values.board?.cells);
    mapList(values, ["board", key], (edge) => {
      const between = mayStretch || staysWhole(edge.between, moves) ? renamed(edge.between, moves) : undefined;
      return between && { ...renameFields(edge, board?.[key].items.anyOf[1], moves), between };
    });
  }
  for (const key of ["zones", "cells"]) {
    for (const name of Object.keys(values.board?.[key] ?? {})) renameAt(values, ["board", key, name], moves);
  }
}

/**
 * @param {Values} values
 * @param {Moves} moves
 */
export function follow(values, moves) {
  const schema = draft.palette?.schema;
  renameOnBoard(values, moves);
  for (const id of Object.keys(values.pieces ?? {})) {
    mapList(values, ["pieces", id], (piece) => {
      const at = renamed(piece.at, moves);
      return at && { ...renameFields(piece, draft.palette?.kinds[sampleOf(id)?.kind ?? ""], moves), at };
    });
  }
  for (const key of ["tiles", "cells"].filter((own) => values[own])) {
    const entries = Object.entries(values[key]).flatMap(([name, own]) => {
      const fields = renameFields(own, schema?.properties[key].additionalProperties, moves);
      return renamed(name, moves) ? [[renamed(name, moves), fields]] : [];
    });
    setAt(values, [key], entries.length > 0 ? Object.fromEntries(entries) : undefined);
  }
  renameFields(values, schema, moves);
}
