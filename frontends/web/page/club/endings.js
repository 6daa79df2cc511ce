// Games that ended while their player was elsewhere. The host tells of each only once.
/** @import {Session} from "../net/session.js" */
/** @import {Log} from "../net/types.js" */
import { hrefOf } from "../address.js";
import { button, byId, fill, make } from "../dom.js";
import { toast } from "../notices.js";
import { outcome } from "../screens/away.js";
import { tabStorage } from "../storage.js";
import { counted } from "../words.js";
import { signed } from "./ratings.js";

const MOST_KEPT = 20;

/**
 * @param {Session} session
 * @param {Log} log
 */
function told(session, { seat = 0, result = "", change, ...log }) {
  const rating = change === undefined ? "" : ` Rating ${signed(change)}.`;
  return `${session.titleOf(log.game)} against ${log.players[1 - seat]}: ${outcome({ ...log, seat, result })}.${rating}`;
}

/** @param {Session} session */
export function mountEndings(session) {
  /** @type {Log[]} */
  let games = tabStorage.get("endings") ?? [];
  const list = make("ul", { class: "entries" });
  const section = make("div", { id: "endings" }, make("h2", {}, "Ended while you were away"), list);
  byId("openers").before(section);
  /** @param {Log[]} next */
  const show = (next) => {
    tabStorage.set("endings", (games = next.slice(0, MOST_KEPT)));
    section.hidden = !games.length;
    fill(list, ...games.map((game) => make("li", {},
      make("p", {}, told(session, game), " ", make("a", { href: hrefOf({ replay: game.id }) }, "Replay")),
      button("Dismiss", () => show(games.filter(({ id }) => id !== game.id)), { class: "quiet", "data-key": game.id }))));
  };
  /** @param {Log[]} ended */
  const hear = async (ended) => {
    show([...ended, ...games.filter(({ id }) => ended.every((game) => game.id !== id))]);
    await session.until(() => session.games.length > 0);
    toast(ended.length > 1 ? `${counted(ended.length, "game")} ended while you were away; see the lobby.` : told(session, ended[0]));
  };
  session.on("ended", ({ game }) => hear([game]));
  session.on("account", ({ name, ended }) => (name === null ? show([]) : ended?.length && hear(ended)));
  session.on("games", () => show(games));
  show(games);
}
