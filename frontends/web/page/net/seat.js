// On a host: keeps this tab's ticket true to its seat.
/** @import {Session} from "./session.js" */
/** @import {Ticket} from "./tickets.js" */
import { forget, keep, ownTicket, refusedTokens, release } from "./tickets.js";

/** @param {Session} session */
function stageOf(session) {
  if (session.waiting) return "waiting";
  if (!session.inPlay) return "over";
  if (session.table.terms?.days) return "slow";
  return session.table.seats.length > 1 ? "opposed" : "alone";
}

/** @param {Session} session */
export function mountSeat(session) {
  /** The token of the seat that this connection was given last. */
  let seated = "";
  let played = "";
  let owned = false;
  /** @type {{size: string, score?: number}} */
  let standing = { size: "" };
  session.on("hello", () => {
    seated = "";
    refusedTokens.clear();
  });
  session.on("seat", ({ table, token }) => {
    if (!session.hello.serving) return;
    const before = ownTicket();
    if (before?.token === seated && !before.asleep) forget(before);
    keep({ table, token });
    seated = token;
  });
  session.on("change", () => {
    const { table, id, game, seat, counters } = session.table;
    const view = session.position?.view;
    played = game ?? played;
    if (game) owned = session.owned;
    if (view)
      standing = { size: `${view.columns}×${view.rows}`, score: counters.find(({ name }) => name === "Score")?.value };
    const own = session.hello.serving && seat !== null ? ownTicket() : null;
    if (own?.table === table && (own.stage !== stageOf(session) || own.id !== id)) keep({ ...own, id, stage: stageOf(session) });
  });
  /** An account's game is listed by the host. A guest's is found again only by its ticket. */
  const setAside = (/** @type {Ticket} */ own) =>
    (owned ? forget(own) : keep({ ...own, asleep: played, saved: { ...standing, time: Date.now() } }));
  session.on("ok", ({ left, away }) => {
    const own = ownTicket();
    if (!own || own.table !== left) return;
    if (away && own.stage === "alone") setAside(own);
    else forget(own);
  });
  session.on("closed", ({ left, asleep }) => {
    const own = ownTicket();
    if (!own || own.table !== left) return;
    if (asleep) setAside(own);
    else release(own);
  });
}
