// The choice of theme: this browser's, else the server's, else the system's light or dark.
/** @import {Session} from "../net/session.js" */
import { button, byId, fill, make } from "../dom.js";
import { browserStorage } from "../storage.js";
import { capitalised } from "../words.js";

const AUTO = "auto";

/** @param {Session} session */
export function mountThemes(session) {
  /** @param {string} chosen */
  const apply = (chosen) => {
    if (chosen === AUTO) delete document.documentElement.dataset.theme;
    else document.documentElement.dataset.theme = chosen;
    fill(byId("themes"), ...[AUTO, ...session.hello.themes].map((name) => {
      const choose = () => {
        browserStorage.set("theme", name);
        apply(name);
      };
      const choice = button(capitalised(name), choose, { class: "quiet", "aria-pressed": name === chosen });
      if (name !== AUTO) choice.prepend(make("i", { class: "swatch", "data-theme": name }));
      return choice;
    }));
  };
  session.on("hello", ({ themes, theme }) => {
    const wishes = [browserStorage.get("theme"), theme];
    apply(wishes.find((name) => name === AUTO || themes.includes(name)) ?? AUTO);
  });
}
