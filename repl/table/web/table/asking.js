// The line that says who must do what, and why.

import { classes, fill, html, part } from "../dom.js";
import { icon, inkOf, picture } from "../icons.js";
import { outcomeInWords } from "./ending.js";
import { game, nameOf } from "./game.js";
import { chip } from "./phrases.js";

/** @import { Decision } from "../types.js" */

/** @param {Decision} decision */
function question({ who, prompt, source, dice }) {
  if (dice) return [html("span", { class: "who" }, icon("die"), html("strong", {}, prompt))];
  const [card, asker] = [game.cards[who], source && source !== who && game.cards[source]];
  const face = (card && picture(card)) ?? icon(card ? "person" : "crowd");
  const isBot = game.seats.some((seat) => seat.id === who && seat.is_bot);
  const name = html("strong", {}, card ? nameOf(who) : "The team", isBot && " (bot)");
  return [
    html("span", { class: classes("who", card && inkOf(card)), "data-thing": card && who }, face, name),
    html("span", {}, game.is_action && !/^choose|\?$/i.test(prompt) && "must choose an action · ", prompt),
    asker &&
      html(
        "span",
        { class: "because" },
        "asked by ",
        chip({ ...asker, text: asker.name, note: undefined, refers: [asker.id] }),
      ),
  ];
}

function waiting() {
  if (game.outcome) return outcomeInWords(game.outcome);
  if (game.stop)
    return game.stop.event ? `Stopped before ${game.stop.event}` : "The host has stopped the game for a moment.";
  if (!game.has_turns) return "This board has no turns.";
  const actor = game.seats.find((seat) => seat.id === game.actor && !seat.is_viewer);
  return actor ? `Waiting for ${actor.name}${actor.is_bot ? " (bot)" : ""}…` : "Waiting for the other players…";
}

export function showAsking() {
  part("asking").classList.toggle("yours", Boolean(game.decision));
  fill(part("asking"), game.decision ? question(game.decision) : html("span", {}, waiting()));
}
