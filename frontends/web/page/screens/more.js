// The fold at the end of the panels, which holds what a casual player does not need.
/** @import {Session} from "../net/session.js" */
import { byId } from "../dom.js";
import { browserStorage } from "../storage.js";

/**
 * It comes after the parts that fill the fold, since an empty one is not offered.
 * @param {Session} session
 */
export function mountMore(session) {
  const toggle = byId("more-toggle");
  const fold = byId("more");
  let open = browserStorage.get("more") === true;
  const show = () => {
    toggle.hidden = !fold.querySelector(":scope > :not(:empty, [hidden])");
    toggle.setAttribute("aria-expanded", String(open));
    fold.hidden = toggle.hidden || !open;
  };
  toggle.addEventListener("click", () => {
    open = !open;
    browserStorage.set("more", open);
    show();
    if (open) fold.scrollIntoView({ block: "nearest" });
  });
  session.on("change", show);
}
