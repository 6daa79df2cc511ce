// The way from a table to the code of its position, and to the editor.
/** @import {Session} from "../net/session.js" */
import { button, byId, fill, make } from "../dom.js";
import { mayEdit } from "../screens/screens.js";
import { copy } from "../screens/sharing.js";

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
    copy(field, "code");
  });
  session.on("change", () => {
    const placing = session.gameNamed(session.table.game)?.position;
    fill(row,
      placing && mayEdit(session) && make("a", { class: "button", href: "#edit", "data-key": "edit" }, "Edit position"),
      placing?.coded && button("Copy code", () => session.send("code")));
    tools.hidden = !row.childElementCount;
  });
}
