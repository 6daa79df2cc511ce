// The moments that mattered in a reviewed game. The open one has its line, which plays on the large board.
/** @import {Session} from "../net/session.js" */
/** @import {Moment} from "../net/types.js" */
import { Board } from "../board/board.js";
import { showBadges } from "../board/hint_overlay.js";
import { button, byId, fill, make } from "../dom.js";
import { badgesOf, lineOf, pictureAt, verdictOf, viewOf } from "./lesson.js";

export { styled } from "./style.js";

export class Moments {
  #session;
  #board;
  #cards;
  #step = 0;
  #hasBoard = false;
  /** @type {Moment | undefined} */
  #open;

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {Moment[]} moments
   * @param {(index: number) => void} go to a move of the review
   */
  constructor(session, board, moments, go) {
    this.#session = session;
    this.#board = board;
    this.#cards = moments.map((moment) => {
      const opener = button("", () => go(moment.index), { "data-key": `moment ${moment.index}` });
      const small = new Board(make("div"));
      opener.append(make("div", { class: "thumbnail", "aria-hidden": true }, small.element), make("span", {}, moment.say));
      return { moment, opener, small, details: make("div", { class: "details" }) };
    });
    byId("moments").replaceChildren(make("h2", { class: "label" }, "The moments that mattered"),
      make("ol", {}, ...this.#cards.map(({ moment, opener, details }) => make("li", { class: moment.mark }, opener, details))));
  }

  /**
   * @param {number} index of the review's move that is on show
   * @returns {boolean} whether it is one of the moments
   */
  point(index) {
    const open = this.#cards.find(({ moment }) => moment.index === index)?.moment;
    if (open !== this.#open) this.#step = 0;
    this.#open = open;
    this.#show();
    return Boolean(open);
  }

  /** Gives the large board back to the table. */
  close() {
    this.point(-1);
  }

  #show() {
    const open = this.#open;
    const go = (/** @type {number} */ step) => {
      this.#step = step;
      this.#show();
    };
    for (const { moment, opener, small, details } of this.#cards) {
      small.draw({ ...viewOf(pictureAt(moment, moment === open ? this.#step : 0)), coordinates: false });
      opener.setAttribute("aria-expanded", String(moment === open));
      fill(details, ...(moment === open ? [...verdictOf(moment), lineOf(moment, this.#step, go)] : []));
    }
    const view = open ? viewOf(pictureAt(open, this.#step)) : this.#hasBoard && this.#session.position?.view;
    if (view) {
      this.#board.draw(view);
      showBadges(this.#board, open && !this.#step ? badgesOf(open) : []);
    }
    this.#hasBoard = Boolean(open);
    byId("stage").classList.toggle("teaching", this.#hasBoard);
  }
}
