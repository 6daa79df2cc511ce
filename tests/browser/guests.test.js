import assert from "node:assert/strict";
import { boardOf, eventually, expectBoard, expectText, mark, openIn, press, rename, suite, terminal } from "./support.js";

const EMPTY = ".,.,./.,.,./.,.,.";
const FRIEND = "Tic-tac-toe with a friend";

const linkOf = (page, name) => page.getByRole("textbox", { name }).inputValue();
const named = (page, name) => page.getByRole("button", { name, exact: true });
const toLobby = (page) => page.getByRole("link", { name: "Lobby" }).click();
const focusOf = (page) => page.evaluate(() => document.activeElement.textContent);
const pathOf = (page) => new URL(page.url()).pathname;

/** Ada in the page plays X against Bob on the socket, and both have moved. */
async function midGame(world, host) {
  const page = await world.open(host.url);
  await rename(page, "Ada");
  await press(page, FRIEND);
  const table = (await linkOf(page, "Invite a friend")).split("/").pop();
  const bob = terminal(host);
  await bob(`name Bob\njoin ${table}`, "start");
  await expectBoard(page, EMPTY);
  await mark([page], ["a1"]);
  await bob("a2", "move");
  await expectBoard(page, "X,.,./O,.,./.,.,.");
  return { page, bob, table };
}

