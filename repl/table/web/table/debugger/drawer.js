// The debugger: a drawer beside the game, closed until it is wanted.

import { button, fill, html, part } from "../../dom.js";
import { iconButton } from "../../icons.js";
import { game } from "../game.js";
import { closePopup } from "../popup.js";
import { inspector } from "./inspector.js";
import { prompt } from "./prompt.js";
import { sight } from "./sight.js";
import { stops } from "./stops.js";
import { timeline } from "./timeline.js";
import { why } from "./why.js";

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {HTMLElement} element
 * @property {() => unknown} refresh Called when it is shown, and at each snapshot while it is.
 * @property {(id: string) => unknown} [pick] Takes the things that are clicked while it is shown.
 * @property {() => unknown} [leave]
 */

const drawer = part("debugger");
/** @type {Tool} */
let tool = why;

export function isDebugging() {
  return !drawer.hidden;
}

/** @param {Tool} wanted */
function open(wanted) {
  tool.leave?.();
  tool = wanted;
  closePopup();
  /** @type {Tool[]} */
  const tools = [
    why,
    timeline,
    inspector,
    ...(game.host?.may_edit ? [stops] : []),
    ...(game.scene ? [sight] : []),
    prompt,
  ];
  const tabs = tools.map((own) => button(own.name, () => open(own), { "aria-current": String(own === tool) }));
  fill(drawer, html("nav", {}, tabs, iconButton("cross", "Close the debugger", toggleDebugger)), tool.element);
  drawer.hidden = false;
  (tool === prompt ? tool.element.querySelector("input") : tabs[tools.indexOf(tool)])?.focus();
  tool.refresh();
}

export function toggleDebugger() {
  if (!isDebugging()) return open(tool);
  tool.leave?.();
  drawer.hidden = true;
}

export function refreshDebugger() {
  if (isDebugging()) tool.refresh();
}

/**
 * Whether a tool has used a click on a thing.
 * @param {string} id
 */
export function takeClick(id) {
  if (isDebugging()) tool.pick?.(id);
  return isDebugging() && tool.pick !== undefined;
}

/** @param {string} subject What follows `why` at the prompt. */
export function explain(subject) {
  why.subject = subject;
  open(why);
}

/** @param {string} id */
export function inspect(id) {
  inspector.subject = id;
  open(inspector);
}
