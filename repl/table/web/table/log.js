// The log. Each line leads to its causes.

import { button, fill, html, part } from "../dom.js";
import { explain } from "./debugger/drawer.js";
import { askPrompt, game } from "./game.js";

/** @import { LogLine } from "../types.js" */

const MORE_LINES = 500;

/** @type {Map<string, HTMLElement>} The lines that are shown, by number and text. Few change at a time. */
let shown = new Map();
let shownAt = "";

const list = html("div");
const earlier = button("Earlier lines", async () => {
  const { result } = await askPrompt(`log ${shown.size + MORE_LINES}`);
  if (result) drawLines(result.log, false);
});
const empty = html("p", { class: "faint" }, "What happens is written here. Click a line to see why.");
// The log runs upwards from its foot, so it stays at its end with no scrolling.
fill(part("log"), html("div", {}, earlier, empty, list));

/** @param {LogLine} line */
function drawLine({ number, text }) {
  const content = [html("small", {}, String(number)), html("span", {}, text)];
  return button(content, () => explain(String(number)), { class: "line", title: "Why did this happen?" });
}

/**
 * @param {LogLine[]} lines
 * @param {boolean} marksNews
 */
function drawLines(lines, marksNews) {
  const before = shown;
  const keyed = lines.map((line) => /** @type {const} */ ([`${line.number} ${line.text}`, line]));
  shown = new Map(keyed.map(([key, line]) => [key, before.get(key) ?? drawLine(line)]));
  for (const [key, element] of before) if (!shown.has(key)) element.remove();
  for (const [at, [key, element]] of [...shown].entries()) {
    if (marksNews) element.classList.toggle("fresh", !before.has(key));
    if (list.children[at] !== element) list.insertBefore(element, list.children[at] ?? null);
  }
  [earlier.hidden, empty.hidden] = [!(lines[0]?.number > 1), lines.length > 0];
}

export function showLog() {
  drawLines(game.log, shownAt !== "" && shownAt !== game.at);
  shownAt = game.at;
}
