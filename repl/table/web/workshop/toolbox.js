// The tools beside the map, and using the one in hand.

import { button, fill, html, part } from "../dom.js";
import { icon } from "../icons.js";
import { hold, wasDragged } from "../table/board/camera.js";
import { fieldsNaming } from "./board.js";
import { choose, chosen } from "./choosing.js";
import { draft } from "./draft.js";
import { locate } from "./grid.js";
import { say } from "./notice.js";
import { border, door, link, wall } from "./tools/sides.js";
import { eraser, marker, piece, pointer } from "./tools/things.js";
import { move, paint, stock, zone } from "./tools/tiles.js";

/** @import { Place, Tool } from "./types.js" */

/** @type {Place | undefined} Where the present drag began. */
let from;
/** @type {PointerEvent | undefined} The last over the map. */
let pointing;

/** The last are for the scenario's own fields that name cells. */
export function tools() {
  const usual = [pointer, paint, stock, zone, move, eraser, wall, door, border, link, piece];
  const markers = fieldsNaming("cell").map(([key, schema]) => marker([key], schema.type === "array"));
  return [...usual.filter((tool) => tool.suits?.() ?? true), ...markers];
}

function inHand() {
  return chosen.tool && (chosen.tool.suits?.() ?? true) ? chosen.tool : pointer;
}

/** @param {MouseEvent} event */
function gestureOf({ clientX, clientY }) {
  const world = /** @type {SVGGElement} */ (/** @type {Element} */ (part("world")));
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(world.getScreenCTM()?.inverse());
  const found = locate([x, y]);
  return found && { from: from ?? found.to, ...found };
}

function showGhost() {
  const gesture = pointing && gestureOf(pointing);
  fill(part("ghost"), gesture ? inHand().ghost(gesture) : []);
}

/** @param {MouseEvent} event */
function use(event) {
  const { map, stock: laid, cells } = draft.document?.board ?? {};
  const gesture = gestureOf(event);
  hold();
  if (!draft.scene && (map || laid || cells)) say("The board cannot be laid out. Undo, or mend the fault under Text.");
  else if (gesture) inHand().apply(gesture);
}

export function showToolbox() {
  const [current, scrolled] = [inHand(), part("toolbox").querySelector(".palette")?.scrollTop ?? 0];
  const buttons = tools().map((tool) =>
    button([icon(tool.icon), html("span", {}, tool.name)], () => choose({ tool }), {
      "aria-current": String(tool.name === current.name),
      title: tool.key ? `${tool.name} (${tool.key.toUpperCase()})` : tool.name,
      "data-tool": tool.name,
    }),
  );
  const palette = html("div", { class: "palette" }, current.palette?.());
  fill(part("toolbox"), html("div", { class: "tools" }, buttons), palette);
  palette.scrollTop = scrolled;
  part("guide").textContent = current.guide;
  showGhost();
}

// This comes before the camera's own listener, so that a tool which drags keeps the drag.
part("stage").addEventListener(
  "pointerdown",
  (event) => {
    const isOnMap = event.target instanceof Element && event.target.closest("#board");
    if (!isOnMap || event.button !== 0 || !inHand().drags) return;
    event.stopPropagation();
    from = gestureOf(event)?.to;
  },
  true,
);
addEventListener("pointerup", (event) => {
  if (from) use(event);
  from = undefined;
});
addEventListener("pointercancel", () => (from = undefined));
part("board").addEventListener("click", (event) => !inHand().drags && !wasDragged() && use(event));
part("board").addEventListener("pointermove", (event) => {
  pointing = event;
  showGhost();
});
part("board").addEventListener("pointerleave", () => {
  pointing = undefined;
  showGhost();
});