suite("guests on a host", {
  async "a double click opens one table, which the header's button and a second tab leave alone"(world) {
    const host = await world.serve();
    const page = await world.open(host.url);
    await named(page, FRIEND).evaluate((button) => [button.click(), button.click()]);
    const invitation = await linkOf(page, "Invite a friend");
    await press(page, "Tic-tac-toe");
    await press(page, "2048");
    await expectText(page, "#question-title", /invitation will stop working/);
    await press(page, "Cancel");
    const second = await openIn(page.context(), invitation);
    await expectText(second, "#toast", /in another tab/);
    const { tables } = await terminal(host)("list", "tables");
    assert.deepEqual(tables.map(({ table, players }) => [table, players]), [[invitation.slice(-4), ["guest", null]]]);
    await second.close();

    await toLobby(page);
    const friend = await world.open(host.url);
    await friend.getByRole("button", { name: "Join guest" }).dblclick();
    await expectText(friend, "#seats li:last-child", /you/);
    assert.equal(await friend.locator("#toast").textContent(), "");
    await eventually(() => page.title(), "guest has joined · Lobby · Parlor");
    await expectText(page, "[role=status] #toast", "guest has joined.");
    await page.goBack();
    await eventually(() => page.title(), "Tic-tac-toe · Parlor");
  },

  async "under parlor join, the page waits at its table and tells of a friend"(world) {
    const host = await world.serve();
    const page = await world.open((await world.play("join", `127.0.0.1:${host.socketPort}`, "2048")).url);
    await toLobby(page);
    await press(page, FRIEND);
    await expectText(page, "#status", "Waiting for a player");
    const table = (await page.locator("#remarks").innerText()).slice(-4);
    await terminal(host)(`name Bob\njoin ${table}`, "start");
    await eventually(() => page.title(), /^Bob has joined/);
    await mark([page], ["b2"]);
  },

  async "N asks the other player, a loss is not cheered, and whoever is left gets no Rematch"(world) {
    const { page, bob } = await midGame(world, await world.serve());
    await page.keyboard.press("n");
    await expectText(page, "#toast", /^You have asked Bob to start again/);
    await mark([page], ["b1"]);
    await bob("b2", "move");
    await bob("new", "seats");
    await named(page, "Start again").waitFor();
    await mark([page], ["a3"]);
    await bob("c2", "over");
    await expectText(page, "#banner-text", "You lost · O wins");
    assert.doesNotMatch(await page.locator("#banner").getAttribute("class"), /good/);
    await named(page, "Rematch").waitFor();
    await bob("leave", "ok");
    await eventually(() => page.title(), /^Bob has left/);
    assert.equal(await named(page, "Rematch").count(), 0);
  },

  async "a second invitation asks first, and a dead one costs nothing"(world) {
    const host = await world.serve();
    const { page } = await midGame(world, host);
    const { table } = await terminal(host)("name Cy\nnew tictactoe vs=human", "seat");
    await page.goto(`${host.url}/join/AEIO`);
    await expectText(page, "#toast", /^There is no table at that link[^`]*$/);
    await page.goto(`${host.url}/join/${table}`);
    await expectText(page, "#question-title", /another table\. Give up this game/);
    await press(page, "Cancel");
    await eventually(() => pathOf(page), "/");
    await mark([page], ["b1"]);
    await page.goto(`${host.url}/join/${table}`);
    await page.locator("#question-yes").click();
    await expectText(page, "#seats", /Cy[^]*Ada/);
  },

  async "a nameless guest keeps their game if they decline, or if the other seat goes meanwhile"(world) {
    const host = await world.serve();
    const page = await world.open(host.url);
    await press(page, "Tic-tac-toe against the computer");
    await mark([page], ["b2"]);
    const { table } = await terminal(host)("name Cy\nnew tictactoe vs=human", "seat");
    await page.goto(`${host.url}/join/${table}`);
    await expectText(page, "#naming-why", "Cy invites you to play Tic-tac-toe.");
    await press(page, "Decline");
    await eventually(() => pathOf(page), "/");
    await page.goto(`${host.url}/join/${table}`);
    await press(page, "Play as guest");
    await expectText(page, "#question-title", /another table/);
    const di = terminal(host);
    await di(`join ${table}`, "start");
    await page.locator("#question-yes").click();
    await expectText(page, "#toast", /no free seat/);
    await expectText(page, "#remarks", /Your move/);
    assert.deepEqual((await di("scores", "scores")).scores, []);
  },

  async "Escape declines an invitation"(world) {
    const host = await world.serve();
    const { table } = await terminal(host)("name Cy\nnew tictactoe vs=human", "seat");
    const page = await world.open(`${host.url}/join/${table}`);
    await page.getByRole("textbox", { name: "Your name" }).press("Escape");
    await expectText(page, "h1:visible", "Lobby");
    await page.getByRole("button", { name: "Join Cy" }).waitFor();
  },

  async "whoever comes back too late is told what happened"(world) {
    const host = await world.run(["serve", "--listen", "0", "--hold", "1"]);
    const { page, bob } = await midGame(world, host);
    await page.goto("about:blank");
    await bob("", "over");
    await page.goto(host.url);
    await expectText(page, "#toast",
      "While you were away, your game of Tic-tac-toe against Bob ended: you lost, because you did not come back in time.");
    await press(page, FRIEND);
    await linkOf(page, "Invite a friend");
    await host.stop();
    await world.serve(host.port);
    await expectText(page, "#toast", /its invitation no longer works/);
    await expectText(page, "h1:visible", "Lobby");
  },

  async "an invited guest is asked for a name, and the greeting names who scores"(world) {
    const host = await world.serve();
    const ada = terminal(host);
    const { table } = await ada("name Ada\nnew tictactoe vs=human", "seat");
    const page = await world.open(`${host.url}/join/${table}`);
    await page.getByRole("textbox", { name: "Your name" }).fill("Eve");
    const started = ada("", "start");
    await page.keyboard.press("Enter");
    assert.deepEqual((await started).players, ["Ada", "Eve"]);
    await ada("a1", "move");
    await mark([page], ["b2"]);
    await page.locator(".name:visible").press("Enter");
    await page.keyboard.type("Fay\n");
    await expectText(page, ".greeting:visible", /Eve\s*\(Fay from the next game on\)/);
    await eventually(() => focusOf(page), "Eve");
    await named(page, "Resign").press("Enter");
    await page.locator("#question-yes").press("Enter");
    await expectText(page, ".greeting:visible", /^Welcome,\s*Fay$/);
    await eventually(() => focusOf(page), "Rematch");
  },

  async "a first name applies to the game in play, and outlasts a reload"(world) {
    const host = await world.serve();
    const page = await world.open(host.url);
    await press(page, "Tic-tac-toe against the computer");
    await mark([page], ["b2"]);
    await page.locator(".name:visible").press("Enter");
    await page.keyboard.type("Eve\n");
    await eventually(() => focusOf(page), "Eve");
    await page.reload();
    await expectText(page, "#seats", /Eve/);
    await expectText(page, ".greeting:visible", /^Welcome,\s*Eve$/);
  },

  async "a side and a level are picked without a question or a loss"(world) {
    const host = await world.serve();
    const page = await world.open(host.url);
    await press(page, "Tic-tac-toe against the computer");
    await press(page, "O");
    await expectBoard(page, /X/);
    const level = page.getByRole("group", { name: "Level" }).getByRole("button", { name: "Random" });
    await level.click();
    await eventually(() => level.getAttribute("aria-pressed"), "true");
    assert.deepEqual((await terminal(host)("scores", "scores")).scores, []);
  },

  async "the lobby has pages, and marks computers and finished games"(world) {
    const host = await world.run(["serve", "--listen", "0", "--max-tables-per-connection", "30"]);
    const ask = terminal(host);
    await ask(`${"new tictactoe vs=human\n".repeat(24)}name Ada\nnew tictactoe vs=easy\nresign`, "over");
    assert.equal((await ask("list size=101", "error")).code, "bad-option");
    const page = await world.open(host.url);
    await expectText(page, "#table-count", "25 tables · page 1 of 2");
    assert.equal(await page.locator("#tables > li").count(), 24);
    await press(page, "Next page");
    await page.reload();
    await expectText(page, "#tables", /^Ada \(guest\) and the computer \(.+\)\s+Tic-tac-toe · Finished\s+Watch$/);
    await page.getByRole("button", { name: "Watch Ada" }).click();
    await eventually(() => pathOf(page), /^\/watch\/\w{4}$/);
    await page.goBack();
    await expectText(page, "#table-count", "25 tables · page 2 of 2");
    await page.goBack();
    await expectText(page, "#table-count", "25 tables · page 1 of 2");
  },

  async "a watcher follows the player to another size, and can take a seat after a reload"(world) {
    const host = await world.serve();
    const player = await world.open(host.url);
    await press(player, "Play 2048");
    const watcher = await world.open(host.url);
    await watcher.getByRole("button", { name: "Watch" }).click();
    await expectText(player, "#remarks", /1 watcher/);
    await press(player, "5");
    await eventually(async () => (await boardOf(watcher)).split("/").length, 5);
    await eventually(() => watcher.url(), await linkOf(player, "Link to watch"));
    await press(player, "Tic-tac-toe");
    await press(player, "Play a friend");
    await eventually(() => watcher.url(), (await linkOf(player, "Invite a friend")).replace("join", "watch"));
    await watcher.reload();
    await press(watcher, "Take the seat");
    await expectText(watcher, "#seats li:last-child", /you/);
  },

  async "a watcher who goes from one waiting table to another takes the seat at the second"(world) {
    const host = await world.serve();
    const [ada, bob] = [terminal(host), terminal(host)];
    const first = await ada("new tictactoe vs=human", "seat");
    const second = await bob("new tictactoe vs=human", "seat");
    const page = await world.open(host.url);
    for (const { table } of [first, second]) {
      await toLobby(page);
      await page.getByRole("button", { name: new RegExp(`^Watch .* ${table}$`) }).click();
      await expectText(page, "#remarks", `Table ${table}`);
    }
    await press(page, "Take the seat");
    await expectText(page, "#seats li:last-child", /you/);
    assert.equal((await linkOf(page, "Link to watch")).split("/").pop(), second.table);
  },
});
