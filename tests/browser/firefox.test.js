// The page's main paths in Firefox, which is driven over WebDriver BiDi. FIREFOX may name it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { boardOf, eventually, expectBoard, programNamed, World } from "./support.js";

/** No name resolves and nothing calls home, so the pages on 127.0.0.1 are all that it can reach. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
};

let browser;
before(async () => {
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? programNamed("firefox-esr", "firefox"),
    extraPrefsFirefox: { ...OFFLINE, "ui.prefersReducedMotion": 1 },
    timeout: 120_000,
  });
});
after(() => browser?.close());

/** `open` gives a page with storage of its own. A script error fails the case. */
function inFirefox(title, body) {
  test(title, { timeout: 120_000 }, async (context) => {
    const world = new World(null);
    const guests = [];
    context.after(async () => {
      await Promise.all(guests.map((guest) => guest.close()));
      await world.close();
    });
    await body(world, async (url) => {
      guests.push(await browser.createBrowserContext());
      const page = await guests.at(-1).newPage();
      page.on("pageerror", (fault) => world.faults.push(String(fault)));
      await page.goto(url);
      return page;
    });
    assert.deepEqual(world.faults, []);
  });
}

const expectText = (page, selector, expected) =>
  eventually(() => page.$eval(selector, (element) => element.innerText), expected);

/** Clicks with the mouse on the visible control that has this name. */
async function press(page, name) {
  await eventually(async () => {
    const control = await page.evaluateHandle((wanted) => [...document.querySelectorAll("button, a, .cell")].find(
      (element) => element.offsetParent && [element.textContent, element.getAttribute("aria-label")].includes(wanted)), name);
    await control.asElement()?.click();
    return control.asElement() ? name : "no such control";
  }, name);
}

/** Puppeteer also asks for an orientation, which an older Firefox refuses while it takes the size. */
async function resize(page, width, height) {
  await page.setViewport({ width, height }).catch((fault) => assert.match(fault.message, /setScreenOrientationOverride/));
  await eventually(() => page.evaluate(() => `${innerWidth}x${innerHeight}`), `${width}x${height}`);
}

async function mark(pages, names) {
  for (const [i, name] of names.entries()) {
    await press(pages[i % pages.length], `${name}: empty`);
    for (const page of pages) await page.waitForSelector(`[aria-label="${name}: ${"XO"[i % 2]}"], [aria-label^="${name}: X,"]`);
  }
}

inFirefox("2048 is played by keys, fits a phone, and outlasts a reload", async (world, open) => {
  const page = await open((await world.play("--board", "2,2,0,0/0,0,0,0/0,0,0,0/0,0,1024,0")).url);
  await resize(page, 390, 720);
  await expectText(page, "#how", /arrow keys/);
  await page.keyboard.press("ArrowLeft");
  await expectText(page, "#counters dd", "4");
  await expectBoard(page, /^4,.*\/1024,/);
  const played = await boardOf(page);
  await page.reload();
  await expectBoard(page, played);
  const { left, right, bottom, width, height } = await page.$eval("#board", (board) => board.getBoundingClientRect().toJSON());
  assert(left >= 0 && right <= 390 && bottom <= 720 && width > 340 && Math.abs(width - height) < 1);
});

inFirefox("tic-tac-toe is played by clicks, reviewed and replayed", async (world, open) => {
  const page = await open((await world.play("tictactoe", "--vs", "human")).url);
  await mark([page], ["a1", "a2", "b1", "b2", "c1"]);
  await expectText(page, "#banner-text", "X wins!");
  await press(page, "Review");
  await expectText(page, "#verdict", /Move 2, a2: a blunder/);
  await expectBoard(page, "X,.,./.,.,./.,.,.");
  await press(page, "Close replay");
  await expectBoard(page, "X,X,X/O,O,./.,.,.");
  await press(page, "History");
  await press(page, "Replay");
  await press(page, "Max");
  await expectText(page, "#marks", /Step 6 of 6/i);
  await press(page, "Step back");
  await press(page, "Step back");
  await expectBoard(page, "X,X,./O,O,./.,.,.");
  await page.keyboard.press(" ");
  await expectBoard(page, "X,X,X/O,O,./.,.,.");
});

inFirefox("a friend follows an invitation, and keeps the seat over a reload", async (world, open) => {
  const ada = await open((await world.serve()).url);
  await press(ada, "Tic-tac-toe with a friend");
  const link = await ada.waitForSelector('input[aria-label="Invite a friend"]');
  const bob = await open(await link.evaluate((field) => field.value));
  await press(bob, "Play as guest");
  await expectText(ada, "#remarks", /Your move/);
  await mark([ada, bob], ["a1", "a2"]);
  await bob.reload();
  await expectBoard(bob, "X,.,./O,.,./.,.,.");
  await mark([ada, bob], ["b1", "b2", "c1"]);
  await expectText(bob, "#status", /X wins/);
});
