// Telling and asking: the live region, passing messages, the state of the link, and questions.
/** @import {Session} from "./net/session.js" */
import { byId, fill, make } from "./dom.js";

const TOAST_MS = 6000;
const PHRASE_MS = 150;
/** The board already shows these; a screen reader still hears them. */
const SLIPS = ["illegal-move", "game-over", "not-your-turn", "stale"];

let toastTimer = 0;
/** @type {string[]} */
const unspoken = [];

/** @param {string} text */
export function toast(text) {
  const element = byId("toast");
  element.hidden = false;
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), TOAST_MS);
}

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
  session.on("closed", ({ message }) => toast(message));
  session.on("error", ({ code, message }) => {
    if (SLIPS.includes(code)) say(message);
    else if (code !== "bad-token" && !byId("naming").hasAttribute("open")) toast(message);
  });
  session.on("position", (position) => {
    const { timeline } = session.table;
    // A running replay would talk over its own controls.
    if (!timeline || timeline.live || timeline.paused) say(position.say);
  });
}
