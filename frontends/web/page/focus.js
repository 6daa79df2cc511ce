// Keeps the keyboard's place when the control that had the focus is drawn anew, or goes away.
/** @import {Session} from "./net/session.js" */

/** @param {Element} element */
const inView = (element) => element.getClientRects().length > 0;

/** @param {string} selector */
const firstInView = (selector) => [...document.querySelectorAll(selector)].find(inView);

/** @param {Session} session */
export function mountFocus(session) {
  /** @type {HTMLElement | null} The last to have it, dialogs aside. */
  let last = null;
  /** @param {boolean} always even if nothing had the focus */
  const restore = (always) => {
    const active = document.activeElement;
    if (active && active !== document.body && !active.closest("dialog:not([open])")) return;
    if (!always && (!last || last.isConnected || session.travelling)) return;
    const heir = last && inView(last) ? last
      : firstInView(`[data-key="${CSS.escape(last?.dataset.key ?? "")}"]`) ?? firstInView("h1");
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  };
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && !target.closest("dialog")) last = target;
  });
  document.addEventListener("pointerdown", () => document.querySelector("dialog[open]") || (last = null));
  document.addEventListener("close", () => restore(true), { capture: true });
  session.on("change", () => restore(false));
}
