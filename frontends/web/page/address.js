// The address bar. Its path names a table on a host; its fragment is fields, as in #replay=ID&at=7.
// In a club, three fields are written as the path instead: /game/ID, /player/NAME and /race/CODE.

/** @typedef {Record<string, string | undefined>} Fields a field without a value is "" */

/** Browsers refuse a page that rewrites its address much faster than this. */
const MOST_REWRITES = 20;
const REWRITE_MS = 400;

/** @type {Fields} The field that each such path stands for. */
const PLACES = { game: "replay", player: "player", race: "race" };
/** These add to a place. Any other field replaces it. */
const DETAILS = ["at", "review", "rules"];

/** What a proxy puts in front of every path. */
export const ROOT = document.querySelector("meta[name=root]")?.getAttribute("content")?.slice(0, -1) ?? "";

/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {Fields} */
let fields = {};
let path = "";
let written = "";
let linkCode = "";
let places = false;
let rewrites = 0;

/**
 * @param {{pathname: string, search: string, hash: string}} url
 * @returns {[Fields, string]} the path is empty if it is a place
 */
function parse({ pathname, search, hash }) {
  const found = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const [, word, value] = /^\/(game|player|race)\/(.*)/.exec(pathname.slice(ROOT.length)) ?? [];
  if (!word) return [found, pathname.slice(ROOT.length) || "/"];
  if (Object.keys(found).some((name) => !DETAILS.includes(name))) return [found, ""];
  const name = new URLSearchParams(value ? `name=${value.replace(/[+&]/g, encodeURIComponent)}` : search).get("name");
  return [{ [PLACES[word] ?? ""]: name ?? "", ...found }, ""];
}

/** @param {Fields} all */
export function hrefOf(all, plainPath = "/") {
  const [word, field = ""] = (places && Object.entries(PLACES).find(([, name = ""]) => all[name])) || [];
  const parts = Object.entries(all).flatMap(([name, value]) =>
    (value === undefined || name === field ? [] : [encodeURIComponent(name) + (value && `=${encodeURIComponent(value)}`)]));
  // Browsers would take the names "." and ".." for folders.
  const place = word && `/${word}/${encodeURIComponent(all[field] ?? "").replace(/^\.\.?$/, "?name=$&")}`;
  return ROOT + (place || plainPath) + (parts.length ? `#${parts.join("&")}` : "");
}

const text = () => hrefOf(fields, path);

/** A code that signs in must not stay in the address bar or the history. */
function read() {
  const [{ link, ...rest }, plainPath] = parse(location);
  [fields, path] = [rest, plainPath || "/"];
  places ||= !plainPath;
  written = text();
  if (link === undefined) return;
  linkCode = link;
  history.replaceState(null, "", written);
}

read();

export const usePlaces = () => (places = true);

/** The code of the last #link=CODE, once. */
export function takeLinkCode() {
  const code = linkCode;
  linkCode = "";
  return code;
}

function rewrite() {
  if (text() === written) return;
  rewrites++;
  history.replaceState(null, "", (written = text()));
}

export const address = () => fields;

export function route() {
  const [, verb = "", table = ""] = /^\/(join|watch)(?:\/([^/]+))?/.exec(path) ?? [];
  return { verb, table: table.toUpperCase() };
}

/** @param {() => void} listener hears of `go`, of links, and of Back and Forward */
export const onAddress = (listener) => listeners.add(listener);

/**
 * Goes to another place, from which Back returns.
 * @param {Fields} next
 */
export function go(next, nextPath = path) {
  rewrite();
  [fields, path] = [next, nextPath];
  if (text() !== written) history.pushState(null, "", (written = text()));
  for (const listener of listeners) listener();
}

/**
 * Makes the address tell the truth about the present place.
 * @param {Fields} next
 */
export function amend(next, nextPath = path) {
  [fields, path] = [next, nextPath];
  if (rewrites < MOST_REWRITES) rewrite();
}

setInterval(() => {
  rewrites = Math.max(rewrites - 1, 0);
  rewrite();
}, REWRITE_MS);

addEventListener("popstate", () => {
  read();
  for (const listener of listeners) listener();
});

// Links between screens keep the page, and so its connection.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a:not([download])");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const [next, plainPath] = parse(link);
  if (plainPath && !link.getAttribute("href")?.startsWith("#")) return;
  event.preventDefault();
  go(next);
  scrollTo(0, 0);
});
