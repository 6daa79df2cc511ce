// Unpacks the short messages that this page asks for. docs/web-server.md describes them.
/** @import {Cell, Direction, Effect, LeanPosition, LeanView, Position, View} from "./types.js" */

/** @type {Direction[]} */
const DIRECTIONS = ["left", "right", "up", "down"];
/** @type {Cell["style"][]} */
const STYLES = ["empty", "tile", "piece"];
/** @type {Effect["kind"][]} */
const KINDS = ["slide", "merge", "appear"];
const STYLE = 3;
const WINNING = 4;
const CHOOSABLE = 8;

/**
 * @param {LeanView} lean
 * @param {View} [before] has what lasts for a game, if this view leaves it out
 * @returns {View}
 */
export function unpackView({ faces, cells, directions, ...rest }, before) {
  const { title = "", rules = "", seat_names = [] } = before ?? {};
  return {
    title, rules, seat_names, banner: "", mood: "neutral", ...rest,
    rows: cells.length / rest.columns,
    cells: cells.map((face) => {
      const [label, look, shade] = faces[face];
      return {
        label, shade, style: STYLES[look & STYLE],
        winning: Boolean(look & WINNING), choosable: Boolean(look & CHOOSABLE),
      };
    }),
    directions: DIRECTIONS.filter((_, i) => directions & (1 << i)),
  };
}

/**
 * @param {LeanPosition} lean
 * @param {Position | null} before
 * @returns {Position}
 */
export function unpackPosition({ view, effects, ...rest }, before) {
  return {
    ...rest,
    arrived: performance.now(),
    view: unpackView(view, before?.view),
    effects: effects && Array.from({ length: effects.length / 3 }, (_, i) =>
      ({ kind: KINDS[effects[3 * i]], from: effects[3 * i + 1], to: effects[3 * i + 2] })),
  };
}
