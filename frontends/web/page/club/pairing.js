// Playing a person under chosen terms: at a table of one's own, or with whoever the host finds.
/** @import {Session} from "../net/session.js" */
import { clockFace } from "../contest/time.js";
import { button, byId, fill, make } from "../dom.js";
import { say } from "../notices.js";
import { pinLobby, showTable } from "../screens/screens.js";
import { startBy, startWith } from "../screens/starting.js";
import { leaveSeat, succeeds, travel } from "../screens/travel.js";
import { browserStorage } from "../storage.js";
import { aside, card, labelled, select } from "./controls.js";
import { needAccount } from "./signing.js";
import { TermsChoice } from "./terms.js";

const FOR_ACCOUNTS = "Rated games and slow games are between accounts. Claiming a name takes one step.";

export const isSeeking = () => !byId("seeking").hidden;

/** The wait for an opponent, which outlasts a lost link. */
class Search {
  /** The command that is being waited on, or "". */
  command = "";
  #since = 0;
  #timer = 0;
  #waited = make("span", { role: "timer" });
  #offer = make("div", { class: "stack" });
  #cancel = button("Cancel", () => this.#withdraw());
  element = make("div", { id: "seeking", class: "stack", hidden: "" },
    make("p", { class: "busy" }, "Looking for an opponent… ", this.#waited), this.#offer, this.#cancel);
  #session;
  #form;

  /**
   * @param {Session} session
   * @param {HTMLElement} form gives way to it
   */
  constructor(session, form) {
    this.#session = session;
    this.#form = form;
    session.on("offer", ({ command }) => {
      if (!this.command) return;
      say("Nobody has come yet. You can play the computer instead.");
      fill(this.#offer, aside("Nobody has come yet. You can go on waiting."),
        button("Play the computer instead", () => startBy(session, command), { class: "primary" }));
    });
    session.on("seat", async () => {
      const found = this.command && !session.travelling;
      this.#show("");
      if (!found) return;
      showTable();
      await session.until(() => session.inPlay);
      if (document.hidden) session.news = "Your game has begun";
      session.emit("change", undefined);
    });
    session.on("ok", ({ withdrawn }) => withdrawn && this.#show(""));
    session.on("race", ({ you }) => you !== undefined && this.#show(""));
    session.on("hello", () => this.command && this.begin(this.command));
  }

  /** @param {string} command */
  begin(command) {
    const session = this.#session;
    let seated = false;
    pinLobby();
    return travel(session, "pair", async () => {
      if (!(await leaveSeat(session))) return this.#show("");
      if (session.table.table) await session.attempt(session.exit);
      const stop = session.on("seat", () => (seated = true));
      const accepted = await succeeds(session, command);
      stop();
      if (seated) return showTable();
      if (session.online) this.#show(accepted ? command : "");
      if (!accepted) return;
      say("Looking for an opponent.");
      this.#cancel.focus();
    });
  }

  #withdraw() {
    this.#session.attempt("leave");
    this.#show("");
    this.#form.querySelector("button.primary")?.closest("button")?.focus();
  }

  /** @param {string} command */
  #show(command) {
    this.command = command;
    this.element.hidden = !command;
    this.#form.hidden = Boolean(command);
    this.#since = performance.now();
    fill(this.#offer);
    clearInterval(this.#timer);
    const tick = () => (this.#waited.textContent = clockFace(performance.now() - this.#since + 100));
    tick();
    if (command) this.#timer = setInterval(tick, 1000);
  }
}

/**
 * @param {Session} session
 * @returns {HTMLElement} its card for the lobby
 */
export function mountPairing(session) {
  const terms = new TermsChoice();
  const choice = make("div");
  let game = select([], "");
  /** @param {(game: string) => void} act */
  const action = (act) => async () => {
    browserStorage.set("paired", game.value);
    if (!terms.forAccounts || (await needAccount(session, FOR_ACCOUNTS))) act(game.value);
  };
  const form = make("div", { class: "stack" }, choice, terms.element,
    make("div", { class: "row even" },
      button("Find an opponent", action((name) => search.begin(`pair ${name} ${terms.take(false)}`)), { class: "primary" }),
      button("Open a table", action((name) => startWith(session, `${name} vs=human ${terms.take(true)}`)))));
  const search = new Search(session, form);
  const element = card("Play a person", form, search.element);
  session.on("games", ({ games }) => {
    const forTwo = games.filter(({ seats }) => seats > 1);
    game = select(forTwo.map(({ game: name, title }) => [name, title]), game.value || browserStorage.get("paired"));
    choice.replaceChildren(forTwo.length > 1 ? labelled("Game", game)
      : aside(`${forTwo[0]?.title} against whoever wants the same terms, or at a table that you invite someone to.`));
    element.hidden = !forTwo.length;
  });
  return element;
}
