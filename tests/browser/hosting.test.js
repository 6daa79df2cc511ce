import assert from "node:assert/strict";
import { connect } from "node:net";
import {
  boardOf, cell, eventually, expectBoard, expectCounters, expectText, mark, openIn, press, rename, suite,
} from "./support.js";

const EMPTY = ".,.,./.,.,./.,.,.";
const MARKUP = "<img src=x onerror=alert(1)>";

const linkOf = (page, name) => page.getByRole("textbox", { name }).inputValue();

async function openTable(world, url, name = "Ada") {
  const page = await world.open(url);
  await rename(page, name);
  await press(page, "Tic-tac-toe with a friend");
  return { page, invitation: await linkOf(page, "Invite a friend") };
}

suite("parlor serve", {
  async "two browsers play through an invitation, while a third can only watch"(world) {
    const { url } = await world.serve();
    const { page: ada, invitation } = await openTable(world, url);
    const bob = await world.open(invitation);
    await press(bob, "Play as guest");
    const watcher = await world.open(await linkOf(ada, "Link to watch"));
    await expectBoard(watcher, EMPTY);
    await expectText(ada, "#remarks", "Your move · 1 watcher");
    await cell(watcher, "c3").click();
    await mark([ada, bob], ["a1", "a2", "b1", "b2", "c1"]);
    await expectBoard(watcher, "X,X,X/O,O,./.,.,.");
    await press(ada, "Rematch");
    await expectText(bob, "#seats", /wants a rematch/);
    await press(bob, "Rematch");
    await expectBoard(watcher, EMPTY);
    await expectCounters(ada, { guest: "0", You: "1", Draws: "0" });
    await expectCounters(watcher, { guest: "0", Ada: "1", Draws: "0" });
    await cell(ada, "c3").click();
    await expectText(ada, "#spoken", /It is not your move\./);
    await mark([bob, ada], ["b2", "a1"]);
    await press(ada, "Resign");
    await ada.locator("#question-yes").click();
    await expectText(bob, "#status", /X wins/);
    await watcher.getByRole("link", { name: "Lobby" }).click();
    await expectText(watcher, "#lobby .leaderboard", /Ada \(guest\)\s+1\s+0\s+1/);
  },

  async "a browser plays against a terminal"(world) {
    const { url, socketPort } = await world.serve();
    const { page, invitation } = await openTable(world, url);
    const terminal = connect(socketPort, "127.0.0.1").on("error", () => {}).unref();
    let heard = "";
    terminal.on("data", (text) => (heard += text));
    terminal.write(`name Bob\njoin ${invitation.split("/").pop()}\n`);
    await expectText(page, "#seats", /Bob/);
    await mark([page], ["b2"]);
    await eventually(() => heard, /"move":"b2"/);
    terminal.write("a1\n");
    await expectBoard(page, "O,.,./.,X,./.,.,.");
    terminal.destroy();
    await expectText(page, "#seats", /away, \d+ s left/);
  },

  async "a seat outlasts a reload and a closed tab"(world) {
    const { url } = await world.serve();
    const { page: ada, invitation } = await openTable(world, url);
    const second = await world.open(invitation);
    await press(second, "Play as guest");
    await expectBoard(ada, EMPTY);
    await mark([ada, second], ["a1", "a2"]);
    await ada.reload();
    await expectText(ada, "#remarks", "Your move");
    await mark([ada], ["b1"]);
    await second.close();
    const third = await openIn(second.context(), url);
    await expectText(third, "#remarks", "Your move");
    await expectText(third, "#seats li:last-child", /you/);
    await mark([third], ["b2"]);
    await expectBoard(ada, "X,X,./O,O,./.,.,.");
  },

  async "a game that has gone to sleep is continued by a button, or by a reload"(world) {
    const { url } = await world.run(["serve", "--listen", "0", "--idle-table", "3"]);
    const page = await world.open(url);
    await press(page, "Play 2048");
    await expectBoard(page, /\d/);
    for (const key of ["a", "d"]) await page.keyboard.press(key);
    await expectText(page, "h1:visible", "Lobby");
    const board = await boardOf(page);
    await expectText(page, "#toast", /^Your game is saved/);
    await page.getByRole("button", { name: /^Continue 2048 · \d+ points · 4×4 · .*\d:\d\d/ }).click();
    await expectText(page, "h1:visible", "2048");
    assert(await page.locator("#toast").isHidden());
    await expectBoard(page, board);
    await expectText(page, "h1:visible", "Lobby");
    await page.reload();
    await expectText(page, "h1:visible", "2048");
    await expectBoard(page, board);
  },

  async "the lobby shows live boards, and names as text"(world) {
    const { url } = await world.serve();
    const player = await world.open(url);
    await rename(player, MARKUP);
    await press(player, "Play 2048");
    await expectBoard(player, /\d/);
    const visitor = await world.open(url);
    await expectText(visitor, "#tables strong", `${MARKUP} (guest)`);
    const opening = await boardOf(player);
    for (const key of ["a", "d"]) await player.keyboard.press(key);
    await eventually(async () => {
      const now = await boardOf(player);
      return now !== opening && now === (await boardOf(visitor, "#tables"));
    }, true);
    await visitor.getByRole("button", { name: "Watch" }).click();
    await expectText(visitor, "#remarks", /^Watching · <img/);
    await visitor.reload();
    await expectBoard(visitor, await boardOf(player));
    assert.equal(await visitor.locator("img").count(), 0);
  },

  async "a free seat is taken from the lobby, and a late guest watches"(world) {
    const { url } = await world.serve();
    const { invitation } = await openTable(world, url);
    const bob = await world.open(url);
    await bob.getByRole("button", { name: "Join Ada" }).click();
    await expectBoard(bob, EMPTY);
    const late = await world.open(invitation);
    await expectText(late, "#toast", /no free seat/);
    await expectText(late, "#remarks", /Watching/);
    const lost = await world.open(`${url}/join/zzzz`);
    await expectText(lost, "#toast", /no table/);
    await expectText(lost, "h1:visible", "Lobby");
  },
});
