// Which key presses belong to the game.
/** @import {Direction} from "./net/types.js" */
import { byId } from "./dom.js";

/** @type {Record<string, Direction | undefined>} WASD goes by place, to suit any layout. */
const DIRECTIONS = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
  KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down",
};

/** @param {KeyboardEvent} event */
export const directionOf = (event) => DIRECTIONS[event.key] ?? DIRECTIONS[event.code];

const TYPED_INTO = "dialog, textarea, select, input:not([type=range], [readonly])";

/** A button that was reached with Tab takes Space. One that was merely clicked leaves it to the game. */
let tabbed = true;
addEventListener("pointerdown", () => (tabbed = false), true);
addEventListener("keydown", ({ key }) => (tabbed ||= key === "Tab"), true);

/** @param {KeyboardEvent} event */
function belongsElsewhere({ altKey, ctrlKey, metaKey, key, target }) {
  if (altKey || ctrlKey || metaKey || byId("table").hidden) return true;
  if (!(target instanceof Element)) return false;
  return Boolean(target.closest(TYPED_INTO) || (key === " " && tabbed && target.closest("button")));
}

/** @param {(event: KeyboardEvent) => boolean} handle says whether it took the key */
export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && !belongsElsewhere(event) && handle(event))
      event.preventDefault();
  });
}
