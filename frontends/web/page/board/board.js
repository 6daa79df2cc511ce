// Draws any view as a grid of labelled cells.
/** @import {Cell, View} from "../net/types.js" */
import { make } from "../dom.js";
import { face } from "./faces.js";
import { covers, seamsOf } from "./regions.js";

/** @param {View} view */
export const hasCellMoves = (view) => view.cells.some((cell) => cell.choosable);

/** @param {View} view */
export const hasDirections = (view) => view.directions.length > 0;

/** @param {View} view */
const shapeOf = (view) => JSON.stringify([view.rows, view.columns, hasCellMoves(view), view.coordinates, seamsOf(view)]);

/** @param {Cell} cell */
const lookOf = (cell) => `${cell.style} ${cell.shade} ${cell.label} ${cell.winning}`;

/**
 * @param {View} view
 * @param {number} index
 */
const roleOf = ({ legal, last }, index) => `${legal?.includes(index)} ${last === index}`;

/** @param {number} column */
const letterOf = (column) => String.fromCharCode(97 + column);

export class Board {
  /** @type {View | null} */
  view = null;
  /** @type {HTMLElement[]} In reading order. */
  cells = [];
  #covers = make("div", { class: "regions", "aria-hidden": true });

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
      const changed = !before || lookOf(before.cells[i]) !== lookOf(cell);
      if (changed) this.cells[i].replaceChildren(face(cell) ?? "");
      if (changed || roleOf(before, i) !== roleOf(view, i)) this.#describe(view, i);
    });
    if (JSON.stringify(before?.regions) !== JSON.stringify(view.regions)) this.#covers.replaceChildren(...covers(view));
  }

  /** @param {View} view */
  #build(view) {
    const { rows, columns, coordinates, regions } = view;
    const seams = seamsOf(view);
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--columns", String(columns));
    this.element.style.setProperty("--seams", String(seams.columns.length));
    this.element.classList.toggle("divided", Boolean(regions));
    this.element.classList.toggle("lettered", Boolean(coordinates));
    this.cells = view.cells.map((_, i) => make("div", {
      role: "gridcell",
      "data-seam": seams.columns.includes(i % columns) ? "" : undefined,
      "data-letter": coordinates && i < columns ? letterOf(i) : undefined,
      "data-number": coordinates && i % columns === 0 ? String(i / columns + 1) : undefined,
    }));
    this.element.replaceChildren(...Array.from({ length: rows }, (_, row) =>
      make("div", { role: "row", "data-seam": seams.rows.includes(row) ? "" : undefined },
        ...this.cells.slice(row * columns, (row + 1) * columns))), regions ? this.#covers : "");
  }

  /**
   * @param {View} view
   * @param {number} index
   */
  #describe({ cells, columns, legal, last }, index) {
    const { label, style, winning } = cells[index];
    const name = letterOf(index % columns) + (Math.floor(index / columns) + 1);
    const element = this.cells[index];
    const open = legal?.includes(index);
    element.className = ["cell", style === "empty" && "empty", winning && "winning", open && "legal",
      legal && !open && "barred"].filter(Boolean).join(" ");
    element.setAttribute("aria-label", `${name}: ${label || "empty"}${winning ? ", winning" : ""}${open ? ", legal" : ""}`);
    if (last === index) element.setAttribute("aria-current", "true");
    else element.removeAttribute("aria-current");
  }
}
