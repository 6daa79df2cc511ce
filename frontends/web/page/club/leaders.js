// The best of today, this week and all time: #leaderboard=GAME&period=week, and the game's options.
/** @import {Session} from "../net/session.js" */
/** @import {Game, Leaders} from "../net/types.js" */
import { address, go } from "../address.js";
import { byId, choiceGroup, fill, make } from "../dom.js";
import { keepFresh, request } from "../net/asking.js";
import { gameLink, person } from "../people.js";
import { labelOf } from "../screens/options.js";
import { capitalised, number } from "../words.js";
import { aside, listing } from "./controls.js";
import { ratingInWords } from "./ratings.js";

/** @type {[string, string][]} */
const PERIODS = [["today", "Today"], ["week", "This week"], ["all", "All time"]];

/**
 * @param {Session} session
 * @param {Game} game
 * @param {Leaders} reply
 */
function ranking(session, { seats }, { leaders }) {
  if (!leaders.length)
    return aside(seats > 1 ? "Nobody is listed yet. A rating is listed once it is no longer provisional." : "No scores yet.");
  return listing("Leaders", ["Place", "Player", ...(seats > 1 ? ["Games", "Rating"] : ["Score"])],
    leaders.map(({ place, name, guest, score = 0, id, rating = 0, games = 0 }) => ({
      own: !guest && name === session.account?.name,
      cells: [String(place), person(session, name, guest),
        ...(seats > 1 ? [number(games), ratingInWords(rating)] : [gameLink(session, id, number(score))])],
    })), true);
}

/** @param {Session} session */
export function mountLeaders(session) {
  const [choices, list, variants] = [1, 2, 3].map(() => make("div", { class: "stack" }));
  const records = byId("leaderboard").querySelector(".leaderboard");
  records?.before(make("div", { id: "leaders" }, choices, list, variants), make("h2", {}, "All records"));
  keepFresh(session, "leaderboard", async () => {
    if (!session.games.length) await session.link.ping();
    const fields = address();
    const game = session.gameNamed(fields.leaderboard ?? "") ?? session.games[0];
    if (!game) return;
    const period = PERIODS.find(([value]) => value === fields.period)?.[0] ?? "all";
    const options = (game.seats > 1 ? [] : game.options).map((option) =>
      ({ option, chosen: option.choices.find((choice) => choice === fields[option.name]) ?? option.default ?? "" }));
    const words = options.filter(({ chosen }) => chosen).map(({ option, chosen }) => `${option.name}=${chosen}`);
    const { reply, problem } = await request(session, ["leaders", game.game, period, ...words].join(" "), "leaders");
    if (!session.online) return;
    fill(choices,
      choiceGroup("Ranking", session.games.map(({ game: name, title }) => [name, title]), game.game,
        (name) => go({ leaderboard: name, period: address().period })),
      choiceGroup("Period", PERIODS, period, (value) => go({ ...address(), period: value })));
    fill(variants,
      ...options.map(({ option, chosen }) => choiceGroup(labelOf(option),
        option.choices.map((choice) => [choice, capitalised(choice)]), chosen, (choice) => go({ ...address(), [option.name]: choice }))));
    fill(list, reply ? ranking(session, game, reply) : aside(problem));
  });
}
