import assert from "node:assert/strict";
import {
  boardOf, eventually, expectBoard, expectCounters, expectText, mark, press, suite,
} from "./support.js";

const EMPTY = ".,.,./.,.,./.,.,.";

suite("tic-tac-toe", {
  async "two players win, tie and reset"(world) {
    const page = await world.open((await world.play()).url);
    await press(page, "Tic-tac-toe");
    await press(page, "Switch to two players");
    await page.getByRole("button", { name: "Switch to the computer" }).waitFor();
    await expectText(page, "#status", "X's turn");
    await mark([page], ["a1"]);
    await expectText(page, "#status", "O's turn");
    await press(page, "Reset");
    await press(page, "Start again");
    await expectBoard(page, EMPTY);

    await mark([page], ["a1", "a2", "b1", "b2", "c1"]);
    await expectText(page, "#banner-text", "X wins!");
    assert.deepEqual(
      await page.$$eval(".winning", (cells) => cells.map((cell) => cell.ariaLabel)),
      ["a1: X, winning", "b1: X, winning", "c1: X, winning"]);
    await press(page, "New Game");
    await expectBoard(page, EMPTY);
    await mark([page], ["a1", "b2", "c3", "b1", "b3", "a3", "c1", "c2", "a2"]);
    await expectText(page, "#banner-text", "It's a tie");
    await expectCounters(page, { X: "1", O: "0", Draws: "1" });
  },

  async "the computer answers at the level chosen, which is remembered"(world) {
    const page = await world.open((await world.play("tictactoe")).url);
    await press(page, "Perfect");
    await expectText(page, "#seats", /perfect/i);
    await press(page, "Switch to two players");
    await press(page, "Switch to the computer");
    await page.getByRole("button", { name: "Perfect", pressed: true }).waitFor();
    while (await page.locator("#banner").isHidden()) {
      const before = await boardOf(page);
      await page.getByRole("gridcell", { name: "empty" }).first().click();
      await eventually(async () =>
        (await boardOf(page)) !== before && (await page.locator("#status").innerText()) !== "O's turn", true);
    }
    await expectText(page, "#status", "O wins");
  },

  async "the keyboard alone is enough"(world) {
    const page = await world.open((await world.play("tictactoe", "--vs", "human")).url);
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    for (let i = 0; i < 20 && (await focused()) !== "a1: empty"; i++) await page.keyboard.press("Tab");
    for (const key of ["ArrowLeft", "Enter", "ArrowRight", "ArrowDown", "Space", "9"])
      await page.keyboard.press(key);
    await expectBoard(page, "X,.,./.,O,./.,.,X");
    assert.equal(await focused(), "b2: O");
    await expectText(page, "#spoken", /c3/);
  },
});
