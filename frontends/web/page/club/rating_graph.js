// A rating after each rated game, as a line.
/** @import {Rating} from "../net/types.js" */
import { make, makeSvg } from "../dom.js";

const WIDTH = 300;
const HEIGHT = 100;
const STEP = 50;
const days = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/**
 * Games are evenly spaced, since many are played within minutes and then none for days.
 * @param {Rating["history"]} history of two games or more
 */
export function ratingGraph(history) {
  const ratings = history.map(([, rating]) => rating);
  const low = Math.floor(Math.min(...ratings) / STEP) * STEP;
  const high = Math.max(Math.ceil(Math.max(...ratings) / STEP) * STEP, low + STEP);
  const points = ratings.map((rating, i) =>
    `${((i * WIDTH) / (ratings.length - 1)).toFixed(1)},${(((high - rating) * HEIGHT) / (high - low)).toFixed(1)}`).join(" ");
  const [first, last] = [history[0], history[history.length - 1]];
  const label = `The rating went from ${Math.round(first[1])} to ${Math.round(last[1])}, and was ${Math.round(Math.max(...ratings))} at its best.`;
  return make("div", { class: "rating-graph", role: "img", "aria-label": label },
    make("div", { class: "scale" }, make("span", {}, String(high)), make("span", {}, String(low))),
    makeSvg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" },
      makeSvg("polygon", { points: `0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}` }), makeSvg("polyline", { points })),
    make("div", { class: "dates" }, make("span", {}, days.format(first[0])), make("span", {}, days.format(last[0]))));
}
