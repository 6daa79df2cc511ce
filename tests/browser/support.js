// Runs the real program and a real browser. PARLOR names the program; CHROMIUM may name the browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const PARLOR =
  process.env.PARLOR ?? fileURLToPath(new URL("../../build/test/bin/parlor", import.meta.url));
const PATIENCE_MS = 15_000;

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

/** The first of these programs that is on PATH. */
export function programNamed(...names) {
  const path = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
  assert(path, `there is no ${names[0]} on PATH; install it, or set ${names.at(-1).toUpperCase()}`);
  return path;
}

export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? programNamed("chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** One data folder, and the programs and pages that use it. */
export class World {
  folder = mkdtempSync(join(tmpdir(), "parlor-browser-"));
  faults = [];
  #children = [];
  #contexts = [];

  constructor(browser) {
    this.browser = browser;
  }

  /** Starts the program, and waits until it has said where its page is. */
  async run(args, port = 0, data = this.folder) {
    const env = { ...process.env, LOGNAME: "tester", XDG_DATA_HOME: data, XDG_CONFIG_HOME: this.folder };
    const child = spawn(PARLOR, [...args, "--http", String(port)], { env, stdio: ["ignore", "ignore", "pipe"] });
    const exited = once(child, "exit");
    const stop = (signal = "SIGTERM") => (child.kill(signal), exited);
    this.#children.push(stop);
    const wanted = args[0] === "serve" ? [/web: (http:\S+)\/\n/, /listening on \S+:(\d+)\n/] : [/web: (http:\S+)\/\n/];
    let said = "";
    const [url, socketPort] = await new Promise((resolve, reject) => {
      child.stderr.on("data", (text) => {
        said += text;
        const found = wanted.map((pattern) => pattern.exec(said)?.[1]);
        if (found.every(Boolean)) resolve(found);
      });
      exited.then(() => reject(new Error(`parlor ended: ${said}`)), reject);
    });
    return { url, port: new URL(url).port, socketPort, stop };
  }

  /** Runs `parlor admin` on this data folder. */
  admin(...args) {
    execFileSync(PARLOR, ["admin", ...args], { env: { ...process.env, XDG_DATA_HOME: this.folder, XDG_CONFIG_HOME: this.folder } });
  }

  /** Has `stop` called and awaited when the world closes. */
  atEnd(stop) {
    this.#children.push(stop);
  }

  play(...args) {
    return this.run([...args, "--frontend", "web"]);
  }

  serve(port = 0) {
    return this.run(["serve", "--listen", "0"], port);
  }

  /** A host whose clock is put forward by the command `advance SECONDS`. */
  serveWithClock() {
    return this.run(["serve", "--listen", "0", "--frontend", join(PARLOR, "../../tests/plugins/clockwork.so")]);
  }

  /** A browser with storage of its own. */
  async context(options = {}) {
    const context = await this.browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (fault) => this.faults.push(fault.error().stack));
    context.on("console", (line) => {
      if (/Content.Security.Policy/i.test(line.text())) this.faults.push(line.text());
    });
    this.#contexts.push(context);
    return context;
  }

  /** Opens a page, and waits until it shows a screen. */
  async open(url, options = {}) {
    return openIn(await this.context(options), url);
  }

  async close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    await Promise.all(this.#children.map((stop) => stop("SIGKILL")));
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export async function openIn(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.locator("h1:visible").waitFor();
  await page.locator("#how:not(:empty), #openers > *, #remarks:not(:empty)").first().waitFor({ state: "attached" });
  return page;
}

/** Runs each case in a world of its own. A script error or a policy violation fails it. */
export function suite(name, cases) {
  test(name, async (context) => {
    const browser = await launchBrowser();
    for (const [title, body] of Object.entries(cases)) {
      const world = new World(browser);
      await context.test(title, { timeout: 120_000 }, async () => {
        await body(world);
        assert.deepEqual(world.faults, []);
      });
      await world.close();
    }
    await browser.close();
  });
}

/** Waits until `read()` gives `expected`: an equal value, or text that matches a pattern. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    try {
      return check(await read(), expected);
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
}

/** The board as a screen reader gets it, such as "2,.,./.,.,./.,.,4". */
export function boardOf(page, selector = "#board") {
  return page.$$eval(`${selector} [role=row]`, (rows) => rows.map((row) =>
    [...row.children].map((cell) => /: (\w+)/.exec(cell.ariaLabel)[1].replace("empty", ".")).join(",")).join("/"));
}

export const expectBoard = (page, expected) => eventually(() => boardOf(page), expected);
export const expectText = (page, selector, expected) =>
  eventually(() => page.locator(selector).innerText(), expected);
export const expectCounters = (page, expected) => eventually(
  () => page.$$eval("#counters > div", (all) =>
    Object.fromEntries(all.map(({ children }) => [children[0].textContent, children[1].textContent]))),
  expected);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const cell = (page, name) => page.getByRole("gridcell", { name: `${name}:` });

/** Marks cells in turn, the pages taking turns too, and waits until every page shows each mark. */
export async function mark(pages, names) {
  for (const [i, name] of names.entries()) {
    await cell(pages[i % pages.length], name).click();
    for (const page of pages) await eventually(() => cell(page, name).getAttribute("aria-label"), /: [XO]/);
  }
}

export async function rename(page, name) {
  await page.getByRole("button", { name: "change your name" }).click();
  await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await press(page, "Save");
  await expectText(page, ".name:visible", name);
}

export async function expectAccessible(page, what) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  assert(passes.length > 0);
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${what}: ${id} at ${target}: ${failureSummary}`));
  assert.deepEqual(found, []);
}

/** Nothing sticks out of the screen or out of its tile, and every control suits a finger. */
async function expectFitting(page, what) {
  const misfits = await page.evaluate((width) => {
    const found = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
    for (const control of document.querySelectorAll("button, .button, input")) {
      const box = control.getBoundingClientRect();
      if (box.width && Math.min(box.width, box.height) < 43.5) found.push(`small: ${control.ariaLabel ?? control.textContent}`);
    }
    for (const tile of document.querySelectorAll(".tile"))
      if (tile.scrollWidth > tile.clientWidth) found.push(`overfull: ${tile.textContent}`);
    return found;
  }, page.viewportSize().width);
  assert.deepEqual(misfits, [], `${what}: ${misfits}`);
}

export async function inspect(page, what) {
  await expectFitting(page, what);
  await expectAccessible(page, what);
}

/** A guest on the socket. `ask` sends lines, and returns the first event of that name to follow. */
export function terminal({ socketPort }) {
  const socket = connect(socketPort, "127.0.0.1").on("error", () => {}).unref();
  let heard = "";
  socket.on("data", (text) => (heard += text));
  const find = (event) => heard.split("\n").slice(0, -1).find((line) => line.startsWith(`{"event":"${event}"`));
  const greeted = eventually(() => Boolean(find("tables")), true);
  return async (lines, event) => {
    await greeted;
    heard = heard.slice(heard.lastIndexOf("\n") + 1);
    socket.write(`${lines}\n`);
    await eventually(() => Boolean(find(event)), true);
    return JSON.parse(find(event));
  };
}
