// Pointing at things, and clicking them. A thing is any element with a `data-thing`, which holds its id.

import { button, html, inWords, prose } from "../dom.js";
import { wasDragged } from "./board/camera.js";
import { markRoute } from "./board/marks.js";
import { figure } from "./board/pieces.js";
import { cardFace } from "./card.js";
import { inspect, isDebugging, takeClick } from "./debugger/drawer.js";
import { ask, askPrompt, cardOf, game, input, isLit, nameOf, options, optionsAbout, take } from "./game.js";
import { addOdds, namedOptionButton } from "./options.js";
import { closePopup, holdPopup, isHeld, showPopup } from "./popup.js";

const DWELL_MS = 120;
let timer = 0;
/** Counts what has been pointed at, so that a late answer about something else is dropped. */
let pointings = 0;
let isTouch = false;

/** @param {Event} event */
function thingAt({ target }) {
  const element = target instanceof Element ? target.closest("[data-thing]") : null;
  return element && { element, id: element.getAttribute("data-thing") ?? "" };
}

/** @param {string} id */
function cellCalled(id) {
  return game.scene?.cells.find((cell) => cell.own.id === id);
}

/**
 * The routes to a cell that is more than a step away, for each figure that may move.
 * @param {string} id
 * @returns {Promise<{ who: string, route: string[] }[]>}
 */
async function routesTo(id) {
  const moves = options().filter((option) => option.action === "move" && cellCalled(option.refers[0]));
  if (!game.is_action || !cellCalled(id) || moves.some((option) => option.refers[0] === id)) return [];
  const movers = [...new Set(moves.map((option) => option.by ?? game.decision?.who ?? ""))];
  const found = movers.map(async (who) => ({ who, route: (await askPrompt(`path ${who} ${id}`)).result?.route ?? [] }));
  const starts = (/** @type {string} */ who, /** @type {string} */ step) =>
    moves.some((option) => (option.by ?? game.decision?.who) === who && option.refers[0] === step);
  return (await Promise.all(found)).filter(({ who, route }) => route.length > 1 && starts(who, route[0]));
}

/**
 * A thing's card. A cell's is followed by its tile's, and left out if it says nothing.
 * @param {string} id
 */
async function cardsOf(id) {
  const cell = cellCalled(id);
  const cards = await Promise.all([id, ...(cell ? [game.scene?.tiles[cell.tile].id ?? ""] : [])].map(cardOf));
  const known = cards.filter((card) => card !== undefined);
  return known
    .filter((card) => !cell || card.text || card.note || card.facts.length * Number(card.has_own_facts))
    .map(cardFace);
}

/** @param {{ element: Element, id: string }} thing */
async function describe({ element, id }) {
  const [turn, piece] = [pointings, figure(id)];
  const place = piece && !piece.is_figure ? piece.at : id;
  const [cards, routes] = await Promise.all([cardsOf(id), routesTo(place)]);
  if (turn !== pointings || isHeld() || !element.isConnected) return;
  if (routes.length === 1) markRoute(routes[0].who, routes[0].route);
  // A card beside a square would hide the route, and the squares next to it.
  const corner = element.closest("#scenery") && document.getElementById("zoom");
  if (cards.length > 0) showPopup(corner ?? element, cards);
}

/** @param {Event} event */
function point(event) {
  pointings++;
  clearTimeout(timer);
  for (const old of document.querySelectorAll(".meant")) old.classList.remove("meant");
  const optionId =
    event.target instanceof Element && event.target.closest("[data-option]")?.getAttribute("data-option");
  for (const id of (game && options().find((option) => option.id === optionId)?.refers) ?? []) {
    for (const own of document.querySelectorAll(`[data-thing="${CSS.escape(id)}"]`)) own.classList.add("meant");
  }
  if (isHeld() || isTouch) return;
  closePopup();
  markRoute("", []);
  const thing = thingAt(event);
  if (thing) timer = setTimeout(() => describe(thing), DWELL_MS);
}

/** @param {string} id */
async function refusalsAbout(id) {
  /** @type {{ refusals?: [string, string][] }} */
  const { refusals = [] } = await ask({ do: "refusals", name: id });
  const rows = refusals.map(([line, reason]) =>
    html("p", {}, html("strong", {}, inWords(line.replace(id, "").trim() || "Not a choice"), ": "), prose(reason)),
  );
  return rows.length > 0 && html("div", { class: "refusals" }, html("small", {}, "Why not"), rows);
}

/** @param {string} id */
function cellElement(id) {
  return document.querySelector(`.cell[data-thing="${CSS.escape(id)}"]`);
}

/**
 * @param {{ element: Element, id: string }} thing
 * @returns {Promise<void>}
 */
async function click({ element, id }) {
  const [at, piece] = [game.at, element.closest("#board") ? figure(id) : undefined];
  const [own, isPlace] = [optionsAbout(id), Boolean(element.closest("#scenery"))];
  // A mouse has shown a token's card already, so its click is for the square under it.
  const under = piece && !piece.is_figure && own.length === 0 && !isTouch && !isDebugging() && cellElement(piece.at);
  if (under && (isLit(piece.at) || (await routesTo(piece.at)).length > 0))
    return click({ element: under, id: piece.at });
  if (own.length === 1 && !own[0].anytime && own[0].by !== id && (isPlace || !game.is_action)) return take(own[0]);

  const place = piece ? piece.at : id;
  const routes = piece?.is_player ? [] : await routesTo(place);
  const go = (/** @type {string} */ who) => input({ do: "line", line: `/go ${place} ${who}` });
  // With a mouse, the route has been seen already.
  if (isPlace && own.length === 0 && routes.length === 1 && !isTouch && !isDebugging()) return go(routes[0].who);
  const isUnlit = own.length === 0 && (routes.length === 0 || !isPlace || isDebugging());
  const [cards, refusals] = await Promise.all([cardsOf(id), isUnlit && refusalsAbout(id)]);
  if (game.at !== at) return;

  const offered = [...new Set([...own, ...(piece ? optionsAbout(place) : [])])];
  const buttons = offered.map(namedOptionButton);
  const walks = routes.map(({ who, route }) =>
    button(`Go to ${place} with ${nameOf(who)}: ${route.length} steps`, () => go(who), { class: "option" }),
  );
  const more = isDebugging() && button("Inspect", () => inspect(id));
  if (routes.length > 0 && own.length === 0) markRoute(routes[0].who, routes[0].route);
  const isEmpty = cards.length + buttons.length + walks.length === 0 && !refusals;
  const menu = html("div", { class: "menu" }, isEmpty && html("strong", {}, id), buttons, walks, more);
  holdPopup(element, menu, cards, html("div", { class: "menu" }, refusals));
  addOdds(offered, buttons);
}

/** @param {Event} event */
function press(event) {
  const thing = thingAt(event);
  if (!thing || (event.type === "click" && wasDragged())) return;
  pointings++;
  clearTimeout(timer);
  if (!takeClick(thing.id)) click(thing);
}

addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
addEventListener("pointerover", (event) => {
  isTouch = event.pointerType === "touch";
  point(event);
});
addEventListener("focusin", point);
addEventListener("click", press);
addEventListener("keydown", (event) => {
  if (["Enter", " "].includes(event.key) && thingAt(event)) {
    event.preventDefault();
    press(event);
  }
});
