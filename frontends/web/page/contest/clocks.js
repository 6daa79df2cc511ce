// The players' clocks. The host keeps the time; these count down from its last word.
/** @import {Session} from "../net/session.js" */
import { byId, fill, make } from "../dom.js";
import { say } from "../notices.js";
import { playerOf, showsClocks } from "../screens/status.js";
import { styled } from "./style.js";
import { clockFace, Countdown, LOW_MS } from "./time.js";

class Clock {
  name = make("dt");
  own = false;
  #face = new Countdown((ms) => {
    const low = ms < LOW_MS;
    if (low && this.own && !this.element.classList.contains("low")) say("Under ten seconds left.");
    this.element.classList.toggle("low", low);
    return clockFace(ms, true);
  });
  element = make("div", { class: "clock" }, this.name, make("dd", {}, this.#face.element));

  /**
   * @param {number} ms
   * @param {boolean} running
   */
  set(ms, running) {
    this.element.classList.toggle("running", running);
    this.#face.set(ms, running);
  }

  stop() {
    this.#face.stop();
  }
}

/** @param {Session} session */
export async function mountClocks(session) {
  await styled;
  const clocks = [new Clock(), new Clock()];
  const show = () => {
    const { position, side, table: { timeline } } = session;
    if (!position?.clocks || !showsClocks(session)) return clocks.forEach((clock) => clock.stop());
    const live = !timeline || (timeline.live && !timeline.paused);
    position.clocks.forEach((left, seat) => {
      const running = live && seat === position.ticking;
      clocks[seat].own = seat === side;
      clocks[seat].set(running ? left - (performance.now() - position.arrived) : left, running);
      fill(clocks[seat].name, playerOf(session, seat) || position.view.seat_names[seat]);
    });
    if (!clocks[0].element.isConnected) byId("counters").replaceChildren(...clocks.map(({ element }) => element));
  };
  session.on("paused", () => {
    const { position } = session;
    if (!position?.clocks || position.ticking === undefined) return;
    position.clocks[position.ticking] -= performance.now() - position.arrived;
    delete position.ticking;
    show();
  });
  session.on("change", show);
  show();
}
