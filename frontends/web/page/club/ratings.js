// The ratings of those who play a rated game, which the table shows beside their names.
/** @import {Session} from "../net/session.js" */

/**
 * @param {number} rating
 * @param {boolean} [provisional]
 */
export const ratingInWords = (rating, provisional) => `${Math.round(rating)}${provisional ? "?" : ""}`;

/** @param {number} change */
export const signed = (change) => `${Math.round(change) < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;

/** @param {Session} session */
export function mountRatings(session) {
  session.on("ratings", ({ id, players }) => {
    const said = players.map(({ rating, provisional, change }) =>
      ratingInWords(rating, provisional) + (change === undefined ? "" : ` (${signed(change)})`));
    session.ratings = { id, said };
    session.emit("change", undefined);
  });
}
