// What the server has told this page. Every part of the page listens here and sends through here.
/** @import {Account, Events, Game, Hello, Position, Refusal, Right, Table} from "./types.js" */
import { unpackPosition } from "./lean.js";
import { Link } from "./link.js";

const POSITIONS = ["start", "move", "undo", "over", "state"];

/** @type {Table} */
const NO_TABLE = {
  table: null, id: null, game: null, options: {}, name: "", seat: null, may: [], counters: [], seats: [],
  watchers: 0, note: "", practice: false, timeline: null, autoplay: null, questions: {}, terms: null,
};

export class Session {
  /** @type {Hello} */
  hello = { serving: false, themes: [], theme: null, max_upload: 0 };
  /** @type {Game[]} */
  games = [];
  /** @type {Position | null} */
  position = null;
  table = NO_TABLE;
  /** @type {Account | null} */
  account = null;
  /** @type {{id: string, said: string[]}} The ratings of a game's players in words, by seat. */
  ratings = { id: "", said: [] };
  /** What waits for the player at other tables, for the tab's title. */
  reminder = "";
  /** @type {(hello: Hello) => Promise<unknown> | undefined} Loads what must hear a host from its first word. */
  prepare = () => undefined;
  /** The game that was played here last has gone to sleep on its host. */
  hasSlept = false;
  /** On the way from one table to another. */
  travelling = false;
  /** What has happened at the table that its player may not have seen yet. */
  news = "";
  /** The game that a table without one waits to begin. */
  awaited = "";
  /** Whether the last position was seen from a seat. It outlasts the table. */
  wasSeated = false;
  /** @type {Refusal[] | null} Those of the command that is being attempted. */
  #refusals = null;
  /** @type {any[] | null} Messages that wait for `prepare`. */
  #held = null;
  /** @type {Map<string, Set<(message: any) => void>>} */
  #listeners = new Map();

  /** @param {boolean} watchOnly */
  constructor(watchOnly) {
    this.watchOnly = watchOnly;
    this.link = new Link(
      watchOnly ? "/ws?lean&watch" : "/ws?lean",
      (message) => this.#admit(message),
      () => {
        this.#held = null;
        this.emit("offline", undefined);
        this.emit("change", undefined);
      });
  }

  /** @param {string} command */
  send(command) {
    this.link.send(command);
  }

  /**
   * Sends a command and waits for its answer. An error comes back here, and to no listener.
   * @param {string} command
   * @param {boolean} first nothing has been sent before it
   * @returns {Promise<Refusal | null>}
   */
  async attempt(command, first = false) {
    /** @type {Refusal[]} */
    const refusals = [];
    if (first) this.#refusals = refusals;
    else this.link.ping().then(() => (this.#refusals = refusals));
    this.send(command);
    await this.link.ping();
    this.#refusals = null;
    return this.online ? refusals[0] ?? null : { code: "offline", message: "There is no connection." };
  }

  /**
   * Waits until something is so, or the link is lost.
   * @param {() => boolean} isSo
   */
  async until(isSo) {
    while (this.online && !isSo()) await this.next("change");
  }

  get online() {
    return this.link.open;
  }

  /** At a replay of its own, away from the game in play. */
  get replaying() {
    return this.table.timeline?.live === false && this.may("leave");
  }

  /** @param {Right} right */
  may(right) {
    return this.table.may.includes(right);
  }

  /** @param {string | null} name */
  gameNamed(name) {
    return this.games.find(({ game }) => game === name);
  }

  /** @param {string} name */
  titleOf(name) {
    return this.gameNamed(name)?.title ?? name;
  }

  /** Whether a host referees the table, rather than the person at this page. */
  get hosted() {
    return this.hello.serving || this.may("choose");
  }

  get inPlay() {
    return this.position !== null && this.position.turn !== null;
  }

  /** In a slow or a daily game, which waits for a player who steps away. */
  get slow() {
    const { days, daily } = this.table.terms ?? {};
    return (this.inPlay || this.waiting) && this.may("resign") && this.hello.serving && Boolean(days || daily);
  }

  /** The command that leaves the table. In a club, `leave` would also take a watcher out of a race or a search. */
  get exit() {
    return this.hello.club && this.table.seat === null ? "away" : "leave";
  }

  /** The seat is an account's, and so is listed among its games. */
  get owned() {
    const { seat, seats } = this.table;
    return this.account !== null && seat !== null && !seats[seat]?.guest;
  }

  /** The seat across a host's table, if it is a person's; it may be vacant. */
  get opponent() {
    const other = this.table.seat === null || !this.may("resign") ? null : this.table.seats[1 - this.table.seat];
    return other && other.presence !== "computer" ? other : null;
  }

  /** The seat that is "you" in a game for two, unless both sides are played from this page. */
  get side() {
    const { seat, seats } = this.table;
    return seats.length > 1 && !seats.some(({ presence }) => presence === "shared") ? seat : null;
  }

  /** At a host's table whose first game cannot begin until someone joins. */
  get waiting() {
    return !this.table.game && this.table.seats.length > 0;
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(message: Events[Name]) => void} listener
   * @returns {() => void} stops listening
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @returns {Promise<Events[Name]>}
   */
  next(name) {
    return new Promise((resolve) => {
      const stop = this.on(name, (message) => {
        stop();
        resolve(message);
      });
    });
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} message
   */
  emit(name, message) {
    for (const listener of this.#listeners.get(name) ?? []) listener(message);
  }

  /** @param {any} message */
  #admit(message) {
    if (this.#held) return void this.#held.push(message);
    const loading = message.event === "hello" && this.prepare(message);
    if (!loading) return this.#receive(message);
    const held = (this.#held = [message]);
    loading.then(() => {
      if (this.#held !== held) return;
      this.#held = null;
      for (const each of held) this.#receive(each);
    });
  }

  /** @param {any} message */
  #receive(message) {
    if (message.event === "error" && this.#refusals) return void this.#refusals.push(message);
    const name = POSITIONS.includes(message.event) ? "position" : message.event;
    if (name === "position") message = unpackPosition(message, this.position);
    if (name === "table") message = { ...this.table, ...message }; // it may hold only what has changed
    const changed = this.#keep(name, message);
    this.emit(name, message);
    if (changed) this.emit("change", undefined);
  }

  /**
   * @param {string} name
   * @param {any} message
   */
  #keep(name, message) {
    if (name === "hello") {
      this.hello = message;
      this.account = null;
      this.emit("connected", undefined);
      this.send("games");
    } else if (name === "account") {
      this.account = message.name === null ? null : message;
    } else if (name === "games") {
      this.games = message.games;
    } else if (name === "seats") {
      this.awaited = message.game;
    } else if (name === "table") {
      this.table = message;
      if (!message.game) this.position = null;
    } else if (name === "position") {
      this.position = message;
      this.wasSeated = this.table.seat !== null;
    } else if (name === "seat" || name === "closed") {
      this.hasSlept = name === "closed" && (this.hasSlept || (this.wasSeated && Boolean(message.asleep)));
    } else {
      return false;
    }
    return true;
  }
}
