// The panels beside the board, as the rule set describes them.

import { classes, fill, html, part, prose, svg } from "../dom.js";
import { inkOf, picture } from "../icons.js";
import { game, isLit } from "./game.js";
import { chip, phraseRow } from "./phrases.js";

/** @import { Panel, Phrase } from "../types.js" */

/** In pixels, from one row of a map to the next. */
const MAP_STEP = 44;
const MAP_ACROSS = 3;
const MOST_HELD = 12;
/** @type {string | undefined} */
let lastAsked;

/**
 * Cells in rows by their distance from the first.
 * @param {Phrase[]} cells
 */
function layers(cells) {
  /** @type {(a: Phrase, b: Phrase) => boolean | undefined} */
  const leads = (a, b) => a.joins?.includes(b.label ?? b.text);
  const [rows, left] = [/** @type {Phrase[][]} */ ([]), new Set(cells)];
  while (left.size > 0) {
    const next = [...left].filter((cell) => rows.flat().some((own) => leads(own, cell) || leads(cell, own)));
    const row = next.length > 0 ? next.slice(0, MAP_ACROSS) : [...left].slice(0, 1);
    for (const cell of row) left.delete(cell);
    rows.push(row);
  }
  return rows;
}

/** @param {Phrase[]} cells Some of them join others. */
function map(cells) {
  const rows = layers(cells);
  const places = rows.flatMap((row, down) =>
    row.map((cell, across) => ({ cell, x: `${(100 * (across + 0.5)) / row.length}%`, y: (down + 0.5) * MAP_STEP })),
  );
  const lines = places.flatMap((from) => {
    const ends = places.filter(({ cell }) => from.cell.joins?.includes(cell.label ?? cell.text));
    return ends.map((to) => svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y }));
  });
  const drawn = rows.map((row) =>
    html(
      "div",
      {},
      row.map((cell) => html("div", {}, chip(cell))),
    ),
  );
  const made = html("div", { class: "map" }, svg("svg", { "aria-hidden": "true" }, lines), drawn);
  made.style.setProperty("--step", `${MAP_STEP}px`);
  return made;
}

/** @param {Panel} panel */
function drawPanel({ name, about, rows }) {
  const thing = about?.refers[0];
  const isActive = thing !== undefined && thing === (game.decision?.who ?? game.actor);
  const isBot = game.seats.some((seat) => seat.id === thing && seat.is_bot);
  const title = html(
    "span",
    { class: classes(thing && "thing", thing && isLit(thing) && "lit"), "data-thing": thing, tabindex: thing && "0" },
    about && picture(about),
    name,
  );
  const firstOfMap = rows.findIndex((row) => row.some((cell) => cell.joins));
  return html(
    "article",
    { class: classes("panel", about && "personal", about && inkOf(about), isActive && "active") },
    html("h2", {}, title, isBot && html("small", {}, "bot"), isActive && html("small", {}, "deciding")),
    firstOfMap < 0 ? rows.map(phraseRow) : map(rows.flat()),
  );
}

/**
 * For a rule set that describes no panels: its seats and its piles.
 * @returns {Panel[]}
 */
function usualPanels() {
  if (game.panels.some((panel) => panel.id !== null)) return [];
  /** @type {(id: string, count?: number) => Phrase[]} */
  const row = (id, value) => {
    const { name = id, icon, ink, holds = [] } = game.cards[id] ?? {};
    return [{ text: name, label: name, refers: [id], icon, ink, value }, ...holds.slice(-MOST_HELD)];
  };
  const piles = game.piles.filter((pile) => pile.cards.length > 0);
  const players = game.seats.map(({ id, name }) => {
    const [about, ...held] = row(id);
    // A status has said how they stand already.
    const facts = game.panels.length > 0 ? [] : (game.cards[id]?.facts ?? []);
    return { id: "", name, about, rows: [...facts, held].filter((cells) => cells.length > 0) };
  });
  const withRows = players.some((panel) => panel.rows.length > 0);
  return [
    ...(withRows ? players : [{ id: "", name: "Players", rows: [players.map((panel) => panel.about)] }]),
    { id: "", name: "Piles", rows: piles.map((pile) => row(pile.id, pile.cards.length)) },
  ].filter((panel) => "about" in panel || panel.rows.flat().length > 0);
}

export function showPanels() {
  const wasOpen = part("panels").querySelector("details")?.open ?? game.input === 0;
  const paragraphs = [game.brief, ...(game.host?.remarks ?? [])]
    .filter(Boolean)
    .map((own) => html("p", {}, prose(own)));
  const brief =
    paragraphs.length > 0 &&
    html("details", { class: "panel", open: wasOpen }, html("summary", {}, "Briefing"), paragraphs);
  const all = [...game.panels, ...usualPanels()];
  const [personal, shared] = [true, false].map((wanted) => all.filter((panel) => Boolean(panel.about) === wanted));
  part("panels").classList.toggle("twofold", personal.length > 0 && Boolean(game.scene));
  fill(part("personal"), personal.map(drawPanel));
  fill(part("shared"), shared.map(drawPanel), brief);
}

/** Brings the panel of whoever is newly asked into view. */
export function showDecider() {
  if (game.decision?.who !== lastAsked) part("personal").querySelector(".active")?.scrollIntoView({ block: "nearest" });
  lastAsked = game.decision?.who;
}
