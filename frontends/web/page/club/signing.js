// The ways in: claiming a name, signing in, and the link to one's account at the top of the page.
/** @import {Session} from "../net/session.js" */
import { button, byId, fill, make, makeSvg } from "../dom.js";
import { browserStorage } from "../storage.js";
import { aside, card, oneFieldForm, showDialog } from "./controls.js";
import { claim } from "./identity.js";

export const WHY_CLAIM = "An account keeps your name, your ratings and your games. There is no password and no mail.";

/**
 * @param {Session} session
 * @param {() => void} [claimed]
 */
export function claimForm(session, claimed) {
  const { element, field } = oneFieldForm("Name to claim", "Claim", async (name) => {
    const problem = await claim(session, name);
    if (!problem) claimed?.();
    return problem;
  });
  field.value = browserStorage.get("name") ?? "";
  field.autocapitalize = "words";
  return element;
}

const toSignIn = () => aside("Already have an account? ", make("a", { href: "#account" }, "Sign in on this device."));

/**
 * Lets a guest claim a name on the way to something that needs one.
 * @param {Session} session
 * @param {string} why
 * @returns {Promise<boolean>} whether there is an account now
 */
export async function needAccount(session, why) {
  if (session.account) return true;
  const other = toSignIn();
  const dialog = showDialog("Claim a name", make("p", {}, why), claimForm(session, () => dialog.close()), other,
    make("div", { class: "row" }, button("Cancel", () => dialog.close())));
  other.lastChild?.addEventListener("click", () => dialog.close());
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  return session.account !== null;
}

/**
 * @param {Session} session
 * @returns {HTMLElement} the lobby's card for guests
 */
export function mountSigning(session) {
  const label = make("span");
  byId("rules-toggle").after(make("a", { id: "to-account", class: "button quiet", href: "#account" },
    makeSvg("svg", { viewBox: "0 0 24 24", "aria-hidden": true },
      makeSvg("circle", { cx: 12, cy: 8, r: 4 }), makeSvg("path", { d: "M4 21a8 7 0 0 1 16 0z" })), label));
  const invitation = card("Make a name yours", aside(WHY_CLAIM), claimForm(session), toSignIn());
  session.on("change", () => {
    fill(label, session.account ? "Account" : "Sign in");
    byId("to-account").classList.toggle("signed", session.account !== null);
    invitation.hidden = session.account !== null;
  });
  return invitation;
}
