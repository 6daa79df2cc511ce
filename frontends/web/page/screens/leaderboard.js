// Best scores and tallies: one ranking for each game and set of options.
/** @import {Session} from "../net/session.js" */
/** @import {Score} from "../net/types.js" */
import { fill, make } from "../dom.js";
import { gameLink, person } from "../people.js";
import { number, optionsInWords } from "../words.js";

const REFRESH_MS = 5000;
const MOST_ROWS = 10;

/** @param {Session} session */
export function mountLeaderboard(session) {
  const inView = () => document.querySelector("section:not([hidden]) > .leaderboard");
  // Without the scores plugin the command is refused; once is enough to hear that.
  let answered = false;
  const refresh = () => inView() && session.send("scores");
  session.on("screen", refresh);
  session.on("hello", refresh);
  setInterval(() => answered && !document.hidden && refresh(), REFRESH_MS);
  session.on("scores", ({ scores }) => {
    answered = true;
    const place = inView();
    if (!place) return;
    fill(place,
      place.parentElement?.id !== "leaderboard" && make("h2", {}, make("a", { href: "#leaderboard" }, "Leaderboard")),
      !scores.length && make("p", { class: "aside" }, "No scores yet."),
      ...grouped(scores).map((rows) => ranking(session, rows)));
  });
}

/** @param {Score[]} scores */
function grouped(scores) {
  /** @type {Map<string, Score[]>} */
  const groups = new Map();
  for (const score of scores) {
    const key = JSON.stringify([score.game, score.options]);
    groups.set(key, [...(groups.get(key) ?? []), score]);
  }
  return [...groups.values()];
}

/**
 * @param {Session} session
 * @param {Score[]} rows
 */
function ranking(session, rows) {
  const [{ game, options, best }] = rows;
  /** @type {["best" | "wins" | "draws" | "losses", string][]} */
  const columns = best === undefined
    ? [["wins", "Won"], ["draws", "Tied"], ["losses", "Lost"]]
    : [["best", "Best"]];
  return make("table", {},
    make("caption", {},
      make("strong", {}, session.titleOf(game)), " ",
      make("span", { class: "aside" }, optionsInWords(options))),
    make("thead", {}, make("tr", {},
      ...["Player", ...columns.map(([, title]) => title)].map((title) =>
        make("th", { scope: "col" }, title)))),
    make("tbody", {}, ...rows.slice(0, MOST_ROWS).map((row) => make("tr", {},
      make("th", { scope: "row" }, person(session, row.name, row.guest)),
      ...columns.map(([key]) => make("td", {}, gameLink(session, key === "best" && row.id, number(row[key] ?? 0))))))));
}
