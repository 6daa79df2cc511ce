// A race seen whole: its waiting room, the countdown, the field while it runs, and its result.
/** @import {Session} from "../net/session.js" */
/** @import {Race, Racer, Standings} from "../net/types.js" */
import { address, hrefOf, onAddress } from "../address.js";
import { Field } from "../contest/field.js";
import { styled } from "../contest/style.js";
import { clockFace, Countdown, ordinal } from "../contest/time.js";
import { button, byId, fill, make } from "../dom.js";
import { say } from "../notices.js";
import { gameLink, person } from "../people.js";
import { link } from "../screens/sharing.js";
import { chase } from "../screens/starting.js";
import { succeeds } from "../screens/travel.js";
import { counted, dotted, number, optionsInWords } from "../words.js";
import { aside, listing, listingRow, oneAtATime } from "./controls.js";
import { Following } from "./race.js";
import { aimOf } from "./race_card.js";

const begin = oneAtATime((/** @type {Session} */ session) => succeeds(session, "go"));

const FEW = 12;
/** Rows of a running race change places all the time, and each board has its place anyway. */
const LIVE_ROWS = 20;

/**
 * @param {Session} session
 * @param {Following} following
 * @param {Race} race
 */
function actions(session, following, { race, state, opener, racers = [], next }) {
  const { you, standings } = following;
  const primary = { class: "primary" };
  if (session.watchOnly) return [];
  if (state === "open" && you === undefined) return [button("Join the race", () => following.enter(`join ${race}`), { ...primary, "data-key": race })];
  if (state === "open")
    return [
      you === opener && button("Go", () => begin(session), { ...primary, "aria-disabled": racers.length < 2 }),
      button("Withdraw", () => session.send("leave")),
    ];
  if (state !== "over") return [];
  const best = standings?.racers[0]?.id;
  return [
    you !== undefined && button(next ? "Join the rematch" : "Rematch", () => following.enter("rematch"), { ...primary, "data-key": "rematch" }),
    you === undefined && next && make("a", { class: "button primary", href: hrefOf({ race: next }) }, "Go to the rematch"),
    best && button("Race the best game", () => chase(session, best), { "data-key": best }),
  ];
}

/**
 * @param {Session} session
 * @param {Race} race
 * @param {number | undefined} you
 */
function waitingRoom(session, { race, state, opener, racers = [] }, you) {
  const starter = racers.find(({ racer }) => racer === opener)?.name ?? "its opener";
  const advice = you !== opener ? `It begins when ${starter} presses Go.`
    : racers.length < 2 ? "Send the link to your rivals, and press Go once they are here." : "Press Go when everyone is here.";
  return [
    state === "open" && make("p", { class: "result" }, advice),
    state === "open" && link("Link to this race", hrefOf({ race })),
    make("h2", {}, counted(racers.length, "racer")),
    make("ul", { id: "entrants" }, ...racers.map(({ racer, name, guest, bot }) =>
      make("li", { class: racer === you ? "own" : undefined }, person(session, name, guest, bot), racer === you && " · you"))),
  ];
}

/**
 * @param {Standings} standings
 * @param {Racer} [own]
 */
function verdict({ racers, final }, own) {
  const place = own && `${ordinal(own.place)} of ${racers.length}`;
  if (!final) return own ? `Your game is over. For now you are ${place}.` : "The race is on.";
  const winners = racers.filter((racer) => racer.place === 1);
  if (own?.place === 1) return winners.length > 1 ? "You share first place." : "You won the race!";
  const won = winners.length > 1 ? `${winners.length} racers share first place.` : `${winners[0]?.name ?? "Nobody"} won.`;
  return own ? `${won} You came ${place}.` : won;
}

/** @param {Session} session */
export async function mountRaceScreen(session) {
  await styled;
  const room = make("div", { class: "stack narrow" });
  const count = new Countdown((ms) => String(Math.max(Math.ceil(ms / 1000), 1)));
  const left = new Countdown((ms) => `${clockFace(ms)} left`);
  const words = make("span");
  const field = new Field(session, "The racers' boards");
  const ranking = listing("Standings", ["Place", "Racer", "Tile", "Score"], [], true);
  const sharing = make("div");
  const course = make("div", { id: "course" },
    make("p", { id: "race-verdict" }, words, left.element), make("div", { class: "stack" }, ranking, sharing), field.element);
  count.element.id = "countdown";
  byId("race-body").append(count.element, room, course);
  /** @type {string[]} What each row of the ranking shows, so that only those that change are made anew. */
  const rows = [];
  let told = "";

  /** @param {Standings} standings */
  const showStandings = (standings) => {
    const { racers, final } = standings;
    const own = racers.find(({ racer }) => racer === following.you);
    fill(words, verdict(standings, own));
    if (final && told !== `final ${standings.race}`) say(verdict(standings, own));
    if (final) told = `final ${standings.race}`;
    left.element.hidden = final;
    course.className = final ? "" : "running";
    left.set(standings.remaining ?? 0, !final);
    const body = ranking.tBodies[0];
    const ranked = racers.filter((racer, i) => final || i < LIVE_ROWS || racer === own);
    for (const row of [...body.rows].slice(ranked.length)) row.remove();
    rows.length = ranked.length;
    ranked.forEach((racer, i) => {
      const { place, name, guest, milestone, score, id } = racer;
      const key = JSON.stringify([place, name, guest, milestone, score, final && id, racer.void, racer === own]);
      if (rows[i] === key) return;
      rows[i] = key;
      const who = make("span", {}, person(session, name, guest, racer.bot), racer.void && make("small", { class: "guest" }, " (void)"));
      const cells = [String(place), who, String(milestone), gameLink(session, final && id, number(score))];
      const row = listingRow({ cells, own: racer === own }, true);
      if (body.rows[i]) body.rows[i].replaceWith(row);
      else body.append(row);
    });
    // While it runs each board keeps its place, so that the eye can stay on one.
    field.show(final ? racers : [...racers].sort((a, b) => a.racer - b.racer), standings, own);
    field.element.classList.toggle("few", racers.length <= FEW);
    fill(sharing, link("Link to this race", hrefOf({ race: standings.race })));
  };

  const show = () => {
    const race = following.race?.race === address().race?.toUpperCase() ? following.race : null;
    const standings = race && following.standings;
    if (byId("race").hidden) return left.stop();
    fill(byId("race-about"), race && dotted(session.titleOf(race.game), aimOf(race), optionsInWords(race.options), race.private && "Private"));
    fill(byId("race-actions"), ...(race ? actions(session, following, race) : []));
    count.element.hidden = race?.state !== "countdown";
    course.hidden = !standings;
    fill(room, ...(standings ? [] : race ? waitingRoom(session, race, following.you) : [aside("Looking for the race…")]));
    if (standings) showStandings(standings);
  };

  const following = new Following(session, (what) => {
    const { race } = following;
    if (what === "race" && race?.state === "countdown") {
      count.set(race.starts_in ?? 0);
      if (told !== `countdown ${race.race}`) say("The race begins in three seconds.");
      told = `countdown ${race.race}`;
    }
    show();
  });
  session.on("screen", show);
  onAddress(show);
  show();
  following.resume();
  return following;
}
