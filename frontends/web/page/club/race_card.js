// Races in the lobby: those that are open or running, and opening one.
/** @import {Session} from "../net/session.js" */
/** @import {Game, Race} from "../net/types.js" */
import { hrefOf } from "../address.js";
import { button, fill, make } from "../dom.js";
import { keepFresh, request } from "../net/asking.js";
import { labelOf } from "../screens/options.js";
import { pinLobby } from "../screens/screens.js";
import { browserStorage } from "../storage.js";
import { capitalised, counted, dotted, optionsInWords } from "../words.js";
import { aside, card, labelled, select, showDialog, toggle } from "./controls.js";

const MINUTES = [1, 2, 3, 5, 10];
const GOALS = [128, 256, 512, 1024, 2048];
const MOST_LISTED = 12;

/** @param {Race} race */
export const aimOf = ({ goal, minutes }) =>
  (goal ? `first to ${goal} within ${counted(minutes, "minute")}` : `best score in ${counted(minutes, "minute")}`);

/**
 * @param {Game[]} games
 * @param {(words: string) => void} open gets what follows `race`
 */
function askForRace(games, open) {
  const kept = browserStorage.get("race") ?? {};
  const game = select(games.map(({ game: name, title }) => [name, title]), kept.game);
  const aim = select([
    ...MINUTES.map((minutes) => /** @type {[string, string]} */ ([`minutes=${minutes}`, `Best score in ${minutes} min`])),
    ...GOALS.map((goal) => /** @type {[string, string]} */ ([`goal=${goal}`, `First to ${goal}`])),
  ], kept.aim ?? "minutes=3");
  const unlisted = toggle("Private, by link only", Boolean(kept.private));
  const options = make("div", { class: "row even pair" });
  const showOptions = () => options.replaceChildren(...games[game.selectedIndex].options.map((option) =>
    labelled(labelOf(option), select(option.choices.map((choice) => [`${option.name}=${choice}`, capitalised(choice)]),
      `${option.name}=${option.default}`))));
  game.addEventListener("change", showOptions);
  showOptions();
  const dialog = showDialog("Open a race", games.length > 1 && labelled("Game", game), labelled("The winner", aim), options, unlisted.element,
    make("div", { class: "row" }, button("Cancel", () => dialog.close()), button("Open", () => {
      browserStorage.set("race", { game: game.value, aim: aim.value, private: unlisted.isOn() });
      dialog.close();
      open([game.value, aim.value, ...[...options.querySelectorAll("select")].map(({ value }) => value),
        unlisted.isOn() ? "private=on" : ""].join(" "));
    }, { class: "primary" })));
}

/**
 * @param {Session} session
 * @param {Race} race
 */
const entry = (session, race) => make("li", {},
  make("div", {}, make("strong", {}, dotted(session.titleOf(race.game), aimOf(race))),
    aside(dotted(counted(race.count ?? 0, "racer"), optionsInWords(race.options)))),
  make("a", { class: race.state === "open" ? "button primary" : "button", href: hrefOf({ race: race.race }), "data-key": race.race },
    race.state === "open" ? "Enter" : "Follow"));

/**
 * @param {Session} session
 * @param {() => Promise<{enter: (command: string) => unknown} | void>} load the rest of racing
 * @returns {HTMLElement} its card for the lobby
 */
export function mountRaceCard(session, load) {
  const list = make("ul", { id: "races", class: "entries" });
  const solo = () => session.games.filter(({ seats }) => seats === 1);
  const element = card("Races", aside("From 2 to 100 people play the same tiles at the same time."), list,
    button("Open a race", () => askForRace(solo(), async (words) => {
      pinLobby();
      (await load())?.enter(`race ${words}`);
    })));
  keepFresh(session, "lobby", async () => {
    const { reply } = await request(session, "races", "races");
    if (session.online) element.hidden = !reply || !solo().length;
    const races = reply?.races.filter(({ state }) => state !== "over") ?? [];
    races.sort((a, b) => Number(b.state === "open") - Number(a.state === "open"));
    fill(list, ...races.slice(0, MOST_LISTED).map((race) => entry(session, race)));
  });
  return element;
}
