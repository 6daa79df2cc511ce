// The parts of the page that are fetched only when they are needed: club/, coach/ and contest/.
/** @import {Session} from "./net/session.js" */
import { toast } from "./notices.js";

/**
 * @template Part
 * @param {() => Promise<Part>} load
 * @returns {() => Promise<Part | void>} loads it once
 */
export function onDemand(load) {
  /** @type {Promise<Part | void> | undefined} */
  let loading;
  return () => (loading ??= load().catch(() => toast("A part of the page could not be loaded. Please reload.")));
}

/** @param {Session} session */
export function mountExtras(session) {
  const club = onDemand(async () => (await import("./club/club.js")).mountClub(session));
  const clocks = onDemand(async () => (await import("./contest/clocks.js")).mountClocks(session));
  const panel = onDemand(async () => (await import("./contest/panel.js")).mountPanel(session));
  const progress = onDemand(async () => (await import("./coach/progress.js")).mountProgress(session));
  const drill = onDemand(async () => (await import("./coach/drill.js")).mountDrill(session));
  session.on("screen", (screen) => (screen === "progress" ? progress() : screen === "drill" && drill()));
  session.prepare = (hello) => (hello.club ? club() : undefined);
  session.on("position", (position) => position.clocks?.length === 2 && clocks());
  session.on("table", ({ terms }) => terms?.daily && panel());
  session.on("standings", async (standings) =>
    (standings.race !== "daily" || session.table.terms?.daily) && (await panel())?.(standings));
}
