// The links that bring a friend, or an audience, to this table.
/** @import {Session} from "../net/session.js" */
import { hrefOf } from "../address.js";
import { button, byId, fill, make } from "../dom.js";
import { toast } from "../notices.js";
import { capitalised } from "../words.js";

/** @param {Session} session */
export function mountSharing(session) {
  session.on("change", () => {
    const { table, id, seats, timeline, terms } = session.table;
    const past = session.hello.club && id && (session.replaying || (session.position && !session.inPlay && !terms?.race && !terms?.daily));
    const hosted = session.hello.serving && table && !timeline;
    const vacancy = session.waiting || seats.some(({ presence }) => presence === "vacant");
    fill(byId("sharing"),
      hosted && vacancy && link("Invite a friend", hrefOf({}, `/join/${table}`)),
      past && link("Link to this game", hrefOf({ replay: id })),
      hosted && !terms?.daily && link("Link to watch", hrefOf({ race: terms?.race }, `/watch/${table}`)));
  });
}

/**
 * @param {string} label
 * @param {string} path
 */
export const link = (label, path) => copyable(label, location.origin + path, "link");

/**
 * @param {string} label
 * @param {string} value
 * @param {string} noun for what it is
 */
export function copyable(label, value, noun) {
  const field = make("input", { type: "text", readonly: "", value, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  return make("div", { class: "field" },
    make("span", { class: "label", "aria-hidden": true }, label),
    make("div", { class: "copyable" }, field,
      button("Copy", () => copy(field, noun), { "aria-label": `Copy: ${label}`, "data-key": label })));
}

/**
 * Over plain HTTP, browsers give the clipboard to loopback addresses alone.
 * @param {HTMLInputElement} field
 * @param {string} noun
 */
export async function copy(field, noun) {
  try {
    await navigator.clipboard.writeText(field.value);
    toast(`${capitalised(noun)} copied.`);
  } catch {
    field.focus();
    field.select();
    toast(`The ${noun} is selected: copy it from there.`);
  }
}
