// The controls of a replay.
/** @import {Session} from "../net/session.js" */
/** @import {Timeline} from "../net/types.js" */
import { byId, choiceGroup, fill, make } from "../dom.js";
import { onKey } from "../keys.js";
import { toast } from "../notices.js";

/** @type {[string, string][]} */
export const SPEEDS = [["0.5", "½×"], ["1", "1×"], ["2", "2×"], ["4", "4×"], ["16", "16×"], ["max", "Max"]];
const BUTTONS = { "seek-start": "start", "seek-back": "-1", "seek-forward": "+1", "seek-end": "end" };
/** @type {Record<string, string | undefined>} */
const KEYS = { Home: "start", ArrowLeft: "-1", ArrowRight: "+1", End: "end" };
const MOST_MARKS = 100;

/** @param {Timeline} timeline */
const finished = ({ complete, position, length }) => complete && position + 1 >= length;

/** @param {Session} session */
function playOrPause(session) {
  const { timeline } = session.table;
  if (!timeline) return;
  if (finished(timeline)) session.send("seek start");
  session.send(timeline.paused || finished(timeline) ? "play" : "pause");
}

/** @param {Session} session */
export function mountTimeline(session) {
  const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  for (const [id, place] of Object.entries(BUTTONS))
    byId(id).addEventListener("click", () => session.send(`seek ${place}`));
  byId("play-pause").addEventListener("click", () => playOrPause(session));
  scrubber.addEventListener("input", () => {
    session.send("pause");
    session.send(`seek ${scrubber.value}`);
  });
  onKey(({ key }) => {
    if (!session.may("seek")) return false;
    if (key === " ") playOrPause(session);
    else if (KEYS[key]) session.send(`seek ${KEYS[key]}`);
    else return false;
    return true;
  });
  session.on("ok", ({ swapped, message }) => swapped && toast(message));
  session.on("table", ({ timeline }) => {
    for (const id of ["timeline", "track", "speeds"]) byId(id).hidden = !timeline || !session.may("seek");
    if (!timeline) return;
    showTrack(scrubber, timeline);
    fill(byId("play-pause"), timeline.paused || finished(timeline) ? "Play" : "Pause");
    fill(byId("speeds"), !timeline.live && choiceGroup(
      "Speed", SPEEDS, String(timeline.speed || "max"), (speed) => session.send(`speed ${speed}`)));
  });
}

/**
 * @param {HTMLInputElement} scrubber
 * @param {Timeline} timeline
 */
function showTrack(scrubber, { position, length, marks }) {
  const last = Math.max(length - 1, 0);
  scrubber.max = String(last);
  // The answer to an earlier seek must not pull the thumb from under a finger.
  if (!scrubber.matches(":active")) scrubber.value = String(position);
  scrubber.setAttribute("aria-valuetext", `Step ${position} of ${last}`);
  fill(byId("marks"),
    make("span", { class: "label" }, `Step ${position} of ${last}`),
    ...(marks.length > MOST_MARKS ? [] : marks).map((mark) => {
      const tick = make("i", { class: mark.kind });
      tick.style.left = `${(100 * mark.position) / (last || 1)}%`;
      return tick;
    }));
}
