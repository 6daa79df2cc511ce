// Questions to the host, each with its own answer.
/** @import {Session} from "./session.js" */
/** @import {Events, Refusal} from "./types.js" */
import { address, onAddress } from "../address.js";
import { byId } from "../dom.js";
import { plainly } from "../notices.js";
import { sentence } from "../words.js";

const REFRESH_MS = 4000;

/** @param {Refusal} refusal */
export const inWords = (refusal) => sentence(plainly(refusal));

/**
 * @template {keyof Events} Name
 * @param {Session} session
 * @param {string} command
 * @param {Name} name of the event that answers it
 * @param {(message: Events[Name]) => boolean} fits tells the answer from what comes unasked
 * @returns {Promise<{reply?: Events[Name], problem: string}>} one or the other
 */
export async function request(session, command, name, fits = () => true) {
  /** @type {Events[Name] | undefined} */
  let reply;
  const stop = session.on(name, (message) => fits(message) && (reply = message));
  const refusal = await session.attempt(command);
  stop();
  return refusal ? { problem: inWords(refusal) } : { reply, problem: "" };
}

/**
 * Refreshes a screen when it comes into view, when its address or the account changes, and now and then.
 * @param {Session} session
 * @param {string} screen
 * @param {() => Promise<unknown>} refresh is not called again until it has finished
 */
export function keepFresh(session, screen, refresh, periodically = true) {
  let busy = false;
  let again = false;
  const run = async () => {
    again = busy;
    // A screen stays in view while a replay that the address names is on its way.
    if (busy || byId(screen).hidden || address().replay || !session.online) return;
    busy = true;
    await refresh().catch(reportError);
    busy = false;
    if (again) run();
  };
  let name = session.account?.name;
  session.on("account", () => {
    if (name !== session.account?.name) run();
    name = session.account?.name;
  });
  session.on("screen", run);
  session.on("hello", run);
  onAddress(run);
  if (periodically) setInterval(() => document.hidden || run(), REFRESH_MS);
  run();
  return run;
}
