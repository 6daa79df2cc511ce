// Tells a swipe, and its direction, from a tap.
/** @import {Direction} from "../net/types.js" */

const LEAST_PX = 24;

/**
 * Reports a swipe as soon as it has gone far enough, without waiting for the finger to lift.
 * @param {HTMLElement} element
 * @param {(direction: Direction) => void} swiped
 */
export function onSwipe(element, swiped) {
  /** @type {PointerEvent | null} */
  let start = null;
  element.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : null;
  });
  addEventListener("pointermove", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const across = event.clientX - start.clientX;
    const down = event.clientY - start.clientY;
    if (Math.hypot(across, down) < LEAST_PX) return;
    start = null;
    if (Math.abs(across) > Math.abs(down)) swiped(across < 0 ? "left" : "right");
    else swiped(down < 0 ? "up" : "down");
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (start = null));
}
