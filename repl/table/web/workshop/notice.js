// Asking the server, and saying what came of it.

import { capitalised, fill, html, part, prose } from "../dom.js";
import { iconButton } from "../icons.js";
import { request } from "../server.js";

/** @import { Child } from "../dom.js" */

/** @param {string | null} words They stay until the next change. */
export function say(words) {
  const close = iconButton("cross", "Dismiss", () => say(null));
  fill(part("notice"), words && [html("p", {}, prose(capitalised(words))), close]);
}

/**
 * Gives the reply, or nothing once its refusal has been shown.
 * @param {object} task
 */
export async function perform(task) {
  const reply = await request("workshop", task);
  if (!reply.ok) say(reply.error);
  return reply.ok ? reply : undefined;
}

export const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function showDialog(title, ...content) {
  const close = iconButton("cross", "Close", () => dialog.close());
  fill(dialog, html("header", {}, html("h2", {}, title), close), ...content);
  if (!dialog.open) dialog.showModal();
}
