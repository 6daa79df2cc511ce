// Going from one table to another, one journey at a time, and never losing a game on the way.
/** @import {Session} from "../net/session.js" */
/** @import {Ticket} from "../net/tickets.js" */
/** @import {Listing, Questioned} from "../net/types.js" */
import { go, ROOT, route } from "../address.js";
import { doubt, forget, heldByAnotherTab, ownTicket, ticketFor } from "../net/tickets.js";
import { ask, toast, toastRefusal } from "../notices.js";
import { seatLost, seatRegained } from "./away.js";
import { askInvitedName, hasName, invitationInWords } from "./greeting.js";
import { elsewhere, pinLobby, showTable } from "./screens.js";

/** @type {string[]} */
const pending = [];
let journeys = Promise.resolve();

/**
 * @param {Session} session
 * @param {string} purpose a journey is not made twice over, as by a double click
 * @param {() => Promise<unknown>} journey
 */
export function travel(session, purpose, journey) {
  if (pending.includes(purpose)) return journeys;
  pending.push(purpose);
  session.travelling = true;
  journeys = journeys.then(journey).then(() => {}, reportError).then(() => {
    pending.shift();
    session.travelling = pending.length > 0;
    session.emit("change", undefined);
  });
  return journeys;
}

/**
 * The path at which a reload finds this table again.
 * @param {Session} session
 */
export function pathOf({ table: { table, seat }, watchOnly, replaying, slow }) {
  if (slow) return `/join/${table}`;
  if (table && seat === null && !replaying) return `/watch/${table}`;
  return watchOnly ? "/watch" : "/";
}

/**
 * A journey that the player has chosen. If it arrives, the table comes into view, and Back returns.
 * @param {Session} session
 * @param {string} purpose
 * @param {() => Promise<boolean>} journey
 */
export async function setOut(session, purpose, journey) {
  let arrived = false;
  pinLobby();
  await travel(session, purpose, async () => {
    arrived = await journey();
    if (!arrived) return;
    if (!session.hello.serving) showTable();
    else if (elsewhere() || route().table !== session.table.table) go({}, pathOf(session));
  });
  return arrived;
}

/**
 * @param {Session} session
 * @param {string} command
 */
export async function succeeds(session, command) {
  const refusal = await session.attempt(command);
  if (refusal) toastRefusal(refusal);
  return !refusal;
}

/**
 * The host asks where a game would be lost; the page, where a friend would be stood up.
 * @param {Session} session
 * @param {Questioned} command
 */
export function questionBeforeGoing({ table, waiting, opponent, inPlay, slow }, command) {
  if (slow) return "";
  if (table.questions[command]) return table.questions[command];
  if (waiting && table.seat !== null) return "Close your table? Its invitation will stop working.";
  return opponent && inPlay ? `Leave your game with ${opponent.name}?` : "";
}

/**
 * The game will wait among its account's games, so going elsewhere need not end it.
 * @param {Session} session
 */
const waits = ({ slow, owned, inPlay, table }) => slow || (owned && inPlay && table.seats.length === 1 && !table.terms?.race);

/** @param {Session} session */
const farewell = (session) => (waits(session) ? "away" : "leave");

/**
 * @param {Session} session
 * @param {string} reason
 */
async function agreesToLeave(session, reason) {
  const question = session.may("resign") && !waits(session) && questionBeforeGoing(session, "leave");
  return !question || ask(`${reason} ${question}`.trim(), "Leave");
}

/**
 * @param {Session} session
 * @param {string} [reason] for leaving, if the player may not know it
 */
export async function leaveSeat(session, reason = "") {
  if (!session.may("resign")) return true;
  if (!(await agreesToLeave(session, reason))) return false;
  const { table } = session.table;
  await session.attempt(farewell(session));
  // In a club, the first `leave` may only have ended a search or the following of a race.
  if (session.online && session.table.table === table && session.may("resign")) await session.attempt(farewell(session));
  return session.online;
}

/**
 * Takes a seat back, and says what has happened there meanwhile.
 * @param {Session} session
 * @param {Ticket} ticket
 * @param {boolean} [unasked] so that a refusal which has been told before is no news
 */
