// Names and scores as a club shows them: an account leads to its profile, and a score to its game.
/** @import {Session} from "./net/session.js" */
import { hrefOf } from "./address.js";
import { make } from "./dom.js";

/**
 * @param {Session} session
 * @param {string} name
 * @param {boolean} [guest]
 * @param {boolean} [bot]
 */
export function person({ hello }, name, guest, bot) {
  const shown = make("bdi", {}, name);
  const mark = bot ? "bot" : guest && "guest";
  if (mark) return name === mark ? shown : make("span", {}, shown, " ", make("small", { class: "guest" }, `(${mark})`));
  return hello.club ? make("a", { class: "who", href: hrefOf({ player: name }), "data-key": `who ${name}` }, shown) : shown;
}

/**
 * @param {Session} session
 * @param {string | false | undefined} id
 * @param {string} text
 */
export const gameLink = ({ hello }, id, text) =>
  (hello.club && id ? make("a", { class: "who", href: hrefOf({ replay: id }), "data-key": id }, text) : text);
