// Asks the host what it makes of a position. The page itself judges nothing.
/** @import {Session} from "../net/session.js" */
/** @import {Checked} from "../net/types.js" */

/**
 * @param {Session} session
 * @param {string} words what would follow `new`
 * @returns {Promise<Checked>}
 */
export async function check(session, words) {
  /** @type {Checked} */
  let answer = { fault: "The host did not answer." };
  const stop = session.on("checked", (latest) => (answer = latest));
  const refusal = await session.attempt(`check ${words}`);
  stop();
  return refusal ? { fault: refusal.message } : answer;
}
