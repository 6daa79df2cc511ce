// Trouble that lasts, such as a data folder that cannot be used. It stays in view after its toast has gone.
/** @import {Session} from "../net/session.js" */
import { button, byId, fill, make } from "../dom.js";
import { sentence } from "../words.js";

/** @param {Session} session */
export function mountWarnings(session) {
  /** @type {Set<string>} */
  const standing = new Set();
  /** @param {string} message */
  const entry = (message) => make("li", {}, make("p", {}, sentence(message)),
    button("Dismiss", () => {
      standing.delete(message);
      show();
    }, { class: "quiet", "aria-label": `Dismiss: ${message}` }));
  const show = () => fill(byId("warnings"), ...[...standing].map(entry));
  session.on("warning", ({ message }) => {
    standing.add(message);
    show();
  });
  const clear = () => {
    standing.clear();
    show();
  };
  // The server tells each new connection what it has warned of.
  session.on("hello", clear);
  // On a host, the warnings are about not being signed in.
  let signedIn = false;
  session.on("account", ({ name }) => {
    if (name !== null && !signedIn) clear();
    signedIn = name !== null;
  });
}
