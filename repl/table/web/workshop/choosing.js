// What the author has in hand: a tool, a part of the map, and a tab of the forms.

/** @import { Tool } from "./types.js" */

/**
 * @type {{ tool: Tool | undefined, place: string | null, across: string | null, tab: string }} With `across`, the side
 * between two places is chosen, and not the first of them.
 */
export const chosen = { tool: undefined, place: null, across: null, tab: "Scenario" };

/** Is told of each choice. */
export const choices = new EventTarget();

/** @param {Partial<typeof chosen>} news */
export function choose(news) {
  if (news.tool && news.tool !== chosen.tool) chosen.tool?.reset?.();
  Object.assign(chosen, news);
  choices.dispatchEvent(new Event("change"));
}

/**
 * @param {string} place
 * @param {string | null} across
 */
export function select(place, across = null) {
  choose({ place, across, tab: "Selected" });
}
