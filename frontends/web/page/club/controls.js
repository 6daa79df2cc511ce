// The pieces that the club's screens are made of.
/** @import {Child} from "../dom.js" */
import { button, make } from "../dom.js";

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const card = (title, ...children) => make("div", { class: "card" }, make("h2", {}, title), ...children);

/** @param {Child[]} children */
export const aside = (...children) => make("p", { class: "aside" }, ...children);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const labelled = (label, control) => make("label", { class: "field" }, make("span", { class: "label" }, label), control);

/**
 * @param {[value: string, text: string][]} choices
 * @param {unknown} chosen stands for the first if it is not among them
 */
export function select(choices, chosen) {
  const element = make("select", {}, ...choices.map(([value, text]) => make("option", { value }, text)));
  if (choices.some(([value]) => value === chosen)) element.value = String(chosen);
  return element;
}

/**
 * @param {string} label
 * @param {boolean} on
 */
export function toggle(label, on) {
  const isOn = () => element.getAttribute("aria-pressed") === "true";
  /** @type {HTMLElement} */
  const element = button(label, () => element.setAttribute("aria-pressed", String(!isOn())), { class: "toggle", "aria-pressed": on });
  return { element, isOn };
}

/**
 * For what a double click must not do twice.
 * @template {unknown[]} Arguments
 * @param {(...all: Arguments) => Promise<unknown>} action
 * @returns {(...all: Arguments) => Promise<void>} does nothing while an earlier call is under way
 */
export function oneAtATime(action) {
  let busy = false;
  return async (...all) => {
    if (busy) return;
    busy = true;
    await action(...all).finally(() => (busy = false));
  };
}

/**
 * One field and its button, with room for what the host says against it.
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => Promise<string>} submit gives the problem, if there is one
 */
export function oneFieldForm(label, action, submit) {
  const field = make("input", { type: "text", required: "", autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const problem = make("p", { class: "problem", role: "alert" });
  const element = make("form", { class: "one-field" }, labelled(label, field), make("button", { class: "primary" }, action), problem);
  const send = oneAtATime(async () => {
    problem.textContent = "";
    problem.textContent = await submit(field.value.trim());
    if (!problem.textContent) field.value = "";
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim()) send();
  });
  return { element, field };
}

/**
 * A dialog that is gone once it has closed.
 * @param {string} title
 * @param {Child[]} children
 */
export function showDialog(title, ...children) {
  const dialog = make("dialog", { "aria-label": title }, make("div", { class: "stack" }, make("h2", {}, title), ...children));
  document.body.append(dialog);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} label
 * @param {string[]} titles of its columns
 * @param {{cells: Child[], own?: boolean}[]} rows
 * @param {boolean} placed the first column is a place, and so the second names the row
 */
export const listing = (label, titles, rows, placed = false) =>
  make("table", { class: placed ? "placed" : "plain", "aria-label": label },
    make("thead", {}, make("tr", {}, ...titles.map((title, i) =>
      make("th", { scope: "col" }, placed && !i ? make("span", { class: "unseen" }, title) : title)))),
    make("tbody", {}, ...rows.map((row) => listingRow(row, placed))));

/**
 * @param {{cells: Child[], own?: boolean}} row
 * @param {boolean} placed
 */
export const listingRow = ({ cells, own }, placed) => make("tr", { class: own ? "own" : undefined },
  ...cells.map((cell, i) => (i === Number(placed) ? make("th", { scope: "row" }, cell) : make("td", {}, cell))));
