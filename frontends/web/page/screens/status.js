// The title, the counters, the status and who sits where.
/** @import {Session} from "../net/session.js" */
/** @import {Position, Seat} from "../net/types.js" */
import { piece } from "../board/faces.js";
import { motionWanted } from "../board/motion.js";
import { byId, fill, make } from "../dom.js";
import { person } from "../people.js";
import { counted, dotted, number, termsInWords } from "../words.js";

const LETTERS_ON_A_COUNTER = 6;
const PRACTICE = "Practice raises no best score and counts as no win or loss.";

/** The id of the game that was replayed last, if it counts for nobody. */
let voidGame = "";

/** @param {string} title which is set smaller if it is long */
function showTitle(title) {
  fill(byId("title"), make("span", {}, title));
  byId("title").style.setProperty("--letters", String(title.length));
}

/** @param {Session} session */
const isRecorded = (session) => session.table.timeline?.live === false && !session.may("move");

/** @param {Session} session */
export function mountStatus(session) {
  let toldAt = 0;
  const show = () => {
    byId("table").classList.toggle("waiting", session.waiting);
    byId("table").classList.toggle("recorded", isRecorded(session));
    if (session.waiting) showWaiting(session);
    if (!session.position) return;
    const { view } = fromOwnSide(session, session.position);
    showTitle(view.title);
    fill(byId("status"), view.status);
    byId("status").className = view.mood;
    fill(byId("remarks"), ...remarks(session, session.position));
    fill(byId("practice"), session.table.practice && session.may("move") && PRACTICE);
    if (!showsClocks(session))
      fill(byId("counters"), ...session.table.counters.map(({ name, value }) =>
        counter(playerOf(session, view.seat_names.indexOf(name)) || name, value)));
    showSeats(session, session.position, Math.floor((performance.now() - toldAt) / 1000));
  };
  session.on("table", () => (toldAt = performance.now()));
  session.on("ok", ({ replay, void: voided }) => {
    if (replay) voidGame = voided ? replay : "";
  });
  session.on("change", show);
  session.on("position", ({ points }) => points && floatPoints(points));
  setInterval(() => session.table.seats.some((seat) => seat.seconds) && show(), 1000);
}

/**
 * While they matter, the clocks take the counters' place, which is in view on any screen.
 * @param {Session} session
 */
export const showsClocks = ({ position, inPlay, replaying }) => position?.clocks?.length === 2 && (inPlay || replaying);

/**
 * A game's view is the same for everyone. This is it as one side sees it, who does not cheer a loss.
 * @param {Session} session
 * @param {Position} position
 * @returns {Position}
 */
export function fromOwnSide({ side }, position) {
  const { view, winner } = position;
  if (side === null || winner === undefined) return position;
  const banner = winner === side
    ? dotted("You won", view.banner)
    : dotted("You lost", view.banner.replace(/!$/, ""));
  return { ...position, view: { ...view, banner, mood: winner === side ? "good" : "neutral" } };
}

/** @param {Session} session */
function showWaiting(session) {
  showTitle(session.titleOf(session.awaited) || "New table");
  fill(byId("status"), "Waiting for a player");
  byId("status").className = "";
  fill(byId("vacancy"), "The game begins when a second player joins.", session.slow && " You need not wait here for that.");
  fill(byId("remarks"), dotted(termsInWords(session.table.terms), `Table ${session.table.table}`));
  for (const id of ["counters", "seats", "practice"]) fill(byId(id));
}

/**
 * Two people on a host swap sides at a rematch and take their wins along, so those go by name.
 * @param {Session} session
 * @param {number} seat or -1
 * @returns {string} empty where the side's own name serves better
 */
export function playerOf({ hosted, side, table: { seats } }, seat) {
  if (!hosted || !seats[seat] || seats.some(({ presence }) => ["computer", "shared"].includes(presence))) return "";
  if (seat === side) return "You";
  const names = seats.map(({ name }) => [...name]).map((letters) =>
    (letters.length > LETTERS_ON_A_COUNTER ? [...letters.slice(0, LETTERS_ON_A_COUNTER - 1), "…"] : letters).join(""));
  return seats[seat].presence === "vacant" || (side === null && names[0] === names[1]) ? "" : names[seat];
}

/**
 * @param {string} name
 * @param {number} value
 */
function counter(name, value) {
  return make("div", {}, make("dt", {}, name), make("dd", {}, number(value)));
}

/** @param {number} points */
function floatPoints(points) {
  if (!motionWanted()) return;
  const float = make("span", { class: "points", "aria-hidden": true }, `+${number(points)}`);
  byId("table").append(float);
  const keyframes = { translate: ["0 0", "0 -1.6rem"], opacity: [1, 1, 0] };
  // It ends with the slide: while anything moves, Chromium holds the answer to a key for a frame.
  float.animate(keyframes, { duration: 240, easing: "ease-out" }).onfinish = () => float.remove();
}

/**
 * @param {Session} session
 * @param {Position} position
 */
function remarks(session, { turn }) {
  const { id, seats, practice, watchers, note, terms } = session.table;
  const playing = session.may("move");
  return [
    playing ? turn !== null && turn === session.side && "Your move" : !isRecorded(session) && "Watching",
    !playing && seats.length === 1 && person(session, seats[0].name, seats[0].guest, seats[0].bot),
    termsInWords(terms),
    practice && "Practice",
    voidGame && id === voidGame && "Void: it counts for nobody",
    watchers > 0 && counted(watchers, "watcher"),
    note,
  ].flatMap((part) => (part ? [" · ", part] : [])).slice(1);
}

/**
 * @param {Session} session
 * @param {Position} position
 * @param {number} elapsed seconds since the table was described
 */
function showSeats(session, { view, turn }, elapsed) {
  const { table, side, ratings } = session;
  const seats = table.seats.length > 1 ? table.seats : [];
  fill(byId("seats"), ...seats.map((seat, i) =>
    make("li", { "aria-current": i === turn },
      piece(view.seat_names[i], i),
      make("span", { class: "unseen" }, `${view.seat_names[i]}: `),
      make("div", {},
        !seat.bot && (seat.presence === "vacant" || seat.presence === "computer" || (table.options.vs !== "human" && seat.name === table.options.vs))
          ? make("bdi", {}, seat.presence === "vacant" ? "Free seat" : seat.name)
          : person(session, seat.name, seat.guest, seat.bot),
        make("small", {}, dotted(ratings.id === table.id && ratings.said[i], i === side && "you",
          seatRemark(seat, elapsed) || (i === turn && ratings.id !== table.id && "to move")))))));
}

/**
 * @param {Seat} seat
 * @param {number} elapsed
 */
function seatRemark({ presence, seconds, rematch }, elapsed) {
  if (presence === "away") return seconds === undefined ? "away" : `away, ${Math.max(seconds - elapsed, 0)} s left`;
  if (rematch) return "wants a rematch";
  return presence === "computer" ? "computer" : "";
}
