// On a host: going where the address says, and back to one's seat after a reload or a lost link.
/** @import {Session} from "../net/session.js" */
import { address, amend, onAddress, route } from "../address.js";
import { ownTicket, ticketsLeftBehind } from "../net/tickets.js";
import { toast, withdrawToast } from "../notices.js";
import { browserStorage, tabStorage } from "../storage.js";
import { elsewhere } from "./screens.js";
import { enter, pathOf, succeeds, takeBack, travel } from "./travel.js";

const SAVED = "Your game is saved. Press Continue in the lobby to play on.";
const SAVED_FOR_ANOTHER = "That table has closed. Its game is saved until its player comes back.";

/** A host's guest who goes to watch a table is still a guest, and may sit down, after a reload. */
export function comesOnlyToWatch() {
  const { verb, table } = route();
  return verb === "watch" && !(table && (tabStorage.get("guest") || browserStorage.get("key")));
}

/**
 * Someone who follows a link goes back to their own game first, so that they are asked before it is
 * given up. A game that sleeps, or will, needs no such care.
 * @param {Session} session
 * @param {boolean} linked
 */
async function returnToSeat(session, linked) {
  const own = ownTicket();
  if (own && !(linked && own.asleep) && ((await takeBack(session, own)) || ownTicket())) return;
  if (route().verb === "watch") return;
  for (const ticket of await ticketsLeftBehind())
    if ((linked ? ticket.stage === "opposed" : ticket.stage !== "slow") && (await takeBack(session, ticket, true))) return;
}

/** @param {Session} session */
async function arrive(session) {
  await session.link.ping();
  const { verb, table } = route();
  const linked = Boolean(table || address().replay || address().race);
  if (!session.watchOnly && session.table.seat === null) await returnToSeat(session, linked);
  if (table && session.online && !(verb === "join" && elsewhere())) await enter(session, verb, table, true);
}

/**
 * Local play has one table, whichever the address names.
 * @param {Session} session
 */
async function arriveLocally(session) {
  await session.link.ping();
  const { table } = route();
  if (!table || !session.online || table === session.table.table?.toUpperCase()) return;
  toast(`There is no table ${table} here, so this is the game in play.`);
  amend(address(), session.watchOnly ? "/watch" : "/");
}

/** @param {Session} session */
export function mountArrival(session) {
  let connections = 0;
  const keepPath = () => {
    if (session.hello.serving && session.online && !session.travelling) amend(address(), pathOf(session));
  };
  session.on("hello", ({ serving }) => {
    if (!session.watchOnly) tabStorage.set("guest", serving);
    if (serving) travel(session, `arrive ${++connections}`, () => arrive(session));
    else if (route().verb === "watch" && !session.watchOnly) location.reload();
    else arriveLocally(session);
  });
  onAddress(() => {
    const { verb, table } = route();
    if (session.hello.serving && table && !elsewhere())
      travel(session, `${verb} ${table}`, () => enter(session, verb, table));
    keepPath();
  });
  // At a table, the host brings the game back by itself once it has its database again.
  session.on("error", ({ paused }) => paused && !session.table.table && session.link.retryLater());
  session.on("seat", () => [SAVED, SAVED_FOR_ANOTHER].forEach(withdrawToast));
  session.on("closed", ({ message, next, asleep }) => {
    if (asleep) return toast(session.wasSeated ? SAVED : SAVED_FOR_ANOTHER);
    if (!next) return toast(message);
    travel(session, `watch ${next}`, async () => {
      if (await succeeds(session, `watch ${next}`)) toast("The player has begun another game.");
    });
  });
  session.on("change", keepPath);
}
