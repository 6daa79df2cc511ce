// The large board, and the message over it.
/** @import {Session} from "../net/session.js" */
/** @import {Position} from "../net/types.js" */
import { byId, fill } from "../dom.js";
import { fromOwnSide } from "../screens/status.js";
import { Board } from "./board.js";
import { Motion } from "./motion.js";
import { mountCells, mountDirections } from "./moves.js";

/** Only these boards have two bands between their numbers that are wide enough for a message and buttons. */
const ROOMY_ROWS = [3, 4];
const PASSING_MS = 3000;

/**
 * @param {Session} session
 * @returns {Board} for whatever else wants to mark its cells
 */
export function mountStage(session) {
  const board = new Board(byId("board"));
  const motion = new Motion(board);
  session.on("position", (position) => {
    const before = board.view;
    // `over` repeats the position of the move that is still under way.
    if (position.event !== "over") motion.settle();
    board.draw(position.view);
    byId("table").style.setProperty("--shape", String(position.view.columns / position.view.rows));
    if (position.effects && before?.cells.length === position.view.cells.length)
      motion.play(position.effects, before);
  });
  mountBanner(session);
  mountDirections(session, board, motion);
  mountCells(session, board);
  return board;
}

/**
 * While a game goes on, a message is news only for a moment after the move that brought it.
 * @param {Session} session
 */
function mountBanner(session) {
  let known = "";
  let fresh = false;
  let timer = 0;
  const show = () => session.position && showBanner(fromOwnSide(session, session.position), fresh);
  session.on("position", ({ event, view }) => {
    if (view.banner === known) return;
    known = view.banner;
    fresh = event === "move";
    clearTimeout(timer);
    timer = setTimeout(() => {
      fresh = false;
      show();
    }, PASSING_MS);
  });
  session.on("change", show);
}

/**
 * Bad news lies across the board, between its rows. Any other stays at its edge, clear of the cells that
 * decided the game.
 * @param {Position} position
 * @param {boolean} fresh
 */
function showBanner({ view, turn }, fresh) {
  const banner = byId("banner");
  const covers = view.mood === "bad" && turn === null && !view.cells.some((cell) => cell.winning);
  banner.hidden = !view.banner || (turn !== null && !fresh);
  banner.className = `${view.mood} ${covers && ROOMY_ROWS.includes(view.rows) ? "cover" : "ribbon"}`;
  banner.style.setProperty("--rows", String(view.rows));
  fill(byId("banner-text"), view.banner);
}
