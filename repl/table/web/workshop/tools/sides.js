// The tools for what lies between cells: walls, doors, open borders and links.

import { edges, hasNamedAreas, joins, nameOf } from "../board.js";
import { choose, select } from "../choosing.js";
import { change, draft } from "../draft.js";
import { joint, placeNamed, shape } from "../grid.js";
import { addAt, removeFrom } from "../values.js";
import { fresh } from "./tiles.js";

/** @import { Gesture, Place, Tool, Values } from "../types.js" */

const NO_SIDE = "Click a side that two squares of the map share.";

/**
 * The name of an edge, with its ends in reading order.
 * @param {Place} a
 * @param {Place} b
 */
function between(a, b) {
  return [a, b]
    .sort((one, other) => one.y - other.y || one.x - other.x)
    .map(nameOf)
    .join("|");
}

/**
 * Takes away the wall, the door or the border in a side. Gives whether there was one.
 * @param {Values} values
 * @param {Place} a
 * @param {Place} b
 */
export function clearSide(values, a, b) {
  const isThisWall = (/** @type {string} */ wall) => {
    const ends = String(wall)
      .split("|")
      .map((end) => placeNamed(end)?.name);
    return ends.includes(a.name) && ends.includes(b.name);
  };
  const lists = ["doors", "borders"].map((key) =>
    removeFrom(values, ["board", key], (edge) => joins(edge.between, a, b)),
  );
  return [removeFrom(values, ["board", "walls"], isThisWall), ...lists].includes(true);
}

/** @param {Gesture} gesture */
function sideGhost({ to, beside }) {
  return [joint(to, beside, to.cell && beside.cell && to.cell !== beside.cell ? "would" : "cannot")];
}

/** @type {Tool} */
export const wall = {
  name: "Wall",
  icon: "wall",
  key: "w",
  guide: "Click a side to put a wall there, or to take away what is there.",
  suits: () => !hasNamedAreas(),
  ghost: sideGhost,
  apply: ({ to, beside }) =>
    change((values) => {
      const [a, b] = [fresh(to), fresh(beside)];
      if (!a.cell || !b.cell || a.cell === b.cell) return NO_SIDE;
      if (clearSide(values, a, b)) return;
      if (a.tile !== b.tile && !draft.grid.areas) return "The edge of a tile is a wall already.";
      addAt(values, ["board", "walls"], between(a, b));
    }),
};

/**
 * Adds an edge, or else selects the one that is there.
 * @param {string} key
 * @param {Place} from
 * @param {Place} to
 */
function join(key, from, to) {
  change((values) => {
    const [a, b] = [fresh(from), fresh(to)];
    if (!a.cell || !b.cell || a.cell === b.cell)
      return key === "links" || hasNamedAreas() ? "Click two cells of the map." : NO_SIDE;
    select(a.name, b.name);
    const lists = edges(values, (name) => joins(name, a, b)).map((path) => path[1]);
    if (lists.includes(key) || lists.includes("links")) return;
    clearSide(values, a, b);
    addAt(values, ["board", key], { between: between(a, b) });
  });
}

/**
 * A tool for one of the board's lists of edges. Where they need not lie in a side, each takes two clicks.
 * @param {string} key
 * @param {Pick<Tool, "name" | "icon" | "key" | "suits">} look
 * @returns {Tool}
 */
function edgeTool(key, look) {
  /** @type {Place | undefined} */
  let first;
  const takesTwo = () => key === "links" || hasNamedAreas();
  return {
    ...look,
    get guide() {
      if (!takesTwo())
        return "Click the side between two squares. Its fields, such as a lock, are then under Selected.";
      return first ? "Now click the other end." : "Click the two cells that it joins.";
    },
    reset: () => (first = undefined),
    ghost: (gesture) => (takesTwo() ? [shape([gesture.to, first ?? gesture.to], "would")] : sideGhost(gesture)),
    apply: ({ to, beside }) => {
      if (!takesTwo()) return join(key, to, beside);
      if (first) join(key, first, to);
      first = first || !to.cell ? undefined : to;
      choose({});
    },
  };
}

export const door = edgeTool("doors", { name: "Door", icon: "door", key: "d" });
export const border = edgeTool("borders", {
  name: "Opening",
  icon: "arch",
  key: "o",
  suits: () => !draft.grid.areas || hasNamedAreas(),
});
export const link = edgeTool("links", { name: "Stairs, link", icon: "stairs", key: "s" });
