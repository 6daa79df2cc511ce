// Bringing a friend on another device to a host at home. Every page here is opened through loopback.
import assert from "node:assert/strict";
import { networkInterfaces } from "node:os";
import { chooseTerms, follow, member, socketMember, valueOf } from "./club_support.js";
import { eventually, expectText, mark, press, suite, terminal } from "./support.js";

const FRIEND = "Tic-tac-toe with a friend";
const ONLY_HERE = /This link works only on this computer/;

suite("invitations", {
  async "every link has the public address"(world) {
    const host = await world.run(["serve", "--listen", "0", "--site", "https://a.example/club/"]);
    const page = await member(world, host, "Ada");
    await press(page, "Open a race");
    await press(page, "Open");
    assert.match(await valueOf(page, "Link to this race"), /^https:\/\/a\.example\/club\/race\/\w+$/);
    await follow(page, "Account");
    await press(page, "Add a device");
    assert.match(await valueOf(page, "Link that signs in"), /^https:\/\/a\.example\/club\/#link=\w+$/);
  },

  async "a link made at loopback has the network's address, or says that it has none"(world) {
    const own = Object.values(networkInterfaces()).flat().filter(({ internal, family }) => !internal && family === "IPv4");
    for (const bound of ["0.0.0.0:0", "0"]) {
      const { port, stop } = await world.serve(bound);
      const page = await world.open(`http://127.0.0.1:${port}`);
      await press(page, FRIEND);
      const link = new URL(await valueOf(page, "Invite a friend"));
      assert.equal(link.port, port);
      if (bound === "0" || !own.length) {
        await expectText(page, "#sharing", ONLY_HERE);
      } else {
        assert(own.some(({ address }) => address === link.hostname), link.href);
        assert.doesNotMatch(await page.locator("#sharing").innerText(), ONLY_HERE);
      }
      await stop();
    }
  },

  async "an invitation outlasts minutes without its page, which then has its seat again"(world) {
    const host = await world.serveWithClock();
    const page = await world.open(host.url);
    await press(page, FRIEND);
    const table = (await valueOf(page, "Invite a friend")).split("/").pop();
    const bob = terminal(host);
    await bob(`name Bob\nwatch ${table}`, "seats");
    const dropped = bob("", "seats");
    await page.goto("about:blank");
    await dropped;
    await bob("advance 300", "wound");
    await bob(`join ${table}`, "start");
    await bob("advance 300", "wound");
    await page.goto(host.url);
    await expectText(page, "#toast", "Bob joined while you were away.");
    await mark([page], ["b2"]);
  },

  async "Copy copies where the browser withholds navigator.clipboard, as over plain HTTP"(world) {
    const page = await world.open((await world.serve()).url, { permissions: ["clipboard-read"] });
    await page.evaluate(() => {
      window.withheld = navigator.clipboard;
      delete Navigator.prototype.clipboard;
    });
    await press(page, FRIEND);
    await press(page, "Copy: Invite a friend");
    await expectText(page, "#toast", "Link copied.");
    assert.equal(await page.evaluate(() => window.withheld.readText()), await valueOf(page, "Invite a friend"));
  },

  async "whoever invites is asked for a name, and has no invitation to decline"(world) {
    const host = await world.serve();
    const page = await world.open(host.url);
    await press(page, "Open a race");
    await press(page, "Open");
    await expectText(page, "#naming .row", /^Cancel\s+Play as guest\s+Open the race$/);
    await press(page, "Cancel");
    await press(page, FRIEND);
    await press(page, "Give your name");
    await page.getByRole("textbox", { name: "Your name" }).fill("Ada");
    await press(page, "Save");
    await page.getByRole("button", { name: "Give your name" }).waitFor({ state: "detached" });
    const friend = await world.open(await valueOf(page, "Invite a friend"));
    await expectText(friend, "#naming-why", /^Ada invites you/);
  },

  async "the title drops news of the friend once the game is over"(world) {
    const host = await world.serve();
    const page = await world.open(host.url);
    await press(page, FRIEND);
    const table = (await valueOf(page, "Invite a friend")).split("/").pop();
    await follow(page, "Lobby");
    const bob = terminal(host);
    await bob(`name Bob\njoin ${table}`, "start");
    await eventually(() => page.title(), "Bob has joined · Lobby · Parlor");
    await bob("resign", "over");
    await eventually(() => page.title(), "The game is over · Lobby · Parlor");
  },

  async "the title stops counting a turn that was taken on another device"(world) {
    const host = await world.serve();
    const page = await member(world, host, "Ada");
    await chooseTerms(page, "days=3");
    await press(page, "Open a table");
    const table = (await valueOf(page, "Invite a friend")).split("/").pop();
    await (await socketMember(host, "Bob"))(`join ${table}`, "start");
    await expectText(page, "#remarks", /^Your move/);
    await follow(page, "Step away");
    await expectText(page, "#own-games", /Your turn/);
    await follow(page, "Account");
    await press(page, "Add a device");
    const code = (await valueOf(page, "Link that signs in")).split("=").pop();
    assert.match(await page.title(), /^\(1\) Your turn/);
    const phone = terminal(host);
    await phone(`login ${code}`, "account");
    await phone(`join ${table}`, "state");
    await phone("b2", "move");
    await eventually(() => page.title(), /^(?!\(1\))/);
  },
});
