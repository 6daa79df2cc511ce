// A drill: a position to answer, and then why. Its address is #drill, or #drill=GAME.
/** @import {Session} from "../net/session.js" */
/** @import {Direction, Drill} from "../net/types.js" */
import { address, amend } from "../address.js";
import { Board } from "../board/board.js";
import { showBadges } from "../board/hint_overlay.js";
import { neighbour } from "../board/moves.js";
import { onSwipe } from "../board/swipe.js";
import { button, byId, choiceGroup, fill, make } from "../dom.js";
import { directionOf } from "../keys.js";
import { inWords, keepFresh, request } from "../net/asking.js";
import { toast } from "../notices.js";
import { ARROWS, counted } from "../words.js";
import { badgesOf, lineOf, pictureAt, verdictOf, viewOf } from "./lesson.js";
import { styled } from "./style.js";

class Drilling {
  /** @type {Drill | undefined} The question, and then the answer. */
  #drill;
  #step = 0;
  #busy = false;
  #problem = "";
  #session;
  #board = new Board(make("div", { id: "drill-board", "aria-label": "Position" }));
  #badges = make("div", { class: "badges", "aria-hidden": true });
  #easel = make("div", { class: "easel" }, this.#board.element, this.#badges);
  #words = make("div", { id: "drill-words", class: "details", "aria-live": "polite" });
  #controls = make("div", { class: "details" });

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    fill(byId("drill-body"), this.#easel, make("div", { class: "details" }, this.#words, this.#controls));
    onSwipe(this.#board.element, (way) => this.#drill?.directions && this.#answer(way));
    this.#board.element.addEventListener("click", (event) =>
      this.#choose(this.#board.cells.findIndex((cell) => event.composedPath().includes(cell))));
    document.addEventListener("keydown", (event) => {
      const isOurs = !byId("drill").hidden && !event.altKey && !event.ctrlKey && !event.metaKey && !document.querySelector("dialog[open]");
      if (isOurs && this.#takeKey(event)) event.preventDefault();
    });
    this.next = keepFresh(session, "drill", () => this.#ask(), false);
  }

  get #game() {
    return this.#session.gameNamed(address().drill ?? "")?.game ?? "";
  }

  async #ask() {
    await this.#session.until(() => this.#session.games.length > 0);
    this.#busy = true;
    this.#problem = "";
    this.#show();
    const { reply, problem } = await request(this.#session, `drill ${this.#game}`, "drill");
    [this.#drill, this.#problem, this.#step, this.#busy] = [reply, problem, 0, false];
    this.#show();
  }

  /** @param {string} move */
  async #answer(move) {
    if (!this.#drill || this.#drill.line || this.#busy) return;
    this.#busy = true;
    const stop = this.#session.on("answered", (reply) => (this.#drill = reply));
    const refusal = await this.#session.attempt(`answer ${move} card=${this.#drill.card}`);
    stop();
    this.#busy = false;
    if (refusal?.code === "stale") {
      toast("That position was dealt with in another window. Here is the next.");
      return this.next();
    }
    this.#problem = !refusal ? "" : refusal.code === "illegal-move" ? "That is not a legal move here." : inWords(refusal);
    this.#show();
    if (!refusal) byId("drill-next").focus({ preventScroll: true });
  }

  /** @param {number} cell */
  #choose(cell) {
    if (cell >= 0 && this.#drill?.choosable) this.#answer(`cell ${cell}`);
  }

  /** @param {number} step */
  #go(step) {
    this.#step = Math.min(Math.max(step, 0), this.#drill?.line?.length ?? 0);
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const way = directionOf(event);
    const { view, cells } = this.#board;
    const focused = cells.findIndex((cell) => cell === document.activeElement);
    if (!this.#drill || !view) return false;
    if (this.#drill.line) {
      if (way !== "left" && way !== "right") return false;
      this.#go(this.#step + (way === "left" ? -1 : 1));
    } else if (event.key === "?") {
      this.#answer("?");
    } else if (way && this.#drill.directions) {
      if (!event.repeat) this.#answer(way);
    } else if (way) {
      cells[focused < 0 ? cells.findIndex((cell) => cell.tabIndex === 0) : neighbour(view, focused, way)]?.focus();
    } else if (focused >= 0 && (event.key === "Enter" || event.key === " ")) {
      this.#choose(focused);
    } else {
      return false;
    }
    return true;
  }

  /** @param {Drill} drill */
  #showBoard(drill) {
    const view = viewOf(pictureAt(drill, this.#step));
    const chooses = Boolean(drill.choosable && !drill.line);
    this.#board.draw(view);
    this.#board.element.classList.toggle("chosen", chooses);
    this.#board.element.classList.toggle("swiped", Boolean(drill.directions && !drill.line));
    const first = view.legal?.[0] ?? view.cells.findIndex(({ label }) => !label);
    this.#board.cells.forEach((cell, i) => (chooses ? (cell.tabIndex = i === first ? 0 : -1) : cell.removeAttribute("tabindex")));
    showBadges(this.#board, drill.line && !this.#step ? badgesOf(drill) : [], this.#badges);
  }

  /** @param {Drill} drill */
  #controlsFor(drill) {
    if (drill.line)
      return [lineOf(drill, this.#step, (step) => this.#go(step)), button("Next position", this.next, { id: "drill-next", class: "primary" })];
    const ways = /** @type {Direction[]} */ (drill.directions ? Object.keys(ARROWS) : []);
    return [
      ways.length > 0 && make("div", { class: "row even" },
        ...ways.map((way) => button(ARROWS[way], () => this.#answer(way), { "aria-label": `Answer ${way}` }))),
      button("Show me", () => this.#answer("?"), { "aria-keyshortcuts": "?" }),
    ];
  }

  #show() {
    const drill = this.#drill;
    this.#easel.hidden = !drill;
    this.#easel.classList.toggle("outdated", this.#busy);
    if (drill) this.#showBoard(drill);
    const waiting = (drill?.waiting ?? 0) - 1;
    fill(this.#words, ...(this.#busy ? [make("p", {}, "Looking for a position…")] : !drill ? [] : [
      make("p", { class: "aside" }, `${drill.title}. ${drill.from}`),
      make("p", { class: `say ${drill.line ? (drill.right ? "correct" : "wrong") : ""}` }, drill.say),
      ...verdictOf(drill),
      drill.returns && make("p", { class: "aside" }, drill.returns),
      waiting > 0 && make("p", { class: "aside" }, `${counted(waiting, "more position")} waiting.`),
    ]), this.#problem && make("p", {}, this.#problem));
    const games = this.#session.games.filter(({ position }) => position?.coded);
    fill(this.#controls, ...(drill ? this.#controlsFor(drill) : []),
      choiceGroup("Game", [["", "Any"], ...games.map(({ game, title }) => /** @type {[string, string]} */ ([game, title]))],
        this.#game, (game) => {
          amend({ ...address(), drill: game });
          this.next();
        }));
  }
}

/** @param {Session} session */
export async function mountDrill(session) {
  await styled;
  return new Drilling(session);
}
