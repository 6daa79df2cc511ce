import { fileURLToPath } from "node:url";
import { PHONE, cell, expectBoard, expectText, inspect, press, suite } from "./support.js";

const BOT = `python3 -S ${fileURLToPath(new URL("../../docs/examples/bot.py", import.meta.url))}`;

suite("bots", {
  async "the documented bot is an opponent in the page, through a reload and a new game"(world) {
    const { url } = await world.play("tictactoe", "--bot", BOT, "--as", "<b>Robo", "--timeout", "60");
    const page = await world.open(url, PHONE);
    await expectText(page, "#seats", /<b>Robo \(bot\)/);
    await cell(page, "b2").click();
    await expectBoard(page, "O,.,./.,X,./.,.,.");
    await page.reload();
    await cell(page, "c2").click();
    await expectBoard(page, "O,O,./.,X,X/.,.,.");
    await inspect(page, "a game against a bot");
    await cell(page, "a2").click();
    await press(page, "New Game");
    await expectBoard(page, ".,.,./.,.,./.,.,.");
    await cell(page, "a1").click();
    await expectBoard(page, "X,O,./.,.,./.,.,.");
  },
});
