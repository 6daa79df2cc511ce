// Beside one's own board: the rivals of a race or of a chase, or the result of the daily game.
/** @import {Session} from "../net/session.js" */
/** @import {Racer, Standings} from "../net/types.js" */
import { byId, fill, make } from "../dom.js";
import { say } from "../notices.js";
import { dotted, number } from "../words.js";
import { dailyResult } from "./daily_result.js";
import { Field } from "./field.js";
import { styled } from "./style.js";
import { clockFace, Countdown, ordinal } from "./time.js";

const MOST_RIVALS = 8;
const LEADERS = 3;

/**
 * In a large field: the leaders, and those who are nearest.
 * @param {Racer[]} racers
 * @param {Racer} [own]
 */
function rivalsOf(racers, own) {
  const others = racers.filter((racer) => racer !== own);
  const near = MOST_RIVALS - LEADERS;
  const from = Math.max(Math.min((own ? racers.indexOf(own) : 0) - Math.ceil(near / 2), others.length - near), LEADERS);
  return [...others.slice(0, LEADERS), ...others.slice(from, from + near)];
}

/**
 * @param {Standings} standings
 * @param {Racer} [own]
 */
function summary({ race, racers, goal, final }, own) {
  const recording = racers.find(({ recorded }) => recorded);
  if (race !== "chase" || !own || !recording)
    return dotted(own && `${ordinal(own.place)} of ${racers.length}`, goal ? `first to ${goal}` : "");
  const lead = own.score - recording.score;
  const gap = lead ? `${number(Math.abs(lead))} ${lead > 0 ? "ahead of" : "behind"}` : "level with";
  return `${final ? "You ended" : "You are"} ${gap} the recording`;
}

/**
 * @param {Session} session
 * @returns {Promise<(standings: Standings) => void>} takes each as it comes
 */
export async function mountPanel(session) {
  await styled;
  const words = make("strong");
  const time = new Countdown((ms) => `${clockFace(ms)} left`);
  const field = new Field(session, "Rivals");
  const race = make("section", { id: "rivals", "aria-label": "The race", hidden: "" },
    make("p", {}, words, time.element), field.element);
  const daily = make("div", { id: "daily-result" });
  field.element.tabIndex = 0; // it scrolls on a phone
  byId("timeline").before(race);
  byId("hint").after(daily);
  /** @typedef {{standings: Standings, arrived: number}} Bulletin */
  /** @type {Bulletin | null} It may come before the word of its table. */
  let latest = null;
  /** @type {Bulletin | null} */
  let shown = null;
  /** @type {string | null} The daily game whose result has been asked for. */
  let tried = null;

  const showRace = () => {
    const own = latest?.standings.racers.find(({ id, recorded }) => id === session.table.id && !recorded);
    race.hidden = !own || session.replaying;
    if (!latest || race.hidden) {
      shown = null;
      return time.stop();
    }
    if (shown === latest) return;
    const { standings, arrived } = (shown = latest);
    const said = summary(standings, own);
    if (standings.final && standings.race === "chase" && said !== words.textContent) say(`${said}.`);
    fill(words, said);
    time.element.hidden = standings.final || standings.remaining === undefined;
    time.set((standings.remaining ?? 0) - (performance.now() - arrived), !standings.final);
    field.show(rivalsOf(standings.racers, own), standings);
  };

  const askForDaily = () => {
    const { id, game, seat, terms } = session.table;
    const ended = terms?.daily && seat !== null && session.position && !session.inPlay;
    if (!ended) fill(daily);
    if (ended && tried !== id) session.attempt(`standings daily ${terms.daily} ${game}`);
    tried = ended ? id : null;
  };

  session.on("change", showRace);
  session.on("change", askForDaily);
  askForDaily();
  return (standings) => {
    if (standings.race !== "daily") {
      latest = { standings, arrived: performance.now() };
      showRace();
    } else if (tried && standings.day === session.table.terms?.daily) {
      fill(daily, ...dailyResult(standings),
        session.hello.club && make("a", { class: "button", href: "#daily" }, "Today's standings"));
    }
  };
}
