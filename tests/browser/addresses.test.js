import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { eventually, expectBoard, expectText, mark, press, suite } from "./support.js";

const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const expectFragment = (page, expected) => eventually(() => new URL(page.url()).hash, expected);

/** History, with one game won, and a mark in the middle of the game in play. */
async function inHistory(world) {
  const program = await world.play("tictactoe", "--vs", "human", "--name", "Ada");
  const page = await world.open(program.url);
  await mark([page], ["a1", "a2", "b1", "b2", "c1"]);
  await press(page, "New Game");
  await expectBoard(page, ".,.,./.,.,./.,.,.");
  await mark([page], ["b2"]);
  await follow(page, "History");
  return { page, program };
}

suite("addresses", {
  async "a replay keeps its position over a reload and a restart, and Back leaves it"(world) {
    const { page, program } = await inHistory(world);
    await page.getByRole("button", { name: "Replay" }).last().click();
    await eventually(() => page.getByRole("slider").getAttribute("max"), "6");
    await page.getByRole("slider").fill("3");
    await expectFragment(page, /^#replay=\w+&at=3$/);
    await page.reload();
    await expectBoard(page, "X,X,./O,.,./.,.,.");
    await page.getByRole("slider").waitFor();
    await page.keyboard.press("ArrowLeft");
    await expectBoard(page, "X,.,./O,.,./.,.,.");
    await program.stop();
    await page.locator("#offline").waitFor();
    await world.run(["tictactoe", "--vs", "human", "--name", "Ada", "--frontend", "web"], program.port);
    await page.locator("#offline").waitFor({ state: "hidden" });
    await page.getByRole("slider").waitFor();
    await expectBoard(page, "X,.,./O,.,./.,.,.");
    await press(page, "Step forward");
    await expectBoard(page, "X,X,./O,.,./.,.,.");
    await expectFragment(page, /^#replay=\w+&at=3$/);
    await page.goBack();
    await expectText(page, "h1:visible", "Past games");
    await page.goBack();
    await expectBoard(page, ".,.,./.,X,./.,.,.");
    await mark([page], ["a1"]);
  },

  async "a review comes back after a reload, at the same move"(world) {
    const page = await world.open((await world.play("tictactoe", "--vs", "human")).url);
    await mark([page], ["a1", "a2", "b1", "b2", "c1"]);
    await page.getByRole("button", { name: "Review", exact: true }).waitFor();
    await page.keyboard.press("e");
    await expectFragment(page, /^#replay=\w+&at=\d&review$/);
    await page.getByRole("slider").fill("4");
    await expectFragment(page, /at=4&review$/);
    await page.reload();
    await page.locator("#graph svg").waitFor();
    await expectBoard(page, "X,X,./O,O,./.,.,.");
    await press(page, "Close replay");
    await expectFragment(page, "");
  },

  async "a log from disk must be opened again after a reload, and a lost game is said to be"(world) {
    const { page, program } = await inHistory(world);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download" }).last().click(),
    ]);
    const buffer = readFileSync(await download.path());
    await page.locator("#log-file").setInputFiles({ name: "a & b.jsonl", mimeType: "text/plain", buffer });
    await page.getByRole("slider").waitFor();
    await page.reload();
    await expectText(page, "#toast", /^a & b\.jsonl .* must be opened again/);
    await expectText(page, "h1:visible", "Past games");
    await page.goto(`${program.url}/#replay=r5d0ze8vn1ty6f`);
    await expectText(page, "#toast", /^That game cannot be replayed/);
    await expectFragment(page, "#history");
  },

  async "local play says that it has no table of that name"(world) {
    const { url } = await world.play();
    for (const [verb, path] of [["watch", "/watch"], ["join", "/"]]) {
      const page = await world.open(`${url}/${verb}/ABCD`);
      await expectText(page, "#toast", /^There is no table ABCD here/);
      await eventually(() => page.url(), url + path);
    }
  },

  async "the rules and the leaderboard have addresses"(world) {
    const { page } = await inHistory(world);
    await follow(page, "Leaderboard");
    await press(page, "Rules");
    await expectFragment(page, "#leaderboard&rules");
    await page.reload();
    await expectText(page, "#leaderboard", /Tic-tac-toe[^]*Ada/);
    await expectText(page, "#rules", /How to play/);
    await page.goBack();
    await page.locator("#rules").waitFor({ state: "hidden" });
    assert.equal(await page.title(), "Leaderboard · Parlor");
  },
});
