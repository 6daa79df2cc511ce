import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  boardOf, eventually, expectAccessible, expectBoard, expectText, mark, openIn, press, suite,
} from "./support.js";

// Up keeps the game alive; whatever appears after left ends it.
const ONE_WAY_OUT = "0,8,16,32/64,128,256,512/128,16,32,64/16,256,512,8";

const badges = (page) => page.locator("#hint-overlay span").allInnerTexts();

suite("the coach", {
  async "a hint compares the moves until the next one is made"(world) {
    const page = await world.open((await world.play("--board", ONE_WAY_OUT)).url);
    await page.keyboard.press("i");
    await expectText(page, "#hint", /would play up: \d+% to reach 2048/);
    const [best, other] = await badges(page);
    assert.match(best, /^↑ best · \d+%$/);
    assert.match(other, /^← −[\d,]+ · 0%$/);
    const cost = /−([\d,]+)/.exec(other)[1];
    await expectText(page, "#hint", new RegExp(`−${cost} means that left is expected to score ${cost} points less`));
    await expectText(page, "#practice", /no best score .* no win or loss/);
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

  async "moves that are as good as the best are 0 behind it"(world) {
    const page = await world.open((await world.play("--board", "0,0,0,0/0,2,0,0/0,0,0,0/0,0,0,0")).url);
    await page.keyboard.press("i");
    await expectText(page, "#hint", /would play/);
    const shown = (await badges(page)).join("|");
    assert.match(shown, /[←↑→↓] 0 · 99%/);
    assert.doesNotMatch(shown, /−0/);
  },

  async "the pace is set beforehand, and Stop stops"(world) {
    const page = await world.open((await world.play("--seed", "1")).url);
    await press(page, "More");
    await press(page, "2×");
    await page.getByRole("button", { name: "2×", pressed: true }).waitFor();
    const before = await boardOf(page);
    await press(page, "Autoplay");
    await eventually(async () => (await boardOf(page)) !== before, true);
    await page.getByRole("button", { name: "2×", pressed: true }).waitFor();
    await press(page, "Stop");
    await page.getByRole("button", { name: "Autoplay", exact: true }).waitFor();
    await expectText(page, "#status", "Playing Game");
  },

  async "rules and levels are explained without a tooltip"(world) {
    const page = await world.open((await world.play()).url);
    await expectText(page, "#options", /Classic goes on after 2048; twos ends at 2048, and its new tiles are all 2s/);
    await press(page, "Tic-tac-toe");
    await press(page, "Mcts");
    await expectText(page, "#options", /Mcts tries many random games/);
    await press(page, "Rules");
    await expectText(page, "#rules", /Random makes any legal move/);
    await expectText(page, "#rules", /Perfect looks to the end/);
  },

  async "a review has a busy sign, and is dropped if the replay closes before or after it comes"(world) {
    const context = await world.context();
    const held = [];
    await context.routeWebSocket(/\/ws/, (socket) => socket.connectToServer().onMessage((message) => {
      if (message.startsWith('{"event":"review"')) held.push(() => socket.send(message));
      else socket.send(message);
    }));
    const page = await openIn(context, (await world.play("tictactoe", "--vs", "human")).url);
    await mark([page], ["a1", "a2", "b1", "b2", "c1"]);
    for (const closesFirst of [true, false]) {
      await press(page, "Review");
      await expectText(page, "#review-busy", "Reviewing the game…");
      await eventually(() => held.length, 1);
      if (!closesFirst) {
        held.pop()();
        await expectText(page, "#verdict", /a blunder/);
      }
      await press(page, "Close replay");
      await page.locator("#timeline").waitFor({ state: "hidden" });
      held.pop()?.();
      await expectBoard(page, "X,X,X/O,O,./.,.,.");
      assert.equal(await page.locator("#review:visible, #review-summary:visible, #review-busy:not(:empty)").count(), 0);
    }
  },

  async "a review is dropped when the replay moves on to the next game of its log"(world) {
    const log = join(world.folder, "two.jsonl");
    const page = await world.open((await world.play("tictactoe", "--vs", "human", "--log", log)).url);
    await mark([page], ["a1", "a2", "b1", "b2", "c1"]);
    await press(page, "New Game");
    await mark([page], ["c3"]);
    await eventually(() => readFileSync(log, "utf8"), /"move":"c3"/);
    await page.getByRole("link", { name: "History" }).click();
    await page.locator("#log-file").setInputFiles(log);
    await press(page, "To the start");
    await press(page, "Review");
    await expectText(page, "#verdict", /a blunder/);
    await press(page, "To the end");
    await expectBoard(page, ".,.,./.,.,./.,.,X");
    await page.locator("#review").waitFor({ state: "hidden" });
  },

  async "the review leads to the move that lost, and play goes on from there"(world) {
    const page = await world.open((await world.play("--board", ONE_WAY_OUT)).url);
    const before = await boardOf(page);
    await page.keyboard.press("ArrowLeft");
    await page.getByRole("button", { name: "Review" }).first().waitFor();
    await page.keyboard.press("e");
    await expectText(page, "#verdict", /Move 1, left: a blunder; up was better .* turning point/);
    await expectBoard(page, before);
    await eventually(() => badges(page), ["← played", "↑ better"]);
    await expectAccessible(page, "a review");
    await eventually(() => page.url(), /&review$/);
    await page.reload();
    await expectText(page, "#verdict", /a blunder/);
    await page.waitForTimeout(300); // for the seeks that follow a review
    assert.deepEqual(await badges(page), ["← played", "↑ better"]);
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
