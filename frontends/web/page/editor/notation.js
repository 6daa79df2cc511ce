// Positions as the text that a game reads, and that text as part of a command.
/** @import {Face, Placing} from "../net/types.js" */

/** What a command line leaves for a position, with room for its options. */
const ROOM = 3900;
/** @type {Record<string, string>} */
const ESCAPES = { "\n": "\\n", "\t": "\\t", " ": "\\s", "\\": "\\\\" };

/**
 * @param {Face[]} cells
 * @param {number} columns
 * @param {Placing} placing
 * @param {string} [extra] what the labels do not show
 */
export function rowsText(cells, columns, placing, extra) {
  const labels = cells.map(({ label }) => label || placing.empty);
  return Array.from({ length: labels.length / columns },
    (_, row) => labels.slice(row * columns, (row + 1) * columns).join(" ")).concat(extra ?? []).join("\n");
}

/** @param {string} text */
const escaped = (text) => text.replace(/\r\n?/g, "\n").replace(/[\n\t \\]/g, (found) => ESCAPES[found]);

/**
 * The text as one word, without its indentation if need be; or null if it is too long even so.
 * @param {string} text
 */
export const asWord = (text) => [text, text.replace(/^ +/gm, "")].map(escaped)
  .find((word) => new TextEncoder().encode(word).length <= ROOM) ?? null;

/**
 * A sentence to add if the highest tile is none of the numbers in the text, and otherwise "".
 * @param {string} text
 * @param {Face[]} cells what the game made of it
 */
export function exponentsNote(text, cells) {
  const highest = Math.max(0, ...cells.map(({ label }) => Number(label) || 0));
  const typed = [/\d+/g, /\d+(,\d{3})+/g].flatMap((pattern) => text.match(pattern) ?? []);
  if (!highest || typed.some((digits) => Number(digits.replaceAll(",", "")) === highest)) return "";
  return ` Read as exponents: the highest tile is ${highest}.`;
}
