// The look of this folder's parts, which are fetched only when one is first shown.
import { addStyle } from "../dom.js";

export const styled = addStyle("coach.css", import.meta.url);
