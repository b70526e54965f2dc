// The forms beside the map, one tab at a time.

import { button, fill, html, inWords, part, prose } from "../../dom.js";
import { choose, chosen } from "../choosing.js";
import { changeText, draft, isOfThisFile } from "../draft.js";
import { decksForm } from "./decks.js";
import { field, fields } from "./fields.js";
import { selectedForm } from "./selected.js";

/** @import { Fault, Schema } from "../types.js" */

const ON_THE_MAP = ["board", "tiles", "cells", "pieces"];
const TYPING_MS = 500;

/** The scenario's keys that are large enough for a tab of their own: those that have a `form` with fields. */
function largeKeys() {
  const all = Object.entries(/** @type {Record<string, Schema>} */ (draft.palette?.schema.properties ?? {}));
  return all
    .filter(([key, own]) => own.properties && ![...ON_THE_MAP, "piles", "options"].includes(key))
    .map(([key]) => key);
}

/** @param {Fault} fault */
export function tabOf({ key, part: name, file }) {
  if (name && isOfThisFile(file)) return "Selected";
  if (!key || ON_THE_MAP.includes(key)) return "Text";
  return key === "piles" ? "Decks" : largeKeys().includes(key) ? inWords(key) : "Scenario";
}

/** @param {Schema} schema */
function scenarioForm(schema) {
  const { board, options } = schema.properties;
  const rules = [!draft.grid.areas && "sight", !draft.grid.areas && !draft.grid.hexes && "diagonals"].filter(
    (key) => key !== false,
  );
  return [
    ...fields([], schema, [...ON_THE_MAP, ...largeKeys(), "piles", "options", "ruleset", "replaces", "scenarios"]),
    html("details", {}, html("summary", {}, "Options"), fields(["options"], options)),
    html(
      "details",
      {},
      html("summary", {}, "The board's rules"),
      rules.map((key) => field(["board", key], board.properties[key])),
    ),
  ];
}

function textForm() {
  let timer = 0;
  let sent = draft.text;
  const send = () => {
    clearTimeout(timer);
    if (area.value !== sent) changeText(area.value);
    sent = area.value;
  };
  const input = () => {
    clearTimeout(timer);
    timer = window.setTimeout(send, TYPING_MS);
  };
  const area = html("textarea", {
    class: "source",
    spellcheck: "false",
    wrap: "off",
    "aria-label": "The scenario's TOML",
    input,
    blur: send,
  });
  area.value = draft.text;
  const warning = "This scenario has a script too. The squares that it names do not follow when tiles move.";
  return [draft.has_script && html("p", { class: "faint" }, warning), area];
}

/** @param {number} number Of a line of the text. */
export function showLine(number) {
  const area = part("form").querySelector("textarea");
  const lines = draft.text.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, own) => sum + own.length + 1, 0);
  area?.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  area?.focus();
}

/** @param {string} tab */
function form(tab) {
  const schema = draft.palette?.schema;
  if (tab === "Text" || !schema || !draft.document) return textForm();
  if (tab === "Selected") return selectedForm(schema);
  if (tab === "Decks") return decksForm();
  const key = largeKeys().find((own) => inWords(own) === tab);
  if (!key) return scenarioForm(schema);
  return [
    html("p", { class: "faint" }, prose(schema.properties[key].description)),
    ...fields([key], schema.properties[key]),
  ];
}

let shownTab = "";

export function showForms() {
  const isWhole = draft.palette && draft.document;
  const [names, tab] = isWhole
    ? [["Selected", "Scenario", "Decks", ...largeKeys().map(inWords), "Text"], chosen.tab]
    : [["Text"], "Text"];
  const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset : {};
  const scrolled = tab === shownTab ? part("form").scrollTop : 0;
  fill(
    part("tabs"),
    names.map((name) => button(name, () => choose({ tab: name }), { "aria-current": String(name === tab) })),
  );
  fill(part("form"), form(tab));
  [part("form").scrollTop, shownTab] = [scrolled, tab];
  const again = [...part("form").querySelectorAll("input, select, button")].filter((own) => own instanceof HTMLElement);
  again
    .find(
      ({ dataset }) =>
        (focused.path && dataset.path === focused.path) || (focused.adds && dataset.adds === focused.adds),
    )
    ?.focus({ preventScroll: true });
}
