// What stands on a cell: a numbered tile, or a piece.
/** @import {Cell} from "../net/types.js" */
import { make, makeSvg } from "../dom.js";

/** @type {Record<string, string[] | undefined>} */
const STROKES = {
  X: ["M27 27 73 73", "M73 27 27 73"],
  O: ["M50 23a27 27 0 0 0 0 54a27 27 0 0 0 0-54"],
};
const DISC = ["M50 12a38 38 0 0 0 0 76a38 38 0 0 0 0-76"];

/** @param {string} label */
function shape(label) {
  return makeSvg("svg", { viewBox: "0 0 100 100", class: STROKES[label] ? "strokes" : "disc" },
    ...(STROKES[label] ?? DISC).map((outline) => makeSvg("path", { d: outline, pathLength: 1 })));
}

/**
 * @param {string} label
 * @param {number} seat
 * @param {boolean} winning
 */
export function piece(label, seat, winning = false) {
  const element = make("span", { class: "piece", "aria-hidden": true }, shape(label));
  element.style.color = `var(--piece-${seat}${winning ? "-winning" : ""})`;
  return element;
}

/**
 * A long number as it is written where it would be too small to read: 16k for 16384.
 * @param {string} label
 */
function shortened(label) {
  const unit = /^\d+$/.test(label) && "kMGTP"[Math.floor((label.length - 1) / 3) - 1];
  return unit ? label.slice(0, ((label.length - 1) % 3) + 1) + unit : undefined;
}

/** @param {Cell} cell */
function tile({ label, shade }) {
  const short = shortened(label);
  const element = make("span", { class: "tile", "aria-hidden": true, "data-short": short }, label);
  if (short) element.style.setProperty("--short-letters", String(short.length));
  element.style.setProperty("--ground", `var(--tile-${shade})`);
  element.style.setProperty("--rank", String(shade));
  element.style.setProperty("--letters", String(label.length));
  element.style.color = `var(--tile-${shade}-text)`;
  return element;
}

/** @param {Cell} cell */
export function face(cell) {
  if (cell.style === "empty") return null;
  return cell.style === "tile" ? tile(cell) : piece(cell.label, cell.shade, cell.winning);
}
