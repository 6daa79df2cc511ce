// The player's name. Local play keeps it on the server; on a host, this browser does.
/** @import {Session} from "../net/session.js" */
import { button, byId, fill, make } from "../dom.js";
import { browserStorage } from "../storage.js";

/** @param {Session} session */
export function mountGreeting(session) {
  const rename = mountNaming(session);
  session.on("hello", ({ serving }) => {
    const name = browserStorage.get("name");
    if (serving && name && !session.watchOnly) session.send(`name ${name}`);
  });
  session.on("table", ({ name }) => {
    for (const greeting of document.querySelectorAll(".greeting")) {
      if (!session.may("rename")) fill(greeting, "Welcome to Parlor");
      else fill(greeting, make("span", {}, "Welcome, "), button(name, rename, {
        class: "name", "data-key": "name", "aria-label": `${name}: change your name`,
      }));
    }
  });
}

/**
 * @param {Session} session
 * @returns {() => void} opens the dialog
 */
function mountNaming(session) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("naming"));
  const field = /** @type {HTMLInputElement} */ (byId("name"));
  let asked = "";
  byId("naming-cancel").addEventListener("click", () => dialog.close());
  byId("naming-form").addEventListener("submit", (event) => {
    event.preventDefault();
    asked = field.value.trim();
    session.send(`name ${asked}`);
  });
  session.on("ok", () => {
    if (!dialog.open || !asked) return;
    if (session.hello.serving) browserStorage.set("name", asked);
    dialog.close();
  });
  session.on("error", ({ message }) => {
    asked = "";
    if (dialog.open) fill(byId("name-problem"), message);
  });
  return () => {
    asked = "";
    field.value = session.table.name;
    fill(byId("name-problem"));
    dialog.showModal();
    field.select();
  };
}
