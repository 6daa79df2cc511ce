// Starting and leaving games, without losing one by a slip.
/** @import {Session} from "../net/session.js" */
/** @import {Game, Options, Questioned} from "../net/types.js" */
import { ask, toast } from "../notices.js";
import { browserStorage } from "../storage.js";
import { HUMAN, OPPONENT } from "./options.js";
import { showTable } from "./screens.js";
import { questionBeforeGoing, setOut, succeeds } from "./travel.js";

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
  if (await agrees(session, command, yes)) session.send(command === "leave" ? session.exit : command);
}

/**
 * Between two people on a host it ends nothing, but asks the other.
 * @param {Session} session
 */
export async function restart(session) {
  const { opponent, inPlay } = session;
  if (session.table.terms?.race || (session.slow && !opponent)) return;
  if (opponent?.presence === "vacant") return toast("There is nobody to play. Send the invitation to a friend.");
  await sendIfAgreed(session, "new", "Start again");
  if (opponent && !opponent.rematch && inPlay)
    toast(`You have asked ${opponent.name} to start again. The game goes on unless they agree before the next move.`);
}

/** @param {Session} session */
async function leaveReplay(session) {
  if (!session.replaying) return;
  showTable();
  await session.until(() => !session.replaying);
}

/**
 * @param {Session} session
 * @param {Game} game
 */
const waitsToPlay = (session, { game }) => session.waiting && session.table.seat !== null && session.awaited === game;

/**
 * Options that are not given stay as they were when this game was last played.
 * @param {Session} session
 * @param {Game} game
 * @param {Options} changes
 */
export function startGame(session, game, changes = {}) {
  return setOut(session, JSON.stringify([game.game, changes]), async () => {
    if (changes[OPPONENT] === HUMAN && waitsToPlay(session, game)) return true;
    const wanted = { ...browserStorage.get(`options.${game.game}`), ...changes };
    const settings = game.options
      .filter(({ name, choices }) => choices.includes(String(wanted[name])))
      .map(({ name }) => `${name}=${wanted[name]}`);
    return begin(session, ["new", game.game, ...settings].join(" "));
  });
}

/**
 * @param {Session} session
 * @param {string} words what follows `new`
 * @returns {Promise<boolean>} whether the game began
 */
export const startWith = (session, words) => startBy(session, `new ${words}`);

/**
 * @param {Session} session
 * @param {string} command one that begins a game
 */
export const startBy = (session, command) => setOut(session, command, () => begin(session, command));

/**
 * Races the recorded pace of an earlier game.
 * @param {Session} session
 * @param {string} id
 */
export async function chase(session, id) {
  await leaveReplay(session);
  await startBy(session, `chase ${id}`);
}

/**
 * @param {Session} session
 * @param {string} command
 */
async function begin(session, command) {
  const question = questionBeforeGoing(session, "new GAME");
  if (question && !(await ask(question, "Start"))) return false;
  if (session.slow) session.send("away");
  // Watchers follow a player who goes straight from a finished game to the next.
  else if (session.may("resign") && (session.inPlay || !session.position))
    session.send(session.inPlay ? "resign" : "leave");
  return succeeds(session, command);
}

/**
 * @param {Session} session
 * @param {Game} game
 */
export async function goToGame(session, game) {
  await leaveReplay(session);
  if (waitsToPlay(session, game) || (session.table.game === game.game && session.may("move"))) showTable();
  else await startGame(session, game);
}
