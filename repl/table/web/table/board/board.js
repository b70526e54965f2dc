// The board: its scenery, its pieces, and where the camera looks.

import { fill, part } from "../../dom.js";
import { game, isLit, options } from "../game.js";
import { frame } from "./camera.js";
import { markRoute } from "./marks.js";
import { placeOf, showPieces } from "./pieces.js";
import { scenery } from "./scenery.js";
import { middleOf } from "./shapes.js";

/** @import { Beat } from "../../types.js" */

/** What the scenery was drawn from. Most inputs leave it as it is. */
let drawnFrom = "";

/** Lights the parts of the board that can be chosen, and lets the keyboard reach them. */
function lightScenery() {
  for (const element of part("scenery").querySelectorAll("[data-thing]")) {
    const lit = element.classList.toggle("lit", isLit(element.getAttribute("data-thing") ?? ""));
    if (lit) element.setAttribute("tabindex", "0");
    else element.removeAttribute("tabindex");
  }
}

/** @param {Beat[]} beats Pieces wait for theirs before they move. */
export function showBoard(beats) {
  const { scene, pictures } = game;
  markRoute("", []);
  const now = JSON.stringify([scene, pictures], (key, value) => (key === "pieces" ? undefined : value));
  if (now !== drawnFrom) {
    part("scenery").classList.toggle("areas", Boolean(scene?.areas));
    fill(part("scenery"), scene && scenery(scene));
  }
  drawnFrom = now;
  lightScenery();
  showPieces(scene, beats);
}

export function lookAtAction() {
  const { scene, decision } = game;
  if (!scene) return;
  const named = [decision?.who ?? game.actor ?? "", ...options().flatMap((option) => option.refers)];
  const places = named.map((id) => {
    const cell = scene.cells.find((own) => own.own.id === id);
    return cell ? middleOf(cell.room) : placeOf(id);
  });
  frame(
    scene.bounds,
    places.filter((place) => place !== undefined),
  );
}
