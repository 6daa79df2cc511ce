// Starting and leaving games, without losing one by a slip.
/** @import {Session} from "../net/session.js" */
/** @import {Game, Options} from "../net/types.js" */
import { ask } from "../notices.js";
import { browserStorage } from "../storage.js";
import { showTable } from "./screens.js";

/**
 * A round at one's own table is soon played again; a score or an opponent's time is not.
 * @param {Session} session
 * @param {string} title
 * @param {string} yes
 */
export async function mayAbandon(session, title, yes) {
  const atStake = session.position?.score !== undefined || session.hosted;
  if (!session.may("move") || !session.underWay || !atStake) return true;
  return ask(title, "The game that you are playing will end.", yes);
}

/** @param {Session} session */
export async function restart(session) {
  if (await mayAbandon(session, "Start a new game?", "Start again")) session.send("new");
}

/** @param {Session} session */
async function leaveReplay(session) {
  if (session.hosted || !session.may("leave")) return;
  session.send("leave");
  while (session.may("leave")) await session.next("table");
}

/**
 * Options that are not given stay as they were when this game was last played.
 * @param {Session} session
 * @param {Game} game
 * @param {Options} changes
 */
export async function startGame(session, game, changes = {}) {
  if (!(await mayAbandon(session, `Start a new game of ${game.title}?`, "Start"))) return;
  const wanted = { ...browserStorage.get(`options.${game.game}`), ...changes };
  const settings = game.options
    .filter(({ name, choices }) => choices.includes(String(wanted[name])))
    .map(({ name }) => `${name}=${wanted[name]}`);
  if (session.hosted && session.may("resign")) session.send("leave");
  session.send(["new", game.game, ...settings].join(" "));
  showTable();
}

/**
 * @param {Session} session
 * @param {Game} game
 */
export async function goToGame(session, game) {
  await leaveReplay(session);
  if (session.table.game === game.game && session.may("move")) showTable();
  else await startGame(session, game);
}
