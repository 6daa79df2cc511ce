// Telling and asking: the live region, passing messages, the state of the link, and questions.
/** @import {Session} from "./net/session.js" */
/** @import {Refusal} from "./net/types.js" */
import { byId, fill, make } from "./dom.js";

const TOAST_MS = 6000;
const READING_MS_PER_LETTER = 100;
const PHRASE_MS = 150;
/** Refusals of a move. The board already shows these; a screen reader still hears them. */
export const SLIPS = ["illegal-move", "game-over", "not-your-turn", "stale"];

/** @type {Record<string, string | undefined>} Refusals that the host words for those who type commands. */
const PLAIN_WORDS = {
  "no-such-table": "There is no table at that link: it has closed, or the link is incomplete.",
  "table-full": "That table has no free seat.",
  "game-over": "The game is over.",
  "not-your-turn": "It is not your move.",
};

let toastTimer = 0;
/** @type {string[]} */
const unspoken = [];

/** A message waits for as long as nobody can see it. */
function windToast() {
  const element = byId("toast");
  const time = Math.max(TOAST_MS, READING_MS_PER_LETTER * (element.textContent ?? "").length);
  clearTimeout(toastTimer);
  if (!document.hidden) toastTimer = setTimeout(() => (element.hidden = true), time);
}

/** @param {string} text is shown and read out, unless it is empty */
export function toast(text) {
  if (!text) return;
  byId("toast").hidden = false;
  byId("toast").textContent = text;
  windToast();
}

/** @param {string} text is no longer true, and goes if it is on show */
export function withdrawToast(text) {
  if (byId("toast").textContent === text) byId("toast").hidden = true;
}

/** @param {Refusal} refusal is told without any advice on what to type */
export const plainly = ({ code, message }) =>
  PLAIN_WORDS[code] ?? message.split("; ").filter((clause, i) => !i || !clause.includes("`")).join("; ");

/** @param {Refusal} refusal */
export const toastRefusal = (refusal) => toast(plainly(refusal));

/**
 * What comes in one breath, such as a move and its answer, is read out together.
 * @param {string} sentence
 */
export function say(sentence) {
  if (!sentence || unspoken.push(sentence) > 1) return;
  setTimeout(() => {
    byId("spoken").replaceChildren(make("p", {}, unspoken.splice(0).slice(-3).join(" ")));
  }, PHRASE_MS);
}

/**
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(question, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  fill(byId("question-title"), question);
  fill(byId("question-yes"), yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** @param {boolean} offline */
function showOffline(offline) {
  byId("offline").hidden = !offline;
  document.body.classList.toggle("offline", offline);
}

/** @param {Session} session */
export function mountNotices(session) {
  session.on("offline", () => showOffline(true));
  session.on("hello", () => showOffline(false));
  session.on("warning", ({ message }) => toast(message));
  let misplaced = "";
  session.on("error", (refusal) => {
    // That an empty cell is barred may be news, though the board shows it.
    if (refusal.code === "illegal-move" && session.position?.view.legal) toast((misplaced = plainly(refusal)));
    else if (SLIPS.includes(refusal.code)) say(plainly(refusal));
    else toastRefusal(refusal);
  });
  document.addEventListener("visibilitychange", windToast);
  session.on("position", (position) => {
    const { timeline } = session.table;
    if (misplaced) withdrawToast(misplaced);
    // A running replay would talk over its own controls.
    if (!timeline || timeline.live || timeline.paused) say(position.say);
  });
}
