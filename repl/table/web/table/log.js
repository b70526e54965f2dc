// The log. Each line leads to its causes.

import { button, fill, html, part } from "../dom.js";
import { explain } from "./debugger/drawer.js";
import { askPrompt, game } from "./game.js";

/** @import { LogLine } from "../types.js" */

/** Lines after this number came with the last input. */
let seen = Infinity;
let shownAt = "";

/** @param {LogLine[]} lines */
function drawLines(lines) {
  /** @param {LogLine} line */
  const drawLine = ({ number, text }) =>
    button([html("small", {}, String(number)), html("span", {}, text)], () => explain(String(number)), {
      class: number > seen ? "line fresh" : "line",
      title: "Why did this happen?",
    });
  const earlier = async () => drawLines((await askPrompt(`log ${lines.length + 500}`)).result?.log ?? lines);
  const empty =
    lines.length === 0 && html("p", { class: "faint" }, "What happens is written here. Click a line to see why.");
  fill(part("log"), lines[0]?.number > 1 && button("Earlier lines", earlier), lines.map(drawLine), empty);
}

export function showLog() {
  const last = part("log").querySelector(".line:last-child small");
  if (shownAt !== game.at) seen = Number(last?.textContent ?? (shownAt ? 0 : Infinity));
  shownAt = game.at;
  drawLines(game.log);
  part("log").scrollTop = part("log").scrollHeight;
}
