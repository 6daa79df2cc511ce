// Making and finding elements. Strings only ever become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

const LETTERS_IN_A_ROW = 24;

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) element.setAttribute(name, String(value));
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const make = (tag, attributes = {}, ...children) =>
  furnish(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const makeSvg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = make("button", { type: "button", "data-key": label, ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Buttons of which one is pressed. Unlike radio buttons, they leave the arrow keys to the game.
 * @param {string} label
 * @param {[value: string, text: string][]} choices
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function choiceGroup(label, choices, chosen, choose) {
  const buttons = choices.map(([value, text]) =>
    button(text, () => choose(value), {
      "aria-pressed": value === chosen,
      "data-key": `${label} ${value}`,
    }));
  const wordy = choices.map(([, text]) => text).join("").length > LETTERS_IN_A_ROW;
  return make("div", { class: "field", role: "group", "aria-label": label },
    make("span", { class: "label", "aria-hidden": true }, label),
    make("div", { class: wordy ? "choices wordy" : "choices" }, ...buttons));
}

/**
 * For a part of the page that is loaded only when it is needed.
 * @param {string} name of the sheet
 * @param {string} beside the address of a module in its folder
 */
export function addStyle(name, beside) {
  const sheet = make("link", { rel: "stylesheet", href: new URL(name, beside).href });
  document.head.append(sheet);
  return new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
}

/**
 * Replaces the children that differ, and hands the focus on to the one with the same `data-key`.
 * A child that looks the same stays, along with its old listeners. So a listener either looks up
 * what it acts on when it is called, or its element names that in `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const fresh = [...make("div", {}, ...children).childNodes];
  const old = [...parent.childNodes];
  fresh.forEach((node, i) => {
    if (!old[i]) parent.append(node);
    else if (!old[i].isEqualNode(node)) old[i].replaceWith(node);
  });
  for (const node of old.slice(fresh.length)) node.remove();
  if (!(focused instanceof HTMLElement) || focused.isConnected) return;
  const heir = parent.querySelector(`[data-key="${CSS.escape(focused.dataset.key ?? "")}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
