// The buttons beside the board: whatever the table allows.
/** @import {Session} from "../net/session.js" */
import { address } from "../address.js";
import { button, byId, fill, make } from "../dom.js";
import { onKey } from "../keys.js";
import { askForReview } from "./review.js";
import { chase, restart, sendIfAgreed } from "./starting.js";
import { visit } from "./travel.js";

/** @param {Session} session */
export function mountActions(session) {
  session.on("change", () => {
    const { terms } = session.table;
    fill(byId("actions"), ...gameButtons(session), ...tableButtons(session));
    fill(byId("banner-actions"),
      session.may("restart") && !terms?.race && !terms?.daily && button("Try again", () => restart(session), { class: "primary" }),
      session.may("review") && button("Review the game", () => askForReview(session)));
  });
  onKey(({ key, repeat }) => {
    const letter = key.toLowerCase();
    if (letter === "u" && session.may("undo")) undo(session);
    else if (letter === "n" && session.may("restart") && !repeat) restart(session);
    else return false;
    return true;
  });
}

/** @param {Session} session */
const undo = (session) => sendIfAgreed(session, "undo", "Undo");

/** @param {Session} session */
function gameButtons(session) {
  const { position, table, opponent } = session;
  if (!position || table.terms?.race) return [];
  const playing = position.turn !== null;
  const again = table.seats.length > 1 && playing ? "Reset" : "New Game";
  const primary = { class: "primary", "data-key": "new" };
  if (opponent && !playing)
    return [opponent.presence !== "vacant" && button("Rematch", () => restart(session), primary)];
  if (opponent || session.slow)
    return [
      button("Resign", () => sendIfAgreed(session, "resign", "Resign"), { "data-key": "new" }),
      opponent?.rematch && button("Start again", () => restart(session), { class: "primary" }),
    ];
  return [
    session.may("restart") && button(again, () => restart(session), primary),
    session.may("undo") &&
      button("Undo", () => position.ply && undo(session), { "aria-disabled": !position.ply }),
  ];
}

/** @param {Session} session */
function tableButtons(session) {
  const { table, id, seats } = session.table;
  const past = session.replaying && seats.length === 1 && (session.hello.club || session.may("browse")) && !address().file;
  const vacancy = (session.may("sit") || session.hello.serving) && !session.may("move") &&
    (session.waiting || seats.some(({ presence }) => presence === "vacant"));
  return [
    vacancy && table && button("Take the seat", () => visit(session, "join", table), { class: "primary", "data-key": `seat ${table}` }),
    session.may("take-over") && !session.hosted &&
      button("Play from here", () => takeOver(session), { "aria-disabled": session.position?.turn === null }),
    past && id && button("Race this game", () => chase(session, id), { "data-key": `chase ${id}` }),
    session.slow && session.inPlay ? make("a", { class: "button", href: "#lobby" }, "Step away") : session.may("leave") &&
      button(session.hosted && !session.replaying ? "Leave" : "Close replay", () => sendIfAgreed(session, "leave", "Leave")),
  ];
}

/** A second click would come when the replay is gone, and be refused. */
let isTakingOver = false;

/** @param {Session} session */
async function takeOver(session) {
  if (isTakingOver || session.position?.turn === null) return;
  isTakingOver = true;
  session.send("pause");
  await sendIfAgreed(session, "takeover", "Play");
  await session.link.ping();
  isTakingOver = false;
}
