// Numbers, options and names as people read them.
/** @import {Options, Terms} from "./net/types.js" */

export const ARROWS = { left: "←", up: "↑", down: "↓", right: "→" };

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} phrase */
export const sentence = (phrase) => capitalised(phrase).replace(/[^.!?]$/, "$&.");

const digits = new Intl.NumberFormat("en");

/** @param {number} value */
export const number = (value) => digits.format(value);

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} time in milliseconds since 1970 */
export const dated = (time) => dates.format(time);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {Terms | null} [terms] */
export const termsInWords = (terms) => dotted(
  terms?.daily && "Daily game", terms?.race ? "Race" : terms?.clock, terms?.days ? `${counted(terms.days, "day")} a move` : "",
  terms?.rated && "Rated", terms?.private && "Private");

/** @param {Options} options */
export function optionsInWords(options) {
  return dotted(...Object.entries(options).map(([name, value]) => {
    if (name === "vs" && value === "human") return "two players";
    if (name === "side") return `as ${capitalised(String(value))}`;
    return name === "vs" || typeof value === "number" ? `${name} ${value}` : `${value} ${name}`;
  }));
}
