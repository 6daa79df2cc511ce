// Who this browser is on the host: its key, which all its tabs share, or else a guest's name.
/** @import {Session} from "../net/session.js" */
/** @import {Refusal} from "../net/types.js" */
import { onAddress, takeLinkCode } from "../address.js";
import { inWords } from "../net/asking.js";
import { ask, toast } from "../notices.js";
import { browserStorage } from "../storage.js";

/** @type {Record<string, string | undefined>} */
const CAUSES = {
  revoked: "You are signed out, because this device was removed from the account.",
  banned: "You are signed out, because the host has banned this account.",
  deleted: "You are signed out, because this account was deleted.",
};
const UNKNOWN_KEY = "You are signed out, because the host does not know this device's key. It is kept, and will be tried again. " +
  "If this device was removed from its account, a code from another device or a recovery key signs you in.";
const BAD_CODE = "That code or key does not work. A code lasts ten minutes and works once.";

/** The first that fits is taken, since most browsers also name the ones that they grew from. */
const BROWSERS = Object.entries({ Edge: /Edg/, Opera: /OPR/, Firefox: /Firefox|FxiOS/, Chrome: /Chrom|CriOS/, Safari: /Safari/ });
const SYSTEMS = Object.entries({
  Android: /Android/, iPhone: /iPhone/, iPad: /iPad/, ChromeOS: /CrOS/, Windows: /Windows/, macOS: /Mac/, Linux: /Linux/,
});

/** @type {string | null} Also kept here, for a browser that refuses storage. */
let key = browserStorage.get("key");
/** @type {string[]} Likewise. */
let unknownHere = [];
/** This tab is signing out, so that is no news. */
let leaving = false;

/** @param {string | null} next */
function keepKey(next) {
  key = next;
  browserStorage.set("key", next);
}

/**
 * A host that does not know a key may only be running on the wrong data folder, so none is destroyed for that.
 * @returns {string[]} the newest first
 */
const unknownKeys = () => browserStorage.get("unknown") ?? unknownHere;

/**
 * @param {string} which
 * @param {boolean} isUnknown
 */
function noteKey(which, isUnknown) {
  unknownHere = [...(isUnknown ? [which] : []), ...unknownKeys().filter((other) => other !== which)];
  browserStorage.set("unknown", unknownHere);
}

const deviceLabel = () => [BROWSERS, SYSTEMS]
  .map((kinds) => kinds.find(([, pattern]) => pattern.test(navigator.userAgent))?.[0])
  .filter(Boolean).join(" on ") || "A browser";

/**
 * Stays at the foot of the page until it is dismissed.
 * @param {Session} session
 * @param {string} message
 */
const warn = (session, message) => session.emit("warning", { message });

/** @param {Session} session */
async function useGuestName(session) {
  const name = browserStorage.get("name");
  if (!name || (await session.attempt(`name ${name}`))?.code !== "name-taken" || session.account) return;
  browserStorage.set("name", null);
  warn(session, `The name ${name} now belongs to an account. If it is yours, sign in. If not, press your name to choose another.`);
}

/**
 * @param {Session} session
 * @param {boolean} first on this connection
 */
async function useUnknownKeys(session, first, except = "") {
  for (const old of unknownKeys().filter((other) => other !== except)) {
    const refusal = await session.attempt(`login ${old}`, first);
    first = false;
    if (refusal) continue;
    keepKey(old);
    noteKey(old, false);
    return true;
  }
  return false;
}

/**
 * @param {Session} session
 * @param {boolean} first on this connection
 */
async function useKey(session, first) {
  const used = key ?? "";
  const refusal = await session.attempt(`login ${used}`, first);
  if (!refusal || !session.online) return;
  if (refusal.code !== "bad-key") return warn(session, `You are not signed in. ${inWords(refusal)}`);
  noteKey(used, true);
  if (key === used) keepKey(null);
  if (!(await useUnknownKeys(session, false, used))) warn(session, UNKNOWN_KEY);
}

/**
 * @param {Session} session
 * @param {string} secret a code, a recovery key or a device's key
 * @returns {Promise<string>} the problem, if there is one
 */
export async function signIn(session, secret, first = false) {
  const before = key;
  const refusal = await session.attempt(`login ${secret.replace(/\s+/g, " ")}`, first);
  if (refusal) return refusal.code === "bad-key" ? BAD_CODE : inWords(refusal);
  if (key === before) keepKey(secret);
  toast(`You are signed in as ${session.account?.name}.`);
  return "";
}

/**
 * @param {Session} session
 * @param {string} name
 * @returns {Promise<string>} the problem, if there is one
 */
export async function claim(session, name) {
  const refusal = await session.attempt(`register ${name}`);
  if (refusal) return inWords(refusal);
  toast(browserStorage.get("key")
    ? `The name ${name} is yours. Save a recovery key in your account, in case you lose this browser.`
    : `The name ${name} is yours, but this browser keeps nothing. Save a recovery key before you close it.`);
  return "";
}

/**
 * @param {Session} session
 * @param {string} command one that signs this device out
 * @returns {Promise<Refusal | null>}
 */
export async function signOutBy(session, command) {
  leaving = true;
  const refusal = await session.attempt(command);
  leaving = false;
  if (!refusal) keepKey(null);
  return refusal;
}

/**
 * Someone else's link must not silently take the place of the only key to an account.
 * @param {Session} session
 * @param {string} code
 */
async function useLink(session, code, first = false) {
  const question = `This browser is signed in as ${session.account?.name}, and would forget that key. Sign in with this link instead?`;
  if (session.account && !(await ask(question, "Sign in"))) return;
  const problem = await signIn(session, code, first);
  if (problem) warn(session, problem);
}

/** @param {Session} session */
export function mountIdentity(session) {
  if (session.watchOnly) return;
  session.on("connected", async () => {
    const code = takeLinkCode();
    if (!key && code) return useLink(session, code, true);
    // The name is sent at once, so that it is there before any seat is taken.
    if (!key) return Promise.all([useUnknownKeys(session, true), useGuestName(session)]);
    await useKey(session, true);
    if (code) await useLink(session, code);
  });
  onAddress(() => {
    const code = session.online && takeLinkCode();
    if (code) useLink(session, code);
  });
  session.on("account", ({ name, key: fresh, cause }) => {
    if (fresh) {
      keepKey(fresh);
      browserStorage.set("name", null);
      session.attempt(`device ${deviceLabel()}`);
    }
    if (name !== null || !cause || leaving) return;
    if (cause !== "banned") keepKey(null);
    warn(session, CAUSES[cause] ?? "You are signed out.");
  });
  addEventListener("storage", () => {
    const stored = browserStorage.get("key");
    if (stored === key) return;
    key = stored;
    if (key) useKey(session, false);
    else if (session.account) session.attempt("logout").then(() => toast("You were signed out in another tab."));
  });
}
