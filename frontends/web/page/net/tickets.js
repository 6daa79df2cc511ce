// The tokens of seats on a host, as this browser keeps them. Each tab has at most one as its own.
import { browserStorage, tabStorage } from "../storage.js";

/**
 * @typedef {object} Ticket
 * @property {string} table
 * @property {string} token
 * @property {"waiting" | "alone" | "opposed" | "slow" | "over"} [stage] how its table stood when last seen
 * @property {string | null} [id] of its game when last seen
 * @property {string} [asleep] names its game, while that sleeps
 * @property {{size: string, score?: number, time: number}} [saved] tells that game from others
 * @property {number} [refused] since when the host has not known it
 */

const ROLL_CALL_MS = 500;
const MOST_TICKETS = 8;
const DOUBTED_FOR_MS = 30 * 24 * 3600 * 1000;

/** @type {Set<string>} The tokens that the host has refused on this connection. */
export const refusedTokens = new Set();

/** The tabs of one browser share storage; they ask each other before taking a seat from it. */
const tabs = new BroadcastChannel("parlor.seats");
tabs.addEventListener("message", ({ data }) => {
  if (data.wanted && data.wanted === ownTicket()?.token) tabs.postMessage({ held: data.wanted });
});

/** @returns {Ticket[]} those of all this browser's tabs, the newest first */
export const tickets = () => browserStorage.get("seats") ?? [];

/** @returns {Ticket | null} */
export const ownTicket = () => tabStorage.get("seat");

export const sleepingTickets = () => tickets().filter(({ asleep, token }) => asleep && !refusedTokens.has(token));

/** @param {string} table */
export const ticketFor = (table) => tickets().find((ticket) => ticket.table === table && !ticket.asleep && !refusedTokens.has(ticket.token));

/**
 * @param {Ticket} ticket
 * @returns {Promise<boolean>}
 */
export function heldByAnotherTab({ token }) {
  return new Promise((resolve) => {
    /** @param {MessageEvent} event */
    const hear = ({ data }) => data.held === token && resolve(true);
    tabs.addEventListener("message", hear);
    tabs.postMessage({ wanted: token });
    setTimeout(() => {
      tabs.removeEventListener("message", hear);
      resolve(false);
    }, ROLL_CALL_MS);
  });
}

/** Those of tabs that have been closed. */
export async function ticketsLeftBehind() {
  const all = tickets().filter(({ token }) => !refusedTokens.has(token));
  const held = await Promise.all(all.map(heldByAnotherTab));
  return all.filter((_, i) => !held[i]);
}

/** @param {Ticket} ticket */
export function forget({ token }) {
  if (ownTicket()?.token === token) tabStorage.set("seat", null);
  browserStorage.set("seats", tickets().filter((ticket) => ticket.token !== token));
}

/**
 * A host that does not know a token may be on the wrong data folder, so the way back to a game is kept for a month.
 * @param {Ticket} ticket
 */
export function doubt(ticket) {
  const { token, stage, refused = Date.now() } = ticket;
  if ((stage !== "alone" && stage !== "opposed") || Date.now() - refused > DOUBTED_FOR_MS) return forget(ticket);
  refusedTokens.add(token);
  if (ownTicket()?.token === token) tabStorage.set("seat", null);
  browserStorage.set("seats", tickets().map((other) => (other.token === token ? { ...other, refused } : other)));
}

/** @param {Ticket} ticket becomes this tab's own */
export function keep(ticket) {
  forget(ticket);
  tabStorage.set("seat", ticket);
  browserStorage.set("seats", [ticket, ...tickets()].slice(0, MOST_TICKETS));
}

/**
 * The seat is no longer this tab's. Its ticket stays only if another tab has taken it.
 * @param {Ticket} ticket
 */
export async function release(ticket) {
  tabStorage.set("seat", null);
  if (!(await heldByAnotherTab(ticket))) forget(ticket);
}
