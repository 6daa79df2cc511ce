// Playing 2048 against others: races, the recorded pace of an earlier game, and the daily game.
import assert from "node:assert/strict";
import { claim, expectPath, expectScreen, follow, member, slideUntil, socketMember, valueOf } from "./club_support.js";
import { boardOf, eventually, expectBoard, expectText, inspect, PHONE, press, rename, suite, terminal } from "./support.js";

const ROUND = "left\ndown\nright\nup\n";

suite("races", {
  async "a player who follows a race's link from a game with a friend can leave that and enter"(world) {
    const host = await world.serve();
    const ada = await member(world, host, "Ada");
    await press(ada, "Tic-tac-toe with a friend");
    await terminal(host)(`name Bob\njoin ${(await valueOf(ada, "Invite a friend")).split("/").pop()}`, "start");
    await expectText(ada, "#seats", /Bob/);
    const { race } = await terminal(host)("name Cy\nrace 2048", "race");
    await ada.goto(`${host.url}/race/${race}`);
    await press(ada, "Join the race");
    await ada.locator("#question-yes").click();
    await expectText(ada, "#entrants", /Ada · you/);
  },

  async "a race goes from its link to its result and a rematch, and a reload returns to it"(world) {
    const host = await world.serve();
    const ada = await world.open(host.url, PHONE);
    await rename(ada, "Ada");
    await press(ada, "Open a race");
    await ada.getByRole("combobox", { name: "The winner" }).selectOption("goal=128");
    await press(ada, "Open");
    const link = await valueOf(ada, "Link to this race");
    assert.equal(ada.url(), link);
    const bob = await world.open(host.url);
    await follow(bob, "Enter");
    await press(bob, "Join the race");
    await bob.getByRole("textbox", { name: "Your name" }).fill("Bob");
    await press(bob, "Join");
    await expectText(ada, "#entrants", /Ada \(guest\) · you\s+Bob \(guest\)/);
    const watcher = await world.open(link);
    await inspect(ada, "the waiting room");
    await press(ada, "Go");
    await expectText(watcher, "#countdown", /^[123]$/);
    await expectText(ada, "#rivals", /1st of 2 · first to 128[^]*Bob/);
    const board = await boardOf(ada);
    await expectBoard(bob, board);
    const place = await ada.locator("#board").boundingBox();
    const rival = await ada.locator("#rivals li").boundingBox();
    assert(rival.y + rival.height <= PHONE.viewport.height, "the rival is in view");
    await inspect(ada, "a race");
    await slideUntil(bob, bob.locator("#counters dd", { hasText: /[1-9]/ }).first());
    await expectText(ada, "#rivals", /2nd of 2/);
    await expectText(watcher, "#course table", /1\s+Bob[^]*2\s+Ada/);
    assert.deepEqual(await ada.locator("#board").boundingBox(), place);
    await ada.reload();
    await expectText(ada, "#rivals", /2nd of 2/);
    await expectBoard(ada, board);
    assert.equal(ada.url(), link);

    await slideUntil(bob, bob.locator("#course"));
    await slideUntil(ada, ada.locator("#course"));
    await expectText(watcher, "#race-verdict", /^((Ada|Bob) won|2 racers share first place)\.$/);
    await inspect(ada, "the result");
    await ada.reload();
    await press(ada, "Rematch");
    await press(bob, "Join the rematch");
    await follow(watcher, "Go to the rematch");
    await expectText(watcher, "#entrants", /Ada[^]*Bob/);
    await press(bob, "Withdraw");
    await expectScreen(bob, "Lobby");
    await expectText(ada, "#entrants", "Ada (guest) · you");
  },

  async "a waiting room keeps its opener through a reload, and says when a restart has closed it"(world) {
    const host = await world.serve();
    const page = await member(world, host, "Ada");
    await press(page, "Open a race");
    await press(page, "Open");
    await terminal(host)(`name Bob\njoin ${(await valueOf(page, "Link to this race")).split("/").pop()}`, "race");
    await page.reload();
    await expectText(page, "#entrants", /Ada · you\s+Bob/);
    await page.getByRole("button", { name: "Go", exact: true }).waitFor();
    await host.stop();
    await world.serve(host.port);
    await expectText(page, "#toast", /^The race closed before it began/);
    await expectScreen(page, "Lobby");
  },

  async "a race goes on after the host is killed"(world) {
    const host = await world.serve();
    const bob = await socketMember(host, "Bob");
    const { race } = await bob("race 2048", "race");
    const page = await member(world, host, "Ada");
    await page.goto(`${host.url}/race/${race}`);
    await press(page, "Join the race");
    await expectText(page, "#entrants", /Ada · you/);
    await bob("go", "start");
    await expectText(page, "#rivals", /of 2/);
    await slideUntil(page, page.locator("#counters dd").first().filter({ hasText: /[1-9]/ }));
    await expectText(page, "#rivals", /1st of 2[^]*Bob/);
    await host.stop("SIGKILL");
    const usher = terminal(await world.serve(host.port));
    const leader = async () => (await usher(`standings ${race}`, "standings")).racers[0];
    await eventually(async () => (await leader()).name, "Ada");
    const { score } = await leader();
    await eventually(async () => {
      for (const way of ["Left", "Down", "Right"]) await page.keyboard.press(`Arrow${way}`);
      return (await leader()).score > score;
    }, true);
    await expectText(page, "#rivals", /1st of 2[^]*Bob/);
  },

  async "a past game is raced from History"(world) {
    const page = await world.open((await world.play("--size", "3", "--seed", "1", "--name", "Ada")).url);
    const opening = await boardOf(page);
    await slideUntil(page, page.locator("#banner.cover"));
    await follow(page, "History");
    await page.getByRole("button", { name: "Race this game" }).click();
    await expectBoard(page, opening);
    await expectText(page, "#rivals", /the recording[^]*Ada/);
    await press(page, "More");
    await press(page, "Daily game");
    await expectText(page, "#remarks", /Daily game/);
    assert(await page.locator("#rivals").isHidden());
    await slideUntil(page, page.locator("#counters dd").first().filter({ hasText: /[1-9]/ }));
    await press(page, "Hint");
    await expectText(page, "#question-title", /today's try practice/);
    const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual(fetched.filter((name) => name.includes("/club/")), []);
  },

  async "the daily game asks a guest for a name, waits for its player, and ends with a line to share"(world) {
    const host = await world.serve();
    await (await socketMember(host, "Bob"))(`new 2048 daily=on\n${ROUND}resign`, "over");
    const page = await world.open(host.url, PHONE);
    await expectText(page, "#daily-card", /1\s+Bob/);
    await press(page, "Play today's game");
    await claim(page, "Ada");
    await expectText(page, "#remarks", "Daily game");
    await slideUntil(page, page.locator("#counters dd", { hasText: /[1-9]/ }).first());
    await follow(page, "Step away");
    await press(page, "Go on with today's game");
    await expectScreen(page, "2048");
    await slideUntil(page, page.locator("#banner.cover"));
    assert.match(await valueOf(page, "Your result to share"), /\d/);
    await follow(page, "Today's standings");
    await expectText(page, "#daily-body", /1st of 2 · 1-day streak[^]*1\s+Ada[^]*2\s+Bob/);
    await inspect(page, "the daily standings");
    await follow(page, "Bob");
    await expectPath(page, "/player/Bob");
  },

  async "a watcher sees a field of a hundred"(world) {
    const host = await world.serve();
    const racers = Array.from({ length: 100 }, () => terminal(host));
    const { race } = await racers[0]("race 2048", "race");
    await Promise.all(racers.slice(1).map((ask, i) => ask(`name R${i + 1}\njoin ${race}`, "race")));
    const page = await world.open(`${host.url}/race/${race}`);
    await racers[0]("go", "start");
    await eventually(() => page.locator("#course canvas").count(), 100);
    await racers[77](ROUND.repeat(3), "move");
    await expectText(page, "#course tbody tr:first-child", /^1\s+R77/);
    await page.goto(`${host.url}/race/BCDFGHJK`);
    await expectText(page, "#toast", /^There is no race at that link/);
  },
});
