// What became of a seat while its player was away, in words.
/** @import {Session} from "../net/session.js" */
/** @import {Ticket} from "../net/tickets.js" */
/** @import {Ended} from "../net/types.js" */
import { counted } from "../words.js";

/** @param {Ended} ended */
export function outcome({ players, result, winner, reason, score, seat, terms }) {
  if (players.length < 2) return typeof score === "number" ? `you scored ${counted(score, "point")}` : "it is over";
  if (typeof winner !== "number") return result === "draw" ? "it was a tie" : "it counts for nobody";
  const loser = winner === seat ? players[1 - seat] : "you";
  const lapse = winner === seat || terms?.days ? "ran out of time" : "did not come back in time";
  const why = reason ? `, because ${loser} ${reason === "resigned" ? "resigned" : lapse}` : "";
  return `you ${winner === seat ? "won" : "lost"}${why}`;
}

/**
 * For a seat that is gone. Someone who saw their game end needs no word of it on another visit.
 * @param {Session} session
 * @param {Ticket} ticket
 * @param {Ended | undefined} ended
 * @param {boolean} own whether it was this tab's
 */
export function seatLost(session, { id, stage, asleep }, ended, own) {
  if (stage === "over") return own ? "Your table closed while you were away. Its game was already over." : "";
  // The same token may have served for an earlier game at that table.
  if (ended && (!id || ended.id === id)) {
    const against = ended.players.length > 1 ? ` against ${ended.players[1 - ended.seat]}` : "";
    return `While you were away, your game of ${session.titleOf(ended.game)}${against} ended: ${outcome(ended)}.`;
  }
  if (asleep) return "That game can no longer be continued.";
  return stage === "waiting"
    ? "Your table closed while you were away, so its invitation no longer works."
    : "Your table closed while you were away, and its game is gone.";
}

/**
 * For a seat that has been taken back.
 * @param {Session} session
 * @param {Ticket} ticket
 */
export function seatRegained({ opponent, position, inPlay }, { stage }) {
  if (!position || !stage || stage === "over") return "";
  if (!inPlay) return `The game ended while you were away: ${position.view.banner || position.view.status}`;
  return stage === "waiting" && opponent ? `${opponent.name} joined while you were away.` : "";
}
