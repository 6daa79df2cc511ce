// The parts of a board that its rules treat as one.
/** @import {Region, View} from "../net/types.js" */
import { make } from "../dom.js";
import { piece } from "./faces.js";

/**
 * The cells of a region, in reading order.
 * @param {View} view
 * @param {Region} region
 */
export const cellsOf = (view, { top, left, rows, columns }) =>
  Array.from({ length: rows * columns }, (_, i) => (top + Math.floor(i / columns)) * view.columns + left + (i % columns));

/**
 * @param {View} view
 * @param {number} cell
 */
export const regionAt = (view, cell) => view.regions?.find((region) => cellsOf(view, region).includes(cell));

/**
 * The rows and the columns, after the first, before which a region begins or ends. Regions that
 * leave cells out have none, since a seam runs across the whole board.
 * @param {View} view
 */
export function seamsOf({ regions = [], rows, columns }) {
  if (regions.reduce((sum, region) => sum + region.rows * region.columns, 0) < rows * columns) return { rows: [], columns: [] };
  /**
   * @param {number[]} edges
   * @param {number} count
   */
  const inner = (edges, count) => [...new Set(edges)].filter((edge) => edge > 0 && edge < count);
  return {
    rows: inner(regions.flatMap((region) => [region.top, region.top + region.rows]), rows),
    columns: inner(regions.flatMap((region) => [region.left, region.left + region.columns]), columns),
  };
}

/**
 * The frame of each region, and what lies over it. Screen readers hear of them in words.
 * @param {View} view
 */
export function covers(view) {
  const seams = seamsOf(view);
  /**
   * @param {number} index of a row or a column
   * @param {number[]} among its seams
   */
  const start = (index, among) =>
    `(${index} * (var(--cell) + var(--gap)) + ${among.filter((seam) => seam <= index).length} * var(--seam))`;
  /**
   * @param {number} first
   * @param {number} count
   * @param {number[]} among
   */
  const length = (first, count, among) => `calc(${start(first + count - 1, among)} - ${start(first, among)} + var(--cell))`;
  return (view.regions ?? []).map((region) => {
    const { top, left, rows, columns, owner, closed, winning } = region;
    const name = owner === undefined ? "" : view.seat_names[owner] ?? "";
    const cover = make("div", { class: `region${closed ? " closed" : ""}${winning ? " won" : ""}` },
      owner === undefined ? "" : closed ? piece(name, owner, winning) : make("b", {}, name));
    Object.assign(cover.style, {
      top: `calc${start(top, seams.rows)}`,
      left: `calc${start(left, seams.columns)}`,
      height: length(top, rows, seams.rows),
      width: length(left, columns, seams.columns),
    });
    return cover;
  });
}
