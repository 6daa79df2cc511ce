import assert from "node:assert/strict";
import { claim, follow } from "./club_support.js";
import {
  PHONE, boardOf, cell, eventually, expectBoard, expectText, inspect, mark, press, suite,
} from "./support.js";

// X fails to block on b3.
const LOST = ["a1", "b2", "c3", "b1", "c1", "b3"];
const BEFORE_IT = "X,O,./.,O,./.,.,X";

const drillBoard = (page) => boardOf(page, "#drill-board");
const step = (page, number) => page.getByRole("button", { name: `Move ${number} of the line` }).click();

async function afterLosing(world, options, games = 1) {
  const { url } = await world.play("tictactoe", "--vs", "human", "--name", "ada");
  const page = await world.open(url, options);
  for (let game = 0; game < games; game++) {
    if (game) await press(page, "New Game");
    await expectBoard(page, ".,.,./.,.,./.,.,.");
    await mark([page], LOST);
  }
  await page.getByRole("button", { name: "Review" }).first().waitFor();
  return page;
}

/** Loses Ada's game of that number on a host, and gives her progress once it has been reviewed. */
async function progressAfterLosing(page, games) {
  const { origin } = new URL(page.url());
  await page.goto(`${origin}/#lobby`);
  await page.locator("#openers").getByRole("button", { name: /2048/ }).first().click();
  await page.locator("#board .tile").first().waitFor();
  await eventually(async () => {
    for (let i = 0; i < 40; i++) await page.keyboard.press(["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"][i % 4]);
    return page.locator("#status").innerText();
  }, "You have lost");
  await page.goto(`${origin}/player/Ada`);
  await expectText(page, "#player-progress", new RegExp(`^(?![^]*yet to review)[^]*GAMES\\n${games}\\n`));
  return page.locator("#player-progress").innerText();
}

async function open(page, name, text) {
  await follow(page, "History");
  await page.locator("#log-file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

suite("teaching", {
  async "a review leads with its moments, whose line plays on the board"(world) {
    const page = await afterLosing(world, PHONE);
    await press(page, "Review");
    await expectText(page, "#moments", /O threatens to win on b3, and c1 does not block it/);
    await expectBoard(page, BEFORE_IT);
    await inspect(page, "the moments");
    await step(page, 1);
    await expectBoard(page, "X,O,./.,O,./.,X,X");
    await press(page, "To the end");
    await expectBoard(page, "X,O,X/.,O,./.,O,X");
    await page.locator("#moments li > button").last().click();
    await step(page, 2);
    await press(page, "Close replay");
    await page.locator("#timeline").waitFor({ state: "hidden" });
    await expectBoard(page, "X,O,X/.,O,./.,O,X");
  },

  async "progress has graphs, and its records lead to their games"(world) {
    const page = await afterLosing(world, PHONE, 2);
    await follow(page, "History");
    await follow(page, "Progress");
    await expectText(page, "#progress-body", /The commonest mistake is missing a block/);
    await page.getByRole("figure", { name: "Accuracy of the latest games" }).waitFor();
    await inspect(page, "progress");
    await page.reload();
    await expectText(page, "#progress .figures dd >> nth=0", "2");
  },

  async "a drill asks a mistake, outlasts a reload and explains"(world) {
    const page = await afterLosing(world);
    await follow(page, "Drill");
    await eventually(() => drillBoard(page), BEFORE_IT);
    await page.reload();
    await eventually(() => drillBoard(page), BEFORE_IT);
    await cell(page, "b2").click();
    await expectText(page, "#drill-words", /not a legal move/);
    await cell(page, "a2").click();
    await expectText(page, "#drill-words", /You chose a2, but the best move is b3[^]*comes back in a minute/);
    await page.keyboard.press("ArrowRight");
    await eventually(() => drillBoard(page), "X,O,./.,O,./.,X,X");
    await page.setViewportSize(PHONE.viewport);
    await inspect(page, "a drill");
    await page.keyboard.press("Enter");
    await expectText(page, "#drill-words", /From the coach's games/);
  },

  async "arrows in a drill answer it, and leave the game alone"(world) {
    const page = await world.open((await world.play("--seed", "1")).url);
    const before = await boardOf(page);
    await follow(page, "Drill");
    await expectText(page, "#drill-words", /finish the 512/);
    await eventually(async () => {
      for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft"]) await page.keyboard.press(key);
      return page.locator("#drill-words").innerText();
    }, /the best move is/);
    await follow(page, "Back");
    assert.equal(await boardOf(page), before);
  },

  async "another program's record opens, and a damaged one is refused"(world) {
    const page = await world.open((await world.play()).url);
    await open(page, "bad.txt", "replay_ $!");
    await expectText(page, "#toast", /2048verse replay, move 1: up is not a legal move/);
    await open(page, "good.txt", "replay_%/ ");
    await expectBoard(page, "2,2,.,2/.,.,.,./.,.,.,./.,.,.,.");
  },

  async "a profile on a host has progress, and leads to drills"(world) {
    const page = await world.open((await world.serve()).url);
    await claim(page, "Ada");
    // A host deals its own tiles, and the odd game has no mistake that the coach can name.
    for (let games = 1; games <= 4; games++) if (/commonest mistake is/.test(await progressAfterLosing(page, games))) break;
    await expectText(page, "#player-progress", /The commonest mistake is/);
    await follow(page, "Drill");
    await expectText(page, "#drill-words", /Which move is best/);
  },
});
