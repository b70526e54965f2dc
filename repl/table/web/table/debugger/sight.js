// The line-of-sight tool.

import { fill, html } from "../../dom.js";
import { markSight } from "../board/marks.js";
import { askPrompt } from "../game.js";
import { field } from "./parts.js";

/** @type {string[]} Where the line starts, and where it ends. */
let ends = [];
const verdict = html("p", { role: "status" });
const typed = field("From and to", "Click the board, or type FROM and TO", (text) => {
  ends = text.split(/\s+/).filter(Boolean).slice(0, 2);
  sight.refresh();
});

export const sight = {
  name: "Sight",
  element: html("div", { class: "tool-page" }, typed, verdict),
  /** @param {string} id */
  pick(id) {
    ends = ends.length === 1 ? [ends[0], id] : [id];
    sight.refresh();
  },
  leave: () => markSight([]),
  async refresh() {
    const [from, to] = ends;
    typed.value = ends.join(" ");
    if (!from)
      return fill(
        verdict,
        "Click a square or a figure to light all that it sees. Click another for the line between them.",
      );
    const { result, error } = await askPrompt(to ? `los ${from} ${to}` : `sees ${from}`);
    if (!result) return fill(verdict, error);
    markSight(result.squares ?? result.line, to ? ends : [], Boolean(result.blocker));
    if (!to) fill(verdict, `${from} sees ${result.squares.length} squares.`);
    else fill(verdict, result.blocker ? `${from} does not see ${to}: ${result.blocker}.` : `${from} sees ${to}.`);
  },
};
