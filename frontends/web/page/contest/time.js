// Spans of time and places in a ranking, as people read them.
import { counted } from "../words.js";

const MINUTE = 60;
const HOUR = 3600;
const DAY = 86400;

/** Below this a clock shows tenths. */
export const LOW_MS = 10_000;

/** @param {number} value */
const twoDigits = (value) => String(Math.floor(value)).padStart(2, "0");

/**
 * Rounded down, so that it never shows time that is not there.
 * @param {number} ms
 */
export function clockFace(ms, tenths = false) {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const [hours, minutes] = [Math.floor(seconds / HOUR), Math.floor(seconds / MINUTE)];
  if (seconds >= DAY) return `${Math.floor(seconds / DAY)}d ${hours % 24}h`;
  const face = `${hours ? `${hours}:${twoDigits(minutes % 60)}` : minutes}:${twoDigits(seconds % MINUTE)}`;
  return tenths && ms < LOW_MS ? `${face}.${Math.floor(Math.max(ms, 0) / 100) % 10}` : face;
}

/** @param {number} ms */
export function roughly(ms) {
  const seconds = Math.max(ms, 0) / 1000;
  if (seconds >= 2 * DAY) return counted(Math.round(seconds / DAY), "day");
  return seconds >= HOUR ? counted(Math.round(seconds / HOUR), "hour") : counted(Math.ceil(seconds / MINUTE), "minute");
}

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string | undefined>} */
const ENDINGS = { one: "st", two: "nd", few: "rd" };

/** @param {number} place */
export const ordinal = (place) => `${place}${ENDINGS[ordinals.select(place)] ?? "th"}`;

/** An element that counts down by itself. Screen readers read it only when asked. */
export class Countdown {
  element = document.createElement("span");
  #timer = 0;
  #format;

  /** @param {(ms: number) => string} format */
  constructor(format) {
    this.#format = format;
    this.element.setAttribute("role", "timer");
  }

  /** @param {number} ms left at this moment */
  set(ms, running = true) {
    const end = performance.now() + ms;
    clearTimeout(this.#timer);
    const show = (left = ms) => {
      const text = this.#format(Math.max(left, 0));
      if (this.element.textContent !== text) this.element.textContent = text;
      const step = left < LOW_MS + 1000 ? 100 : 1000;
      if (running && left > 0) this.#timer = setTimeout(() => show(end - performance.now()), (left % step) + 1);
    };
    show();
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
