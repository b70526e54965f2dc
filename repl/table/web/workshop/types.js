// What the workshop's server sends. `easel.rs` and `shelf.rs` make it.

/** @import { Look, Point, Scene } from "../types.js" */

/**
 * @typedef {Record<string, any>} Values A scenario's TOML. Every edge and piece in it is a table.
 * @typedef {(string | number)[]} Path The keys and places that lead to one of those values.
 * @typedef {Record<string, any>} Schema JSON Schema, with the keywords `x-names` and `x-common`.
 * @typedef {{ name: string, x: number, y: number, middle: Point, cell: string | null, tile: string | null }} Place
 * @typedef {{ areas: boolean, hexes: boolean, corners: Point[], places: Place[] }} Grid
 * @typedef {{ id: string, turns: Point[][] }} StockTile For each turn, where its places lie from the first of them.
 * @typedef {Look & { id: string, name: string, kind: string, deck?: string, role: "pile" | "piece" | "card" | "other" }} Sample
 * @typedef {{ schema: Schema, kinds: Record<string, Schema>, samples: Sample[] }} Palette
 * @typedef {{ message: string, file?: string, line?: number, part?: string, key?: string }} Fault
 * @typedef {{ pack: string, stem: string }} Subject
 */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {Values | null} document There is none if the text is no TOML.
 * @property {Fault[]} faults
 * @property {Scene | null} scene
 * @property {Grid} grid
 * @property {StockTile[]} stock
 * @property {Palette | null} palette
 * @property {boolean} has_script
 */

/**
 * @typedef {{ id: string, stem: string, name: string, ruleset: string | null }} Listed
 * @typedef {{ name: string, folder: string, ruleset: string | null, scenarios: Listed[] }} OwnPack
 * @typedef {{
 *   folder: string, packs: OwnPack[], faults: string[], rulesets: { name: string, description: string | null }[],
 *   originals: Listed[]
 * }} Shelf
 */

/**
 * @typedef {object} Gesture A press on the map, as it stands.
 * @property {Place} from Where it began.
 * @property {Place} to
 * @property {Place} beside The neighbour of `to` that the pointer is nearest.
 * @property {boolean} isOnSide The pointer is near the side between those two.
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} icon
 * @property {string} guide What to do with it.
 * @property {string} [key]
 * @property {boolean} [drags] Otherwise a drag moves the camera.
 * @property {() => boolean} [suits] Whether the board has a use for it.
 * @property {(gesture: Gesture) => (SVGElement | false | null)[]} ghost What it would do.
 * @property {(gesture: Gesture) => unknown} apply
 * @property {() => HTMLElement[]} [palette]
 * @property {() => void} [reset] Is called when it is put down.
 */

export {};
