// One option as a button, with its cost and its odds.

import { button, capitalised, classes, html } from "../dom.js";
import { inkOf, picture } from "../icons.js";
import { figure } from "./board/pieces.js";
import { ask, game, nameOf, take } from "./game.js";

/** @import { Choice } from "../types.js" */

const MOST_FATES = 4;

/** @param {number | undefined} cost */
export function costOf(cost) {
  if (cost === undefined) return null;
  return html("span", { class: "cost", title: `Costs ${cost}` }, cost === 0 ? "free" : String(cost));
}

/** @param {Choice} option */
export function labelOf(option) {
  if (option.refers.includes(option.label)) return option.label;
  return capitalised(option.label);
}

/**
 * The figure that an action is aimed at: one that is not of the party.
 * @param {Choice} option
 */
function targetOf(option) {
  const isTarget = (/** @type {string} */ id) => id !== option.by && figure(id)?.is_figure && !figure(id)?.is_player;
  return option.action ? option.refers.find(isTarget) : undefined;
}

/**
 * Asks for the odds of each button in turn, for as long as they are shown.
 * @param {Choice[]} options
 * @param {HTMLElement[]} buttons
 */
export async function addOdds(options, buttons) {
  for (const [at, option] of options.entries()) {
    const target = targetOf(option);
    if (!target || !buttons[at].isConnected) continue;
    const line = buttons[at].appendChild(html("small", { class: "odds" }, "…"));
    /** @type {{ fates?: [string, number][], exact?: boolean }} */
    const { fates = [], exact } = await ask({ do: "forecast", option: option.id, figure: target });
    const told = fates.slice(0, MOST_FATES).map(([fate, chance]) => `${Math.round(chance * 100)}% ${fate}`);
    line.textContent = `${exact || told.length === 0 ? "" : "about "}${told.join(" · ")}`;
  }
}

/** @param {Choice} option */
export function optionButton(option) {
  const look = option.refers.map((id) => game.cards[id]).findLast((card) => card?.icon && card.id !== option.by);
  const face = look && html("span", { class: inkOf(look) }, picture(look));
  return button([face, html("span", { class: "label" }, labelOf(option)), costOf(option.cost)], () => take(option), {
    class: classes("option", option.concedes && "faint"),
    "data-option": option.id,
  });
}

/**
 * The same for a list that mixes the options of several figures, where each must say whose it is.
 * @param {Choice} option
 */
export function namedOptionButton(option) {
  return optionButton(option.by ? { ...option, label: `${nameOf(option.by)}: ${labelOf(option)}` } : option);
}
