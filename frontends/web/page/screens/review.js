// The verdict on a game, and going from mistake to mistake in its replay.
/** @import {Board} from "../board/board.js" */
/** @import {Graph} from "../coach/graph.js" */
/** @import {Moments} from "../coach/moments.js" */
/** @import {Session} from "../net/session.js" */
/** @import {Review, Table} from "../net/types.js" */
import { showBadges } from "../board/hint_overlay.js";
import { button, byId, fill, make } from "../dom.js";
import { onDemand } from "../extras.js";
import { onKey } from "../keys.js";
import { SLIPS } from "../notices.js";
import { dotted } from "../words.js";

const loadPictures = onDemand(async () => {
  const [{ Graph }, { Moments, styled }] = await Promise.all([import("../coach/graph.js"), import("../coach/moments.js")]);
  await styled;
  return { Graph, Moments };
});

/** @param {Session} session */
export function askForReview(session) {
  if (session.may("rewind")) session.send("rewind");
  else if (session.may("seek")) session.send("pause");
  session.send("review");
  if (session.online) session.emit("reviewing", undefined);
}

/**
 * Tells the game on show from any other, even in a log whose games have no ids.
 * @param {Table} table
 */
function gameOnShow({ id, timeline }) {
  const begun = timeline?.marks.filter(({ kind, position }) => kind === "game" && position <= timeline.position);
  return `${id} ${begun?.length}`;
}

/**
 * @param {Session} session
 * @param {Board} board
 */
export function mountReview(session, board) {
  /** @type {Walk | null} */
  let walk = null;
  /** @type {Table | null} The table as last seen, while its review is being made. */
  let awaited = null;
  let stays = false;
  let lastSeq = -1;
  const show = () => {
    fill(byId("review-busy"), awaited && "Reviewing the game…");
    byId("review").hidden = byId("review-summary").hidden = !walk;
  };
  const drop = () => {
    walk?.close();
    walk = awaited = null;
    show();
  };
  session.on("reviewing", (inPlace) => {
    drop();
    loadPictures();
    stays = Boolean(inPlace);
    awaited = session.table;
    show();
  });
  session.on("review", (review) => {
    if (!awaited || review.id !== (awaited.id ?? "")) return;
    awaited = null;
    walk = new Walk(session, board, review);
    show();
    if (stays) return walk.follow();
    if (board.element.getBoundingClientRect().top < 0) scrollTo(0, 0);
    const turning = review.moves.findIndex(({ seq }) => seq === review.turning_point);
    walk.go(turning < 0 ? review.moments[0]?.index ?? -1 : turning);
  });
  session.on("table", (table) => {
    if (awaited && (table.id !== awaited.id || (awaited.timeline && !table.timeline))) drop();
    if (walk && walk.game !== gameOnShow(table)) drop();
    awaited &&= table;
    walk?.follow();
  });
  session.on("position", ({ event, seq }) => {
    if (walk && !walk.seeks && event !== "state") drop();
    // A seek to the same place wipes the badges, and no change to the table follows to draw them again.
    if (seq === lastSeq) walk?.follow();
    lastSeq = seq;
  });
  // A slip answers a move or a hint, so the review may still be on its way.
  session.on("error", ({ code }) => awaited && !SLIPS.includes(code) && drop());
  session.on("offline", () => awaited && drop());
  session.on("screen", (screen) => screen !== "table" && drop());
  onKey(({ key }) => {
    const step = { z: -1, x: 1 }[key.toLowerCase()];
    if (step) walk?.jump(step);
    return Boolean(step && walk);
  });
}

/** @param {Review} review */
function overall({ mistakes, moves, unsure }) {
  if (mistakes.length || unsure) return "";
  return moves.some(({ mark }) => mark !== "ok") ? "There were only inaccuracies." : "No mistakes were found.";
}

/** A review on show. Where the game cannot be rewound, only the words and the graph move. */
class Walk {
  #index = -1;
  #session;
  #board;
  #review;
  /** @type {Graph | null} */
  #graph = null;
  /** @type {Moments | null} */
  #moments = null;
  #isClosed = false;

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {Review} review
   */
  constructor(session, board, review) {
    this.#session = session;
    this.#board = board;
    this.#review = review;
    this.seeks = session.may("seek");
    this.game = gameOnShow(session.table);
    fill(byId("accuracy"), ...(review.unsure ? [] : review.players).map(({ name, accuracy }) => make("div", {},
      make("dt", {}, review.players.length > 1 ? make("bdi", {}, name) : "Accuracy"),
      make("dd", {}, accuracy?.toFixed(1) ?? "?"))));
    fill(byId("review-counts"), dotted(...review.counts.map(({ say }) => say)),
      review.notice && !review.unsure && make("br", {}), review.notice);
    byId("mistakes").replaceChildren(...(review.mistakes.length ? [
      button("‹ Mistake", () => this.jump(-1), { "aria-label": "Previous mistake", "aria-keyshortcuts": "z" }),
      button("Mistake ›", () => this.jump(1), { "aria-label": "Next mistake", "aria-keyshortcuts": "x" }),
    ] : []));
    fill(byId("moments"));
    fill(byId("graph"));
    this.#addPictures();
  }

  async #addPictures() {
    const parts = await loadPictures();
    if (!parts || this.#isClosed) return;
    const review = this.#review;
    const go = (/** @type {number} */ index) => this.go(index);
    if (review.moves.length && !review.unsure) byId("graph").append((this.#graph = new parts.Graph(review, go)).element);
    if (review.moments.length) this.#moments = new parts.Moments(this.#session, this.#board, review.moments, go);
    this.#show();
  }

  close() {
    this.#isClosed = true;
    this.#moments?.close();
    showBadges(this.#board, []);
  }

  /** @param {number} index of a move, or -1 for none */
  go(index) {
    this.#index = index;
    if (this.seeks && index >= 0) {
      this.#session.send("pause");
      this.#session.send(`seek ${this.#review.moves[index].position}`);
    }
    this.#show();
  }

  /** @param {number} step */
  jump(step) {
    const { mistakes } = this.#review;
    const index = step > 0
      ? mistakes.find((later) => later > this.#index)
      : mistakes.filter((earlier) => this.#index < 0 || earlier < this.#index).pop();
    if (index !== undefined) this.go(index);
  }

  follow() {
    const { timeline } = this.#session.table;
    if (this.seeks) this.#index = this.#review.moves.findIndex(({ position }) => position === timeline?.position);
    this.#show();
  }

  #show() {
    const move = this.#review.moves[this.#index];
    this.#graph?.point(this.#index);
    const isMoment = this.#moments?.point(this.#index);
    fill(byId("verdict"), move?.say ?? overall(this.#review), !isMoment && move?.reason && `. ${move.reason}`);
    if (!isMoment && move && move.mark !== "ok" && move.position === this.#session.table.timeline?.position)
      showBadges(this.#board, [{ ...move, text: "better", tone: "good" }]);
  }
}
