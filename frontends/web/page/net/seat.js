// On a host: going where the address says, and back to one's seat after a reload or a lost link.
/** @import {Session} from "./session.js" */
import { address, amend, route } from "../address.js";
import { toast } from "../notices.js";
import { browserStorage, tabStorage } from "../storage.js";

/** @typedef {{table: string, token: string, asleep?: string}} Ticket `asleep` names its game, while that sleeps */

const ROLL_CALL_MS = 500;
const MOST_TICKETS = 8;

/** @type {Ticket | null} The one whose Continue button awaits its answer. */
let woken = null;

/** @returns {Ticket[]} those of all this browser's tabs, the newest first */
const tickets = () => browserStorage.get("seats") ?? [];

export const sleepingTickets = () => tickets().filter(({ asleep }) => asleep);

/** The tabs of one browser share storage; they ask each other before taking a seat from it. */
class Tabs {
  #channel = new BroadcastChannel("parlor.seats");

  constructor() {
    this.#channel.addEventListener("message", ({ data }) => {
      if (data.wanted && data.wanted === tabStorage.get("seat")?.token)
        this.#channel.postMessage({ held: data.wanted });
    });
  }

  /**
   * @param {string} token
   * @returns {Promise<boolean>}
   */
  anyHolds(token) {
    return new Promise((resolve) => {
      this.#channel.onmessage = ({ data }) => data.held === token && resolve(true);
      this.#channel.postMessage({ wanted: token });
      setTimeout(resolve, ROLL_CALL_MS, false);
    });
  }
}

/**
 * This tab's own ticket, or else the one that a closed tab has left behind.
 * @param {Tabs} tabs
 * @param {string} table if the address names one
 * @returns {Promise<Ticket | null>}
 */
async function findTicket(tabs, table) {
  /** @param {Ticket | null} ticket */
  const fits = (ticket) => ticket && (!table || table.toLowerCase() === ticket.table.toLowerCase());
  const own = tabStorage.get("seat");
  if (fits(own)) return own;
  for (const left of tickets().filter(fits)) if (!(await tabs.anyHolds(left.token))) return left;
  return null;
}

/** @param {string | undefined} token */
function forget(token) {
  if (tabStorage.get("seat")?.token === token) tabStorage.set("seat", null);
  browserStorage.set("seats", tickets().filter((ticket) => ticket.token !== token));
}

/** @param {Ticket} ticket */
function keep({ table, token, asleep }) {
  if (!tabStorage.get("seat")?.asleep) forget(tabStorage.get("seat")?.token);
  forget(token);
  tabStorage.set("seat", { table, token, asleep });
  browserStorage.set("seats", [{ table, token, asleep }, ...tickets()].slice(0, MOST_TICKETS));
}

/**
 * @param {Session} session
 * @param {Ticket} ticket
 */
export function wake(session, ticket) {
  woken = ticket;
  session.send(`rejoin ${ticket.token}`);
}

/** @param {Session} session */
export function mountSeat(session) {
  const tabs = new Tabs();
  /** @type {Ticket | null} */
  let offered = null;
  let wanted = route();
  const arrive = async () => {
    wanted = route();
    woken = null;
    offered = wanted.verb === "watch" ? null : await findTicket(tabs, wanted.table);
    if (offered) session.send(`rejoin ${offered.token}`);
    else if (wanted.table) session.send(`${wanted.verb} ${wanted.table}`);
  };
  session.on("hello", ({ serving }) => serving && arrive());
  session.on("error", ({ code }) => {
    if (code === "bad-token" && woken) {
      forget(woken.token);
      woken = null;
      toast("That game can no longer be continued.");
      session.emit("change", undefined);
    } else if (code === "bad-token") {
      forget(offered?.token);
      arrive();
    } else if (code === "table-full" && wanted.verb === "join") {
      session.send(`watch ${wanted.table}`);
    }
  });
  session.on("seat", (ticket) => {
    woken = null;
    keep(ticket);
  });
  session.on("ok", ({ left }) => {
    if (left && left === tabStorage.get("seat")?.table) forget(tabStorage.get("seat").token);
  });
  let played = "";
  session.on("table", ({ game }) => (played = game ?? played));
  session.on("closed", ({ left, asleep }) => {
    const own = tabStorage.get("seat");
    if (asleep && own && own.table === left) keep({ ...own, asleep: played });
    else if (!own?.asleep) tabStorage.set("seat", null);
  });
  keepAddress(session);
}

/**
 * Keeps the address true, so that a reload comes back to the same place.
 * @param {Session} session
 */
function keepAddress(session) {
  let arrived = false;
  session.on("hello", () => (arrived = false));
  session.on("table", ({ table, seat }) => {
    arrived ||= table !== null;
    if (!session.hello.serving || !arrived) return;
    const home = session.watchOnly ? "/watch" : "/";
    const path = table && seat === null ? `/watch/${table}` : home;
    amend(address(), path);
  });
}
