// The choice of game and its options, all from the server's list of games.
/** @import {Session} from "../net/session.js" */
/** @import {Game, Option} from "../net/types.js" */
import { button, byId, choiceGroup, fill, make } from "../dom.js";
import { browserStorage } from "../storage.js";
import { capitalised, sentence } from "../words.js";
import { goToGame, startGame, startWith } from "./starting.js";

/** The core gives this option to every game for two. */
export const OPPONENT = "vs";
export const HUMAN = "human";

/** @param {Option} option */
export const labelOf = ({ name }) => (name === OPPONENT ? "Level" : capitalised(name));

/** @param {Game} game */
export function computerLevel(game) {
  const option = game.options.find(({ name }) => name === OPPONENT);
  const levels = option?.choices.filter((choice) => choice !== HUMAN) ?? [];
  return [browserStorage.get(`level.${game.game}`), option?.default, levels[0]]
    .find((level) => levels.includes(level));
}

/** @param {Session} session */
export function mountOptions(session) {
  let remembered = "";
  session.on("table", ({ game, options, terms }) => {
    const now = JSON.stringify([game, options]);
    if (!game || terms || !session.may("restart") || now === remembered) return;
    remembered = now;
    browserStorage.set(`options.${game}`, options);
    if (options[OPPONENT] && options[OPPONENT] !== HUMAN)
      browserStorage.set(`level.${game}`, options[OPPONENT]);
  });
  session.on("change", () => {
    showGames(session);
    const game = session.may("restart") ? session.gameNamed(session.table.game) : undefined;
    fill(byId("options"), ...(game ? fields(session, game) : []));
    fill(byId("other-starts"), game?.seats === 1 && !session.hosted && !session.table.terms?.daily &&
      button("Daily game", () => startWith(session, `${game.game} daily=on`), { "data-game": game.game }));
  });
}

/** @param {Session} session */
function showGames(session) {
  const free = session.may("restart") || session.may("sit") || session.may("leave");
  const games = free && !session.watchOnly ? session.games : [];
  fill(byId("games"), ...games.map((game) => {
    // On a phone there is room only for the first word.
    const [first, ...rest] = game.title.split(" ");
    const tab = button(first, () => goToGame(session, game), { "aria-pressed": game.game === session.table.game, "aria-label": game.title });
    if (rest.length) tab.append(make("span", {}, ` ${rest.join(" ")}`));
    return tab;
  }));
}

/**
 * @param {Session} session
 * @param {Game} game
 */
function fields(session, game) {
  const twoPeople = session.table.options[OPPONENT] === HUMAN;
  if (session.hosted && (twoPeople || session.table.terms?.race)) return [];
  const shown = game.options.filter(({ name }) => !twoPeople || ![OPPONENT, "side"].includes(name));
  return [
    game.seats > 1 && computerLevel(game) && opponentSwitch(session, game, twoPeople),
    ...shown.map((option) => field(session, game, option)),
  ];
}

/**
 * @param {Session} session
 * @param {Game} game
 * @param {boolean} twoPeople
 */
function opponentSwitch(session, game, twoPeople) {
  const people = session.hosted ? "Play a friend" : "Switch to two players";
  return button(
    twoPeople ? "Switch to the computer" : people,
    () => startGame(session, game, { [OPPONENT]: twoPeople ? computerLevel(game) : HUMAN }),
    { "data-key": OPPONENT, "data-game": game.game });
}

/**
 * @param {Session} session
 * @param {Game} game
 * @param {Option} option
 */
function field(session, game, option) {
  const { name, choices, help, about } = option;
  const chosen = String(session.table.options[name]);
  const offered = choices.filter((choice) => name !== OPPONENT || choice !== HUMAN);
  const group = choiceGroup(
    labelOf(option),
    offered.map((choice) => [choice, capitalised(choice)]),
    chosen,
    (choice) => choice !== chosen && startGame(session, game, { [name]: choice }));
  group.append(make("p", { class: "aside" }, sentence(about?.[chosen] ? `${chosen} ${about[chosen]}` : help)));
  group.dataset.game = game.game;
  return group;
}
