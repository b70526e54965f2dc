// The picture that stands for a thing: a pack's own, or an icon.

import { button, svg } from "./dom.js";
import { request } from "./server.js";

/** @import { Look } from "./types.js" */

/** @type {Map<string, string>} The program's own drawings, as SVG. */
const drawings = new Map(Object.entries(await request("icons")));
/** @type {string[]} */
let pictures = [];

/** @param {string[]} words Those that the game's packs have pictures for. */
export function usePictures(words) {
  pictures = words;
}

/** @param {string | null | undefined} word */
export function icon(word) {
  const drawing = drawings.get(word ?? "");
  if (!drawing) return null;
  const made = svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" });
  made.innerHTML = drawing;
  return made;
}

/** @param {Look} look */
export function picture(look) {
  const word = [look.definition, look.icon].find((own) => own && pictures.includes(own));
  if (!word) return icon(look.icon);
  const image = svg("image", { href: `pictures/${encodeURIComponent(word)}`, width: 24, height: 24 });
  return svg("svg", { class: "icon picture", viewBox: "0 0 24 24", "aria-hidden": "true" }, image);
}

/**
 * The class that gives a thing its colour.
 * @param {Look} look
 */
export function inkOf(look) {
  return look.ink && /^[a-z]+$/.test(look.ink) ? `ink-${look.ink}` : null;
}

/**
 * @param {string} word
 * @param {string} name
 * @param {(event: MouseEvent) => unknown} click
 */
export function iconButton(word, name, click) {
  return button(icon(word), click, { class: "tool", title: name, "aria-label": name });
}
