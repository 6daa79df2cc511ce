// Someone's statistics: the screen #progress, and a part of a profile on a host.
/** @import {Session} from "../net/session.js" */
/** @import {Progress, Tally} from "../net/types.js" */
import { hrefOf } from "../address.js";
import { byId, choiceGroup, fill, make } from "../dom.js";
import { keepFresh, request } from "../net/asking.js";
import { tabStorage } from "../storage.js";
import { capitalised, counted, dotted, number, optionsInWords } from "../words.js";
import { level, upright } from "./charts.js";
import { styled } from "./style.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;
const MOST_WEEKS = 52;
const WEEKS_LISTED = 8;
const REFRESH_MS = 1500;
const days = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** @param {number | null | undefined} value */
const whole = (value) => (typeof value === "number" ? number(Math.round(value)) : "–");

/** @param {Tally} tally */
const percentWon = ({ wins = 0, draws = 0, games }) => (100 * (wins + draws / 2)) / games;

/**
 * @param {Tally} tally
 * @returns {[string, string][]}
 */
const figuresOf = ({ games, mean_score: mean, best, wins, draws, losses, accuracy }) => /** @type {[string, string][]} */ ([
  ["Games", number(games)],
  ...(wins === undefined ? [["Mean score", whole(mean)], ["Best", whole(best)]] : [["Won", whole(wins)], ["Drawn", whole(draws)], ["Lost", whole(losses)]]),
  ["Accuracy", accuracy?.toFixed(1) ?? "–"],
]);

/**
 * A bar for each week since the first, with gaps for those without a game.
 * @param {Progress["weeks"]} weeks
 * @param {(week: Tally) => number | null | undefined} measure
 */
function byWeek(weeks, measure) {
  const played = new Map(weeks.map((week) => [Date.parse(week.week), week]));
  const last = Math.max(...played.keys());
  const count = Math.min((last - Math.min(...played.keys())) / WEEK_MS + 1, MOST_WEEKS);
  return Array.from({ length: count }, (_, i) => {
    const monday = last - (count - 1 - i) * WEEK_MS;
    const week = played.get(monday);
    return { name: days.format(monday), value: week && measure(week) };
  });
}

/** @param {Progress} row */
function charts({ games, weeks, recent, reach = {}, mistakes, wins }) {
  const nameOf = (/** @type {number} */ i) => `Game ${number(games - recent.length + i + 1)}`;
  const commonest = Math.max(...Object.values(mistakes));
  return make("div", { class: "charts" },
    wins === undefined ? upright("Mean score by week", byWeek(weeks, (week) => week.mean_score))
      : upright("Percentage won by week, with a draw as half", byWeek(weeks, percentWon), 100),
    upright("Accuracy by week", byWeek(weeks, (week) => week.accuracy), 100),
    upright("Scores of the latest games", recent.map(({ score }, i) => ({ name: nameOf(i), value: score }))),
    upright("Accuracy of the latest games", recent.map(({ accuracy }, i) => ({ name: nameOf(i), value: accuracy })), 100),
    level("Games that reached", Object.entries(reach).filter(([, share], i, all) => share > 0 && all[i + 1]?.[1] !== 1).map(([tile, share]) => [tile, share, `${Math.round(100 * share)}%`])),
    level("Mistakes and inaccuracies", Object.entries(mistakes).map(([kind, count]) => [capitalised(kind), count / commonest, number(count)])));
}

/** @param {Progress} row */
function weekTable({ weeks, ...all }) {
  const titles = ["Week of", ...figuresOf(all).map(([title]) => title), "Commonest mistake"];
  return make("div", { class: "weeks", role: "region", "aria-label": "The latest weeks", tabindex: 0 }, make("table", {},
    make("thead", {}, make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title)))),
    make("tbody", {}, ...weeks.slice(-WEEKS_LISTED).reverse().map((week) => make("tr", {},
      make("th", { scope: "row" }, days.format(Date.parse(week.week))),
      ...figuresOf(week).map(([, text]) => make("td", {}, text)),
      make("td", {}, capitalised(week.mistake ?? "–")))))));
}

/** @param {Progress} row */
const records = (row) => row.records.length > 0 && make("dl", { class: "figures records", "aria-label": "Records" },
  ...row.records.map(({ record, value, time, id }) => make("div", {}, make("dt", {}, record),
    make("dd", {}, id ? make("a", { href: hrefOf({ replay: id }), "aria-label": `Replay the game: ${record}, ${number(value)}` }, number(value)) : number(value),
      make("small", {}, days.format(time))))));

/** @param {Progress} row */
const parts = (row) => [
  make("dl", { class: "figures" }, ...figuresOf(row).map(([title, text]) => make("div", {}, make("dt", {}, title), make("dd", {}, text)))),
  make("p", { role: "status" }, row.mistake && `The commonest mistake is ${row.mistake}. `,
    row.unreviewed > 0 && `The coach has yet to review ${counted(row.unreviewed, "game")}.`),
  charts(row), weekTable(row), records(row),
];

/** Shows one game and set of options at a time, and asks again while games are being reviewed. */
export class ProgressView {
  element = make("div", { class: "progress" });
  #session;
  /** @type {Progress[]} */
  #rows = [];
  #timer = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {string} [name] of someone else */
  async refresh(name) {
    clearTimeout(this.#timer);
    await styled;
    const { reply, problem } = await request(this.#session, name ? `progress name=${name}` : "progress", "progress");
    if (!this.#session.online) return;
    this.#rows = reply?.progress ?? [];
    if (reply) this.#show();
    else fill(this.element, make("p", {}, problem));
    if (reply?.progress.some(({ unreviewed }) => unreviewed))
      this.#timer = setTimeout(() => this.element.offsetParent && this.refresh(name), REFRESH_MS);
  }

  #show() {
    const names = this.#rows.map(({ title, options }) => dotted(title, optionsInWords(options)));
    const index = Math.max(names.indexOf(tabStorage.get("progress")), 0);
    const choose = (/** @type {string} */ name) => {
      tabStorage.set("progress", name);
      this.#show();
    };
    if (!names.length) return fill(this.element, make("p", { class: "aside" }, "No finished games yet. Practice does not count."));
    fill(this.element,
      names.length > 1 ? choiceGroup("Game", names.map((name) => [name, name]), names[index], choose) : make("p", { class: "label" }, names[0]),
      ...parts(this.#rows[index]));
  }
}

/** @param {Session} session */
export function mountProgress(session) {
  const view = new ProgressView(session);
  byId("progress-body").append(view.element);
  keepFresh(session, "progress", () => view.refresh(), false);
}
