// Playing beside a real table: what to move on it, and telling a whole roll by taps.

import { button, capitalised, fill, html } from "../dom.js";
import { game, order } from "./game.js";

export function choreList() {
  const lines = [...(game.chores?.board ?? []), ...(game.chores?.decks ?? [])];
  if (lines.length === 0) return null;
  const items = lines.map((line) => html("li", {}, line));
  const heading = html("summary", {}, game.chores?.is_set_up ? "Set the table" : "On the table");
  return html("details", { class: "chores", open: true }, heading, html("ul", {}, items));
}

/** A place for each die, and the faces of the first that is yet to be told. The last tap sends them all. */
export function rollRows() {
  const [dice, at] = [game.decision?.dice ?? [], game.at];
  const [places, faces] = [html("div", { class: "row roll" }), html("div", { class: "row roll" })];
  /** @param {string[]} told */
  const show = (told) => {
    /** @type {(face: string, event: MouseEvent) => unknown} */
    const tap = (face, event) => {
      // The second click of a double one was meant for the question before.
      if (told.length === 0 && event.detail > 1) return;
      if (told.length + 1 === dice.length)
        return order({ do: "answer", id: `rolled ${[...told, face].join(", ")}`, at });
      show([...told, face]);
      faces.querySelector("button")?.focus({ preventScroll: true });
    };
    fill(
      faces,
      dice[told.length].faces.map((face) =>
        button(capitalised(face), (event) => tap(face, event), { "data-face": face }),
      ),
    );
    fill(
      places,
      dice.map((die, place) =>
        button([html("small", {}, die.id), html("div", {}, told[place] ?? "?")], () => show(told.slice(0, place)), {
          class: "told",
          "aria-current": String(place === told.length),
        }),
      ),
    );
  };
  show([]);
  return [faces, places];
}
