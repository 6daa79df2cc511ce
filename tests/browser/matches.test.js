// Games between people in a club: clocks, pairing, slow games, and what is left of them afterwards.
import assert from "node:assert/strict";
import { chooseTerms, expectPath, expectScreen, follow, member, socketMember, valueOf } from "./club_support.js";
import { eventually, expectBoard, expectText, inspect, mark, PHONE, press, suite, terminal } from "./support.js";

const MARKUP = "<i>a/b & c+d%";

suite("matches", {
  async "a clock of one's own choosing ticks, shows tenths and falls"(world) {
    const host = await world.serve();
    const page = await world.open(host.url, PHONE);
    await chooseTerms(page, "custom", "Private");
    await page.getByRole("textbox", { name: "Minutes each" }).fill("0.05");
    await press(page, "Open a table");
    await expectText(page, "#remarks", /^0\.05\+0 · Private/);
    const table = (await valueOf(page, "Invite a friend")).split("/").pop();
    assert.match(await (await fetch(`${host.url}/basic/join/${table}`)).text(), /Take the seat/);
    const bob = terminal(host);
    await bob(`name Bob\njoin ${table}`, "start");
    await expectText(page, "#counters", /^You\s+0:03\.0\s+Bob\s+0:03\.0$/i);
    await expectText(page, "#seats", /Bob \(guest\)/);
    assert.match(await (await fetch(`${host.url}/basic/watch/${table}`)).text(), /Time: .*0:03\.0[^]*O is Bob \(guest\)/);
    await expectText(page, "#toast", "Bob has joined.");
    const [message, clocks] = await Promise.all(["#toast", "#counters"].map((part) => page.locator(part).boundingBox()));
    assert(message.y >= clocks.y + clocks.height, "the message is clear of the clocks");
    await inspect(page, "clocks");
    await mark([page], ["b2"]);
    await bob("a1", "move");
    await expectText(page, ".clock.running.low", /^You\s+0:01\.\d$/i);
    await expectText(page, "#banner-text", /^You lost/);
  },

  async "a rated game is found by one button, and leads to profiles, a replay and its review"(world) {
    const host = await world.serve();
    const page = await member(world, host, "Ada");
    await chooseTerms(page, "clock=3+2", "Rated");
    await press(page, "Find an opponent");
    await press(page.locator("#seeking"), "Cancel");
    await press(page, "Find an opponent");
    await expectText(page, "#seeking", /Looking for an opponent/);
    const rival = await socketMember(host, MARKUP);
    const { players } = await rival("pair tictactoe clock=3+2 rated=on", "start");
    await expectText(page, "#seats", /1500\?[^]*1500\?/);
    if (players[0] === "Ada") await mark([page], ["b2"]);
    await rival("a1", "move");
    await expectBoard(page, /^[XO]/);
    await mark([page], ["c3"]);
    await rival("resign", "over");
    await expectText(page, "#seats", /1\d{3}\? \(\+\d+\) · you/);
    const address = await valueOf(page, "Link to this game");

    await follow(page, MARKUP);
    await expectScreen(page, MARKUP);
    await page.reload();
    await expectText(page, "#player-body", /Tic-tac-toe rating[^]*You\s+0\s+0\s+1[^]*Lost against Ada/);
    await inspect(page, "a profile");
    await page.getByRole("link", { name: "Replay" }).click();
    await expectPath(page, new URL(address).pathname);
    await page.locator("#review-summary").waitFor();
    await expectBoard(page, ".,.,./.,.,./.,.,.");
    await page.keyboard.press("End");
    await eventually(() => page.url(), /#at=[1-9]&review$/);
    await page.reload();
    await expectBoard(page, /^[XO].*[XO]$/);
    await page.goBack();
    await expectScreen(page, MARKUP);
  },

  async "the computer is offered when nobody comes"(world) {
    const host = await world.serveWithClock();
    const page = await world.open(host.url);
    await press(page, "Find an opponent");
    await expectText(page, "#seeking", /Looking for an opponent/);
    const usher = terminal(host);
    await eventually(async () => {
      await usher("advance 16", "wound");
      return page.locator("#seeking").innerText();
    }, /Nobody has come yet/);
    await press(page, "Play the computer instead");
    await mark([page], ["b2"]);
    await expectBoard(page, /O/);
  },

  async "a slow game waits in the lobby, says whose turn it is, and is found again by Back"(world) {
    const host = await world.serve();
    const page = await member(world, host, "Ada");
    await chooseTerms(page, "days=3");
    await press(page, "Open a table");
    const bob = await socketMember(host, "Bob");
    await bob(`join ${(await valueOf(page, "Invite a friend")).split("/").pop()}`, "start");
    await expectText(page, "#remarks", "Your move · 3 days a move");
    await mark([page], ["b2"]);
    await follow(page, "Lobby");
    await expectText(page, "#own-games", /against Bob\s+3 days a move · 1 move/);
    await bob("a1", "move");
    await eventually(() => page.title(), "(1) Your turn · Lobby · Parlor");
    await expectText(page, "#own-games", /Your turn/);
    await page.goBack();
    await expectBoard(page, "O,.,./.,X,./.,.,.");
    await page.reload();
    await expectText(page, "#remarks", /^Your move/);
    await follow(page, "Step away");
    await page.getByRole("button", { name: "Continue Tic-tac-toe against Bob" }).click();
    await expectText(page, "#remarks", /^Your move/);
    await mark([page], ["c3"]);
    await eventually(() => page.title(), "Tic-tac-toe · Parlor");
    await follow(page, "Step away");
    await expectText(page, "#own-games", /3 moves/);
    await bob("resign", "over");
    await expectText(page, "#endings", /Tic-tac-toe against Bob: you won, because Bob resigned\./);
    await page.locator("#own-games").waitFor({ state: "hidden" });
  },

  async "a leaderboard keeps its choices in the address, and a game in play outlasts a look at a score"(world) {
    const host = await world.serve();
    const { id } = await terminal(host)(`name Gus\nnew 2048 size=3\n${"left\ndown\nright\nup\n".repeat(150)}`, "over");
    const page = await world.open(host.url, PHONE);
    await press(page, "Play 2048");
    await expectBoard(page, /\d/);
    for (const key of "ad") await page.keyboard.press(key);
    await follow(page, "Lobby");
    await follow(page, "Leaderboard");
    await press(page.locator("#leaders"), "3");
    await press(page, "Today");
    await eventually(() => new URL(page.url()).hash, "#leaderboard&size=3&period=today");
    await page.reload();
    await expectText(page, "#leaders table", /1\s+Gus \(guest\)/);
    await inspect(page, "the leaderboard");
    await page.locator("#leaders td a").click();
    await expectPath(page, `/game/${id}`);
    await press(page, "Close replay");
    await page.getByRole("button", { name: /^Continue 2048/ }).click();
    await expectBoard(page, /^([^/]+\/){3}[^/]+$/);
    await expectPath(page, "/");
    await page.goto(`${host.url}/game/r5d0ze8vn1ty6f`);
    await expectText(page, "#toast", /no such game|no game/i);
  },
});
