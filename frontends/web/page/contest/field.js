// Racers as a row or a grid of small boards, each with its place, name and score.
/** @import {Session} from "../net/session.js" */
/** @import {Racer, Standings} from "../net/types.js" */
import { make } from "../dom.js";
import { person } from "../people.js";
import { number } from "../words.js";
import { Mini } from "./mini.js";

/**
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  const node = element.firstChild ?? element.appendChild(new Text());
  if (node.nodeValue !== text) node.nodeValue = text;
}

class Card {
  mini = new Mini();
  #place = make("b", { class: "place" });
  #name = make("span", { class: "racer" });
  #score = make("span", { class: "score" });
  #named = "";
  element = make("li", {}, this.mini.element, this.#name, this.#place, this.#score);

  /**
   * @param {Session} session
   * @param {Racer} racer
   * @param {Standings} standings
   * @param {boolean} own
   */
  show(session, { name, guest, bot, recorded, board, place, score, done }, { shades, final }, own) {
    const named = JSON.stringify([name, guest, recorded, own]);
    if (named !== this.#named)
      this.#name.replaceChildren(own ? "You" : recorded ? make("span", {}, make("bdi", {}, name), " ", make("small", { class: "guest" }, "(recorded)")) : person(session, name, guest, bot));
    this.#named = named;
    this.mini.show(board, shades);
    write(this.#place, String(place));
    write(this.#score, number(score));
    this.element.classList.toggle("own", own);
    this.element.classList.toggle("done", done && !final);
  }
}

export class Field {
  /** @type {Card[]} They stay where they are, and take whichever racer is put there. */
  #cards = [];
  #session;

  /**
   * @param {Session} session
   * @param {string} label
   */
  constructor(session, label) {
    this.#session = session;
    this.element = make("ul", { class: "racers", "aria-label": label });
  }

  /**
   * @param {Racer[]} racers
   * @param {Standings} standings
   * @param {Racer} [own]
   */
  show(racers, standings, own) {
    for (const card of this.#cards.splice(racers.length)) {
      card.mini.dispose();
      card.element.remove();
    }
    racers.forEach((racer, i) => {
      if (!this.#cards[i]) this.element.append((this.#cards[i] = new Card()).element);
      this.#cards[i].show(this.#session, racer, standings, racer === own);
    });
  }
}
