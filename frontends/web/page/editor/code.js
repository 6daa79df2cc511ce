// A position's code, ready to be copied; and the way from a table to its code and to the editor.
/** @import {Session} from "../net/session.js" */
import { button, byId, fill, make } from "../dom.js";
import { toast } from "../notices.js";
import { mayEdit } from "../screens/screens.js";

/**
 * Over plain HTTP, browsers give the clipboard to loopback addresses alone.
 * @param {HTMLInputElement} field
 */
export async function copyCode(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    toast("Code copied.");
  } catch {
    field.focus();
    field.select();
    toast("The code is selected: copy it from there.");
  }
}

/** @param {Session} session */
export function mountPositionTools(session) {
  const field = make("input", { type: "text", readonly: "", class: "code", "aria-label": "Code of this position" });
  const row = make("div", { class: "row even" });
  const tools = byId("position-tools");
  tools.append(make("span", { class: "label", "aria-hidden": true }, "Position"), row, field);
  field.hidden = true;
  session.on("position", () => (field.hidden = true));
  session.on("code", ({ code }) => {
    field.value = code;
    field.hidden = false;
    copyCode(field);
  });
  session.on("change", () => {
    const placing = session.gameNamed(session.table.game)?.position;
    fill(row,
      placing && mayEdit(session) && make("a", { class: "button", href: "#edit", "data-key": "edit" }, "Edit position"),
      placing?.coded && button("Copy code", () => session.send("code")));
    tools.hidden = !row.childElementCount;
  });
}
