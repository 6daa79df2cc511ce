// The tables of a host, each with a small live board.
/** @import {Session} from "../net/session.js" */
/** @import {Game, Listing} from "../net/types.js" */
import { Board } from "../board/board.js";
import { button, byId, fill, make } from "../dom.js";
import { unpackView } from "../net/lean.js";
import { sleepingTickets, wake } from "../net/seat.js";
import { counted, dotted, number } from "../words.js";
import { computerLevel, HUMAN, OPPONENT } from "./options.js";
import { showTable } from "./screens.js";
import { agrees, startGame } from "./starting.js";

const REFRESH_MS = 1000;

class Card {
  board = new Board(make("div"));
  picture = make("div", { class: "picture", "aria-hidden": true });
  caption = make("div", { class: "caption" });
  element = make("li", {}, this.picture, this.caption);

  /**
   * @param {Session} session
   * @param {Listing} listing
   */
  show(session, { table, game, players, watchers, score, view }) {
    const waiting = players.includes(null);
    const names = players.filter(Boolean).join(" and ");
    if (view) this.board.draw(unpackView(view));
    this.picture.replaceChildren(
      view ? this.board.element : make("span", {}, waiting ? "Waiting for a player" : table));
    fill(this.caption,
      make("strong", {}, make("bdi", {}, names)),
      make("p", { class: "aside" }, dotted(
        session.titleOf(game),
        score !== undefined && `${number(score)} points`,
        watchers > 0 && counted(watchers, "watcher"))),
      make("div", { class: "row even" },
        waiting && button("Join", () => visit(session, "join", table),
          { class: "primary", "aria-label": `Join ${names} at table ${table}` }),
        button("Watch", () => visit(session, "watch", table),
          { "aria-label": `Watch ${names} at table ${table}` })));
  }
}

/**
 * @param {Session} session
 * @param {() => void} go
 */
async function goElsewhere(session, go) {
  if (!(await agrees(session, "leave", "Leave"))) return;
  if (session.may("resign")) session.send("leave");
  go();
  showTable();
}

/**
 * @param {Session} session
 * @param {"join" | "watch"} verb
 * @param {string} table
 */
function visit(session, verb, table) {
  if (verb === "join" && session.watchOnly) return location.assign(`/join/${table}`);
  if (table === session.table.table && session.may("move")) showTable();
  else goElsewhere(session, () => session.send(`${verb} ${table}`));
}

/**
 * @param {Session} session
 * @param {Game} game
 */
function openers(session, game) {
  if (game.seats === 1)
    return [button(`Play ${game.title}`, () => startGame(session, game), { class: "primary" })];
  return [
    button(`${game.title} with a friend`,
      () => startGame(session, game, { [OPPONENT]: HUMAN }), { class: "primary" }),
    computerLevel(game) && button(`${game.title} against the computer`,
      () => startGame(session, game, { [OPPONENT]: computerLevel(game) })),
  ];
}

/**
 * Under `parlor join` the program holds the ticket, and knows which game is meant.
 * @param {Session} session
 */
function continuers(session) {
  if (!session.hello.serving)
    return [session.hasSlept &&
      button("Continue", () => goElsewhere(session, () => session.send("continue")), { class: "primary" })];
  return sleepingTickets().map((ticket) =>
    button(`Continue ${session.titleOf(ticket.asleep ?? "")}`, () => goElsewhere(session, () => wake(session, ticket)),
      { class: "primary", "data-key": ticket.table }));
}

/** @param {Session} session */
export function mountLobby(session) {
  /** @type {Map<string, Card>} */
  const cards = new Map();
  /** @param {{total: number, tables: Listing[]}} list */
  const show = ({ total, tables }) => {
    // Cards keep their places, so that none moves from under a pointer.
    for (const [name, card] of cards) {
      if (tables.some(({ table }) => table === name)) continue;
      card.element.remove();
      cards.delete(name);
    }
    for (const listing of tables) {
      const card = cards.get(listing.table) ?? new Card();
      if (!cards.has(listing.table)) byId("tables").append(card.element);
      cards.set(listing.table, card);
      card.show(session, listing);
    }
    const part = total > tables.length ? `${tables.length} of ` : "";
    fill(byId("table-count"), total ? part + counted(total, "table") : "Nobody is playing yet.");
  };
  // Another machine's host can only be asked for its list, which has no boards.
  const refresh = () => {
    if (!byId("lobby").hidden && !document.hidden) session.send(session.hello.serving ? "lobby" : "list");
  };
  session.on("lobby", show);
  session.on("tables", (list) => session.hello.serving || show(list));
  session.on("screen", refresh);
  setInterval(refresh, REFRESH_MS);
  session.on("change", () => {
    fill(byId("openers"), ...(session.may("sit")
      ? [...continuers(session), ...session.games.flatMap((game) => openers(session, game))]
      : [make("a", { class: "button primary", href: "/" }, "Play a game")]));
  });
}
