import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { boardOf, eventually, expectBoard, expectText, mark, press, suite } from "./support.js";

const EMPTY = ".,.,./.,.,./.,.,.";
const WON = "X,X,X/O,O,./.,.,.";

async function afterOneGame(world) {
  const page = await world.open((await world.play("tictactoe", "--vs", "human", "--name", "Ada")).url);
  await mark([page], ["a1", "a2", "b1", "b2", "c1"]);
  await press(page, "New Game");
  await expectBoard(page, EMPTY);
  await page.getByRole("link", { name: "History" }).click();
  await expectText(page, "#logs", /Tic-tac-toe · Ada won[^]*5 moves/);
  return page;
}

const openLog = (page, name, buffer) =>
  page.locator("#log-file").setInputFiles({ name, mimeType: "text/plain", buffer });

suite("replays", {
  async "a past game plays, pauses, steps and scrubs"(world) {
    const page = await afterOneGame(world);
    await page.getByRole("button", { name: "Replay" }).click();
    await press(page, "Max");
    await expectBoard(page, WON);
    await page.getByRole("slider").fill("2");
    await expectBoard(page, "X,.,./O,.,./.,.,.");
    await press(page, "Step back");
    await expectBoard(page, "X,.,./.,.,./.,.,.");
    await page.keyboard.press("ArrowRight");
    await press(page, "Step forward");
    await expectBoard(page, "X,X,./O,.,./.,.,.");
    await press(page, "To the start");
    await expectBoard(page, EMPTY);
    await press(page, "Play");
    await expectBoard(page, WON);
    await press(page, "Close replay");
    await expectBoard(page, EMPTY);
    await mark([page], ["b2"]);
  },

  async "an unfinished game is continued from History, and the one in play is kept"(world) {
    const first = await world.play("tictactoe", "--vs", "human");
    await mark([await world.open(first.url)], ["a1", "b2"]);
    await first.stop();
    const page = await world.open((await world.play("2048", "--size", "3", "--board", "2,2,0/0,0,0/0,0,0")).url);
    await page.keyboard.press("a");
    await expectBoard(page, /^4,/);
    await page.getByRole("link", { name: "History" }).click();
    await page.getByRole("button", { name: "Continue Tic-tac-toe" }).click();
    await expectBoard(page, "X,.,./.,O,./.,.,.");
    await page.getByRole("link", { name: "History" }).click();
    await expectText(page, "#logs", /Practice/);
    await page.getByRole("button", { name: "Continue 2048" }).click();
    await expectBoard(page, /^4,/);
  },

  async "a replay says what it is, and greets nobody as its player"(world) {
    const page = await afterOneGame(world);
    const shown = () => Promise.all(["#replay-mark", "#table .greeting"].map((part) => page.locator(part).isVisible()));
    await page.getByRole("button", { name: "Replay" }).click();
    await eventually(shown, [true, false]);
    await press(page, "Close replay");
    await eventually(shown, [false, true]);
  },

  async "a replay can be taken over"(world) {
    const page = await afterOneGame(world);
    await page.getByRole("button", { name: "Replay" }).click();
    await eventually(() => page.getByRole("slider").getAttribute("max"), "6");
    await page.getByRole("slider").fill("4");
    await expectBoard(page, "X,X,./O,O,./.,.,.");
    await press(page, "Play from here");
    await expectText(page, "#remarks", /Practice/);
    await mark([page], ["c3", "c2"]);
    await expectText(page, "#status", "O wins");
  },

  async "keys keep working after a click on the timeline or a button"(world) {
    const page = await afterOneGame(world);
    await page.getByRole("button", { name: "Replay" }).click();
    await press(page, "Max");
    await expectBoard(page, WON);
    for (const control of [page.getByRole("slider"), page.getByRole("button", { name: "Step back" })]) {
      await control.click();
      await expectText(page, "#play-pause", "Play");
      await page.keyboard.press("Home");
      await expectBoard(page, EMPTY);
      await page.keyboard.press("Space");
      await expectBoard(page, WON);
    }
  },

  async "taking over on the computer's turn says that sides are swapped"(world) {
    const page = await world.open((await world.play("tictactoe")).url);
    await mark([page], ["b2"]);
    await eventually(() => boardOf(page), /O/);
    await page.getByRole("link", { name: "History" }).click();
    await page.getByRole("button", { name: "Replay" }).click();
    await eventually(() => page.getByRole("slider").getAttribute("max"), "2");
    await page.getByRole("slider").fill("1");
    await expectBoard(page, ".,.,./.,X,./.,.,.");
    await press(page, "Play from here");
    await page.locator("#question-yes").click();
    await expectText(page, "#toast", /^Sides are swapped.* you play O\.$/);
  },

  async "a log is downloaded, and opened from disk"(world) {
    const page = await afterOneGame(world);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download" }).click(),
    ]);
    assert.match(download.suggestedFilename(), /tictactoe\.jsonl$/);
    await openLog(page, "my game.jsonl", readFileSync(await download.path()));
    await press(page, "To the end");
    await expectBoard(page, WON);
  },

  async "a file that is no log is refused by name, and the game is kept"(world) {
    const page = await afterOneGame(world);
    await openLog(page, "empty.jsonl", Buffer.alloc(0));
    await expectText(page, "#toast", "empty.jsonl is empty.");
    await openLog(page, "notes.txt", Buffer.from("milk\neggs\n"));
    await expectText(page, "#toast", "notes.txt: not a Parlor log");
    await press(page, "Tic-tac-toe");
    await page.getByRole("button", { name: "Reset" }).waitFor();
    await mark([page], ["b2"]);
  },
});
