// Why something happened.

import { fill, html } from "../../dom.js";
import { askPrompt, game } from "../game.js";
import { field, tree } from "./parts.js";

/** @import { Cause } from "../../types.js" */

const causes = html("div", { class: "scrolling" });
const asked = field("Explain", "A line's number, or NAME.FIELD; empty for the last input", (text) => {
  why.subject = text;
  why.refresh();
});

export const why = {
  name: "Why",
  element: html("div", { class: "tool-page" }, asked, causes),
  subject: "",
  async refresh() {
    asked.value = why.subject;
    const { result, error } = await askPrompt(`why ${why.subject}`);
    const trees = result?.causes?.map((/** @type {Cause} */ cause) => tree(cause, result.sources));
    fill(causes, trees ?? html("p", { class: "faint" }, error));
    // What ended a game is the last thing that happened.
    const last = game.outcome && !why.subject ? [...causes.querySelectorAll(".cause")].at(-1) : null;
    for (let outer = last?.closest("details"); outer; outer = outer.parentElement?.closest("details"))
      outer.open = true;
    (causes.querySelector(".asked") ?? last)?.scrollIntoView({ block: "nearest" });
  },
};