export async function takeBack(session, ticket, unasked = false) {
  const own = ownTicket()?.token === ticket.token;
  const listed = ticket.stage !== "over" && !ticket.asleep && session.account?.tables.includes(ticket.table);
  const refusal = await session.attempt(listed ? `join ${ticket.table}` : `rejoin ${ticket.token}`);
  if (!refusal) {
    if (listed) forget(ticket);
    toast(seatRegained(session, ticket));
  } else if (refusal.code === "bad-token") {
    (refusal.ended ? forget : doubt)(ticket);
    if (refusal.ended || !ticket.refused || !unasked) toast(seatLost(session, ticket, refusal.ended, own));
  } else if (session.online) {
    toastRefusal(refusal);
  }
  return !refusal;
}

/**
 * @param {Session} session
 * @param {string} table
 * @returns {Promise<Listing | undefined>}
 */
async function lookUp(session, table) {
  let listing;
  const stop = session.on("tables", ({ tables }) => ([listing] = tables));
  await succeeds(session, `list table=${table}`);
  stop();
  return listing;
}

/**
 * Whoever cannot have a seat is told why, and watches, unless that would cost them their own.
 * @param {Session} session
 * @param {string} table
 * @param {string} why
 */
async function watchInstead(session, table, why) {
  toast(why);
  return session.table.seat === null && succeeds(session, `watch ${table}`);
}

/**
 * A guest without a seat sees the table while they decide.
 * @param {Session} session
 * @param {Listing} listing
 */
async function acceptsInvitation(session, listing) {
  if (hasName()) return true;
  const unseated = session.table.seat === null;
  if (unseated && !(await succeeds(session, `watch ${listing.table}`))) return false;
  const accepted = await askInvitedName(session, listing);
  if (unseated && !accepted) await session.attempt("leave");
  return accepted;
}

/**
 * @param {Session} session
 * @param {Listing} listing
 * @param {boolean} invited
 */
async function sitDown(session, listing, invited) {
  const { table } = listing;
  const reason = invited ? "This invitation is to another table." : "";
  const full = () => watchInstead(session, table, `Table ${table} has no free seat.`);
  const ticket = ticketFor(table);
  if (ticket && (await heldByAnotherTab(ticket)))
    return watchInstead(session, table, "You have a seat at this table in another tab. Send the link to a friend.");
  if (ticket && !(await leaveSeat(session, reason))) return false;
  if (ticket && (await takeBack(session, ticket))) return true;
  if (!listing.players.includes(null)) return full();
  if (!session.account && (listing.terms?.days || listing.terms?.rated)) {
    const { needAccount } = await import("../club/signing.js");
    if (!(await needAccount(session, `${invitationInWords(session, listing)} That takes an account.`))) return false;
  }
  if (invited && !(await acceptsInvitation(session, listing))) return false;
  if (!(await agreesToLeave(session, reason))) return false;
  // The seat may have gone while the player was answering.
  const now = await lookUp(session, table);
  if (!now) return false;
  if (!now.players.includes(null)) return full();
  if (session.may("resign")) session.send(farewell(session));
  return succeeds(session, `join ${table}`);
}

/**
 * A seat is given up only once the other table is known to be there.
 * @param {Session} session
 * @param {string} verb `join` or `watch`
 * @param {string} table
 * @param {boolean} invited by a link, rather than by choosing it in the page
 */
export async function enter(session, verb, table, invited = false) {
  if (table === session.table.table && (verb === "watch" || session.table.seat !== null)) return true;
  if (session.hello.serving && !(verb === "join" && session.account?.tables.includes(table))) {
    const listing = await lookUp(session, table);
    if (!listing) return false;
    if (verb === "join") return sitDown(session, listing, invited);
  }
  return (await leaveSeat(session)) && succeeds(session, `${verb} ${table}`);
}

/**
 * @param {Session} session
 * @param {"join" | "watch"} verb
 * @param {string} table
 */
export function visit(session, verb, table) {
  if (verb === "join" && session.watchOnly) location.assign(`${ROOT}/join/${table}`);
  else setOut(session, `${verb} ${table}`, () => enter(session, verb, table));
}
