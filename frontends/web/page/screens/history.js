// Past games: replaying one, downloading its log, and opening a log from disk.
/** @import {Session} from "../net/session.js" */
/** @import {Log} from "../net/types.js" */
import { ROOT } from "../address.js";
import { button, byId, fill, make } from "../dom.js";
import { toast } from "../notices.js";
import { capitalised, counted, dated, dotted, optionsInWords, termsInWords } from "../words.js";
import { showFile, showReplay } from "./replays.js";
import { showTable } from "./screens.js";
import { chase } from "./starting.js";

/** @param {Session} session */
export function mountHistory(session) {
  const picker = /** @type {HTMLInputElement} */ (byId("log-file"));
  byId("open-log").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await upload(session, picker.files[0]);
    picker.value = "";
  });
  let asking = false;
  const refresh = () => {
    asking = !byId("history").hidden;
    if (asking) session.send("history");
  };
  session.on("screen", refresh);
  session.on("hello", refresh);
  session.on("history", ({ logs, notice }) => {
    asking = false;
    const remark = notice ?? (!logs.length && "Nothing yet. Every game in which you make a move is kept here.");
    fill(byId("logs"),
      remark && make("p", { class: "aside" }, remark),
      logs.length > 0 && make("ul", {}, ...logs.map((log) => entry(session, log))));
  });
  session.on("error", ({ code }) => {
    if (asking && code === "unavailable")
      fill(byId("logs"), make("p", { class: "aside" }, "Past games cannot be listed at present."));
  });
}

/** @param {string} what could not be opened */
const sayOffline = (what) => toast(`${what} was not opened: there is no connection to Parlor.`);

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
  if (!session.online) return sayOffline(file.name);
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
  const when = dated(log.time);
  /**
   * @param {string} label
   * @param {string} verb
   */
  const action = (label, verb) => button(label, () => {
    if (verb === "replay") return showReplay(log.id);
    if (!session.online) return sayOffline("The game");
    if (verb === "chase") return chase(session, log.id);
    session.send(`${verb} ${log.id}`);
    showTable();
  }, { "aria-label": `${label} ${title} of ${when}`, "data-key": `${verb} ${log.id}` });
  return make("li", {},
    make("div", {},
      make("strong", {}, dotted(
        title, outcome(log), log.score !== undefined && counted(log.score, "point"))),
      log.practice && " ",
      log.practice && make("span", { class: "badge" }, log.imported ? "Imported" : "Practice"),
      make("p", { class: "aside" },
        ...log.players.flatMap((name, seat) => [seat > 0 && " against ", make("bdi", {}, name)]),
        ` · ${dotted(when, counted(log.moves, "move"), termsInWords(log.terms), optionsInWords(log.options))}`)),
    make("div", { class: "row" },
      log.continuable && action("Continue", "continue"),
      action("Replay", "replay"),
      log.players.length === 1 && log.result !== "unfinished" && !log.imported && action("Race this game", "chase"),
      !log.log.startsWith("/") && make("a", {
        class: "button quiet",
        href: `${ROOT}/logs/${encodeURIComponent(log.log)}`,
        download: log.log,
        "aria-label": `Download ${title} of ${when}`,
      }, "Download")));
}
