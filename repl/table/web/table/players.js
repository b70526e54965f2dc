// Who plays each seat, and the links that the host hands out.

import { button, fill, html, part } from "../dom.js";
import { iconButton } from "../icons.js";
import { game, order } from "./game.js";

/** @import { Host, Seat } from "../types.js" */

const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
/** What the dialog shows, so that it is left alone while bots play. */
let shown = "";

/**
 * @param {string} words
 * @param {boolean} checked
 * @param {(on: boolean) => unknown} set
 */
function toggle(words, checked, set) {
  return html(
    "label",
    {},
    html("input", { type: "checkbox", checked, change: (event) => set(event.target.checked) }),
    words,
  );
}

/**
 * @param {Host} host
 * @param {string} name
 * @param {string} link
 */
function linkRow(host, name, link) {
  const value = `${host.origin ?? location.origin}/${link}/`;
  const field = html("input", {
    readonly: true,
    value,
    "aria-label": `Link for ${name}`,
    focus: (event) => event.target.select(),
  });
  const copy = () => {
    field.select();
    // A page that is not on this machine, over plain HTTP, has no clipboard; the link is selected there.
    navigator.clipboard?.writeText(value);
  };
  return html(
    "div",
    { class: "link" },
    field,
    button("Copy", copy),
    html("a", { href: `../${link}/`, target: "_blank" }, "Open"),
  );
}

/** @param {Seat} seat */
function seatRow(seat) {
  const name = html("strong", {}, seat.name, seat.side && html("small", {}, ` of the side “${seat.side}”`));
  const bot =
    (game.host || seat.is_viewer) &&
    toggle("Let the bot play this seat", seat.is_bot, (on) => order({ do: "bot", seat: seat.id, on }));
  return html(
    "div",
    { class: "seat" },
    name,
    bot,
    game.host && linkRow(game.host, seat.name, game.host.links[seat.id]),
  );
}

/** @param {Host} host */
function hosting(host) {
  const close = async () => {
    await order({ do: "close" });
    location.assign(`../${host.lobby}/`);
  };
  const reach = host.origin
    ? "Whoever has a link sees what that seat sees, and plays it."
    : "These links work only on this machine. To share over your network, start with: rulekeeper serve --host 0.0.0.0";
  return [
    html("div", { class: "seat" }, html("strong", {}, "Watching"), linkRow(host, "watching", host.watch_link)),
    html("p", { class: "faint" }, reach),
    toggle("Guests may undo", host.guests_may_undo, (on) => order({ do: "allow_undo", on })),
    html("footer", {}, html("small", {}, host.seed && `Seed ${host.seed}`), button("Close this game", close)),
  ];
}

export function refreshPlayers() {
  const now = JSON.stringify([game.seats, game.host?.guests_may_undo]);
  if (!dialog.open || now === shown) return;
  shown = now;
  const controls = () => [...dialog.querySelectorAll("input")];
  const focused = controls().findIndex((control) => control.matches(":focus"));
  const header = html(
    "header",
    {},
    html("h2", {}, "Players"),
    iconButton("cross", "Back to the game", () => dialog.close()),
  );
  fill(dialog, header, game.seats.map(seatRow), game.host && hosting(game.host));
  controls()[focused]?.focus();
}

export function openPlayers() {
  shown = "";
  dialog.showModal();
  refreshPlayers();
}
