// The one small window that opens beside a thing: passing while it is pointed at, and held once it is clicked.

import { fill, part } from "../dom.js";

/** @import { Child } from "../dom.js" */

const GAP = 8;
const popup = part("popup");
/** @type {Element | null} What it is beside. */
let anchor = null;

function place() {
  if (!anchor?.isConnected) return;
  const [beside, own] = [anchor.getBoundingClientRect(), popup.getBoundingClientRect()];
  const [right, left, above] = [beside.right + GAP, beside.left - GAP - own.width, beside.top - GAP - own.height];
  const isAtSide = !anchor.closest("#choices, #top") && (right + own.width < innerWidth || left > 0);
  let [x, y] = [beside.left, above > 0 ? above : beside.bottom + GAP];
  if (isAtSide) [x, y] = [right + own.width < innerWidth ? right : left, beside.top];
  popup.style.left = `${Math.max(GAP, Math.min(x, innerWidth - own.width - GAP))}px`;
  popup.style.top = `${Math.max(GAP, Math.min(y, innerHeight - own.height - GAP))}px`;
}

new ResizeObserver(place).observe(popup);

export function isHeld() {
  return popup.classList.contains("held");
}

/**
 * @param {Element} beside
 * @param {(Child | Child[])[]} content
 */
export function showPopup(beside, ...content) {
  anchor = beside;
  fill(popup, ...content);
  popup.hidden = false;
  place();
}

/**
 * @param {Element} beside
 * @param {(Child | Child[])[]} content
 */
export function holdPopup(beside, ...content) {
  popup.classList.add("held");
  showPopup(beside, ...content);
  popup.querySelector("button")?.focus({ preventScroll: true });
}

export function closePopup() {
  popup.hidden = true;
  popup.classList.remove("held");
  popup.replaceChildren();
}

addEventListener("pointerdown", ({ target }) => target instanceof Node && !popup.contains(target) && closePopup());
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (isHeld()) /** @type {HTMLElement | null} */ (anchor)?.focus();
  closePopup();
});
