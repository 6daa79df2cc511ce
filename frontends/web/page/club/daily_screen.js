// The standings of one day's game: #daily, or #daily=YYYY-MM-DD.
/** @import {Session} from "../net/session.js" */
import { address } from "../address.js";
import { dailyResult } from "../contest/daily_result.js";
import { roughly } from "../contest/time.js";
import { byId, fill, make } from "../dom.js";
import { keepFresh, request } from "../net/asking.js";
import { counted, dotted } from "../words.js";
import { aside } from "./controls.js";
import { dailyButton, dailyRanking } from "./daily.js";

const DAY_MS = 86_400_000;
const days = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeZone: "UTC" });

/**
 * @param {string} label
 * @param {number} time
 */
const dayLink = (label, time) =>
  make("a", { class: "button", href: `#daily=${new Date(time).toISOString().slice(0, 10)}`, "data-key": label }, label);

/** @param {Session} session */
export function mountDailyScreen(session) {
  const body = byId("daily-body");
  body.className = "stack narrow";
  keepFresh(session, "daily", async () => {
    const day = /^[\d-]+$/.exec(address().daily ?? "")?.[0] ?? "";
    const { reply, problem } = await request(session, `standings daily ${day}`, "standings", ({ race }) => race === "daily");
    if (!reply) return session.online && fill(body, aside(problem));
    const time = Date.parse(reply.day ?? "");
    fill(byId("daily-about"), dotted(session.titleOf(reply.game), days.format(time),
      counted(reply.total ?? 0, "player"), !reply.final && `ends in ${roughly(reply.remaining ?? 0)}`));
    fill(byId("daily-actions"), dayLink("Day before", time - DAY_MS),
      reply.final ? dayLink("Day after", time + DAY_MS) : !session.watchOnly && dailyButton(session, reply));
    fill(body, ...dailyResult(reply),
      reply.racers.length ? dailyRanking(session, reply, Infinity) : aside(reply.final ? "Nobody played that day." : "Nobody has played yet today."));
  });
}
