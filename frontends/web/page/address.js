// The address bar. Its path names a table on a host; its fragment is fields, as in #replay=ID&at=7.

/** @typedef {Record<string, string | undefined>} Fields a field without a value is "" */

/** Browsers refuse a page that rewrites its address much faster than this. */
const MOST_REWRITES = 20;
const REWRITE_MS = 400;

/** @type {Set<() => void>} */
const listeners = new Set();
let fields = read();
let path = location.pathname;
let rewrites = 0;

/** @returns {Fields} */
function read() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function text() {
  const parts = Object.entries(fields).flatMap(([name, value]) =>
    (value === undefined ? [] : [encodeURIComponent(name) + (value && `=${encodeURIComponent(value)}`)]));
  return path + (parts.length ? `#${parts.join("&")}` : "");
}

let written = text();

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
  [fields, path] = [read(), location.pathname];
  written = text();
  for (const listener of listeners) listener();
});
