// A player's profile: /player/NAME.
/** @import {Session} from "../net/session.js" */
/** @import {Log, Player, Rating, Rival, Score} from "../net/types.js" */
import { address, hrefOf } from "../address.js";
import { ProgressView } from "../coach/progress.js";
import { byId, fill, make } from "../dom.js";
import { keepFresh, request } from "../net/asking.js";
import { gameLink, person } from "../people.js";
import { counted, dated, dotted, number, optionsInWords, termsInWords } from "../words.js";
import { aside, card, listing } from "./controls.js";
import { ratingGraph } from "./rating_graph.js";
import { ratingInWords } from "./ratings.js";

const TALLY = ["Won", "Tied", "Lost"];
const days = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });

/** @param {Score | Rival} row */
const tally = ({ wins = 0, draws = 0, losses = 0 }) => [wins, draws, losses].map(number);

/**
 * @param {Session} session
 * @param {Score} row
 */
const variant = (session, { game, options }) =>
  make("span", {}, session.titleOf(game), " ", make("span", { class: "aside" }, optionsInWords(options)));

/**
 * @param {string} title
 * @param {Rating} rating
 */
const ratingCard = (title, { rating, deviation, games, provisional, history }) => card(`${title} rating`,
  make("p", {}, make("strong", { class: "figure" }, ratingInWords(rating, provisional)), " ",
    make("span", { class: "aside" }, dotted(`± ${Math.round(deviation)}`, counted(games, "rated game"), provisional && "provisional"))),
  history.length > 1 && ratingGraph(history));

/**
 * @param {Session} session
 * @param {Log} log
 */
function recentGame(session, log) {
  const { id, game, options, terms, players, guests, bots, seat = 0, result, winner, score, moves, time, practice } = log;
  const kept = !log.log_deleted;
  const other = players.length > 1 ? players[1 - seat] : null;
  const outcome = other === null ? counted(score ?? 0, "point")
    : typeof winner === "number" ? (winner === seat ? "Won" : "Lost") : result === "draw" ? "Tied" : "Abandoned";
  const title = session.titleOf(game);
  return make("li", {},
    make("div", {},
      make("strong", {}, `${title} · `, gameLink(session, kept && id, outcome)),
      other !== null && " against ",
      other !== null && (options.vs === "human" ? person(session, other, guests?.[1 - seat], bots?.[1 - seat]) : `the computer (${other})`),
      aside(dotted(dated(time), counted(moves, "move"), termsInWords(terms), practice && "Practice", log.void && "Void",
        !kept && "Its moves are no longer kept"))),
    kept && make("a", { class: "button", href: hrefOf({ replay: id }), "aria-label": `Replay ${title} of ${dated(time)}` }, "Replay"));
}

/**
 * @param {Session} session
 * @param {Player} player
 */
function cards(session, { ratings, best, tallies, rivals, versus, recent }) {
  const met = versus && versus.wins + versus.draws + versus.losses > 0;
  const against = [
    ...(met ? [{ own: true, cells: ["You", ...tally(versus)] }] : []),
    ...rivals.filter(({ name }) => !met || name !== session.account?.name)
      .map((rival) => ({ cells: [person(session, rival.name), ...tally(rival)] })),
  ];
  return [
    make("div", { class: "cards" },
      ...Object.entries(ratings).map(([game, rating]) => ratingCard(session.titleOf(game), rating)),
      best.length > 0 && card("Best scores", listing("Best scores", ["Game", "Best"],
        best.map((row) => ({ cells: [variant(session, row), gameLink(session, row.id, number(row.best ?? 0))] })))),
      tallies.length > 0 && card("Results", listing("Results", ["Game", ...TALLY],
        tallies.map((row) => ({ cells: [variant(session, row), ...tally(row)] })))),
      against.length > 0 && card("Head to head", listing("Head to head", ["Against", ...TALLY], against))),
    make("div", {}, make("h2", {}, "Recent games"),
      recent.length ? make("ul", { id: "recent", class: "entries" }, ...recent.map((log) => recentGame(session, log)))
        : aside("No game has been finished yet.")),
  ];
}

/** @param {Session} session */
export function mountProfile(session) {
  let shown = "";
  const progress = new ProgressView(session);
  const part = make("div", { id: "player-progress", hidden: "" }, make("h2", {}, "Progress"), progress.element);
  byId("player-body").className = "parts";
  byId("player-body").after(part);
  keepFresh(session, "player", async () => {
    const name = (address().player ?? "").replace(/\p{Cc}/gu, " ").trim();
    if (name !== shown) for (const id of ["player-about", "player-actions", "player-body"]) fill(byId(id));
    part.hidden ||= name !== shown;
    shown = name;
    const { reply, problem } = await request(session, `player ${name.slice(0, 200)}`, "player");
    if (!session.online) return;
    fill(byId("player-title"), make("bdi", {}, reply?.name ?? (name || "Profile")));
    fill(byId("player-about"), reply && dotted(reply.banned && "Banned", `Here since ${days.format(reply.since)}`,
      reply.streak > 0 && `${reply.streak}-day streak in the daily game`));
    fill(byId("player-actions"),
      reply && reply.name === session.account?.name && make("a", { class: "button", href: "#drill" }, "Drill"),
      reply && reply.name === session.account?.name && make("a", { class: "button", href: "#account" }, "Devices and keys"),
      make("a", { class: "button", href: "#leaderboard" }, "Leaderboard"));
    fill(byId("player-body"), ...(reply ? cards(session, reply) : [make("p", {}, problem)]));
    session.emit("change", undefined);
    if (reply?.recent.length) await progress.refresh(reply.name);
    part.hidden = !reply?.recent.length;
  }, false);
}
