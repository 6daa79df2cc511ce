// Past games: replaying one, downloading its log, and opening a log from disk.
/** @import {Session} from "../net/session.js" */
/** @import {Log} from "../net/types.js" */
import { button, byId, fill, make } from "../dom.js";
import { toast } from "../notices.js";
import { capitalised, counted, dotted, number, optionsInWords } from "../words.js";
import { showFile, showReplay } from "./replays.js";
import { showTable } from "./screens.js";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Session} session */
export function mountHistory(session) {
  const picker = /** @type {HTMLInputElement} */ (byId("log-file"));
  byId("open-log").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await upload(session, picker.files[0]);
    picker.value = "";
  });
  const refresh = () => byId("history").hidden || session.send("history");
  session.on("screen", refresh);
  session.on("hello", refresh);
  session.on("history", ({ logs }) => {
    fill(byId("logs"), logs.length
      ? make("ul", {}, ...logs.map((log) => entry(session, log)))
      : make("p", { class: "aside" }, "Nothing yet. Every game that you play is kept here."));
  });
}

/**
 * @param {Session} session
 * @param {File} file
 */
async function upload(session, file) {
  const most = session.hello.max_upload;
  if (!file.size) return toast(`${file.name} is empty.`);
  if (file.size > most)
    return toast(`${file.name} is over ${counted(most, "byte")}; open it with parlor replay.`);
  const content = await file.arrayBuffer().catch(() => null);
  if (!content) return toast(`${file.name} could not be read.`);
  showFile(file.name, content);
}

/** @param {Log} log */
function outcome({ result, winner, players }) {
  if (winner !== undefined && players[winner]) return `${players[winner]} won`;
  return capitalised(result ?? "unfinished");
}

/**
 * @param {Session} session
 * @param {Log} log
 */
function entry(session, log) {
  const title = session.titleOf(log.game);
  const when = dates.format(log.time);
  /**
   * @param {string} label
   * @param {string} verb
   */
  const action = (label, verb) => button(label, () => {
    if (verb === "replay") return showReplay(log.id);
    session.send(`${verb} ${log.id}`);
    showTable();
  }, { "aria-label": `${label} ${title} of ${when}`, "data-key": `${verb} ${log.id}` });
  return make("li", {},
    make("div", {},
      make("strong", {}, dotted(
        title, outcome(log), log.score !== undefined && `${number(log.score)} points`)),
      make("p", { class: "aside" },
        dotted(when, counted(log.moves, "move"), optionsInWords(log.options), log.practice && "Practice"))),
    make("div", { class: "row" },
      log.result === "unfinished" && action("Continue", "continue"),
      action("Replay", "replay"),
      !log.log.startsWith("/") && make("a", {
        class: "button quiet",
        href: `/logs/${encodeURIComponent(log.log)}`,
        download: log.log,
        "aria-label": `Download ${title} of ${when}`,
      }, "Download")));
}
