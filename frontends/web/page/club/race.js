// The race that this page runs in or follows, kept in step with the address /race/CODE.
/** @import {Session} from "../net/session.js" */
/** @import {Race, Standings} from "../net/types.js" */
import { address, amend, go, onAddress } from "../address.js";
import { inWords } from "../net/asking.js";
import { toast } from "../notices.js";
import { askForName, hasName } from "../screens/greeting.js";
import { leaveSeat, travel } from "../screens/travel.js";
import { tabStorage } from "../storage.js";
import { isSeeking } from "./pairing.js";

const NO_RACE = "There is no race at that link: it has closed, or the link is incomplete.";
const CLOSED = "The race closed before it began, while the host could not be reached. Open a new one.";

const wantedCode = () => address().race?.toUpperCase() ?? "";

export class Following {
  /** @type {Race | null} */
  race = null;
  /** @type {Standings | null} */
  standings = null;
  /** One of this page's commands is being answered, so a race of another code may come. */
  #asking = false;
  /** The code that the address had when it was last looked at. */
  #seen = "";
  #session;
  #changed;

  /**
   * @param {Session} session
   * @param {(what: "race" | "standings") => void} changed
   */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
    session.on("race", (race) => this.#hear(race));
    session.on("standings", (standings) => {
      if (standings.race !== this.race?.race) return;
      this.standings = standings;
      changed("standings");
    });
    // The host takes whoever leaves, seeks an opponent or sits down elsewhere out of their race.
    session.on("ok", ({ left, away, race, pairing }) => {
      if (!(left && !away) && !race && !pairing) return;
      const shown = this.race?.race === wantedCode();
      this.#drop();
      if (shown && !session.travelling) go({ lobby: "" });
    });
    session.on("seat", () => session.travelling && !this.#asking && this.#drop());
    session.on("closed", ({ race }) => {
      if (race) this.#drop();
      if (race === wantedCode()) amend({ lobby: "" });
      // The place in the race may have gone to another device along with the seat.
      else if (this.race?.race === wantedCode()) session.attempt(`watch ${wantedCode()}`);
    });
    session.on("hello", () => this.resume());
    session.on("change", () => this.#look());
    onAddress(() => this.#look());
  }

  /** This tab's number in the race, which outlasts a reload. */
  get you() {
    const own = tabStorage.get("race");
    return own && own.code === this.race?.race ? /** @type {number} */ (own.you) : undefined;
  }

  /** After a reload or a lost link. */
  resume() {
    const own = tabStorage.get("race");
    this.#seen = wantedCode();
    if (this.#seen || (own && !own.over)) this.#follow(this.#seen || own.code);
  }

  /**
   * Opens a race or enters one, and goes to its address.
   * @param {string} command
   */
  enter(command) {
    const session = this.#session;
    return travel(session, command, async () => {
      const yes = command.startsWith("race ") ? "Open the race" : "Join";
      if (!hasName() && !(await askForName(session, { why: "The other racers will see your name.", yes }))) return;
      if (command !== "rematch" && !(await leaveSeat(session))) return;
      const problem = await this.#ask(command);
      if (!problem && this.race) return go({ race: (this.#seen = this.race.race) });
      toast(problem);
      if (!this.race) this.#seen = "";
    });
  }

  /** @param {string} command */
  async #ask(command) {
    this.#asking = true;
    const refusal = await this.#session.attempt(command);
    this.#asking = false;
    return !refusal ? "" : refusal.code === "no-such-table" ? NO_RACE : inWords(refusal);
  }

  /** @param {Race} race */
  #hear(race) {
    const before = this.race?.race === race.race ? this.race : null;
    if (!before && !this.#asking) return;
    if (!before) this.standings = null;
    this.race = race;
    const you = race.you ?? this.you;
    const entered = race.racers?.some(({ racer }) => racer === you);
    if (you !== undefined) tabStorage.set("race", entered ? { code: race.race, you, over: race.state === "over" } : null);
    if (entered && race.state === "countdown" && wantedCode() !== race.race) go({ race: (this.#seen = race.race) });
    this.#changed("race");
  }

  #drop() {
    if (this.race && this.race.state !== "over" && this.you !== undefined) tabStorage.set("race", null);
    this.race = this.standings = null;
    this.#changed("race");
  }

  /** A racer stays in the race while looking at other screens. A watcher stops following it. */
  #look() {
    const session = this.#session;
    if (wantedCode() === this.#seen || !session.online) return;
    this.#seen = wantedCode();
    if (this.#seen) return void this.#follow(this.#seen);
    if (!this.race || this.you !== undefined) return;
    if (!session.table.table && (session.watchOnly || !isSeeking())) session.attempt("leave");
    this.#drop();
  }

  /** @param {string} code */
  #follow(code) {
    const session = this.#session;
    const seated = () => session.table.seat !== null && session.table.terms?.race === code;
    return travel(session, `follow ${code}`, async () => {
      const own = tabStorage.get("race")?.code === code || session.account?.games.some(({ terms }) => terms?.race === code);
      if (((own || seated()) && !(await this.#ask(`join ${code}`))) || !session.online) return;
      if (wantedCode() !== code) {
        if (this.race?.race === code) this.#drop();
        return tabStorage.set("race", null);
      }
      // If the code were a table's, `watch` would take a player from their seat.
      const problem = /^\w+$/.test(code) ? (await this.#ask(`standings ${code}`)) || (await this.#ask(`watch ${code}`)) : NO_RACE;
      const known = this.race?.race === code;
      if (!session.online || (known && problem !== NO_RACE)) return;
      if (known) this.#drop();
      toast(known ? CLOSED : problem || NO_RACE);
      if (wantedCode() === code) amend({});
    });
  }
}
