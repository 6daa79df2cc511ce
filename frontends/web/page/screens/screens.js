// Which of the table, the lobby and the past games is in view. The fragment says, so Back works.
/** @import {Session} from "../net/session.js" */
import { byId } from "../dom.js";

const SCREENS = ["table", "lobby", "history"];

export function showTable() {
  if (location.hash && location.hash !== "#play") location.hash = "#play";
}

/** @param {Session} session */
const atTable = (session) => Boolean(session.table.game) || session.waiting;

/** @param {Session} session */
function wantedScreen(session) {
  if (location.hash === "#history" && session.may("browse")) return "history";
  if (session.hosted && (location.hash === "#lobby" || !atTable(session))) return "lobby";
  return session.position || session.waiting ? "table" : "";
}

/** @param {Session} session */
export function mountScreens(session) {
  let shown = "";
  const show = () => {
    const screen = wantedScreen(session);
    byId("to-lobby").hidden = !session.hosted;
    byId("to-history").hidden = !session.may("browse");
    byId("to-table").hidden = !atTable(session);
    document.title = screen ? `${heading(screen)?.textContent} · Parlor` : "Parlor";
    if (screen === shown) return;
    for (const id of SCREENS) byId(id).hidden = id !== screen;
    for (const id of ["lobby", "history"])
      byId(`to-${id}`).setAttribute("aria-current", id === screen ? "page" : "false");
    if (shown && screen) heading(screen)?.focus();
    shown = screen;
    session.emit("screen", screen);
  };
  session.on("change", show);
  addEventListener("hashchange", show);
}

/** @param {string} screen */
const heading = (screen) => byId(screen).querySelector("h1");
