// Every input of the game, each one click away.

import { button, fill, html } from "../../dom.js";
import { askPrompt, game, order } from "../game.js";

/** So many inputs are listed on each side of the present one. The slider reaches the rest. */
const NEAR = 100;

/** @param {number} number */
function rewind(number) {
  order({ do: "line", line: `/rewind ${number}`, at: game.at });
}

const slider = html("input", {
  type: "range",
  min: 0,
  "aria-label": "Position",
  change: (event) => rewind(event.target.valueAsNumber),
});
const list = html("div", { class: "scrolling" });

export const timeline = {
  name: "Timeline",
  element: html("div", { class: "tool-page" }, slider, list),
  async refresh() {
    const first = Math.max(0, game.input - NEAR);
    /** @type {string[]} From `first` on, with those that have been undone. */
    const inputs = (await askPrompt(`history ${NEAR + 1}`)).result?.inputs ?? [];
    Object.assign(slider, { max: first + inputs.length - 1, value: game.input, disabled: !game.host });
    const rows = inputs.slice(0, 2 * NEAR + 1).map((line, at) =>
      button([html("small", {}, String(first + at)), html("span", {}, line)], () => rewind(first + at), {
        class: first + at > game.input ? "line undone" : "line",
        "aria-current": String(first + at === game.input),
        disabled: !game.host,
      }),
    );
    const hadFocus = list.contains(document.activeElement);
    fill(list, rows);
    rows[game.input - first]?.scrollIntoView({ block: "nearest" });
    if (hadFocus) rows[game.input - first]?.focus();
  },
};
