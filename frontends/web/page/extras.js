// The parts of the page that are fetched only when they are needed: club/, coach/, contest/ and the editor.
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
  /** @type {Record<string, (() => Promise<unknown>) | undefined>} */
  const screens = {
    progress: onDemand(async () => (await import("./coach/progress.js")).mountProgress(session)),
    drill: onDemand(async () => (await import("./coach/drill.js")).mountDrill(session)),
    edit: onDemand(async () => (await import("./editor/editor.js")).mountEditor(session)),
  };
  session.on("screen", (screen) => screens[screen]?.());
  session.prepare = (hello) => (hello.club ? club() : undefined);
  session.on("position", (position) => position.clocks?.length === 2 && clocks());
  session.on("table", ({ terms }) => terms?.daily && panel());
  session.on("standings", async (standings) =>
    (standings.race !== "daily" || session.table.terms?.daily) && (await panel())?.(standings));
}
