// Badges on the board that say how moves compare: at an edge for a direction, else on a cell.
/** @import {Board} from "./board.js" */
/** @import {Place} from "../net/types.js" */
import { byId, make } from "../dom.js";
import { ARROWS } from "../words.js";

/** @typedef {Place & {text: string, tone: "good" | "neutral" | "bad"}} Badge */

/**
 * The same is said in words elsewhere, so screen readers are spared these.
 * @param {Board} board
 * @param {Badge[]} badges
 * @param {HTMLElement} overlay which covers that board
 */
export function showBadges(board, badges, overlay = byId("hint-overlay")) {
  overlay.classList.toggle("crowded", Boolean(board.view?.coordinates));
  // At the sides they stand between two rows, where they hide no number.
  const rows = board.view?.rows ?? 2;
  overlay.style.setProperty("--seam-row", `${(100 * Math.floor(rows / 2)) / rows}%`);
  overlay.replaceChildren(...badges.flatMap(({ direction, cell, text, tone }) => {
    if (direction) return make("span", { class: `${tone} ${direction}` }, `${ARROWS[direction]} ${text}`);
    const box = board.cells[cell ?? -1]?.getBoundingClientRect();
    if (!box) return [];
    const stage = overlay.getBoundingClientRect();
    const badge = make("span", { class: tone }, text);
    badge.style.left = `${(100 * (box.left + box.width / 2 - stage.left)) / stage.width}%`;
    badge.style.top = `${(100 * (box.top + box.height / 2 - stage.top)) / stage.height}%`;
    return badge;
  }));
}
