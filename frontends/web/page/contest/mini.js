// A rival's board, small. A hundred of them change four times a second, so each is one canvas.
/** @import {Racer, Standings} from "../net/types.js" */
import { make } from "../dom.js";

const RANKS = 20;
/** Past a theme's last rank, this many of its colours come round again. */
const REPEATING = 6;
const SMALLEST_TYPE = 6;

/** @type {Map<string, string>} */
const colours = new Map();
/** @type {WeakMap<Element, Mini>} */
const minis = new WeakMap();

/** @param {string} name of a theme's variable */
function colour(name) {
  if (!colours.has(name)) colours.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
  return colours.get(name) ?? "";
}

function changeTheme() {
  colours.clear();
  for (const canvas of document.querySelectorAll(".mini")) minis.get(canvas)?.paint();
}

new MutationObserver(changeTheme).observe(document.documentElement, { attributeFilter: ["data-theme"] });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changeTheme);

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) minis.get(target)?.resize(contentRect.width);
});

/** @param {number} rank */
const slotOf = (rank) => (rank > RANKS ? rank - REPEATING * Math.ceil((rank - RANKS) / REPEATING) : Math.max(rank, 1));

export class Mini {
  element = make("canvas", { class: "mini", "aria-hidden": true });
  /** @type {NonNullable<Racer["board"]>} */
  #board = [];
  /** @type {NonNullable<Standings["shades"]>} */
  #shades = {};
  #width = 0;

  constructor() {
    minis.set(this.element, this);
    sizes.observe(this.element);
  }

  dispose() {
    sizes.unobserve(this.element);
  }

  /**
   * @param {Racer["board"]} board
   * @param {Standings["shades"]} shades
   */
  show(board, shades = {}) {
    const same = String(board ?? []) === String(this.#board);
    [this.#board, this.#shades] = [board ?? [], shades];
    if (!same) this.paint();
  }

  /** @param {number} width in CSS pixels */
  resize(width) {
    this.#width = width;
    this.element.width = this.element.height = Math.round(width * devicePixelRatio);
    this.paint();
  }

  paint() {
    const pen = this.#width ? this.element.getContext("2d") : null;
    if (!pen) return;
    const side = this.element.width;
    const count = Math.max(this.#board.length, this.#board[0]?.length ?? 1);
    const gap = (side * 0.11) / (count + 0.5);
    const cell = (side - (count + 1) * gap) / count;
    pen.fillStyle = colour("board");
    pen.fillRect(0, 0, side, side);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    this.#board.forEach((labels, row) => labels.forEach((label, column) => {
      const [x, y] = [gap + column * (cell + gap), gap + row * (cell + gap)];
      const tile = `tile-${slotOf(this.#shades[label] ?? 1)}`;
      pen.fillStyle = colour(label ? tile : "empty");
      pen.fillRect(x, y, cell, cell);
      const text = String(label).replace(/^(\d+)\d{3}$/, "$1k");
      const size = Math.round(cell * Math.min(0.6, 1.5 / text.length));
      if (!label || size < SMALLEST_TYPE * devicePixelRatio) return;
      pen.font = `800 ${size}px system-ui, sans-serif`;
      pen.fillStyle = colour(`${tile}-text`);
      pen.fillText(text, x + cell / 2, y + cell * 0.54, cell);
    }));
  }
}
