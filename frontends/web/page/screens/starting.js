// Starting and leaving games, without losing one by a slip.
/** @import {Session} from "../net/session.js" */
/** @import {Game, Options, Questioned} from "../net/types.js" */
import { ask } from "../notices.js";
import { browserStorage } from "../storage.js";
import { showTable } from "./screens.js";

/**
 * Puts the host's question about a command to the player, if it has one.
 * @param {Session} session
 * @param {Questioned} command
 * @param {string} yes the label of the button that agrees
 */
export async function agrees(session, command, yes) {
  const question = session.table.questions[command];
  return !question || ask(question, yes);
}

/**
 * @param {Session} session
 * @param {Questioned} command
 * @param {string} yes
 */
export async function sendIfAgreed(session, command, yes) {
  if (await agrees(session, command, yes)) session.send(command);
}

/** @param {Session} session */
export const restart = (session) => sendIfAgreed(session, "new", "Start again");

/** @param {Session} session */
async function leaveReplay(session) {
  if (!session.replaying) return;
  showTable();
  await session.until(() => !session.replaying);
}

/**
 * Options that are not given stay as they were when this game was last played.
 * @param {Session} session
 * @param {Game} game
 * @param {Options} changes
 */
export async function startGame(session, game, changes = {}) {
  const wanted = { ...browserStorage.get(`options.${game.game}`), ...changes };
  const settings = game.options
    .filter(({ name, choices }) => choices.includes(String(wanted[name])))
    .map(({ name }) => `${name}=${wanted[name]}`);
  await startWith(session, [game.game, ...settings].join(" "));
}

/**
 * @param {Session} session
 * @param {string} words what follows `new`
 * @returns {Promise<boolean>} whether the player went ahead
 */
export async function startWith(session, words) {
  if (!(await agrees(session, "new GAME", "Start"))) return false;
  if (session.hosted && session.may("resign")) session.send("leave");
  session.send(`new ${words}`);
  showTable();
  return true;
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
