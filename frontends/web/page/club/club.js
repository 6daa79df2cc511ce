// What a host with accounts adds to the page. The larger screens are fetched when they are first shown.
/** @import {Session} from "../net/session.js" */
import { address, amend, onAddress, usePlaces } from "../address.js";
import { addStyle, byId, make } from "../dom.js";
import { onDemand } from "../extras.js";
import { addScreen, elsewhere } from "../screens/screens.js";
import { tabStorage } from "../storage.js";
import { mountDailyCard } from "./daily.js";
import { mountEndings } from "./endings.js";
import { mountIdentity } from "./identity.js";
import { mountOwnGames } from "./own_games.js";
import { mountPairing } from "./pairing.js";
import { mountRaceCard } from "./race_card.js";
import { mountRatings } from "./ratings.js";
import { mountSigning } from "./signing.js";

/**
 * @param {string} id
 * @param {string} title
 */
const section = (id, title) => make("section", { id, class: "club", "aria-labelledby": `${id}-title` },
  make("div", { class: "masthead" },
    make("div", { class: "heading" },
      make("h1", { id: `${id}-title`, tabindex: -1 }, title), make("p", { id: `${id}-about`, class: "about" })),
    make("div", { id: `${id}-actions`, class: "row" })),
  make("div", { id: `${id}-body` }));

/**
 * The code of the race in which this page is playing.
 * @param {Session} session
 */
const racingIn = ({ table, inPlay }) => (inPlay && table.seat !== null ? table.terms?.race : undefined);

/** @param {Session} session */
function mountScreens(session) {
  const open = () => Boolean(session.hello.club);
  addScreen(section("account", "Your account"), () => open() && !session.watchOnly);
  addScreen(section("player", "Profile"), open);
  addScreen(section("daily", "Daily game"), open);
  addScreen(section("race", "Race"), () => open() && racingIn(session) !== address().race?.toUpperCase());
  /** @type {Record<string, (() => Promise<unknown>) | undefined>} */
  const loaders = {
    account: onDemand(async () => (await import("./account.js")).mountAccount(session)),
    player: onDemand(async () => (await import("./profile.js")).mountProfile(session)),
    daily: onDemand(async () => (await import("./daily_screen.js")).mountDailyScreen(session)),
    leaderboard: onDemand(async () => (await import("./leaders.js")).mountLeaders(session)),
  };
  session.on("screen", (screen) => open() && loaders[screen]?.());

  const race = onDemand(async () => (await import("./race_screen.js")).mountRaceScreen(session));
  const keepToRace = () => {
    if (racingIn(session) && !elsewhere()) amend({ ...address(), play: undefined, race: racingIn(session) });
    if (address().race || tabStorage.get("race")) race();
  };
  session.on("change", keepToRace);
  onAddress(keepToRace);
  return race;
}

/** @param {Session} session */
export async function mountClub(session) {
  await addStyle("club.css", import.meta.url);
  usePlaces();
  const cards = make("div", { id: "club-cards" });
  byId("openers").after(cards);
  session.on("hello", ({ club }) => club || location.reload());
  const race = mountScreens(session);
  mountIdentity(session);
  mountRatings(session);
  if (session.watchOnly) return;
  mountEndings(session);
  mountOwnGames(session);
  cards.append(mountPairing(session), mountDailyCard(session), mountRaceCard(session, race), mountSigning(session));
}
