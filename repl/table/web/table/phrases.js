// The cells of panels and cards: words, chips, counts and gauges.

import { classes, html } from "../dom.js";
import { inkOf, picture } from "../icons.js";
import { isLit } from "./game.js";

/** @import { Phrase } from "../types.js" */

const MOST_PIPS = 12;

/**
 * @param {number} value
 * @param {number} max
 */
function gauge(value, max) {
  if (max > MOST_PIPS) {
    const full = html("i");
    full.style.width = `${Math.min(100, Math.max(0, (100 * value) / max))}%`;
    return html("span", { class: "bar" }, full);
  }
  const pips = Array.from({ length: Math.max(0, max) }, (_, at) => html("i", { class: at < value && "full" }));
  return html("span", { class: "pips" }, pips);
}

/** @param {Phrase} phrase */
export function chip(phrase) {
  const { value, max, label = phrase.text, refers } = phrase;
  const thing = refers.length === 1 ? refers[0] : null;
  const isPlain = !thing && phrase.label === undefined;
  const name = classes(
    isPlain ? "words" : "chip",
    thing && "thing",
    thing && isLit(thing) && "lit",
    phrase.marked && "marked",
    inkOf(phrase),
  );
  return html(
    "span",
    {
      class: name,
      "data-thing": thing,
      tabindex: thing && "0",
      role: thing && "button",
      "aria-current": phrase.marked && "true",
    },
    picture(phrase),
    label && html("span", {}, label),
    value !== undefined && max !== undefined && !thing && gauge(value, max),
    value !== undefined && html("b", {}, max === undefined ? String(value) : `${value}/${max}`),
    phrase.note && html("small", {}, phrase.note),
  );
}

/** @param {Phrase[]} cells */
export function phraseRow(cells) {
  const drawn = cells.flatMap((cell, at) => {
    const isHeading =
      at === 0 && cells.length > 1 && cell.label === undefined && cell.refers.length === 0 && !cell.parts;
    if (isHeading) return [html("span", { class: "heading" }, cell.text)];
    const isOfWords = cell.parts?.every((own) => own.label === undefined && own.refers.length === 0);
    return cell.parts && cell.label === undefined && !isOfWords ? cell.parts.map(chip) : [chip(cell)];
  });
  return html("div", { class: "phrases" }, drawn);
}
