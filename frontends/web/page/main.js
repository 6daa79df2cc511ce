// Each part of the page listens to the one session, in this order, and knows no game.
import { mountStage } from "./board/stage.js";
import { mountPositionTools } from "./editor/code.js";
import { mountExtras } from "./extras.js";
import { mountFocus } from "./focus.js";
import { mountSeat } from "./net/seat.js";
import { Session } from "./net/session.js";
import { mountNotices } from "./notices.js";
import { mountActions } from "./screens/actions.js";
import { comesOnlyToWatch, mountArrival } from "./screens/arrival.js";
import { mountGreeting } from "./screens/greeting.js";
import { mountHints } from "./screens/hints.js";
import { mountHistory } from "./screens/history.js";
import { mountLeaderboard } from "./screens/leaderboard.js";
import { mountLobby } from "./screens/lobby.js";
import { mountMore } from "./screens/more.js";
import { mountNews } from "./screens/news.js";
import { mountOptions } from "./screens/options.js";
import { mountReplays } from "./screens/replays.js";
import { mountReview } from "./screens/review.js";
import { mountRules } from "./screens/rules.js";
import { mountScreens } from "./screens/screens.js";
import { mountSharing } from "./screens/sharing.js";
import { mountStatus } from "./screens/status.js";
import { mountThemes } from "./screens/themes.js";
import { mountTimeline } from "./screens/timeline.js";
import { mountWarnings } from "./screens/warnings.js";

const PARTS = [
  mountHints, mountReview, mountStatus, mountActions, mountOptions, mountTimeline, mountSharing, mountRules,
  mountHistory, mountLobby, mountLeaderboard, mountGreeting, mountSeat, mountThemes, mountNotices,
  mountWarnings, mountPositionTools, mountMore, mountArrival, mountNews, mountReplays, mountScreens, mountFocus,
  mountExtras,
];

const session = new Session(comesOnlyToWatch());
const board = mountStage(session);
for (const mount of PARTS) mount(session, board);
session.link.start();
