// What the other player does, told wherever one is looking: in a message, aloud and in the tab's title.
/** @import {Session} from "../net/session.js" */
/** @import {Seat} from "../net/types.js" */
import { byId } from "../dom.js";
import { toast } from "../notices.js";

/**
 * @param {Session} session
 * @param {Seat} before
 * @param {Seat} now
 */
function change({ table, inPlay }, before, now) {
  if (before.presence !== now.presence) {
    if (now.presence === "vacant") return `${before.name} has left`;
    if (now.presence === "away") return `${now.name} has ${table.terms?.days ? "stepped away" : "dropped out"}`;
    return before.presence === "vacant" ? `${now.name} has joined` : `${now.name} is back`;
  }
  const asks = now.rematch && !before.rematch && !table.seats.every(({ rematch }) => rematch);
  return asks ? `${now.name} ${inPlay ? "asks to start again" : "wants a rematch"}` : "";
}

const isTableInView = () => !document.hidden && !byId("table").hidden;

/** @param {Session} session */
export function mountNews(session) {
  /** @type {{table: string | null, opponent: Seat | null}} */
  let before = { table: null, opponent: null };
  session.on("table", ({ table }) => {
    const { opponent } = session;
    const news = table === before.table && before.opponent && opponent && change(session, before.opponent, opponent);
    if (news) toast(`${news}.`);
    const offerLapsed = before.opponent?.rematch && !opponent?.rematch;
    if (news || offerLapsed || table !== before.table) session.news = news || "";
    before = { table, opponent };
  });
  session.on("position", ({ event }) => {
    if (event === "over" && session.opponent) session.news = isTableInView() ? "" : "The game is over";
  });
  const seen = () => {
    if (!session.news || !isTableInView()) return;
    session.news = "";
    session.emit("change", undefined);
  };
  session.on("screen", seen);
  for (const sign of ["keydown", "click", "visibilitychange"]) document.addEventListener(sign, seen);
}
