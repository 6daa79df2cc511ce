// The choice of a clock and the other terms of a game between two people. The host checks them.
import { make } from "../dom.js";
import { browserStorage } from "../storage.js";
import { counted } from "../words.js";
import { labelled, select, toggle } from "./controls.js";

const CLOCKS = ["1+0", "2+1", "3+2", "5+3", "10+5"];
const DAYS = [1, 2, 3, 5, 7, 14];
const CUSTOM = "custom";

/** @type {[string, string][]} */
const TIMES = [
  ...CLOCKS.map((clock) => /** @type {[string, string]} */ ([`clock=${clock}`, clock.replace(/(.*)\+(.*)/, "$1 min + $2 s")])),
  [CUSTOM, "Another clock…"],
  ...DAYS.map((days) => /** @type {[string, string]} */ ([`days=${days}`, `${counted(days, "day")} a move`])),
  ["", "No clock"],
];

export class TermsChoice {
  #kept = browserStorage.get("terms") ?? { time: "clock=3+2" };
  #time = select(TIMES, this.#kept.time);
  #minutes = make("input", { type: "text", inputmode: "decimal", value: this.#kept.minutes ?? "5" });
  #seconds = make("input", { type: "text", inputmode: "numeric", value: this.#kept.seconds ?? "0" });
  #rated = toggle("Rated", Boolean(this.#kept.rated));
  #private = toggle("Private", Boolean(this.#kept.private));
  #custom = make("div", { class: "row even pair" }, labelled("Minutes each", this.#minutes), labelled("Seconds a move", this.#seconds));
  element = make("div", { class: "stack" },
    labelled("Time", this.#time), this.#custom, make("div", { class: "row even" }, this.#rated.element, this.#private.element));

  constructor() {
    const show = () => (this.#custom.hidden = this.#time.value !== CUSTOM);
    this.#time.addEventListener("change", show);
    show();
  }

  get forAccounts() {
    return this.#rated.isOn() || this.#time.value.startsWith("days");
  }

  /**
   * The terms as a command takes them. They are remembered for the next visit.
   * @param {boolean} table they are for a table of one's own, which can be private
   */
  take(table) {
    const [minutes, seconds] = [this.#minutes, this.#seconds].map(({ value }) => value.replace(",", ".").replace(/\s/g, ""));
    const chosen = { time: this.#time.value, minutes, seconds, rated: this.#rated.isOn(), private: this.#private.isOn() };
    browserStorage.set("terms", chosen);
    return [
      chosen.time === CUSTOM ? `clock=${minutes}+${seconds || 0}` : chosen.time,
      chosen.rated && "rated=on",
      table && chosen.private && "private=on",
    ].filter(Boolean).join(" ");
  }
}
