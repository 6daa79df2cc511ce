import assert from "node:assert/strict";
import {
  boardOf, eventually, expectAccessible, expectBoard, expectText, mark, press, suite,
} from "./support.js";

// Up keeps the game alive; whatever appears after left ends it.
const ONE_WAY_OUT = "0,8,16,32/64,128,256,512/128,16,32,64/16,256,512,8";

const badges = (page) => page.locator("#hint-overlay span").allInnerTexts();

suite("the coach", {
  async "a hint compares the moves until the next one is made"(world) {
    const page = await world.open((await world.play("--board", ONE_WAY_OUT)).url);
    await page.keyboard.press("i");
    await expectText(page, "#hint", /would play up/);
    const [best, other] = await badges(page);
    assert.equal(best, "↑ best");
    assert.match(other, /^← −[\d,]+$/);
    await expectAccessible(page, "a hint");
    await page.keyboard.press("ArrowUp");
    await eventually(() => badges(page), []);
  },

  async "a hint gives each empty cell its outcome"(world) {
    const page = await world.open((await world.play("tictactoe", "--vs", "human")).url);
    await mark([page], ["a1", "a2", "b1", "b2"]);
    await press(page, "Hint");
    await eventually(() => badges(page), ["win", "draw", "loss", "loss", "loss"]);
    await expectText(page, "#remarks", /Practice/);
  },

  async "autoplay runs at the chosen pace to the end"(world) {
    const page = await world.open((await world.play("--size", "3", "--seed", "1")).url);
    await press(page, "Autoplay");
    await press(page, "Max");
    await expectText(page, "#status", "You have lost");
    await expectText(page, "#remarks", /Practice/);
  },

  async "the review leads to the move that lost, and play goes on from there"(world) {
    const page = await world.open((await world.play("--board", ONE_WAY_OUT)).url);
    const before = await boardOf(page);
    await page.keyboard.press("ArrowLeft");
    await page.getByRole("button", { name: "Review" }).first().waitFor();
    await page.keyboard.press("e");
    await expectText(page, "#verdict", /Move 1, left: a blunder; up was better .* turning point/);
    await expectBoard(page, before);
    await eventually(() => badges(page), ["↑ better"]);
    await expectAccessible(page, "a review");
    await press(page, "Play from here");
    await page.locator("#review").waitFor({ state: "hidden" });
    await page.keyboard.press("ArrowUp");
    await eventually(() => boardOf(page), /^64,8,16,32/);
  },

  async "a review says which moves it has not seen"(world) {
    const page = await world.open((await world.play("tictactoe", "--vs", "human")).url);
    const state = {
      event: "state", format: 1, table: "main", seq: 3, time: 0, game: "tictactoe", options: { vs: "human" },
      players: ["Ada", "Bob"], ply: 2, board: [["X", "O", ""], ["", "", ""], ["", "", ""]], status: "playing", turn: 0,
    };
    await page.getByRole("link", { name: "History" }).click();
    await page.locator("#log-file").setInputFiles(
      { name: "late.jsonl", mimeType: "text/plain", buffer: Buffer.from(`${JSON.stringify(state)}\n`) });
    await expectBoard(page, "X,O,./.,.,./.,.,.");
    await press(page, "Review");
    await expectText(page, "#review-counts", /The first 2 moves are not graded/);
  },

  async "the buttons go from mistake to mistake"(world) {
    const page = await world.open((await world.play("tictactoe", "--vs", "human")).url);
    await mark([page], ["b2", "b1", "a1", "c3", "c1", "a3", "a2", "b3"]);
    await press(page, "Review");
    await expectText(page, "#verdict", /Move 7, a2: a blunder; b3 was better/);
    await press(page, "Previous mistake");
    await expectText(page, "#verdict", /Move 5, c1/);
    await expectBoard(page, "X,O,./.,X,./.,.,O");
    await press(page, "Next mistake");
    await expectText(page, "#verdict", /Move 7/);
  },
});
