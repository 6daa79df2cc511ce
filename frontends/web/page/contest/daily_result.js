// How one's own try at the daily game stands.
/** @import {Standings} from "../net/types.js" */
import { make } from "../dom.js";
import { copyable } from "../screens/sharing.js";
import { dotted, number } from "../words.js";
import { ordinal } from "./time.js";

/** @param {Standings} standings */
export function dailyResult({ you, total = 0, streak, share }) {
  const words = dotted(
    you && `${you.done ? "Your first try scored" : "So far you have"} ${number(you.score)}`,
    you && total > 1 && `${ordinal(you.place)} of ${number(total)}`,
    streak ? `${streak}-day streak` : "");
  return [words && make("p", { class: "result" }, words), share && copyable("Your result to share", share, "result")];
}
