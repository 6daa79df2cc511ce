import assert from "node:assert/strict";
import {
  boardOf, eventually, expectBoard, expectCounters, expectText, PHONE, press, rename, suite,
} from "./support.js";

const ARROWS = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];
const SMALL = ["--size", "3", "--seed", "1"];
const CENTRE = [...SMALL, "--board", "0,0,0/0,64,0/0,0,0"];

async function playUntilScored(page) {
  for (let i = 0; (await page.locator("#counters dd").first().innerText()) === "0"; i++)
    await page.keyboard.press(ARROWS[i % 4]);
}

/** The answer to a rename comes after those to all the keys before it. */
const settle = (page) => rename(page, "Ada");

suite("2048", {
  async "is ready on opening, and is played to a loss"(world) {
    const page = await world.open((await world.play(...SMALL)).url);
    await expectText(page, "#status", "Playing Game");
    await expectCounters(page, { Score: "0", Best: "0" });
    for (let i = 0; await page.locator("#banner").isHidden(); i++)
      await page.keyboard.press(ARROWS[i % 4]);
    await expectText(page, "#status", "You have lost");
    await expectText(page, "#banner-text", "You have lost: no moves left");
    assert.equal(
      await page.$eval("#banner-text", (text) => getComputedStyle(text).backgroundColor),
      "rgb(201, 48, 28)");
    const score = await page.locator("#counters dd").first().innerText();
    await press(page, "New Game");
    await expectText(page, "#status", "Playing Game");
    await expectCounters(page, { Score: "0", Best: score });
    assert(await page.locator("#banner").isHidden());
    await rename(page, "Eve");
    await expectText(page, "#toast", new RegExp(`Your best score of ${score} stays under the name`));
  },

  async "a win is announced, and undone"(world) {
    const page = await world.open((await world.play(...SMALL, "--board", "1024,1024,0/0,0,0/0,0,0")).url);
    await page.keyboard.press("ArrowLeft");
    await expectText(page, "#status", "Winner");
    await expectText(page, "#banner-text", /You reached 2048/);
    await expectText(page, "#spoken", /2048/);
    await press(page, "Undo");
    await expectBoard(page, "1024,1024,./.,.,./.,.,.");
    await expectText(page, "#remarks", "Practice");
  },

  async "a win is celebrated for a moment, and not again after a move or a reload"(world) {
    const page = await world.open((await world.play(...SMALL, "--board", "1024,1024,0/0,0,0/0,0,0")).url);
    await page.keyboard.press("ArrowLeft");
    await expectText(page, "#banner-text", /You reached 2048/);
    await page.locator("#banner").waitFor({ state: "hidden" });
    await page.keyboard.press("ArrowDown");
    await expectBoard(page, /\/2048,/);
    assert(await page.locator("#banner").isHidden());
    await page.reload();
    await expectText(page, "#status", "Winner");
    assert(await page.locator("#banner").isHidden());
  },

  async "arrows, WASD and the buttons each move their own way"(world) {
    const page = await world.open((await world.play(...CENTRE)).url);
    const ways = [["left", "a", 3], ["right", "d", 5], ["up", "w", 1], ["down", "s", 7]];
    for (const [way, letter, index] of ways) {
      const arrow = `Arrow${way[0].toUpperCase()}${way.slice(1)}`;
      for (const move of [arrow, letter, null]) {
        await (move ? page.keyboard.press(move) : press(page, `Move ${way}`));
        await eventually(async () => (await boardOf(page)).split(/[,/]/).indexOf("64"), index);
        await page.keyboard.press("u");
        await expectBoard(page, ".,.,./.,64,./.,.,.");
      }
    }
  },

  async "a swipe moves, and a tap does not"(world) {
    const page = await world.open((await world.play(...CENTRE)).url, PHONE);
    const box = await page.locator("#board").boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [across, down, index] of [[-1, 0, 3], [1, 0, 5], [0, -1, 1], [0, 1, 7]]) {
      await page.touchscreen.tap(x, y);
      await touch("touchStart", { x, y });
      for (const far of [20, 50, 90]) await touch("touchMove", { x: x + across * far, y: y + down * far });
      await touch("touchEnd");
      await eventually(async () => (await boardOf(page)).split(/[,/]/).indexOf("64"), index);
      await page.keyboard.press("u");
      await expectBoard(page, ".,.,./.,64,./.,.,.");
    }
  },

  async "animation never holds up input, and leaves nothing behind"(world) {
    const boards = [];
    for (const reducedMotion of ["reduce", "no-preference"]) {
      const page = await world.open((await world.play("--seed", "5")).url, { reducedMotion });
      await page.evaluate(() => {
        const { animate } = Element.prototype;
        window.animated = 0;
        Element.prototype.animate = function (...how) {
          window.animated++;
          return animate.apply(this, how);
        };
      });
      for (let i = 0; i < 60; i++) await page.keyboard.press(ARROWS[i % 4]);
      await settle(page);
      await eventually(() => page.evaluate(() => document.getAnimations().length), 0);
      assert.equal(await page.evaluate(() => window.animated > 0), reducedMotion !== "reduce");
      boards.push(await boardOf(page));
      await eventually(() => page.locator("#board .tile").allInnerTexts(), boards[0].match(/\d+/g));
    }
    assert.equal(boards[1], boards[0]);
  },

  async "a game under way is not lost to one key"(world) {
    const page = await world.open((await world.play("--seed", "5")).url);
    await playUntilScored(page);
    await settle(page);
    const before = await boardOf(page);
    await page.keyboard.press("n");
    for (const arrow of ARROWS) await page.keyboard.press(arrow);
    await page.keyboard.press("Escape");
    await settle(page);
    assert.equal(await boardOf(page), before);
    await press(page, "5");
    await press(page, "Start");
    await eventually(() => page.getByRole("gridcell").count(), 25);
    await press(page, "Twos");
    await page.getByRole("button", { name: "Twos", pressed: true }).waitFor();
    assert.equal(await page.getByRole("gridcell").count(), 25);
  },

  async "name, best score and game outlast a reload, the browser and the program"(world) {
    const first = await world.play();
    const page = await world.open(first.url);
    await rename(page, "Ada");
    await playUntilScored(page);
    await settle(page);
    const board = await boardOf(page);
    const score = await page.locator("#counters dd").first().innerText();
    await page.reload();
    await expectBoard(page, board);
    await page.context().close();
    await first.stop();
    const later = await world.open((await world.play()).url);
    await expectBoard(later, board);
    await expectCounters(later, { Score: score, Best: score });
    await expectText(later, ".name:visible", "Ada");
  },

  async "a lost connection is shown, and mends itself"(world) {
    const first = await world.play(...CENTRE);
    const page = await world.open(first.url);
    await page.keyboard.press("ArrowLeft");
    await expectBoard(page, /\/64,/);
    await first.stop();
    await page.getByText("Connection lost").waitFor();
    await world.run(["--frontend", "web"], first.port);
    await page.getByText("Connection lost").waitFor({ state: "hidden" });
    await expectBoard(page, /\/64,/);
    await press(page, "Undo");
    await expectBoard(page, ".,.,./.,64,./.,.,.");
  },
});
