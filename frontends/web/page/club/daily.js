// The daily game in the lobby: playing it, the best of the day, and one's own result.
/** @import {Session} from "../net/session.js" */
/** @import {Standings} from "../net/types.js" */
import { dailyResult } from "../contest/daily_result.js";
import { roughly } from "../contest/time.js";
import { button, fill, make } from "../dom.js";
import { keepFresh, request } from "../net/asking.js";
import { gameLink, person } from "../people.js";
import { startWith } from "../screens/starting.js";
import { visit } from "../screens/travel.js";
import { number } from "../words.js";
import { aside, card, listing } from "./controls.js";
import { needAccount } from "./signing.js";

const ROWS_IN_LOBBY = 3;
const FOR_ACCOUNTS = "Everyone gets one ranked try at the daily game, so it needs a name of your own. That takes one step.";

/**
 * @param {Session} session
 * @param {Standings} standings
 */
export function dailyButton(session, { game, you }) {
  const table = you && !you.done && you.table;
  if (table) return button("Go on with today's game", () => visit(session, "join", table), { class: "primary", "data-key": table });
  return button(you ? "Practise it" : "Play today's game",
    async () => (await needAccount(session, FOR_ACCOUNTS)) && startWith(session, `${game} daily=on`),
    { class: you ? undefined : "primary" });
}

/**
 * A day's games can be replayed only once it has ended.
 * @param {Session} session
 * @param {Standings} standings
 * @param {number} most
 */
export function dailyRanking(session, { racers, you, final }, most) {
  const shown = racers.slice(0, most);
  if (you && !shown.some(({ name }) => name === you.name)) shown.push(you);
  return listing("Standings of the daily game", ["Place", "Player", "Tile", "Score"], shown.map(({ place, name, id, milestone, score, done, void: voided }) => ({
    own: name === session.account?.name,
    cells: [
      String(place),
      make("span", {}, person(session, name), (voided || !done) && make("small", { class: "guest" }, voided ? " (void)" : " (playing)")),
      milestone ? String(milestone) : "–", gameLink(session, final && id, number(score)),
    ],
  })), true);
}

/**
 * @param {Session} session
 * @returns {HTMLElement} its card for the lobby
 */
export function mountDailyCard(session) {
  const body = make("div", { class: "stack" });
  const element = card("Daily game", body);
  element.id = "daily-card";
  keepFresh(session, "lobby", async () => {
    const { reply } = await request(session, "standings daily", "standings", ({ race }) => race === "daily");
    if (session.online) element.hidden = !reply;
    if (!reply) return;
    fill(body,
      aside(`The same game of ${session.titleOf(reply.game)} for everyone, with one ranked try. It ends in ${roughly(reply.remaining ?? 0)}.`),
      reply.racers.length > 0 && dailyRanking(session, reply, ROWS_IN_LOBBY),
      ...dailyResult(reply),
      make("div", { class: "row even" }, dailyButton(session, reply), make("a", { class: "button", href: "#daily" }, "Standings")));
  });
  return element;
}
