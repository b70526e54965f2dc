// What the table has to say for itself: refusals, faults, and that it is waiting.

import { button, capitalised, fill, html, part, prose } from "../dom.js";
import { iconButton } from "../icons.js";
import { request } from "../server.js";

/** @import { Snapshot } from "../types.js" */

const TOAST_MS = 6000;
const PATIENCE_MS = 700;
let reloadsTold = Infinity;

const [lasting, connection, passing] = [html("div"), html("div"), html("div")];
fill(part("notices"), connection, lasting, passing);

/** @param {string} words */
export function toast(words) {
  const isLong = words.includes("\n");
  const close = iconButton("cross", "Dismiss", () => made.remove());
  const made = html(
    "div",
    { class: "notice" },
    isLong ? html("pre", {}, words) : html("p", {}, prose(capitalised(words))),
    close,
  );
  fill(passing, made);
  if (!isLong) setTimeout(() => made.remove(), TOAST_MS);
}

/** @param {string | null} words */
export function showConnection(words) {
  fill(connection, words && html("div", { class: "notice trouble" }, html("p", {}, capitalised(words))));
}

/**
 * Says so if an order takes long. Returns what to call when it is done.
 * @param {boolean} mayStop
 */
export function setBusy(mayStop) {
  const made = html(
    "div",
    { class: "notice" },
    html("p", {}, "Working…"),
    mayStop && button("Stop", () => request("stop", {})),
  );
  const timer = setTimeout(() => passing.append(made), PATIENCE_MS);
  return () => {
    clearTimeout(timer);
    made.remove();
  };
}

/** @param {Snapshot} game */
export function showNotices(game) {
  /** @type {(lead: string, fault: string) => HTMLElement} */
  const trouble = (lead, fault) =>
    html("div", { class: "notice trouble fault" }, html("p", {}, lead), html("pre", {}, fault));
  const { notices = [], broken_edit, reloads = 0 } = game.host ?? {};
  if (reloads > reloadsTold) toast("The rules have been reloaded.");
  reloadsTold = reloads;
  const dismiss = iconButton("cross", "Dismiss", () => request("order", { do: "dismiss" }));
  fill(
    lasting,
    broken_edit && trouble("An edit is broken, so the old rules run on.", broken_edit),
    game.faults.map((fault) => trouble("Part of the table cannot be drawn.", fault)),
    notices.length > 0 && html("div", { class: "notice" }, html("p", {}, prose(notices.join("\n"))), dismiss),
  );
}
