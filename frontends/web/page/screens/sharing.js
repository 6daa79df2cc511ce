// The links that bring a friend, or an audience, to this table.
/** @import {Session} from "../net/session.js" */
import { button, byId, fill, make } from "../dom.js";
import { toast } from "../notices.js";

/** @param {Session} session */
export function mountSharing(session) {
  session.on("table", ({ table, seats, timeline }) => {
    const hosted = session.hello.serving && table && !timeline;
    const vacancy = session.waiting || seats.some(({ presence }) => presence === "vacant");
    fill(byId("sharing"),
      hosted && vacancy && link("Invite a friend", `/join/${table}`),
      hosted && link("Link to watch", `/watch/${table}`));
  });
}

/**
 * @param {string} label
 * @param {string} path
 */
function link(label, path) {
  const value = location.origin + path;
  const field = make("input", { type: "text", readonly: "", value, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  return make("div", { class: "field" },
    make("span", { class: "label", "aria-hidden": true }, label),
    make("div", { class: "copyable" }, field,
      button("Copy", () => copy(field), { "aria-label": `Copy: ${label}`, "data-key": label })));
}

/**
 * Over plain HTTP, browsers give the clipboard to loopback addresses alone.
 * @param {HTMLInputElement} field
 */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    toast("Link copied.");
  } catch {
    field.focus();
    toast("The link is selected: copy it from there.");
  }
}
