// Bar charts. Each says in words what it shows, for those who cannot see it.
import { make } from "../dom.js";
import { number } from "../words.js";

/** @typedef {{name: string, value: number | null | undefined}} Bar without a value it is a gap */

/**
 * The next of 1, 2, 3, 4, 5, 6, 8 or 10 times a power of ten.
 * @param {number} value
 */
function roundedUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return power * ([1, 2, 3, 4, 5, 6, 8].find((factor) => factor * power >= value) ?? 10);
}

/**
 * @param {string} title
 * @param {Node} chart
 */
const figure = (title, chart) => make("figure", {}, make("figcaption", {}, title), chart);

/**
 * Upright bars, from the earliest to the latest. There is none unless two can be compared.
 * @param {string} title
 * @param {Bar[]} bars
 * @param {number} [most] the top of the axis
 */
export function upright(title, bars, most) {
  const known = bars.flatMap(({ name, value }) => (typeof value === "number" ? { name, value } : []));
  if (known.length < 2) return null;
  const highest = Math.max(...known.map(({ value }) => value));
  const top = most ?? roundedUp(highest);
  const [first, last] = [known[0], known[known.length - 1]];
  const label = `From ${number(Math.round(first.value))} to ${number(Math.round(last.value))}; ${number(Math.round(highest))} at the highest.`;
  return figure(title, make("div", { class: "upright", role: "img", "aria-label": label },
    make("div", { class: "scale" }, ...[top, top / 2, 0].map((tick) => make("span", {}, number(tick)))),
    make("div", { class: "bars" }, ...bars.map(({ name, value }) => {
      const bar = make("i", { title: typeof value === "number" ? `${name}: ${number(Math.round(value))}` : undefined });
      bar.style.height = typeof value === "number" ? `max(2px, ${(100 * value) / top}%)` : "0";
      return bar;
    })),
    make("div", { class: "ends" }, make("span", {}, bars[0].name), make("span", {}, bars[bars.length - 1].name))));
}

/**
 * Bars on their sides.
 * @param {string} title
 * @param {[name: string, share: number, text: string][]} rows
 */
export function level(title, rows) {
  return rows.length > 0 && figure(title, make("dl", { class: "level" }, ...rows.flatMap(([name, share, text]) => {
    const bar = make("i");
    bar.style.width = `${100 * share}%`;
    return [make("dt", {}, name), make("dd", {}, make("span", {}, bar), text)];
  })));
}
