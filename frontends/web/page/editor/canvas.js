// A board whose cells are changed by pointer or keyboard.
/** @import {Details, Face, View} from "../net/types.js" */
import { Board } from "../board/board.js";
import { say } from "../notices.js";

/** @type {Face} */
export const EMPTY = { label: "", style: "empty", shade: 0 };

export class Canvas {
  /** @type {Face[]} */
  cells = [];
  columns = 1;
  /** @type {Face[]} What the game lets a cell hold. With none, the board is only shown. */
  pieces = [];
  /** @type {Face | null} What a click puts down; with null, it puts the next piece. */
  brush = null;
  /** @type {Details} Of the last position that was sound. */
  details = {};
  #cursor = 0;

  /**
   * @param {HTMLElement} element
   * @param {() => void} changed hears of what the user does
   */
  constructor(element, changed) {
    this.board = new Board(element);
    this.changed = changed;
    element.addEventListener("click", (event) => {
      const index = this.board.cells.findIndex((cell) => event.composedPath().includes(cell));
      if (index < 0) return;
      this.#moveTo(index);
      this.#press(event.shiftKey);
    });
    element.addEventListener("keydown", (event) => {
      if (!event.altKey && !event.ctrlKey && !event.metaKey && this.#takeKey(event)) event.preventDefault();
    });
  }

  /**
   * @param {Face[]} cells
   * @param {number} columns
   */
  show(cells, columns) {
    [this.cells, this.columns] = [cells, columns];
    this.#cursor = Math.min(this.#cursor, cells.length - 1);
    const { coordinates, legal, regions } = this.details;
    this.board.draw(/** @type {View} */ ({
      coordinates,
      legal,
      regions: regions?.map(({ name, top, left, rows, columns: width }) => ({ name, top, left, rows, columns: width })),
      rows: cells.length / columns,
      columns,
      cells: cells.map((cell) => ({ ...cell, winning: false, choosable: false })),
    }));
    this.board.cells.forEach((cell, i) => (cell.tabIndex = i === this.#cursor ? 0 : -1));
  }

  /** @param {number} index */
  #moveTo(index) {
    this.#cursor = index;
    this.show(this.cells, this.columns);
    this.board.cells[index].focus();
  }

  /** @param {Face} face */
  #put(face) {
    if (!this.pieces.length) return;
    this.show(this.cells.map((cell, i) => (i === this.#cursor ? face : cell)), this.columns);
    say(face.label || "empty");
    this.changed();
  }

  /** @param {boolean} backwards */
  #press(backwards) {
    const { label } = this.cells[this.#cursor];
    const round = [EMPTY, ...this.pieces];
    const at = Math.max(round.findIndex((face) => face.label === label), 0);
    const next = round[(at + (backwards ? round.length - 1 : 1)) % round.length];
    this.#put(!this.brush ? next : this.brush.label === label ? EMPTY : this.brush);
  }

  /** @param {KeyboardEvent} event */
  #takeKey({ key, shiftKey }) {
    const column = this.#cursor % this.columns;
    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowLeft: column > 0 ? -1 : 0,
      ArrowRight: column < this.columns - 1 ? 1 : 0,
      ArrowUp: -this.columns,
      ArrowDown: this.columns,
    };
    const step = steps[key];
    if (step !== undefined) this.#moveTo(this.cells[this.#cursor + step] ? this.#cursor + step : this.#cursor);
    else if (key === "Enter" || key === " ") this.#press(shiftKey);
    else if (key === "Backspace" || key === "Delete") this.#put(EMPTY);
    else return false;
    return true;
  }
}
