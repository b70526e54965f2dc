// Showing what has happened, one thing after another. The position itself is drawn at once, and can be played from.

import { button, classes, fill, html, inWords, part } from "../dom.js";
import { inkOf } from "../icons.js";
import { keepInView } from "./board/camera.js";
import { float } from "./board/marks.js";
import { placeOf, releaseAll, stepTo } from "./board/pieces.js";
import { cardFace } from "./card.js";

/** @import { Beat, Card } from "../types.js" */

/** In milliseconds, after each sort of beat. */
const PAUSES = { said: 320, die: 120, drawn: 900, moved: 240, counted: 120 };
/** How long what was shown stays. */
const LINGER_MS = 4000;
/** More than this is a bot's whole game, and is not shown. */
const MOST_BEATS = 250;
const [MOST_LINES, MOST_DICE, MOST_CARDS] = [3, 10, 2];

const [cards, dice, lines] = ["cards", "dice", "lines"].map((name) => html("div", { class: name }));
const skip = button("Skip", skipBeats, { hidden: true });
fill(part("happening"), cards, dice, lines, skip);

/** @type {Beat[]} */
let waiting = [];
/** @type {Record<string, Card>} */
let drawnCards = {};
let timer = 0;

function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {HTMLElement} list
 * @param {HTMLElement} item
 * @param {number} most
 */
function push(list, item, most) {
  list.append(item);
  if (list.children.length > most) list.firstElementChild?.remove();
}

/** @param {Beat} beat */
function show(beat) {
  if (beat.type === "said") push(lines, html("p", {}, beat.text), MOST_LINES);
  if (beat.type === "die") {
    push(
      dice,
      html(
        "span",
        { class: classes("die", inkOf({ ink: beat.die })) },
        html("b", {}, beat.face),
        html("small", {}, inWords(beat.die)),
      ),
      MOST_DICE,
    );
  }
  if (beat.type === "drawn" && drawnCards[beat.entity]?.definition)
    push(cards, cardFace(drawnCards[beat.entity]), MOST_CARDS);
  if (beat.type === "moved")
    stepTo(beat.entity, beat.to, !waiting.some((next) => next.type === "moved" && next.entity === beat.entity));
  if (beat.type === "counted") {
    const place = placeOf(beat.entity);
    if (place) float(place, `${beat.by > 0 ? "+" : "−"}${Math.abs(beat.by)} ${beat.field.toLowerCase()}`);
  }
}

function clear() {
  for (const list of [cards, dice, lines]) list.replaceChildren();
}

function next() {
  const beat = waiting.shift();
  if (!beat) {
    keepInView();
    return skipBeats();
  }
  show(beat);
  const place = beat.type === "moved" && placeOf(beat.entity);
  if (place) requestAnimationFrame(() => keepInView([place]));
  skip.hidden = waiting.length < 3;
  timer = setTimeout(next, PAUSES[beat.type]);
}

/** Shows at once all that is left. */
export function skipBeats() {
  clearTimeout(timer);
  for (const beat of waiting.splice(0)) show(beat);
  releaseAll();
  part("stage").classList.remove("playing");
  skip.hidden = true;
  timer = setTimeout(clear, LINGER_MS);
}

/**
 * @param {Beat[]} beats
 * @param {Record<string, Card>} drawn
 */
export function playBeats(beats, drawn) {
  clearTimeout(timer);
  clear();
  [waiting, drawnCards] = [[...beats], drawn];
  if (beats.length > MOST_BEATS) waiting = [];
  part("stage").classList.add("playing");
  if (prefersStillness()) skipBeats();
  else next();
}
