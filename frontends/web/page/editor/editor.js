// The screen on which a position is typed, pasted or clicked together, and then played.
/** @import {Session} from "../net/session.js" */
/** @import {Checked, Details, Face, Game, Options, Placing} from "../net/types.js" */
import { address, amend } from "../address.js";
import { addStyle, button, byId, choiceGroup, fill, make } from "../dom.js";
import { HUMAN, OPPONENT } from "../screens/options.js";
import { copy } from "../screens/sharing.js";
import { startWith } from "../screens/starting.js";
import { browserStorage } from "../storage.js";
import { capitalised } from "../words.js";
import { Canvas, EMPTY } from "./canvas.js";
import { check } from "./checking.js";
import { asWord, exponentsNote, rowsText } from "./notation.js";

/** @typedef {Game & {position: Placing}} Editable */

/** A host takes only so many commands a second, and a screen reader only so many faults. */
const PAUSE_MS = 200;

class Editor {
  /** @type {Editable | undefined} */
  game;
  /** @type {Checked} */
  #verdict = {};
  #note = "";
  /** @type {Options} What the last sound position decided, such as its size. */
  #decided = {};
  /** @type {string[]} Texts that a click or a button has replaced. */
  #earlier = [];
  /** @type {string | null} The text that was written from the board, while the board still shows it. */
  #drawn = null;
  #timer = 0;
  #checks = 0;
  #field = /** @type {HTMLTextAreaElement} */ (byId("edit-text"));
  #code = /** @type {HTMLInputElement} */ (byId("edit-code"));
  #brush = /** @type {HTMLSelectElement} */ (byId("edit-brush"));
  #canvas = new Canvas(byId("edit-board"), () => this.#write(this.#canvas.cells, this.#canvas.columns, this.#canvas.details));

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#field.addEventListener("input", () => this.#changed());
    this.#brush.addEventListener("change", () => {
      this.#canvas.brush = [null, EMPTY, ...this.#canvas.pieces][this.#brush.selectedIndex];
    });
    byId("edit-play").addEventListener("click", () => this.#play(false));
    byId("edit-hint").addEventListener("click", () => this.#play(true));
    byId("edit-copy").addEventListener("click", async () => (await this.#check()).code && copy(this.#code, "code"));
  }

  get #games() {
    return /** @type {Editable[]} */ (this.session.games.filter(({ position }) => position));
  }

  /** The position in play, if it is one of the game being edited and can be written down. */
  get #inPlay() {
    const { table, position } = this.session;
    return table.game === this.game?.game && this.game?.position.pieces.length ? position?.view : undefined;
  }

  /**
   * What was left unplayed comes back. Otherwise it begins with the position in play.
   * @param {string | null} name
   */
  open(name) {
    const game = (this.game = this.#games.find((each) => each.game === name) ?? this.#games[0]);
    if (!game) return;
    const { pieces, empty } = game.position;
    const view = this.#inPlay;
    Object.assign(this.#canvas, { pieces, brush: null });
    this.#brush.replaceChildren(...["the next piece", "nothing", ...pieces.map(({ label }) => label)]
      .map((label) => make("option", {}, label)));
    byId("edit-clicking").hidden = !pieces.length;
    fill(byId("edit-help"), pieces.length ? `Type or paste rows, with ${empty} for an empty cell, or a code.` : "");
    this.#earlier = [];
    this.#field.value = browserStorage.get(`draft.${game.game}`) ??
      (view ? rowsText(view.cells, view.columns, game.position, view.extra) : "");
    this.#begin(game);
  }

  /** @param {string} name goes into the address, so that a reload finds the same game */
  #choose(name) {
    amend({ ...address(), edit: name });
    this.open(name);
  }

  /** @param {Editable} game */
  async #begin(game) {
    const blank = await check(this.session, this.#words(game, {}));
    if (this.game !== game) return;
    this.#showCells(blank);
    await this.#check();
  }

  /**
   * The game and its options as they were last played, less those that a position decides.
   * @param {Editable} game
   * @param {Options} changes
   */
  #words(game, changes) {
    const last = browserStorage.get(`options.${game.game}`) ?? {};
    const kept = game.options
      .filter(({ name, choices }) => !game.position.decides.includes(name) && choices.includes(String(last[name])))
      .map(({ name }) => [name, last[name]]);
    const all = Object.entries({ ...Object.fromEntries(kept), ...changes });
    return [game.game, ...all.filter(([, value]) => value).map(([name, value]) => `${name}=${value}`)].join(" ");
  }

  #changed() {
    browserStorage.set(`draft.${this.game?.game}`, this.#field.value);
    this.#checks++;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE_MS);
  }

  /**
   * @param {Face[]} cells
   * @param {number} columns
   * @param {Details} [details]
   */
  #write(cells, columns, { extra } = {}) {
    if (!this.game) return;
    this.#earlier.push(this.#field.value);
    this.#field.value = this.#canvas.pieces.length ? rowsText(cells, columns, this.game.position, extra) : "";
    this.#drawn = this.#field.value;
    this.#canvas.details = { ...this.#canvas.details, extra, legal: undefined };
    this.#canvas.show(cells, columns);
    this.#changed();
  }

  /** @param {Checked} checked */
  #showCells({ cells, columns, options, ...details }) {
    if (cells && columns) {
      this.#canvas.details = details;
      this.#canvas.show(cells, columns);
      this.#drawn = null;
    }
    this.#decided = options ?? this.#decided;
  }

  /** @returns {Promise<Checked>} */
  async #check() {
    clearTimeout(this.#timer);
    const { game, session } = this;
    const number = ++this.#checks;
    const word = asWord(this.#field.value);
    /** @type {Checked} */
    let verdict = {};
    if (word === null) verdict = { fault: "This text is too long for a position." };
    else if (game && this.#field.value.trim()) verdict = await check(session, this.#words(game, { [game.position.option]: word }));
    if (number !== this.#checks) return {};
    this.#verdict = verdict;
    this.#note = exponentsNote(this.#field.value, verdict.cells ?? []);
    this.#showCells(verdict);
    this.show();
    return verdict;
  }

  /** @param {boolean} hinted */
  async #play(hinted) {
    const { game, session } = this;
    const { cells, over } = await this.#check();
    if (!game || !cells || (hinted && over)) return this.#field.focus();
    /** @type {Options} */
    const changes = { [game.position.option]: asWord(this.#field.value) ?? "" };
    if (hinted && this.#decided[OPPONENT] === HUMAN) changes[OPPONENT] = ""; // two people get no hints
    if (!(await startWith(session, this.#words(game, changes)))) return;
    browserStorage.set(`draft.${game.game}`, null);
    if (hinted) session.link.ping().then(() => session.send("hint"));
  }

  /** @param {Options} changes */
  async #reshape(changes) {
    const { game } = this;
    if (!game) return;
    const blank = await check(this.session, this.#words(game, changes));
    if (this.game !== game || !blank.cells || !blank.columns) return;
    this.#showCells(blank);
    this.#write(blank.cells, blank.columns);
  }

  #undo() {
    this.#field.value = this.#earlier.pop() ?? this.#field.value;
    this.#changed();
  }

  /** @param {Editable} game */
  #choices(game) {
    const shapes = game.options.filter(({ name }) => name !== "side" && game.position.decides.includes(name));
    return [
      this.#games.length > 1 && choiceGroup("Position for",
        this.#games.map(({ game: name, title }) => [name, title]), game.game, (name) => this.#choose(name)),
      ...shapes.map(({ name, choices }) => choiceGroup(capitalised(name),
        choices.map((choice) => [choice, capitalised(choice)]), String(this.#decided[name]),
        (choice) => this.#reshape({ [name]: choice }))),
    ];
  }

  show() {
    if (!this.game) return;
    const { fault, cells, over, code } = this.#verdict;
    const sound = (over ? "The game is over in this position." : "This position can be played.") + this.#note;
    const verdict = byId("edit-verdict");
    fill(verdict, fault ? `${capitalised(fault).replace(/\.$/, "")}.` : cells ? sound : "There is no position yet.");
    verdict.classList.toggle("fault", Boolean(fault));
    byId("edit-board").classList.toggle("outdated", Boolean(fault) && this.#field.value !== this.#drawn);
    this.#field.setAttribute("aria-invalid", String(Boolean(fault)));
    this.#code.value = code ?? "";
    byId("edit-coded").hidden = !this.game.position.coded;
    byId("edit-play").setAttribute("aria-disabled", String(!cells));
    byId("edit-hint").setAttribute("aria-disabled", String(!cells || Boolean(over)));
    byId("edit-copy").setAttribute("aria-disabled", String(!code));
    fill(byId("edit-choices"), ...this.#choices(this.game));
    fill(byId("edit-tools"),
      button("Clear", () => this.#write(this.#canvas.cells.map(() => EMPTY), this.#canvas.columns)),
      button("Undo edit", () => this.#undo(), { "aria-disabled": !this.#earlier.length }),
      this.#inPlay && button("From the game",
        () => this.#inPlay && this.#write(this.#inPlay.cells, this.#inPlay.columns, this.#inPlay)));
  }
}

/** @param {Session} session */
export async function mountEditor(session) {
  await addStyle("editor.css", import.meta.url);
  const editor = new Editor(session);
  const open = () => !byId("edit").hidden && editor.open(address().edit || session.table.game);
  byId("edit-bench").hidden = false;
  open();
  session.on("screen", open);
  session.on("hello", () => !byId("edit").hidden && editor.open(editor.game?.game ?? null));
  session.on("change", () => !byId("edit").hidden && editor.show());
}
