import assert from "node:assert/strict";
import { eventually, expectText, inspect, mark, PHONE, press, suite } from "./support.js";

const THEMES = ["Classic", "Dark", "Cream", "Contrast"];
const EVERY_TILE = "2,4,8,16/32,64,128,256/512,1024,4096,8192/262144,1073741824,0,0";
const ONE_MOVE_FROM_LOSS = "0,8,16/64,128,256/16,32,64";

async function inspectInEveryTheme(page, what) {
  for (const theme of THEMES) {
    await press(page.getByRole("group", { name: "Theme" }), theme);
    await inspect(page, `${what} in ${theme}`);
  }
}

const background = (page) =>
  page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);

suite("access", {
  async "both games suit a phone and axe, in every theme"(world) {
    const page = await world.open((await world.play("--board", EVERY_TILE, "--name", "W".repeat(32))).url, PHONE);
    await press(page, "Rules");
    await expectText(page, "#rules", /Two equal tiles/);
    await inspectInEveryTheme(page, "2048");
    await press(page, "Rules");
    assert(await page.locator("#rules").isHidden());
    await press(page, "Tic-tac-toe");
    await expectText(page, "#title", "Tic-tac-toe");
    await inspect(page, "against the computer");
    await press(page, "Switch to two players");
    await mark([page], ["a1", "a2", "b1", "b2", "c1"]);
    await inspectInEveryTheme(page, "a won game");
  },

  async "so do a loss, a dialog, the past games and a replay"(world) {
    const page = await world.open((await world.play("--size", "3", "--board", ONE_MOVE_FROM_LOSS)).url, PHONE);
    await page.keyboard.press("ArrowLeft");
    await expectText(page, "#status", "You have lost");
    await inspect(page, "a loss");
    await page.getByRole("button", { name: "change your name" }).click();
    await page.getByRole("textbox").fill("x".repeat(33));
    await press(page, "Save");
    await expectText(page, "#name-problem", /32/);
    await inspect(page, "a refused name");
    await press(page, "Cancel");
    await page.getByRole("link", { name: "History" }).click();
    await expectText(page, "#logs", /Lost/);
    await inspect(page, "past games");
    await page.getByRole("button", { name: "Replay" }).click();
    await page.getByRole("slider").waitFor();
    await inspect(page, "a replay");
  },

  async "so do a waiting table and the lobby"(world) {
    const page = await world.open((await world.serve()).url, PHONE);
    await press(page, "Tic-tac-toe with a friend");
    await page.getByRole("textbox", { name: "Invite a friend" }).waitFor();
    await inspect(page, "a waiting table");
    await page.getByRole("link", { name: "Lobby" }).click();
    await page.getByRole("button", { name: "Return" }).waitFor();
    await inspect(page, "the lobby");
  },

  async "the theme follows the system until one is chosen"(world) {
    const page = await world.open((await world.play()).url, { colorScheme: "dark" });
    assert.equal(await background(page), "rgb(22, 24, 29)");
    await page.emulateMedia({ colorScheme: "light" });
    await eventually(() => background(page), "rgb(250, 248, 239)");
    await press(page, "Contrast");
    await page.reload();
    assert.equal(await background(page), "rgb(0, 0, 0)");
    await press(page, "Auto");
    assert.equal(await background(page), "rgb(250, 248, 239)");
  },

  async "--theme is obeyed, and nothing is loaded from elsewhere"(world) {
    const { url } = await world.play("--theme", "cream");
    const page = await world.open(url);
    await eventually(() => background(page), "rgb(244, 237, 234)");
    const origins = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => new URL(name).origin));
    assert.deepEqual([...new Set(origins)], [url]);
  },
});
