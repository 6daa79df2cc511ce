// Turns keys, swipes and taps into moves.
/** @import {Board} from "./board.js" */
/** @import {Motion} from "./motion.js" */
/** @import {Session} from "../net/session.js" */
/** @import {Direction, View} from "../net/types.js" */
import { button, byId, fill, make } from "../dom.js";
import { directionOf, onKey } from "../keys.js";
import { ARROWS } from "../words.js";
import { hasCellMoves, hasDirections } from "./board.js";
import { cellsOf, regionAt } from "./regions.js";
import { onSwipe } from "./swipe.js";

const STEPS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

/**
 * @param {Session} session
 * @param {Board} board
 * @param {Motion} motion
 */
export function mountDirections(session, board, motion) {
  /** @type {Direction} */
  let last = "left";
  /** @param {Direction} direction */
  const go = (direction) => {
    if (!session.may("move") || !session.position?.view.directions.includes(direction)) return false;
    last = direction;
    session.send(direction);
    return true;
  };
  onSwipe(board.element, go);
  onKey((event) => {
    const direction = directionOf(event);
    return direction ? go(direction) : false;
  });
  session.on("error", ({ code }) => {
    if (code === "illegal-move" && board.view?.directions.includes(last)) motion.nudge(last);
  });
  session.on("change", () => {
    const view = session.may("move") ? session.position?.view : null;
    const steered = view && hasDirections(view);
    board.element.classList.toggle("swiped", Boolean(steered));
    fill(byId("pad"), steered && pad(view, go));
  });
}

/**
 * For those who can neither swipe nor press keys, as with a screen reader on a phone.
 * @param {View} view
 * @param {(direction: Direction) => void} go
 */
function pad(view, go) {
  const directions = /** @type {Direction[]} */ (Object.keys(ARROWS));
  return make("div", { class: "field", role: "group", "aria-label": "Move" },
    make("span", { class: "label", "aria-hidden": true }, "Move"),
    make("div", { class: "row even" }, ...directions.filter((way) => view.directions.includes(way)).map((way) =>
      button(ARROWS[way], () => go(way), { "aria-label": `Move ${way}` }))));
}

/**
 * @param {Session} session
 * @param {Board} board
 */
export function mountCells(session, board) {
  let cursor = 0;
  const choosing = () =>
    session.may("move") && session.position !== null && hasCellMoves(session.position.view);
  const placeCursor = () => {
    cursor = Math.min(cursor, Math.max(board.cells.length - 1, 0));
    board.element.tabIndex = choosing() ? -1 : 0;
    board.element.classList.toggle("chosen", choosing() && session.position?.turn != null);
    board.cells.forEach((cell, i) => {
      if (choosing()) cell.tabIndex = i === cursor ? 0 : -1;
      else cell.removeAttribute("tabindex");
    });
  };
  /** @param {number} index */
  const choose = (index) => {
    if (!choosing() || !board.view?.cells[index]?.choosable) return false;
    session.send(`cell ${index}`);
    if (board.view.legal?.includes(index) !== false) cursor = index;
    return true;
  };
  board.element.addEventListener("click", ({ target }) => {
    choose(board.cells.findIndex((cell) => target instanceof Node && cell.contains(target)));
  });
  onKey((event) => {
    if (!board.view || !choosing()) return false;
    const focused = board.cells.findIndex((cell) => cell === document.activeElement);
    if (event.key === "Enter" || event.key === " ") return choose(focused);
    if (/^[1-9]$/.test(event.key)) return choose(numbered(board.view, cursor)[Number(event.key) - 1]);
    const direction = directionOf(event);
    if (!direction) return false;
    if (focused >= 0) cursor = neighbour(board.view, focused, direction);
    placeCursor();
    board.cells[cursor].focus();
    return true;
  });
  session.on("position", ({ view, turn, ply }) => {
    const { seat, seats } = session.table;
    const own = turn !== null && (seat ?? turn) === turn && seats[turn]?.presence !== "computer";
    board.element.classList.toggle("theirs", !own && choosing());
    if (view.coordinates && !ply) cursor = (view.rows >> 1) * view.columns + (view.columns >> 1);
    if (!own || !view.legal || view.legal.includes(cursor)) return;
    const focused = board.element.contains(document.activeElement);
    cursor = view.legal[view.legal.length >> 1];
    placeCursor();
    if (focused) board.cells[cursor].focus({ preventScroll: true });
  });
  session.on("change", placeCursor);
}

/**
 * The cells that the digits stand for: those of the cursor's region, or of a small board.
 * @param {View} view
 * @param {number} cursor
 */
function numbered(view, cursor) {
  const region = regionAt(view, cursor);
  return region ? cellsOf(view, region) : view.cells.length <= 9 ? [...view.cells.keys()] : [];
}

/**
 * @param {View} view
 * @param {number} index
 * @param {Direction} direction
 */
export function neighbour({ rows, columns }, index, direction) {
  const [across, down] = STEPS[direction];
  const column = (index % columns) + across;
  const row = Math.floor(index / columns) + down;
  const inside = column >= 0 && column < columns && row >= 0 && row < rows;
  return inside ? row * columns + column : index;
}
