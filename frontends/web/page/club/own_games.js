// An account's unfinished games: in the lobby, in the tab's title, and going to and from them.
/** @import {Session} from "../net/session.js" */
/** @import {OwnGame} from "../net/types.js" */
import { roughly } from "../contest/time.js";
import { button, byId, fill, make } from "../dom.js";
import { keepFresh } from "../net/asking.js";
import { toast } from "../notices.js";
import { person } from "../people.js";
import { travel, visit } from "../screens/travel.js";
import { counted, dotted, optionsInWords, termsInWords } from "../words.js";
import { aside } from "./controls.js";

const RECOUNT_MS = 5000;

/** @param {OwnGame} game */
const awaitsMove = ({ players, your_turn }) => your_turn && players.length > 1;

/**
 * @param {Session} session
 * @param {OwnGame} own
 */
function entry(session, own) {
  const { table, game, options, terms, players, seat, moves, score, due, waiting, practice } = own;
  const title = session.titleOf(game);
  const other = players.length > 1 ? players[1 - seat] : null;
  const idle = waiting || (other && !own.your_turn);
  return make("li", {},
    make("div", {},
      make("strong", {}, title, other && " against ", other && (terms?.days || terms?.rated ? person(session, other) : make("bdi", {}, other))),
      awaitsMove(own) && " ", awaitsMove(own) && make("span", { class: "badge turn" }, "Your turn"),
      aside(dotted(
        termsInWords(terms) || (!other && !waiting && optionsInWords(options)), practice && "practice",
        waiting ? "waiting for a player" : typeof score === "number" ? counted(score, "point") : counted(moves, "move"),
        due !== undefined && `${roughly(due - Date.now())} left${other && !own.your_turn ? " for their move" : ""}`))),
    button(idle ? "Look" : "Continue", () => visit(session, "join", table), {
      class: awaitsMove(own) ? "primary" : undefined, "data-key": table,
      "aria-label": `${idle ? "Look at" : "Continue"} ${title}${other ? ` against ${other}` : ""}, table ${table}`,
    }));
}

/**
 * A slow game is not waited at from the lobby.
 * @param {Session} session
 */
function stepAwayInLobby(session) {
  session.on("screen", (screen) => {
    if (screen !== "lobby" || !session.slow || !session.inPlay || !session.table.terms?.days) return;
    travel(session, "away", async () => session.slow && !byId("lobby").hidden && session.attempt("away").then(() => session.attempt("account")));
  });
}

/** @param {Session} session */
export function mountOwnGames(session) {
  const list = make("ul", { class: "entries" });
  const section = make("div", { id: "own-games", hidden: "" }, make("h2", {}, "Your games"), list);
  byId("openers").before(section);
  const refresh = async () => session.account && session.attempt("account");
  keepFresh(session, "lobby", refresh);
  session.on("turn", ({ game }) => {
    toast(`It is your turn in a game of ${session.titleOf(game)}. You will find it in the lobby.`);
    refresh();
  });
  // What was known of a game is out of date once one has been to it.
  session.on("ok", ({ left }) => left && refresh());
  session.on("closed", refresh);
  session.on("ended", refresh);
  // The host says when a turn comes, but not when it is taken on another device. The title of a hidden tab is in view too.
  setInterval(() => session.reminder && session.online && !session.travelling && refresh(), RECOUNT_MS);
  session.on("change", () => {
    const games = session.account?.games ?? [];
    section.hidden = !games.length;
    if (!byId("lobby").hidden) fill(list, ...games.map((game) => entry(session, game)));
    const here = session.slow && session.table.terms?.days && session.position?.turn === session.side;
    const waiting = games.filter((game) => awaitsMove(game) && game.table !== session.table.table).length + Number(Boolean(here));
    const reminder = waiting ? `(${waiting}) Your turn` : "";
    if (reminder === session.reminder) return;
    session.reminder = reminder;
    session.emit("change", undefined);
  });
  session.on("screen", () => fill(list, ...(session.account?.games ?? []).map((game) => entry(session, game))));
  stepAwayInLobby(session);
}
