// The rules, in the games' own words, and how to work the page.
/** @import {Session} from "../net/session.js" */
/** @import {Game, Option} from "../net/types.js" */
import { address, go, onAddress } from "../address.js";
import { hasCellMoves, hasDirections } from "../board/board.js";
import { byId, fill, make } from "../dom.js";
import { sentence } from "../words.js";
import { HUMAN, labelOf } from "./options.js";

/** @param {Session} session */
export function mountRules(session) {
  const toggle = byId("rules-toggle");
  const panel = byId("rules");
  const show = () => {
    fill(byId("how"), ...howToPlay(session));
    fill(byId("shortcuts"), session.may("undo") && "U undoes a move; N starts a new game.");
    panel.hidden = address().rules === undefined;
    toggle.setAttribute("aria-expanded", String(!panel.hidden));
    if (panel.hidden) return;
    const view = byId("table").hidden ? null : session.position?.view;
    const options = session.gameNamed(session.table.game)?.options ?? [];
    fill(panel, ...(view ? [{ ...view, options }] : session.games).map(explanation));
  };
  toggle.addEventListener("click", () => go({ ...address(), rules: panel.hidden ? "" : undefined }));
  onAddress(show);
  session.on("change", show);
  session.on("screen", show);
}

/** @param {Pick<Game, "title" | "rules" | "options">} game */
function explanation({ title, rules, options }) {
  return make("div", {}, make("h2", {}, `How to play ${title}`), make("p", {}, rules),
    make("dl", {}, ...options.flatMap((option) => [
      make("dt", {}, labelOf(option)),
      ...linesAbout(option).map((line) => make("dd", {}, sentence(line))),
    ])));
}

/** @param {Option} option */
function linesAbout({ about, help }) {
  if (!about) return [help];
  return Object.entries(about).filter(([choice]) => choice !== HUMAN).map((line) => line.join(" "));
}

/** @param {string} rules whose first sentence states the goal */
const goalIn = (rules) => /^.*?[.!?](?=\s|$)/s.exec(rules)?.[0] ?? rules;

/** @param {Session} session */
function howToPlay(session) {
  const view = session.position?.view;
  if (session.may("seek")) return ["Space plays and pauses; the left and right arrows step."];
  if (!view || !session.may("move")) return [];
  return [
    view.rules && make("strong", {}, goalIn(view.rules)),
    hasDirections(view) && " Swipe, or use the arrow keys or W A S D.",
    hasCellMoves(view) && " Tap a cell, or use the arrow keys and Enter.",
    view.regions && " 1 to 9 count within the framed part that has the cursor.",
  ];
}
