// A position that no table shows, what the coach says of it, and the better line to step through.
/** @import {Badge} from "../board/hint_overlay.js" */
/** @import {Lesson, Picture, View} from "../net/types.js" */
import { button, make } from "../dom.js";
import { ARROWS } from "../words.js";

/**
 * @param {Picture} picture
 * @returns {View}
 */
export function viewOf({ board, tiles, pieces, winning = [], directions = [], sides = [], choosable = false, legal, last, coordinates, regions }) {
  const cells = board.flat().map((value, index) => {
    const label = value ? String(value) : "";
    const style = /** @type {"empty" | "piece" | "tile"} */ (!label ? "empty" : Object.hasOwn(pieces, label) ? "piece" : "tile");
    return { label, style, shade: label ? (style === "piece" ? pieces : tiles)[label] : 0, winning: winning.includes(index), choosable };
  });
  return {
    title: "", rules: "", status: "", banner: "", mood: "neutral", seat_names: sides,
    rows: board.length, columns: board[0].length, cells, directions, legal, last, coordinates, regions,
  };
}

/**
 * @param {Lesson} lesson
 * @param {number} step moves of its line that have been made
 */
export const pictureAt = (lesson, step) => lesson.line?.[step - 1] ?? lesson;

/**
 * In a drill, what was played is the answer, which need not be the move of the game.
 * @param {Lesson & {card?: number}} lesson
 * @returns {Badge[]}
 */
export const badgesOf = ({ played, direction, cell, card }) => [
  ...(played ? [{ ...played, text: card ? "yours" : "played", tone: /** @type {const} */ ("bad") }] : []),
  { direction, cell, text: "better", tone: "good" },
];

/** @param {Lesson} lesson */
export function verdictOf({ played, other }) {
  const { reason, cost } = played ?? other ?? {};
  return [reason && make("p", {}, reason), cost && make("p", { class: "aside" }, cost)];
}

/**
 * The line's moves, each of which leads to the board after it.
 * @param {Lesson} lesson
 * @param {number} step
 * @param {(step: number) => void} go
 */
export function lineOf({ line = [] }, step, go) {
  /**
   * @param {string} text
   * @param {string} label
   * @param {number} to
   */
  const stop = (text, label, to) => button(text, () => go(to), { "aria-label": label, "aria-pressed": to === step, "data-key": `step ${to}` });
  return make("div", { class: "field line", role: "group", "aria-label": "The better line" },
    make("span", { class: "label", "aria-hidden": true }, "The better line"),
    make("div", { class: "choices" }, stop("•", "The position before it", 0), ...line.map(({ move }, index) =>
      stop(/** @type {Record<string, string | undefined>} */ (ARROWS)[move] ?? move, `Move ${index + 1} of the line: ${move}`, index + 1))),
    make("p", { class: "aside", "aria-live": "polite" }, line[step - 1]?.say ?? "Choose a move to see it on the board."));
}
