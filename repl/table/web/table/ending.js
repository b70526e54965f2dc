// How the game ended, and what can come next.

import { button, capitalised, fill, html, inWords, part } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { request } from "../server.js";
import { explain } from "./debugger/drawer.js";
import { game, input, nameOf } from "./game.js";
import { toast } from "./notices.js";

/** @import { Host, Outcome } from "../types.js" */

/** @param {Outcome} outcome */
function headline({ word, winners = [] }) {
  if (winners.length > 0) return `${winners.map(nameOf).join(" and ")} ${winners.length > 1 ? "win" : "wins"}`;
  return ["won", "lost"].includes(word) ? `The game is ${word}` : inWords(word);
}

/** @param {Outcome} outcome */
export function outcomeInWords(outcome) {
  return [headline(outcome), outcome.reason].filter(Boolean).join(": ");
}

/** @param {Host} host */
async function playAgain(host) {
  const { link, error } = await request(`../${host.lobby}/start`, host.again);
  if (link) location.assign(`../${link}/`);
  else toast(error);
}

export function showEnding() {
  const { outcome, host } = game;
  if (!outcome) return fill(part("ending"));
  const isWon = outcome.winners?.length
    ? game.seats.some((seat) => seat.is_viewer && outcome.winners?.includes(seat.id))
    : outcome.word === "won";
  const next = `../${host?.lobby}/#${isWon ? "after/" : ""}${host?.again.scenario}`;
  const buttons = [
    host &&
      button(isWon ? "Next scenario…" : "Another game…", () => location.assign(next), { class: isWon && "primary" }),
    host && button("Play again", () => playAgain(host), { class: !isWon && "primary" }),
    game.can_undo && button("Undo", () => input({ do: "undo" })),
    button("Why?", () => explain("")),
  ];
  const close = iconButton("cross", "Look at the board", () => fill(part("ending")));
  const reason = outcome.reason && html("p", {}, capitalised(outcome.reason));
  const content = [close, icon(isWon ? "trophy" : "flag"), html("h2", {}, headline(outcome)), reason];
  fill(part("ending"), html("div", { class: isWon ? "ink-green" : "ink-red" }, content));
  fill(part("choices"), html("div", { class: "row" }, buttons));
}
