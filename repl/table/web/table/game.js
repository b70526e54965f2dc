// The game as this page last heard of it, and the orders that the page sends.

import { request } from "../server.js";
import { setBusy, toast } from "./notices.js";

/** @import { Card, Choice, Snapshot } from "../types.js" */

/** @type {Snapshot} Nothing is drawn before the first. */
export let game;
/** @type {Map<string, Promise<any>>} What has been asked about this position. */
const answers = new Map();
/** The position that was shown when the present click or key press began, unless that press may make no input. */
let pressedAt = "";

addEventListener("pointerdown", () => (pressedAt = game?.at), true);
addEventListener("keydown", (event) => (pressedAt = event.repeat ? "" : game?.at), true);
// The second click of a double one would answer the question that the first has led to.
addEventListener(
  "click",
  (event) => {
    if (event.detail > 1) pressedAt = "";
    // Assistive software clicks with no press.
    else if (event.detail === 0 && pressedAt !== "") pressedAt = game?.at;
  },
  true,
);
addEventListener("keyup", () => (pressedAt = game?.at), true);

/** @param {Snapshot} snapshot */
export function setGame(snapshot) {
  game = snapshot;
  answers.clear();
}

/**
 * Gives an order, and shows its refusal.
 * @param {object} body
 */
export async function order(body) {
  const done = setBusy(game.role === "host");
  const reply = await request("order", body);
  done();
  if (!reply.ok && !reply.stale) toast(reply.error);
  for (const notice of reply.notices ?? []) toast(notice);
  return reply;
}

/**
 * Asks something whose answer holds until the next snapshot.
 * @param {object} body
 */
export function ask(body) {
  const key = JSON.stringify(body);
  if (!answers.has(key)) answers.set(key, request("order", body));
  return /** @type {Promise<any>} */ (answers.get(key));
}

/**
 * Asks with one of the prompt's commands. The slash keeps a pack's action from taking its word.
 * @param {string} line
 */
export function askPrompt(line) {
  return ask({ do: "line", line: `/${line}` });
}

/**
 * Makes an input, for the position that the user saw when they pressed.
 * @param {object} body
 */
export function input(body) {
  if (pressedAt === game.at) order({ ...body, at: pressedAt });
}

/** @param {Choice} option */
export function take(option) {
  if (!option.concedes || confirm(`${option.label}?`)) input({ do: "answer", id: option.id });
}

export function options() {
  return game.decision?.options ?? [];
}

/** @param {string} id */
export function optionsAbout(id) {
  return options().filter((option) => option.refers.includes(id));
}

/**
 * Whether the question is about a thing. One whose option it is, is only its subject.
 * @param {string} id
 */
export function isLit(id) {
  return optionsAbout(id).some((option) => !option.anytime && option.by !== id);
}

/**
 * @param {string} id
 * @returns {Promise<Card | undefined>}
 */
export async function cardOf(id) {
  return Object.hasOwn(game.cards, id) ? game.cards[id] : (await ask({ do: "cards", names: [id] })).cards?.[id];
}

/** @param {string} id */
export function nameOf(id) {
  return game.seats.find((seat) => seat.id === id)?.name ?? game.cards[id]?.name ?? id;
}
