// Hints, and letting the computer play.
/** @import {Board} from "../board/board.js" */
/** @import {Badge} from "../board/hint_overlay.js" */
/** @import {Session} from "../net/session.js" */
/** @import {Hint} from "../net/types.js" */
import { showBadges } from "../board/hint_overlay.js";
import { button, byId, choiceGroup, fill, make } from "../dom.js";
import { onKey } from "../keys.js";
import { number } from "../words.js";
import { askForReview } from "./review.js";
import { SPEEDS } from "./timeline.js";

/**
 * @param {Session} session
 * @param {Board} board
 */
export function mountHints(session, board) {
  session.on("change", () => fill(byId("coach"), ...controls(session)));
  session.on("position", () => {
    showBadges(board, []);
    fill(byId("hint"));
  });
  session.on("hint", (hint) => {
    const badges = hint.moves.map((_, i) => badgeFor(hint, i));
    const said = badges.map(({ text }, i) => `${hint.moves[i].move}: ${text}`).join(", ");
    showBadges(board, badges);
    fill(byId("hint"), `The coach would play ${hint.move}.`, make("span", { class: "unseen" }, ` ${said}.`));
  });
  onKey(({ key, repeat }) => {
    const offer = offers(session).find(({ letter }) => letter === key.toLowerCase());
    if (!repeat) offer?.act();
    return Boolean(offer);
  });
}

/** @param {Session} session */
function offers(session) {
  const playing = session.position?.turn != null;
  return [
    { label: "Hint", letter: "i", open: playing && session.may("hint"), act: () => session.send("hint") },
    { label: "Autoplay", letter: "o", open: playing && session.may("autoplay"), act: () => session.send("autoplay") },
    { label: "Review", letter: "e", open: session.may("review"), act: () => askForReview(session) },
  ].filter(({ open }) => open);
}

/** @param {Session} session */
function controls(session) {
  const { autoplay } = session.table;
  const buttons = offers(session).map(({ label, letter, act }) => button(label, act, {
    "aria-keyshortcuts": letter,
    "aria-pressed": label === "Autoplay" ? autoplay !== null : undefined,
    title: `Key: ${letter.toUpperCase()}`,
  }));
  return [
    buttons.length > 0 && make("div", { class: "field", role: "group", "aria-label": "Coach" },
      make("span", { class: "label", "aria-hidden": true }, "Coach"),
      make("div", { class: "row even" }, ...buttons)),
    autoplay && choiceGroup(
      "Pace", SPEEDS, String(autoplay.speed || "max"), (speed) => session.send(`speed ${speed}`)),
  ];
}

/**
 * @param {Hint} hint
 * @param {number} place
 * @returns {Badge}
 */
function badgeFor({ moves, scale }, place) {
  const { value, outcome, direction, cell } = moves[place];
  const tone = place ? "neutral" : "good";
  if (outcome) return { direction, cell, text: outcome, tone: value > 0 ? "good" : value < 0 ? "bad" : "neutral" };
  if (scale === "chances") return { direction, cell, text: `${Math.round(100 * value)}%`, tone };
  const behind = scale === "points" ? `−${number(moves[0].value - value)}` : `#${place + 1}`;
  return { direction, cell, text: place ? behind : "best", tone };
}
