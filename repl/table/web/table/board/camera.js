// Panning and zooming. Until the user takes over, the camera fits the board and follows the action.

import { fill, part } from "../../dom.js";
import { iconButton } from "../../icons.js";

/** @import { Point, Rect } from "../../types.js" */

/** The camera itself makes a square neither too small to click nor absurdly large. */
const [SMALLEST_FIT, LARGEST_FIT] = [0.31, 1.4];
const [SMALLEST, LARGEST] = [0.08, 3];
/** In pixels. */
const [MARGIN, DRAG] = [26, 6];

const board = part("board");
const view = { x: 0, y: 0, scale: 1 };
/** @type {Rect | undefined} */
let bounds;
/** @type {Point[]} */
let action = [];
let isUsers = false;
/** @type {Map<number, Point>} The pointers that are down. */
const pointers = new Map();
let dragged = 0;

/** @param {boolean} glides */
function apply(glides) {
  part("world").classList.toggle("gliding", glides);
  part("world").style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
}

/** @param {number} smallest */
function fitAtLeast(smallest) {
  const { width, height } = board.getBoundingClientRect();
  if (!bounds || width === 0) return;
  const [left, top, right, bottom] = bounds;
  const whole = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top));
  view.scale = Math.max(smallest, Math.min(whole, LARGEST_FIT));
  const [x, y] = action[0] ?? [(left + right) / 2, (top + bottom) / 2];
  /** @type {(length: number, first: number, last: number, wanted: number) => number} */
  const offset = (length, first, last, wanted) => {
    const [least, most] = [length - MARGIN - last * view.scale, MARGIN - first * view.scale];
    return least >= most ? (least + most) / 2 : Math.max(least, Math.min(most, length / 2 - wanted * view.scale));
  };
  [view.x, view.y] = [offset(width, left, right, x), offset(height, top, bottom, y)];
}

/** @param {Point[]} points The first matters most. */
function reach(points) {
  const { width, height } = board.getBoundingClientRect();
  const room = Math.min(50 * view.scale, width / 4, height / 4);
  for (const [x, y] of points.toReversed()) {
    view.x = Math.max(room - x * view.scale, Math.min(view.x, width - room - x * view.scale));
    view.y = Math.max(room - y * view.scale, Math.min(view.y, height - room - y * view.scale));
  }
}

/** @param {Point[]} points */
export function keepInView(points = action) {
  if (pointers.size > 0) return;
  reach(points);
  apply(true);
}

/**
 * @param {Rect} whole The board's extent.
 * @param {Point[]} points Where the action is.
 */
export function frame(whole, points) {
  const [isFirst, hasGrown] = [!bounds, String(bounds) !== String(whole)];
  [bounds, action] = [whole, points];
  if (hasGrown && !isUsers) fitAtLeast(SMALLEST_FIT);
  if (pointers.size === 0) reach(points);
  apply(!isFirst);
}

/** Keeps the board where it is, though it grows. */
export function hold() {
  isUsers = true;
}

export function fit() {
  isUsers = false;
  fitAtLeast(SMALLEST);
  apply(true);
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function pan(dx, dy) {
  isUsers = true;
  view.x += dx;
  view.y += dy;
  apply(false);
}

/**
 * @param {number} factor
 * @param {Point} [around] In the window.
 */
export function zoom(factor, around) {
  const box = board.getBoundingClientRect();
  const [x, y] = around ? [around[0] - box.left, around[1] - box.top] : [box.width / 2, box.height / 2];
  const change = Math.max(SMALLEST, Math.min(view.scale * factor, LARGEST)) / view.scale;
  view.scale *= change;
  pan((x - view.x) * (1 - change), (y - view.y) * (1 - change));
}

/** Whether the click that is being handled only ends a drag. */
export function wasDragged() {
  return dragged > DRAG;
}

/** @param {PointerEvent} event */
function drag({ pointerId, clientX, clientY }) {
  const last = pointers.get(pointerId);
  if (!last) return;
  const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
  const [dx, dy] = [clientX - last[0], clientY - last[1]];
  pointers.set(pointerId, [clientX, clientY]);
  dragged += Math.hypot(dx, dy);
  if (other) {
    const apart = Math.hypot(last[0] - other[0], last[1] - other[1]) || 1;
    zoom(Math.hypot(clientX - other[0], clientY - other[1]) / apart, other);
  } else if (wasDragged()) {
    pan(dx, dy);
  }
}

addEventListener("pointerdown", () => (dragged = 0), true);
board.addEventListener(
  "pointerdown",
  (event) => event.button <= 1 && pointers.set(event.pointerId, [event.clientX, event.clientY]),
);
addEventListener("pointermove", drag);
addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 500), [event.clientX, event.clientY]);
  },
  { passive: false },
);
new ResizeObserver(() => {
  if (!isUsers) fitAtLeast(SMALLEST_FIT);
  reach(action);
  apply(false);
}).observe(part("stage"));
fill(
  part("zoom"),
  iconButton("zoom-in", "Zoom in (+)", () => zoom(1.25)),
  iconButton("zoom-out", "Zoom out (-)", () => zoom(0.8)),
  iconButton("fit", "Show the whole board (F)", fit),
);
