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
  byId("timeline").before(race);
  byId("hint").after(daily);
  /** @type {string | null} The game to which each belongs. */
  let raced = null;
  /** @type {string | null} */
  let tried = null;

  const follow = () => {
    const { id, game, seat, terms } = session.table;
    race.hidden = !id || id !== raced;
    if (race.hidden) time.stop();
    const ended = terms?.daily && seat !== null && session.position && !session.inPlay;
    if (!ended) fill(daily);
    if (ended && tried !== id) session.attempt(`standings daily ${terms.daily} ${game}`);
    tried = ended ? id : null;
  };
  session.on("change", follow);
  follow();

  return (standings) => {
    const { table, id, terms } = session.table;
    if (standings.race === "daily") {
      if (tried && standings.day === terms?.daily)
        fill(daily, ...dailyResult(standings),
          session.hello.club && make("a", { class: "button", href: "#daily" }, "Today's standings"));
    } else if (standings.race === "chase" || standings.race === terms?.race) {
      const own = standings.racers.find((racer) => (standings.race === "chase" ? !racer.recorded : racer.table === table));
      const said = summary(standings, own);
      if (standings.final && standings.race === "chase" && said !== words.textContent) say(`${said}.`);
      fill(words, said);
      time.element.hidden = standings.final || standings.remaining === undefined;
      time.set(standings.remaining ?? 0, !standings.final);
      field.show(rivalsOf(standings.racers, own), standings);
      raced = id;
      follow();
    }
  };
}
