// Which screen is in view. The address says, so a reload and Back work.
/** @import {Session} from "../net/session.js" */
import { address, amend, go, onAddress } from "../address.js";
import { byId } from "../dom.js";
import { replayAwaited } from "./replays.js";

/** @param {Session} session */
export const mayEdit = (session) => (session.may("restart") || session.may("sit")) && !session.watchOnly &&
  session.games.some(({ position }) => position);

/** @param {Session} session */
const mayLearn = (session) => session.may("browse") || Boolean(session.hello.club);

/**
 * The screens besides the table, and who may see each. The screen `name` is the section with that
 * id, which has an h1. Its address is #name, and a link to it may have the id `to-name`.
 * @type {Record<string, (session: Session) => boolean>}
 */
const SCREENS = {
  lobby: (session) => session.hosted,
  history: (session) => session.may("browse"),
  progress: mayLearn,
  drill: mayLearn,
  leaderboard: () => true,
  edit: mayEdit,
};

let shown = "";

/**
 * For a screen that is loaded later.
 * @param {HTMLElement} section
 * @param {(session: Session) => boolean} open
 */
export function addScreen(section, open) {
  section.hidden = true;
  byId("warnings").before(section);
  SCREENS[section.id] = open;
}

/** Whether the address asks for something other than the game in play. */
export const elsewhere = () => ["replay", "file", ...Object.keys(SCREENS)].some((name) => name in address());

/** The lobby stands in for a missing table. This names it in the address, so that Back finds it. */
export function pinLobby() {
  if (shown === "lobby" && !elsewhere()) amend({ ...address(), play: undefined, lobby: "" });
}

export function showTable() {
  if (elsewhere()) go({});
}

/** @param {Session} session */
const atTable = (session) => Boolean(session.table.game) || session.waiting;

/** @param {Session} session */
function wantedScreen(session) {
  const named = Object.keys(SCREENS).find((name) => name in address() && SCREENS[name](session));
  if (named) return named;
  // A key that is meant for a replay must not reach the game in play.
  if (replayAwaited()) return shown === "table" ? "" : shown;
  if (session.hosted && !atTable(session)) return session.travelling ? shown : "lobby";
  return session.position || session.waiting ? "table" : "";
}

/** @param {string} screen */
const heading = (screen) => byId(screen).querySelector("h1");

/** @param {Session} session */
export function mountScreens(session) {
  let first = true;
  const show = () => {
    const screen = wantedScreen(session);
    for (const [name, open] of Object.entries(SCREENS)) {
      const link = document.getElementById(`to-${name}`);
      link?.toggleAttribute("hidden", !open(session) || (open === mayLearn && session.hosted));
      link?.setAttribute("aria-current", name === screen ? "page" : "false");
    }
    byId("to-table").hidden = !atTable(session);
    document.title = [session.news, session.reminder, screen && heading(screen)?.textContent, "Parlor"].filter(Boolean).join(" · ");
    if (screen === shown) return;
    for (const id of ["table", ...Object.keys(SCREENS)]) byId(id).hidden = id !== screen;
    if (screen && !first) heading(screen)?.focus();
    if (screen && session.hello.club) scrollTo(0, 0);
    first &&= !screen;
    shown = screen;
    session.emit("screen", screen);
  };
  session.on("change", show);
  onAddress(show);
  dropStrayClicks();
}

/** The second half of a double click must not press whatever the next screen has in that place. */
function dropStrayClicks() {
  let clickedOn = "";
  document.addEventListener("click", (event) => {
    if (event.detail < 2) {
      clickedOn = shown;
    } else if (clickedOn !== shown) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, { capture: true });
}
