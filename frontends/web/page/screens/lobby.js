// The tables of a host, each with a small live board.
/** @import {Session} from "../net/session.js" */
/** @import {Ticket} from "../net/tickets.js" */
/** @import {Game, Listing} from "../net/types.js" */
import { address, amend, go, onAddress, ROOT } from "../address.js";
import { Board } from "../board/board.js";
import { button, byId, fill, make } from "../dom.js";
import { unpackView } from "../net/lean.js";
import { sleepingTickets } from "../net/tickets.js";
import { person } from "../people.js";
import { counted, dated, dotted, termsInWords } from "../words.js";
import { computerLevel, HUMAN, OPPONENT } from "./options.js";
import { startGame } from "./starting.js";
import { leaveSeat, setOut, succeeds, takeBack, visit } from "./travel.js";

const REFRESH_MS = 1000;
/** The tables in a page of `list`. */
const LIST_SIZE = 100;

class Card {
  board = new Board(make("div"));
  picture = make("div", { class: "picture", "aria-hidden": true });
  caption = make("div", { class: "caption" });
  element = make("li", {}, this.picture, this.caption);

  /**
   * @param {Session} session
   * @param {Listing} listing
   */
  show(session, { table, game, players, computers = [], over, watchers, score, view, terms, guests, bots }) {
    const waiting = players.includes(null);
    const names = players.map((name, seat) => (computers.includes(seat) ? `the computer (${name})` : name))
      .filter(Boolean).join(" and ");
    const people = players.flatMap((name, seat) => (name === null ? []
      : [" and ", computers.includes(seat) ? `the computer (${name})` : person(session, name, guests?.[seat], bots?.[seat])]));
    const own = (table === session.table.table && session.table.seat !== null) || session.account?.tables.includes(table);
    if (view) this.board.draw({ ...unpackView(view), coordinates: false });
    this.picture.replaceChildren(
      view ? this.board.element : make("span", {}, waiting ? "Waiting for a player" : table));
    fill(this.caption,
      make("strong", {}, ...people.slice(1)),
      make("p", { class: "aside" }, dotted(
        session.titleOf(game),
        termsInWords(terms),
        own && "Your table",
        over && "Finished",
        score !== undefined && counted(score, "point"),
        watchers > 0 && counted(watchers, "watcher"))),
      make("div", { class: "row even" },
        own && button("Return", () => visit(session, "join", table), { "aria-label": `Return to table ${table}` }),
        !own && waiting && button("Join", () => visit(session, "join", table),
          { class: "primary", "aria-label": `Join ${names} at table ${table}` }),
        !own && button("Watch", () => visit(session, "watch", table),
          { "aria-label": `Watch ${names} at table ${table}` })));
  }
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
 * @param {Session} session
 * @param {Ticket} ticket
 */
const continueLabel = (session, { asleep = "", saved }) => dotted(
  `Continue ${session.titleOf(asleep)}`,
  saved?.score !== undefined && counted(saved.score, "point"),
  saved?.size,
  saved && dated(saved.time));

/**
 * Under `parlor join` the program holds the ticket, and knows which game is meant.
 * @param {Session} session
 */
function continuers(session) {
  /** @param {() => Promise<boolean>} wake */
  const action = (wake) => () => setOut(session, "continue", async () => (await leaveSeat(session)) && wake());
  if (!session.hello.serving)
    return [session.hasSlept && button("Continue", action(() => succeeds(session, "continue")), { class: "primary" })];
  return sleepingTickets().map((ticket) =>
    button(continueLabel(session, ticket), action(() => takeBack(session, ticket)),
      { class: "primary", "data-key": ticket.table }));
}

const wantedPage = () => (/^[1-9]\d{0,5}$/.test(address().lobby ?? "") ? Number(address().lobby) : 1);

/** @param {number} page */
const addressOf = (page) => ({ ...address(), play: undefined, lobby: page > 1 ? String(page) : "" });

/**
 * @param {string} label
 * @param {number} step
 * @param {boolean} open
 */
const pageTurner = (label, step, open) =>
  button(label, () => open && go(addressOf(wantedPage() + step)), { "aria-disabled": !open });

/**
 * @param {HTMLElement} pager
 * @param {number} total
 * @param {number} size
 */
function showPages(pager, total, size) {
  const last = Math.max(Math.ceil(total / size), 1);
  if (wantedPage() > last) amend(addressOf(last));
  const page = wantedPage();
  fill(byId("table-count"),
    total ? dotted(counted(total, "table"), last > 1 && `page ${page} of ${last}`) : "Nobody is playing yet.");
  pager.hidden = last === 1;
  fill(pager, pageTurner("Previous page", -1, page > 1), pageTurner("Next page", 1, page < last));
}

/** @param {Session} session */
export function mountLobby(session) {
  /** @type {Map<string, Card>} */
  const cards = new Map();
  const pager = make("div", { id: "pages", class: "row", hidden: "" });
  byId("table-count").after(pager);
  /** @param {{total: number, size: number, tables: Listing[]}} list */
  const show = ({ total, size, tables }) => {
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
    showPages(pager, total, size);
  };
  // Another machine's host can only be asked for its list, which has no boards.
  const refresh = () => {
    if (!byId("lobby").hidden && !document.hidden)
      session.send(`${session.hello.serving ? "lobby" : "list"} ${wantedPage()}`);
  };
  session.on("lobby", show);
  session.on("tables", (list) => session.hello.serving || show({ ...list, size: LIST_SIZE }));
  onAddress(refresh);
  session.on("screen", refresh);
  setInterval(refresh, REFRESH_MS);
  session.on("change", () => {
    fill(byId("openers"), ...(session.may("sit")
      ? [...continuers(session), ...session.games.map((game) => make("div", { class: "row" }, ...openers(session, game)))]
      : [make("a", { class: "button primary", href: `${ROOT}/` }, "Play a game")]));
  });
}
