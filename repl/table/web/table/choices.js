// The buttons under the board: every option, grouped.

import { button, fill, html, inWords, part } from "../dom.js";
import { figure } from "./board/pieces.js";
import { cardFace } from "./card.js";
import { game, input, nameOf, options, order, take } from "./game.js";
import { addOdds, costOf, labelOf, namedOptionButton, optionButton } from "./options.js";
import { holdPopup } from "./popup.js";
import { choreList, rollRows } from "./refereeing.js";

/** @import { Choice } from "../types.js" */

/** With more options than this, two of one action share a menu. Three always do. */
const MOST_LOOSE = 10;

/**
 * @param {string} name
 * @param {Choice[]} group
 */
function menu(name, group) {
  const costs = new Set(group.map((option) => option.cost));
  const open = () => {
    const isMixed = new Set(group.map((option) => option.by)).size > 1;
    const buttons = group.map(isMixed ? namedOptionButton : optionButton);
    holdPopup(made, html("div", { class: "menu" }, buttons));
    addOdds(group, buttons);
  };
  const content = [
    html("span", { class: "label" }, name),
    html("small", {}, "▾"),
    costs.size === 1 && costOf(group[0].cost),
  ];
  const made = button(content, open, { class: "option group", "aria-haspopup": "true" });
  return made;
}

/** @param {Choice[]} own Those of one figure. */
function actions(own) {
  return [...Map.groupBy(own, (option) => option.action)].flatMap(([action, group]) => {
    const isLong = options().length > MOST_LOOSE || group.length > 2;
    return action && group.length > 1 && isLong ? [menu(inWords(action), group)] : group.map(optionButton);
  });
}

/**
 * An answer that is a card is shown as one.
 * @param {Choice} option
 */
function answer(option) {
  const named = option.refers.find((id) => id !== option.by) ?? option.id.split(" ").slice(1).at(-1);
  const card = game.cards[named ?? ""];
  const saysNothing = !card?.text && !card?.facts.length;
  if (
    !card?.definition ||
    saysNothing ||
    card.is_of_board ||
    figure(card.id) ||
    game.seats.some((seat) => seat.id === card.id)
  ) {
    return optionButton(option);
  }
  const label = labelOf(option).toLowerCase();
  const onlyNames =
    label === card.id || label === card.name.toLowerCase() || label.startsWith(`${card.name.toLowerCase()} (`);
  const caption = !onlyNames && html("strong", { class: "caption" }, labelOf(option));
  return button([caption, cardFace(card)], () => take(option), { class: "offered", "data-option": option.id });
}

function decisionRows() {
  const [anytime, usual] = [true, false].map((wanted) => options().filter((own) => Boolean(own.anytime) === wanted));
  const rows = [...Map.groupBy(usual, (option) => option.by)].map(([by, own]) => {
    const [last, first] = [true, false].map((wanted) => own.filter((option) => Boolean(option.concedes) === wanted));
    // Cards are tall, so plain answers go before them and stay in sight.
    const isCard = (/** @type {Element} */ made) => Number(made.matches(".offered"));
    const buttons = game.is_action ? actions(first) : first.map(answer).sort((a, b) => isCard(a) - isCard(b));
    return html(
      "div",
      { class: "row" },
      by && html("strong", { class: "by" }, nameOf(by)),
      buttons,
      last.map(optionButton),
    );
  });
  rows.at(-1)?.append(...(anytime.length > 2 ? [menu("At any time", anytime)] : anytime.map(namedOptionButton)));
  return rows;
}

/** What can be done while the game waits for something other than this page's answer. */
function otherButtons() {
  const isBotAsked = !game.decision || game.seats.some((seat) => seat.is_bot && seat.id === game.decision?.who);
  const areBotsHeld = game.are_bots_held && isBotAsked && game.seats.some((seat) => seat.is_bot);
  const canGoOn = game.stop && game.host?.may_edit;
  const isWaiting = game.host && !game.decision && !game.stop;
  const awaited = game.seats.filter((seat) => isWaiting && !seat.is_viewer && !seat.is_bot);
  return [
    canGoOn && button("Continue", () => input({ do: "line", line: "/continue" }), { class: "primary" }),
    canGoOn && button("Next event", () => input({ do: "line", line: "/step" })),
    areBotsHeld && game.host && button("Let the bots play on", () => order({ do: "release_bots" })),
    ...awaited.map((seat) =>
      button(`Let the bot play ${seat.name}`, () => order({ do: "bot", seat: seat.id, on: true })),
    ),
  ];
}

export function showChoices() {
  const stack = game.stop?.stack && html("p", { class: "faint" }, [game.stop.reason, ...game.stop.stack].join(" › "));
  const rows = (game.decision?.dice?.length ?? 0) > 1 ? rollRows() : decisionRows();
  document.body.classList.toggle("refereeing", Boolean(game.chores));
  fill(part("choices"), choreList(), rows, html("div", { class: "row" }, otherButtons()), stack);
}

/** @param {string | null | undefined} last The id of the option that had the focus. */
export function focusChoice(last) {
  part("choices").scrollTop = 0;
  const buttons = [...part("choices").querySelectorAll("button")];
  (buttons.find((own) => own.dataset.option === last) ?? buttons[0])?.focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
export async function showHint(event) {
  const [at, anchor] = [game.at, /** @type {Element} */ (event.currentTarget)];
  const { result } = await order({ do: "line", line: "/hint" });
  if (!result || game.at !== at) return;
  /** @type {{ id: string, line?: string[] }[]} */
  const advice = result.advice.length > 0 ? result.advice : [result];
  const rows = advice.flatMap(({ id, line = [] }) => {
    const made = options()
      .filter((option) => option.id === id)
      .map(namedOptionButton);
    if (line.length > 0) made[0]?.append(html("small", { class: "odds" }, `then ${line.join(", ")}`));
    return made;
  });
  holdPopup(anchor, html("div", { class: "menu" }, html("strong", {}, "The bot's choices, the best first"), rows));
}
