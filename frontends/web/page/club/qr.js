// Draws the QR code that the host has worked out.
import { makeSvg } from "../dom.js";

/** Scanners need this much light around it, whatever the theme. */
const MARGIN = 4;

/** @param {string[]} rows of 1 for dark and 0 for light */
export function qrCode(rows) {
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map(({ 0: { length }, index }) =>
    `M${index + MARGIN} ${y + MARGIN}h${length}v1h${-length}z`));
  return makeSvg("svg", { class: "qr", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "The link as a QR code" },
    makeSvg("rect", { width: side, height: side, fill: "#fff" }), makeSvg("path", { d: runs.join(""), fill: "#000" }));
}
