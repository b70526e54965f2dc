// The prompt, as in the terminal.

import { html } from "../../dom.js";
import { request } from "../../server.js";
import { game } from "../game.js";
import { setBusy } from "../notices.js";
import { field } from "./parts.js";

const MOST_REPLIES = 200;
const replies = html(
  "div",
  { class: "scrolling replies", role: "log" },
  html("pre", { class: "faint" }, "`help` lists the commands."),
);
/** @type {string[]} */
const typed = [];
let recalled = 0;

/** @param {string} line */
async function run(line) {
  if (!line) return;
  entry.value = "";
  recalled = typed.push(line);
  const done = setBusy(game.role === "host");
  const { ok, text, error } = await request("order", { do: "line", line, at: game.at });
  done();
  replies.append(html("pre", { class: !ok && "trouble" }, html("b", {}, `> ${line}\n`), ok ? text : error));
  if (replies.children.length > MOST_REPLIES) replies.firstElementChild?.remove();
  replies.scrollTop = replies.scrollHeight;
}

const entry = field("Prompt", "A command or an option", run);
entry.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(typed.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
  entry.value = typed[recalled] ?? "";
});

export const prompt = {
  name: "Prompt",
  element: html("div", { class: "tool-page" }, replies, entry),
  refresh() {},
};
