import assert from "node:assert/strict";
import { expectAccessible, expectBoard, press, suite } from "./support.js";

async function withoutScripts(world, url) {
  const page = await (await world.context({ javaScriptEnabled: false })).newPage();
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForURL(/\/basic/);
  return page;
}

suite("/basic", {
  async "a browser without JavaScript is led there, and plays 2048"(world) {
    const { url } = await world.play("--size", "3", "--board", "1024,1024,0/0,0,0/0,0,0");
    const page = await withoutScripts(world, url);
    await page.getByRole("button", { name: /left/i }).click();
    await page.getByText("Winner").first().waitFor();
    await expectBoard(await world.open(url), /^2048,/);
  },

  async "a game is not ended unasked"(world) {
    const page = await withoutScripts(world, (await world.play("--size", "3", "--board", "2,2,0/0,0,0/0,0,0")).url);
    await press(page, "Left");
    await press(page, "New game");
    await page.getByRole("link", { name: "No, back to the game" }).click();
    await page.getByText("Score: 4.").waitFor();
    await press(page, "Play Tic-tac-toe");
    await press(page, "Yes");
    await page.getByRole("heading", { name: "Tic-tac-toe" }).waitFor();
  },

  async "a watcher's address leads to a page without controls"(world) {
    const page = await withoutScripts(world, new URL("/watch", (await world.play()).url).href);
    await page.getByText("You are watching.").waitFor();
    assert.equal(await page.getByRole("button").count(), 0);
  },

  async "and tic-tac-toe"(world) {
    const page = await withoutScripts(world, (await world.play("tictactoe", "--vs", "human")).url);
    for (const name of ["a1", "a2", "b1", "b2", "c1"]) await page.getByRole("button", { name }).click();
    await page.getByText("X wins").first().waitFor();
  },

  async "so is a browser that lacks what the page needs"(world) {
    const { url } = await world.play();
    const page = await (await world.context()).newPage();
    await page.addInitScript(() => (CSS.supports = () => false));
    await page.goto(url, { waitUntil: "commit" });
    await page.waitForURL(/\/basic/);
    assert(await page.locator("form").count() > 0);
    await expectAccessible(page, "/basic");
  },
});
