// The look of this folder's parts, which are fetched only when one is first shown.
import { addStyle } from "../dom.js";

/** Settles once this folder's style sheet applies. */
export const styled = addStyle("contest.css", import.meta.url);
