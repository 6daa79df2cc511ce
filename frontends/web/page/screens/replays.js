// Keeps a replay and its address in step: #replay=ID or #file=NAME, with `at` and `review`.
/** @import {Fields} from "../address.js" */
/** @import {Session} from "../net/session.js" */
import { address, amend, go, onAddress } from "../address.js";
import { byId } from "../dom.js";
import { plainly, toast } from "../notices.js";
import { sentence } from "../words.js";
import { leaveSeat } from "./travel.js";

/** @type {{name: string, content: ArrayBuffer} | null} The last log from disk, until a reload. */
let upload = null;
/** The replay that the connection is at, as `keyOf` names it. */
let opened = "";
let busy = false;
/** @type {Fields} Where a replay that cannot be opened was asked for. */
let cameFrom = {};
/** @type {Fields | null} The address to come back to once its review, which is asked for, has come. */
let reviewed = null;

/** @param {Fields} fields */
const keyOf = ({ replay, file }) => (replay ? `replay ${replay}` : file ? `upload ${file}` : "");

export const replayAwaited = () => ![opened, ""].includes(keyOf(address()));

/** @param {string} id */
export const showReplay = (id) => go({ replay: id });

/**
 * @param {string} name
 * @param {ArrayBuffer} content
 */
export function showFile(name, content) {
  upload = { name: name.replace(/\p{C}/gu, "?"), content };
  go({ file: upload.name });
}

/** @param {Session} session */
export function mountReplays(session) {
  session.on("hello", async () => {
    opened = "";
    reviewed = null;
    await session.next("table");
    await session.until(() => !session.travelling);
    follow(session);
  });
  onAddress(() => {
    if (replayAwaited() && !session.online) toast("There is no connection. The replay opens once it is back.");
    if (opened && opened === keyOf(address())) seek(session, address());
    follow(session);
  });
  session.on("review", () => {
    if (reviewed) seek(session, reviewed, true);
    reviewed = null;
    record(session);
  });
  session.on("change", () => record(session));
}

/**
 * Brings the connection to where the address says, which may change meanwhile.
 * @param {Session} session
 */
async function follow(session) {
  if (!keyOf(address())) cameFrom = address();
  if (busy || keyOf(address()) === opened) return;
  busy = true;
  while (session.online && keyOf(address()) !== opened) {
    const wanted = address();
    reviewed = null;
    if (session.replaying) await session.attempt(session.exit);
    opened = "";
    if (!keyOf(wanted)) continue;
    if (await open(session, wanted)) opened = keyOf(wanted);
    else if (session.online && keyOf(address()) === keyOf(wanted)) amend(session.may("browse") ? { history: "" } : cameFrom);
  }
  busy = false;
  session.emit("change", undefined);
}

/**
 * @param {Session} session
 * @param {Fields} wanted
 * @returns {Promise<boolean>} whether it is on show
 */
async function open(session, wanted) {
  if (session.hello.club && !(await stepAside(session))) return false;
  // A club's game comes with its review, which must not move a replay that has begun meanwhile.
  const unasked = session.hello.club && !wanted.at;
  const trouble = await fetchLog(session, wanted);
  if (trouble && session.online) toast(trouble);
  if (trouble || !session.replaying) return false;
  if (wanted.at) session.send("pause");
  await session.until(() => {
    const { game, timeline } = session.table;
    const enough = timeline?.complete || (!unasked && wanted.review === undefined && Number(timeline?.length) > placeIn(wanted));
    return !session.replaying || Boolean(game && enough);
  });
  if (!session.online || !session.replaying) return false;
  seek(session, wanted);
  await session.link.ping();
  if (wanted.review !== undefined || (unasked && session.may("review"))) {
    reviewed = wanted;
    session.send("review");
    session.emit("reviewing", unasked);
  }
  return session.online;
}

/**
 * The host itself sets a game for one aside, and the lobby then offers it.
 * @param {Session} session
 */
const stepAside = (session) => (session.inPlay && session.table.seats.length === 1) || leaveSeat(session);

/**
 * @param {Session} session
 * @param {Fields} wanted
 * @returns {Promise<string>} what went wrong, if anything did
 */
async function fetchLog(session, { replay, file }) {
  if (session.hello.club && replay) {
    const refusal = /^\w+$/.test(replay) ? await session.attempt(`replay ${replay}`) : { code: "", message: "there is no such game" };
    return refusal ? sentence(plainly(refusal)) : "";
  }
  if (!session.may("browse")) return "Past games can be replayed only on their player's own page.";
  if (replay) {
    if (!(await session.attempt(`replay ${replay}`))) return "";
    // A game that has just ended can be shown without a log.
    if (session.table.id === replay && !(await session.attempt("rewind"))) return "";
    return "That game cannot be replayed: its log is gone, or cannot be read.";
  }
  if (!upload || upload.name !== file) return `${file} came from your disk, so it must be opened again.`;
  session.send(`upload ${file}`);
  session.link.send(upload.content);
  await session.link.ping();
  return "";
}

/** @param {Fields} fields */
const placeIn = ({ at = "" }) => (/^\d{1,15}$/.test(at) ? Number(at) : 0);

/**
 * @param {Session} session
 * @param {Fields} fields
 */
function seek(session, fields, always = false) {
  if (!fields.at || (!always && placeIn(fields) === session.table.timeline?.position)) return;
  session.send("pause");
  session.send(`seek ${placeIn(fields)}`);
}

/**
 * Brings the address to where the connection is: a review opens a replay, and taking over ends one.
 * @param {Session} session
 */
function record(session) {
  const { id, timeline } = session.table;
  if (busy || replayAwaited()) return;
  if (session.replaying && !opened && id) {
    opened = keyOf({ replay: id });
    showReplay(id);
  } else if (!session.replaying && opened) {
    opened = "";
    go({});
  }
  if (!opened || !timeline) return;
  const review = reviewed || !byId("review").hidden ? "" : undefined;
  amend({ ...address(), at: String(timeline.position), review });
}
