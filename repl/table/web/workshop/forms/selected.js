// The forms of what is selected on the map: a cell with its tile and its pieces, or an edge.

import { button, html } from "../../dom.js";
import { edges, endsOf, isStock, joins, nameOf, pieces, sampleOf } from "../board.js";
import { chosen, select } from "../choosing.js";
import { change, draft } from "../draft.js";
import { placeNamed, placesOfTile } from "../grid.js";
import { addPiece, piecesOnOffer, removeSquares } from "../tools/things.js";
import { turnTile } from "../tools/tiles.js";
import { fields, remover } from "./fields.js";
import { current, menu } from "./inputs.js";

/** @import { Path, Place, Schema } from "../types.js" */

/** @type {Record<string, string>} */
const EDGES = { doors: "Door", borders: "Opening", links: "Link" };
/** @type {Set<string>} The paths of the folded forms that are open. */
const opened = new Set();

/**
 * @param {Path} path
 * @param {string} title
 * @param {(HTMLElement | false)[]} content
 */
function folded(path, title, content) {
  const toggle = () => (made.open ? opened.add(path.join("/")) : opened.delete(path.join("/")));
  const made = html("details", { open: opened.has(path.join("/")), toggle }, html("summary", {}, title), content);
  return made;
}

/**
 * The pieces that the scenario puts on a part.
 * @param {string} name
 * @param {(at: string) => boolean} isHere
 */
function piecesOn(name, isHere) {
  const forms = pieces(draft.document ?? {}, isHere).map((path) => {
    const sample = sampleOf(path[1]);
    const form = folded(
      path,
      sample?.name ?? String(path[1]),
      fields(path, draft.palette?.kinds[sample?.kind ?? ""] ?? {}),
    );
    return html("div", { class: "item" }, form, remover(path, sample?.name ?? "it"));
  });
  const picks = piecesOnOffer().map(({ id, name: words, kind }) => ({ value: id, name: words, group: kind }));
  const add = menu("Add a piece…", picks, (id) => change((values) => addPiece(values, id, name)));
  return html("div", { class: "list" }, forms, picks.length > 0 && add);
}

/**
 * @param {Path} path
 * @param {Schema} schema Of the scenario.
 */
function edgeForm(path, schema) {
  const [name, key] = [current(path).between, String(path[1])];
  const [a, b] = endsOf(name);
  const own = schema.properties.board.properties[key].items.anyOf[1];
  return [
    html("h3", {}, `${EDGES[key]} ${name}`, remover(path, `this ${EDGES[key].toLowerCase()}`)),
    ...fields(path, own, ["between", "sides"]),
    piecesOn(name, (at) => Boolean(a && b && joins(at, a, b))),
  ];
}

/**
 * @param {Place} place
 * @param {Schema} schema
 */
function cellForm(place, schema) {
  const [tile, cell] = [String(place.tile), String(place.cell)];
  const { tiles, cells } = schema.properties;
  const key = Object.keys(current(["cells"]) ?? {}).find((own) => placeNamed(own)?.cell === cell) ?? cell;
  const ways = edges(draft.document ?? {}, (name) => endsOf(name).some((end) => end?.cell === cell)).map((path) => {
    const ends = endsOf(current(path).between);
    return button(
      `${EDGES[String(path[1])]} ${current(path).between}`,
      () => ends[0] && select(ends[0].name, ends[1]?.name),
    );
  });
  return [
    html("h3", {}, `Tile ${tile}`),
    ...fields(["tiles", tile], tiles.additionalProperties, ["floor_plan", "rooms", isStock(tile) ? "is" : ""]),
    html(
      "div",
      { class: "buttons" },
      isStock(tile) && button("Turn it", () => turnTile(tile)),
      button("Remove the tile", () => change((values) => removeSquares(values, placesOfTile(tile)))),
    ),
    html("h3", {}, `On ${cell}`),
    piecesOn(nameOf(place), (at) => placeNamed(at)?.cell === cell),
    html("div", { class: "buttons" }, ways),
    folded(["cells"], `The fields of ${cell}`, fields(["cells", key], cells.additionalProperties, ["exits"])),
  ];
}

/** @param {Schema} schema */
export function selectedForm(schema) {
  const [place, across] = [chosen.place, chosen.across].map((name) => (name ? placeNamed(name) : undefined));
  const found = place && across ? edges(draft.document ?? {}, (name) => joins(name, place, across)) : [];
  if (found.length > 0) return found.flatMap((path) => edgeForm(path, schema));
  return place?.cell
    ? cellForm(place, schema)
    : [html("p", { class: "faint" }, "Click a square or a door with Select.")];
}
