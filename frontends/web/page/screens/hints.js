// Hints, and letting the computer play.
/** @import {Board} from "../board/board.js" */
/** @import {Badge} from "../board/hint_overlay.js" */
/** @import {Session} from "../net/session.js" */
/** @import {Hint} from "../net/types.js" */
import { showBadges } from "../board/hint_overlay.js";
import { button, byId, choiceGroup, fill, make } from "../dom.js";
import { onKey } from "../keys.js";
import { counted, number } from "../words.js";
import { askForReview } from "./review.js";
import { agrees, sendIfAgreed } from "./starting.js";
import { SPEEDS } from "./timeline.js";

/**
 * @param {Session} session
 * @param {Board} board
 */
export function mountHints(session, board) {
  session.on("change", () => {
    fill(byId("coach"), ...buttons(session));
    const pace = session.may("autoplay") && choiceGroup(
      "Autoplay pace", SPEEDS, String(session.table.pace || "max"), (speed) => session.send(`speed ${speed}`));
    // The pace comes out of the fold, to stand beside Stop, for as long as it matters.
    const running = session.table.autoplay !== null;
    fill(byId("pace"), running && pace);
    fill(byId("next-pace"), !running && pace);
  });
  session.on("position", () => {
    showBadges(board, []);
    fill(byId("hint"));
  });
  session.on("hint", (hint) => {
    const badges = hint.moves.slice(0, hint.shown).map((_, i) => badgeFor(hint, i));
    const said = badges.map(({ text }, i) => `${hint.moves[i].move}: ${text}`).join(", ");
    showBadges(board, badges);
    const odds = hint.goal ? `: ${percent(hint.moves[0].chance ?? 0)} to reach ${hint.goal}` : "";
    fill(byId("hint"), `The coach ${hint.unsure ? "is unsure, and guesses" : "would play"} ${hint.move}${odds}.`,
      costInWords(hint),
      make("span", { class: "unseen" }, ` ${said}.`));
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
  const running = session.table.autoplay !== null;
  return [
    { label: "Hint", letter: "i", open: playing && session.may("hint"), act: () => sendIfAgreed(session, "hint", "Hint") },
    {
      label: running ? "Stop" : "Autoplay",
      letter: "o",
      open: (playing || running) && session.may("autoplay"),
      act: async () => (running || (await agrees(session, "autoplay", "Autoplay"))) && session.send(`autoplay ${running ? "off" : "on"}`),
    },
    { label: "Review", letter: "e", open: session.may("review"), act: () => askForReview(session) },
  ].filter(({ open }) => open);
}

/** @param {Session} session */
function buttons(session) {
  return offers(session).map(({ label, letter, act }) => button(label, act, {
    class: label === "Stop" ? "primary" : undefined,
    "aria-keyshortcuts": letter,
    "data-key": letter,
    title: `Key: ${letter.toUpperCase()}`,
  }));
}

/**
 * @param {Hint} hint
 * @param {number} place
 * @returns {Badge}
 */
function badgeFor({ moves, scale, unsure }, place) {
  const { value, chance, outcome, direction, cell } = moves[place];
  const tone = place ? "neutral" : "good";
  if (unsure) return { direction, cell, text: "?", tone };
  if (outcome) return { direction, cell, text: outcome, tone: value > 0 ? "good" : value < 0 ? "bad" : "neutral" };
  if (scale === "chances") return { direction, cell, text: `${Math.round(100 * value)}%`, tone };
  const cost = moves[0].value - value;
  const behind = scale === "points" ? `${cost > 0 ? "−" : ""}${number(cost)}` : `#${place + 1}`;
  return { direction, cell, text: `${place ? behind : "best"}${chance === undefined ? "" : ` · ${percent(chance)}`}`, tone };
}

/**
 * Explains the badges by the first one that shows a cost.
 * @param {Hint} hint
 */
function costInWords({ moves, scale, shown, unsure }) {
  const others = moves.slice(1, shown).filter(({ outcome }) => !outcome);
  if (scale !== "points" || unsure || !others.length) return "";
  const worse = others.find(({ value }) => value < moves[0].value);
  if (!worse) return " 0 means that a move is expected to score just as much.";
  const cost = moves[0].value - worse.value;
  return ` −${number(cost)} means that ${worse.move} is expected to score ${counted(cost, "point")} less by the end.`;
}

/**
 * 0% and 100% are kept for certainties.
 * @param {number} chance
 */
function percent(chance) {
  return `${chance > 0 && chance < 1 ? Math.min(Math.max(Math.round(100 * chance), 1), 99) : 100 * chance}%`;
}
