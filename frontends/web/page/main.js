// Each part of the page listens to the one session, in this order, and knows no game.
import { mountActions } from "./actions.js";
import { mountCoach } from "./coach.js";
import { mountGreeting } from "./greeting.js";
import { mountHistory } from "./history.js";
import { mountLeaderboard } from "./leaderboard.js";
import { mountLobby } from "./lobby.js";
import { mountNotices } from "./notices.js";
import { mountOptions } from "./options.js";
import { mountReview } from "./review.js";
import { mountRules } from "./rules.js";
import { mountScreens } from "./screens.js";
import { mountSeat, route } from "./seat.js";
import { Session } from "./session.js";
import { mountSharing } from "./sharing.js";
import { mountStage } from "./stage.js";
import { mountStanding } from "./standing.js";
import { mountThemes } from "./themes.js";
import { mountTimeline } from "./timeline.js";

const PARTS = [
  mountCoach, mountReview, mountStanding, mountActions, mountOptions, mountTimeline, mountSharing, mountRules,
  mountHistory, mountLobby, mountLeaderboard, mountGreeting, mountSeat, mountThemes, mountNotices,
  mountScreens,
];

const session = new Session(route().verb === "watch");
const board = mountStage(session);
for (const mount of PARTS) mount(session, board);
session.link.start();
