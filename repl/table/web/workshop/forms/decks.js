// The form of a scenario's piles: how many of each card go in each.

import { html, inWords } from "../../dom.js";
import { sampleOf } from "../board.js";
import { change, draft } from "../draft.js";
import { setAt, valueAt } from "../values.js";
import { control, remover } from "./fields.js";
import { current, line, menu } from "./inputs.js";

/** @import { Sample } from "../types.js" */

/** @param {Sample} pile Its own cards come first. */
function cards(pile) {
  const rank = (/** @type {Sample} */ sample) => (sample.deck === pile.id ? 0 : sample.deck ? 1 : 2);
  const all = draft.palette?.samples.filter((sample) => sample.role === "card" || sample.role === "piece") ?? [];
  const inOrder = all.toSorted(
    (a, b) =>
      rank(a) - rank(b) || a.role.localeCompare(b.role) || a.kind.localeCompare(b.kind) || a.name.localeCompare(b.name),
  );
  return inOrder.map(({ id, name, kind }) => ({ value: id, name, group: kind }));
}

/** @param {Sample} pile */
function deck(pile) {
  const path = ["piles", Object.keys(current(["piles"]) ?? {}).find((key) => key.toLowerCase() === pile.id) ?? pile.id];
  const heading = html("h3", {}, inWords(pile.name));
  // A list gives the order of the cards, and stays one.
  if (Array.isArray(current(path))) {
    return html(
      "section",
      {},
      heading,
      control(path, { type: "array", items: { examples: cards(pile).map((card) => card.value) } }),
    );
  }
  const rows = Object.keys(current(path) ?? {}).map((id) => {
    const [name, own] = [sampleOf(id)?.name ?? id, [...path, id]];
    const count = line(own, { type: "integer", minimum: 0 });
    return html("div", { class: "item card" }, html("label", {}, count, name), remover(own, name));
  });
  /** @param {string} id */
  const add = (id) => change((values) => setAt(values, [...path, id], (valueAt(values, [...path, id]) ?? 0) + 1));
  return html(
    "section",
    { class: "list" },
    heading,
    rows,
    menu("Add a card…", cards(pile), add, { "data-adds": path.join("/") }),
  );
}

export function decksForm() {
  const piles = draft.palette?.samples.filter((sample) => sample.role === "pile") ?? [];
  const forms = piles.map(deck);
  return forms.length > 0 ? forms : [html("p", { class: "faint" }, "This rule set has no piles.")];
}
