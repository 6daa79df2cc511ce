// The links that bring a friend, or an audience, to this table.
/** @import {Session} from "../net/session.js" */
import { hrefOf, ROOT } from "../address.js";
import { button, byId, fill, make } from "../dom.js";
import { toast } from "../notices.js";
import { capitalised } from "../words.js";
import { nameRequest } from "./greeting.js";

/** @param {string} url */
const isLocal = (url) => /^https?:\/\/(([\w.-]+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])([:/]|$)/.test(url);

/** Where other devices find the page, which need not be where this one did. */
let base = location.origin + ROOT;

/** @param {string} href as `hrefOf` gives it */
export const sharedUrl = (href) => base + href.slice(ROOT.length);

/** @param {Session} session */
export function mountSharing(session) {
  session.on("connected", () => {
    const { public_url, network_url } = session.hello;
    base = public_url ?? ((isLocal(location.origin) && network_url) || location.origin + ROOT);
  });
  session.on("change", () => {
    const { table, id, seats, timeline, terms } = session.table;
    const past = session.hello.club && id && (session.replaying || (session.position && !session.inPlay && !terms?.race && !terms?.daily));
    const hosted = session.hello.serving && table && !timeline;
    const vacancy = session.waiting || seats.some(({ presence }) => presence === "vacant");
    fill(byId("sharing"),
      hosted && vacancy && link("Invite a friend", hrefOf({}, `/join/${table}`)),
      hosted && vacancy && nameRequest(session),
      past && link("Link to this game", hrefOf({ replay: id })),
      hosted && !terms?.daily && link("Link to watch", hrefOf({ race: terms?.race }, `/watch/${table}`)));
  });
}

/**
 * @param {string} label
 * @param {string} path
 */
export const link = (label, path) => copyable(label, sharedUrl(path), "link");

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
      button("Copy", () => copy(field, noun), { "aria-label": `Copy: ${label}`, "data-key": label })),
    isLocal(value) && make("small", { class: "aside" }, "This link works only on this computer."));
}

/**
 * Over plain HTTP, browsers give `navigator.clipboard` to loopback addresses alone. The older way
 * copies what is selected.
 * @param {HTMLInputElement} field
 * @param {string} noun
 */
export async function copy(field, noun) {
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    field.focus();
    field.setSelectionRange(0, field.value.length); // on iOS, select() selects nothing
    if (!document.execCommand("copy")) return toast(`The ${noun} is selected: copy it from there.`);
  }
  toast(`${capitalised(noun)} copied.`);
}
