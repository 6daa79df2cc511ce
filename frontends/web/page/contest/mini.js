// A rival's board, small. A hundred of them change four times a second, so each is one canvas.
/** @import {Racer, Standings} from "../net/types.js" */
import { make } from "../dom.js";

const RANKS = 20;
/** Past a theme's last rank, this many of its colours come round again. */
const REPEATING = 6;
const SMALLEST_TYPE = 6;
const MOST_PICTURES = 200;

/** @type {Map<string, HTMLCanvasElement>} Setting type is slow, so each cell is drawn once. */
const pictures = new Map();
/** @type {WeakMap<Element, Mini>} */
const minis = new WeakMap();

/** @param {string} name of a theme's variable */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

function changeTheme() {
  pictures.clear();
  for (const canvas of document.querySelectorAll(".mini")) minis.get(canvas)?.paint();
}

new MutationObserver(changeTheme).observe(document.documentElement, { attributeFilter: ["data-theme"] });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changeTheme);

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) minis.get(target)?.resize(contentRect.width);
});

/** @param {number} rank */
const slotOf = (rank) => (rank > RANKS ? rank - REPEATING * Math.ceil((rank - RANKS) / REPEATING) : Math.max(rank, 1));

/**
 * @param {number | string} label
 * @param {number} rank
 * @param {number} side in the screen's pixels
 */
function picture(label, rank, side) {
  const key = `${side} ${rank} ${label}`;
  const known = pictures.get(key);
  if (known) return known;
  if (pictures.size >= MOST_PICTURES) pictures.clear();
  const canvas = make("canvas", { width: side, height: side });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pictures.set(key, canvas);
  pen.fillStyle = colour(label ? `tile-${slotOf(rank)}` : "empty");
  pen.fillRect(0, 0, side, side);
  const text = String(label).replace(/^(\d+)\d{3}$/, "$1k");
  const size = Math.round(side * Math.min(0.6, 1.5 / text.length));
  if (!label || size < SMALLEST_TYPE * devicePixelRatio) return canvas;
  pen.font = `800 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour(`tile-${slotOf(rank)}-text`);
  pen.fillText(text, side / 2, side * 0.54, side);
  return canvas;
}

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
    const before = this.#board;
    [this.#board, this.#shades] = [board ?? [], shades];
    this.paint(before);
  }

  /** @param {number} width in CSS pixels */
  resize(width) {
    this.#width = width;
    this.element.width = this.element.height = Math.round(width * devicePixelRatio);
    this.paint();
  }

  /** @param {Racer["board"]} [before] is on the canvas, so what it shares need not be drawn */
  paint(before) {
    const pen = this.#width ? this.element.getContext("2d") : null;
    if (!pen) return;
    const side = this.element.width;
    const count = Math.max(this.#board.length, this.#board[0]?.length ?? 1);
    const gap = Math.max(Math.round((side * 0.11) / (count + 0.5)), 1);
    const cell = Math.max(Math.floor((side - (count + 1) * gap) / count), 1);
    const edge = Math.floor((side - count * cell - (count - 1) * gap) / 2);
    const kept = before?.length === this.#board.length ? before : null;
    if (!kept) pen.clearRect(0, 0, side, side);
    this.#board.forEach((labels, row) => labels.forEach((label, column) => {
      if (kept?.[row][column] !== label)
        pen.drawImage(picture(label, this.#shades[label] ?? 1, cell), edge + column * (cell + gap), edge + row * (cell + gap));
    }));
  }
}
