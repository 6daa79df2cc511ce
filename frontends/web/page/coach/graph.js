// A reviewed game as a line: how things stood after each move, with a dot where it went wrong.
/** @import {Review} from "../net/types.js" */
import { makeSvg } from "../dom.js";

const WIDTH = 300;
const HEIGHT = 90;
const MARGIN = 5;
const LAST_MOVES = 3;

/**
 * Points fall to nothing in the last moves of every game, which would flatten all the other dips.
 * @param {Review["moves"]} moves
 * @param {Review["scale"]} scale
 */
function lowestOf(moves, scale) {
  if (scale !== "points" || moves.length <= LAST_MOVES) return scale === "exact" ? -1 : 0;
  return 0.95 * moves.slice(0, -LAST_MOVES).reduce((least, { outlook }) => Math.min(least, outlook), Infinity);
}

export class Graph {
  #count;
  #cursor = makeSvg("line", { class: "cursor", y1: 0, y2: HEIGHT });

  /**
   * @param {Review} review
   * @param {(index: number) => void} choose
   */
  constructor({ moves, scale }, choose) {
    this.#count = moves.length;
    const low = lowestOf(moves, scale);
    const high = moves.reduce((most, { outlook }) => Math.max(most, outlook), Math.max(low + 1, 1));
    const ys = moves.map(({ outlook }) => MARGIN + ((high - Math.max(outlook, low)) / (high - low)) * (HEIGHT - 2 * MARGIN));
    const points = ys.map((y, i) => `${this.#x(i).toFixed(1)},${y.toFixed(1)}`).join(" ");
    const label = scale === "points" ? "The final score to be expected" : "How the game stood";
    this.element = makeSvg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${label}, move by move` });
    this.element.append(
      makeSvg("polygon", { points: `${MARGIN},${HEIGHT} ${points} ${this.#x(moves.length - 1)},${HEIGHT}` }),
      makeSvg("polyline", { points }),
      this.#cursor,
      ...moves.flatMap((move, i) => move.sign
        ? makeSvg("circle", { class: move.mark, cx: this.#x(i), cy: ys[i], r: move.mark === "blunder" ? 3.5 : 2.5 })
        : []));
    this.element.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.element.getBoundingClientRect();
      const along = (((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
      choose(Math.round(Math.min(Math.max(along, 0), 1) * (moves.length - 1)));
    });
  }

  /** @param {number} index of a move, or -1 for none */
  point(index) {
    const x = String(index < 0 ? -MARGIN : this.#x(index));
    this.#cursor.setAttribute("x1", x);
    this.#cursor.setAttribute("x2", x);
  }

  /** @param {number} index */
  #x(index) {
    return MARGIN + (index / Math.max(this.#count - 1, 1)) * (WIDTH - 2 * MARGIN);
  }
}
