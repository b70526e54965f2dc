// A thing's card, in a player's words.

import { classes, html, prose } from "../dom.js";
import { inkOf, picture } from "../icons.js";
import { phraseRow } from "./phrases.js";

/** @import { Card } from "../types.js" */

const MOST_HELD = 12;

/**
 * Nothing in it can be pointed at, since it may be part of a button.
 * @param {Card} card
 */
export function cardFace(card) {
  const held = card.holds.slice(0, MOST_HELD).map((own) => own.text);
  if (card.holds.length > MOST_HELD) held.push(`${card.holds.length - MOST_HELD} more`);
  if (card.face_down > 0) held.push(`${card.face_down} face down`);
  const facts = card.is_of_board && !card.has_own_facts ? [] : card.facts;
  const told = [card.text, ...facts.flat().map((own) => own.text)].join(" ").toLowerCase();
  const isTold = (/** @type {string} */ note) =>
    note
      .toLowerCase()
      .split(/\W+/)
      .every((word) => told.includes(word));
  const name = html(
    "span",
    {},
    html("strong", {}, card.name),
    html("small", {}, card.kind, card.is_stand_in && " · stand-in"),
  );
  const made = html(
    "div",
    { class: classes("card", inkOf(card)) },
    html("header", {}, picture(card), name),
    card.text && html("p", {}, prose(card.text)),
    facts.map(phraseRow),
    card.note && !isTold(card.note) && html("p", { class: "faint" }, card.note),
    held.length > 0 && !card.is_of_board && html("p", { class: "faint" }, `Holds: ${held.join(", ")}`),
  );
  for (const inner of made.querySelectorAll(".thing")) {
    for (const attribute of ["data-thing", "tabindex", "role"]) inner.removeAttribute(attribute);
    inner.classList.remove("thing", "lit");
  }
  return made;
}
