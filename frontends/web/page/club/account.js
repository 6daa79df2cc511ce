// The account's own screen: its devices and keys, or for a guest the ways in.
/** @import {Session} from "../net/session.js" */
/** @import {Devices} from "../net/types.js" */
import { go, hrefOf } from "../address.js";
import { clockFace, Countdown } from "../contest/time.js";
import { button, byId, fill, make } from "../dom.js";
import { inWords, keepFresh, request } from "../net/asking.js";
import { ask, toast } from "../notices.js";
import { askForName } from "../screens/greeting.js";
import { copyable, sharedUrl } from "../screens/sharing.js";
import { dated, dotted } from "../words.js";
import { aside, card, oneAtATime, oneFieldForm, showDialog } from "./controls.js";
import { signIn, signOutBy } from "./identity.js";
import { qrCode } from "./qr.js";
import { claimForm, WHY_CLAIM } from "./signing.js";

const home = () => sharedUrl(hrefOf({}));

/** @param {Session} session */
function guestCards(session) {
  const { element } = oneFieldForm("Code or recovery key", "Sign in", async (secret) => {
    const problem = await signIn(session, secret.replace(/.*#link=/, ""));
    if (!problem) go({ lobby: "" });
    return problem;
  });
  return [
    card("Claim a name", aside(WHY_CLAIM), claimForm(session)),
    card("Sign in", aside("On a device that is signed in, open Account and press Add a device to get a code."), element),
  ];
}

/**
 * Closes by itself once the code has been used, or has run out.
 * @param {Session} session
 * @param {Devices | null} before
 */
async function addDevice(session, before) {
  const { reply, problem } = await request(session, `link ${home()}`, "link");
  if (!reply) return toast(problem);
  const left = new Countdown(clockFace);
  left.set(reply.seconds * 1000);
  const dialog = showDialog("Add a device",
    make("p", {}, "Scan this on the other device, or press Sign in there and type the code."),
    reply.qr && qrCode(reply.qr),
    make("p", { id: "link-code" }, reply.code),
    reply.address && copyable("Link that signs in", reply.address, "link"),
    aside("It works once, for another ", left.element, ". Whoever has it can use your account."),
    make("div", { class: "row" }, button("Done", () => dialog.close(), { class: "primary", autofocus: "" })));
  const timer = setTimeout(() => dialog.close(), reply.seconds * 1000);
  const stop = session.on("devices", ({ devices }) => {
    if (!before || devices.every(({ device }) => before.devices.some((known) => known.device === device))) return;
    dialog.close();
    toast("The device has been added.");
  });
  dialog.addEventListener("close", () => (stop(), left.stop(), clearTimeout(timer)));
}

/**
 * @param {Session} session
 * @param {boolean} replaces
 */
async function makeRecoveryKey(session, replaces) {
  if (replaces && !(await ask("Make a new recovery key? The one that you have will stop working.", "Make a new key"))) return;
  const { reply, problem } = await request(session, "recovery", "recovery");
  if (!reply) return toast(problem);
  const text = `Recovery key for ${session.account?.name} at ${home()}\n\n${reply.key}\n\n` +
    "Press Sign in there and paste the key. Whoever has it can use the account.\n";
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  const dialog = showDialog("Your recovery key",
    make("p", {}, "Keep it somewhere safe. It is shown only this once, and whoever has it can use your account."),
    make("div", { class: "whole" }, copyable("Recovery key", reply.key, "key")),
    make("div", { class: "row" },
      make("a", { class: "button", href, download: "parlor-recovery-key.txt" }, "Download"),
      button("Done", () => dialog.close(), { class: "primary" })));
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
  session.send("devices");
}

/** @param {Session} session */
async function signOut(session) {
  const { reply, problem } = await request(session, "devices", "devices");
  if (!reply) return toast(problem);
  const last = reply.devices.length < 2 && !reply.recovery;
  const question = last
    ? "This device is the only way into your account. Without a recovery key or another device, you will lose it for good. Sign out anyway?"
    : "Sign out? To come back you will need a code from another device, or your recovery key.";
  if (!(await ask(question, "Sign out"))) return;
  // The host keeps an account's last key, so then it is only forgotten here.
  const refusal = await signOutBy(session, last ? "logout" : `revoke ${session.account?.device}`);
  toast(refusal ? inWords(refusal) : "You are signed out.");
}

/** @param {Session} session */
function deleteAccount(session) {
  const { element } = oneFieldForm("Type its name", "Delete", async (name) => {
    const refusal = await signOutBy(session, `delete-account ${name}`);
    if (refusal) return inWords(refusal);
    dialog.close();
    toast("Your account has been deleted.");
    return "";
  });
  const dialog = showDialog("Delete your account?",
    make("p", {}, "This cannot be undone. The ratings and keys of ", make("bdi", {}, session.account?.name), " go with it."),
    element, make("div", { class: "row" }, button("Cancel", () => dialog.close())));
}

/**
 * @param {Session} session
 * @param {Devices["devices"][number]} device
 */
function deviceEntry(session, { device, label, added, seen, own }) {
  const name = label || `Device ${device}`;
  const remove = async () => (await ask(`Remove ${name}? It will be signed out.`, "Remove")) && session.send(`revoke ${device}`);
  return make("li", {},
    make("div", {}, make("strong", {}, make("bdi", {}, name)), own && " ", own && make("span", { class: "badge" }, "This device"),
      aside(dotted(`Added ${dated(added)}`, !own && seen > 0 && `last seen ${dated(seen)}`))),
    !own && button("Remove", remove, { "aria-label": `Remove ${name}`, "data-key": `remove ${device}` }));
}

/** @param {Session} session */
export function mountAccount(session) {
  /** @type {Devices | null} */
  let known = null;
  const devices = make("ul", { id: "devices", class: "entries" });
  const recovery = make("div", { class: "stack" });
  const saveKey = oneAtATime(() => makeRecoveryKey(session, Boolean(known?.recovery)));
  const forGuests = make("div", { class: "cards" }, ...guestCards(session));
  const forOwners = make("div", { class: "cards" },
    card("Devices", devices, button("Add a device", oneAtATime(() => addDevice(session, known)), { class: "primary" })),
    card("Recovery key", recovery),
    card("Leaving", aside("Signing out removes this device from the account. Deleting the account frees its name."),
      make("div", { class: "row even" },
        button("Sign out", oneAtATime(() => signOut(session))), button("Delete the account", () => deleteAccount(session)))));
  byId("account-body").append(forGuests, forOwners);
  const show = () => {
    const { account } = session;
    forGuests.hidden = Boolean(account);
    forOwners.hidden = !account;
    fill(byId("account-about"), account ? "Signed in as " : "You are playing as a guest.", account && make("bdi", {}, account.name));
    fill(byId("account-actions"), account
      ? make("a", { class: "button", href: hrefOf({ player: account.name }) }, "Your profile")
      : button("Change your guest name", () => askForName(session)));
    if (!account) known = null;
    fill(devices, ...(known?.devices ?? []).map((device) => deviceEntry(session, device)));
    fill(recovery,
      known && aside(known.recovery
        ? "You have a recovery key. It signs you in if you lose every device."
        : "You have none yet. If you lose your devices or clear this browser's data, it is the only way back in."),
      known && button(known.recovery ? "Replace the recovery key" : "Save a recovery key",
        saveKey, { class: known.recovery ? undefined : "primary", "data-key": "recovery" }));
  };
  session.on("devices", (list) => {
    known = list;
    show();
  });
  session.on("account", show);
  show();
  keepFresh(session, "account", async () => session.account && session.attempt("devices"));
}
