// Draws any view as a grid of labelled cells.
/** @import {Cell, View} from "../net/types.js" */
import { make } from "../dom.js";
import { face } from "./faces.js";

/** @param {View} view */
export const hasCellMoves = (view) => view.cells.some((cell) => cell.choosable);

/** @param {View} view */
export const hasDirections = (view) => view.directions.length > 0;

/** @param {View} view */
const shapeOf = (view) => `${view.rows} ${view.columns} ${hasCellMoves(view)}`;

/** @param {Cell} cell */
const lookOf = (cell) => `${cell.style} ${cell.shade} ${cell.label} ${cell.winning}`;

export class Board {
  /** @type {View | null} */
  view = null;
  /** @type {HTMLElement[]} In reading order. */
  cells = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.classList.add("board");
    element.setAttribute("role", "grid");
  }

  /** @param {View} view */
  draw(view) {
    const before = this.view && shapeOf(this.view) === shapeOf(view) ? this.view : null;
    if (!before) this.#build(view);
    this.view = view;
    view.cells.forEach((cell, i) => {
      if (!before || lookOf(before.cells[i]) !== lookOf(cell)) this.#paint(view, i);
    });
  }

  /** @param {View} view */
  #build(view) {
    const { rows, columns } = view;
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--columns", String(columns));
    this.cells = view.cells.map(() => make("div", { class: "cell", role: "gridcell" }));
    this.element.replaceChildren(...Array.from({ length: rows }, (_, row) =>
      make("div", { role: "row" }, ...this.cells.slice(row * columns, (row + 1) * columns))));
  }

  /**
   * @param {View} view
   * @param {number} index
   */
  #paint({ cells, columns }, index) {
    const { label, style, winning } = cells[index];
    const name = String.fromCharCode(97 + (index % columns)) + (Math.floor(index / columns) + 1);
    const element = this.cells[index];
    element.className = `cell${style === "empty" ? " empty" : ""}${winning ? " winning" : ""}`;
    element.setAttribute("aria-label", `${name}: ${label || "empty"}${winning ? ", winning" : ""}`);
    element.replaceChildren(face(cells[index]) ?? "");
  }
}
