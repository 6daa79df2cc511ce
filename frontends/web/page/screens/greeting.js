// The player's name. Local play keeps it on the server; on a host, this browser does.
/** @import {Session} from "../net/session.js" */
/** @import {Listing} from "../net/types.js" */
import { go } from "../address.js";
import { button, byId, fill, make } from "../dom.js";
import { toast } from "../notices.js";
import { browserStorage } from "../storage.js";
import { dotted, termsInWords } from "../words.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("naming"));
const field = /** @type {HTMLInputElement} */ (byId("name"));

/** @param {Session} session */
export function mountGreeting(session) {
  byId("naming-cancel").addEventListener("click", () => dialog.close());
  byId("naming-skip").addEventListener("click", () => dialog.close("yes"));
  byId("naming-form").addEventListener("submit", (event) => {
    event.preventDefault();
    save(session, field.value.trim());
  });
  session.on("hello", ({ serving, club }) => {
    const name = browserStorage.get("name");
    if (serving && !club && name && !session.watchOnly) session.send(`name ${name}`);
  });
  session.on("change", () => {
    for (const place of document.querySelectorAll(".greeting")) fill(place, ...greeting(session));
  });
}

/**
 * Whoever the game in play counts for, or else the next one.
 * @param {Session} session
 */
function scorerAt({ inPlay, table: { name, seat, seats } }) {
  return (inPlay && seat !== null && !seats[seat]?.bot && seats[seat]?.name) || name;
}

/** @param {Session} session */
function greeting(session) {
  const { account } = session;
  if (account)
    return [make("span", {}, "Welcome, "), button(account.name, () => go({ account: "" }),
      { class: "name", "data-key": "name", "aria-label": `${account.name}: your account` })];
  if (!session.may("rename")) return ["Welcome to Parlor"];
  const { name } = session.table;
  const scorer = scorerAt(session);
  return [
    make("span", {}, "Welcome, "),
    button(scorer, () => askForName(session),
      { class: "name", "data-key": "name", "aria-label": `${scorer}: change your name` }),
    scorer !== name && make("small", {}, "(", make("bdi", {}, name), " from the next game on)"),
  ];
}

/**
 * @param {Session} session
 * @param {string} name
 */
async function save(session, name) {
  let aboutBest = "";
  const stop = session.on("ok", ({ former_best, message }) => former_best && (aboutBest = message));
  const refusal = await session.attempt(`name ${name}`);
  stop();
  if (refusal) return fill(byId("name-problem"), refusal.message);
  if (session.hello.serving) browserStorage.set("name", name);
  dialog.close("yes");
  session.emit("change", undefined);
  if (aboutBest) toast(aboutBest);
  else if (scorerAt(session) !== name) toast(`This game counts for ${scorerAt(session)}. You are ${name} from the next game on.`);
}

/**
 * @param {Session} session
 * @param {{why: string, yes: string, no?: string}} [occasion] what the name is wanted for, which can go
 *   ahead without one, and the labels of the buttons that go ahead and back out
 * @returns {Promise<boolean>} false if the player backs out
 */
export function askForName({ table: { name } }, occasion) {
  field.value = occasion ? "" : name;
  fill(byId("name-problem"));
  fill(byId("naming-why"), occasion?.why);
  fill(byId("naming-cancel"), occasion?.no ?? "Cancel");
  fill(byId("naming-skip"), `Play as ${name}`);
  fill(byId("naming-save"), occasion?.yes ?? "Save");
  byId("naming-why").hidden = byId("naming-skip").hidden = !occasion;
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

export const hasName = () => Boolean(browserStorage.get("name") || browserStorage.get("key"));

/**
 * @param {Session} session
 * @param {Listing} listing
 * @returns {Promise<boolean>} whether the invitation is accepted
 */
export const askInvitedName = (session, listing) =>
  askForName(session, { why: invitationInWords(session, listing), yes: "Join", no: "Decline" });

/**
 * Stands beside an invitation that would come from nobody in particular.
 * @param {Session} session
 */
export const nameRequest = (session) => session.table.seat !== null && !session.account && !hasName() &&
  make("div", { class: "field" },
    make("small", { class: "aside" }, `Your friend will read that “${session.table.name}” invites them.`),
    button("Give your name", () => askForName(session)));

/**
 * @param {Session} session
 * @param {Listing} listing
 */
export const invitationInWords = (session, { players, game, terms }) =>
  `${players.find(Boolean) ?? "Someone"} invites you to play ${dotted(session.titleOf(game), termsInWords(terms))}.`;
