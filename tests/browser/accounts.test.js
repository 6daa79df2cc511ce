import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { claim, expectScreen, follow, member, slideUntil, socketMember, valueOf } from "./club_support.js";
import { eventually, expectBoard, expectText, inspect, openIn, PHONE, press, rename, suite, terminal } from "./support.js";

const keyOf = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("parlor.key")));

suite("accounts", {
  async "a claimed name reaches every tab, and is the first thing said after a restart"(world) {
    const host = await world.serve();
    const page = await world.open(host.url);
    const other = await openIn(page.context(), host.url);
    await claim(page, "Ada");
    await expectText(other, ".name:visible", "Ada");
    const sockets = [];
    page.on("websocket", (socket) => {
      const sent = [socket.url()];
      sockets.push(sent);
      socket.on("framesent", ({ payload }) => sent.push(payload));
    });
    await host.stop();
    await world.serve(host.port);
    const expected = [`ws://127.0.0.1:${host.port}/ws?lean`, `login ${await keyOf(page)}`];
    await eventually(() => sockets.at(-1)?.slice(0, 2), expected);
    await follow(page, "Account");
    await expectText(page, "#devices", /^Chrome on Linux This device/);
  },

  async "a key outlasts a host on the wrong folder, even if the name is claimed again there"(world) {
    const host = await world.serve();
    const page = await member(world, host, "Ada");
    const key = await keyOf(page);
    await host.stop();
    const wrong = await world.run(["serve", "--listen", "0"], host.port, `${world.folder}/empty`);
    await expectText(page, "#warnings", /does not know this device's key/);
    await page.reload();
    await claim(page, "Ada");
    await wrong.stop();
    await world.serve(host.port);
    await eventually(() => keyOf(page), key);
    await expectText(page, ".name:visible", "Ada");
    await expectText(page, "#warnings", "");
  },

  async "a guest's game outlasts a host on the wrong folder"(world) {
    const host = await world.serve();
    const page = await world.open(host.url);
    await press(page, "Play 2048");
    await expectBoard(page, /\d/);
    await slideUntil(page, page.locator("#counters dd", { hasText: /[1-9]/ }).first());
    await host.stop();
    const wrong = await world.run(["serve", "--listen", "0"], host.port, `${world.folder}/empty`);
    await expectText(page, "#toast", /Your table closed while you were away/);
    await expectScreen(page, "Lobby");
    await wrong.stop();
    await world.serve(host.port);
    await expectScreen(page, "2048");
  },

  async "a replay says that its game is void, and a profile offers none whose log is gone"(world) {
    const host = await world.serve();
    const [ada, bob] = [await socketMember(host, "Ada"), await socketMember(host, "Bob")];
    const { table } = await ada("new tictactoe vs=human", "seat");
    const { id } = await bob(`join ${table}`, "start");
    await ada("5", "move");
    await bob("1", "move");
    await ada("resign", "over");
    world.admin("void", id);
    const page = await world.open(`${host.url}/game/${id}`);
    await expectText(page, "#remarks", /Void: it counts for nobody/);
    await page.goto(`${host.url}/player/Ada`);
    await expectText(page, "#recent", /Replay/);
    await host.stop();
    rmSync(`${world.folder}/parlor/hosted`, { recursive: true });
    await world.serve(host.port);
    await eventually(async () => (await page.reload(), /no longer kept/.test(await page.locator("#recent").innerText())), true);
    assert.equal(await page.locator("#recent .button").count(), 0);
  },

  async "a link adds a device and leaves no trace, and a device that is removed is told"(world) {
    const host = await world.serve();
    const page = await member(world, host, "Ada", PHONE);
    await page.locator(".name:visible").click();
    await press(page, "Add a device");
    const link = await valueOf(page, "Link that signs in");
    assert(await page.getByRole("img", { name: "QR code" }).isVisible());
    await inspect(page, "adding a device");
    const phone = await world.open(link);
    await expectText(phone, ".name:visible", "Ada");
    assert.equal(phone.url(), `${host.url}/`);
    await expectText(page, "#toast", "The device has been added.");
    await inspect(page, "the account");
    await phone.goto(link);
    await phone.locator("#question-yes").click();
    await expectText(phone, "#warnings", /That code or key does not work/);
    await page.getByRole("button", { name: "Remove Chrome on Linux" }).click();
    await page.locator("#question-yes").click();
    await expectText(phone, "#warnings", /You are signed out, because this device was removed/);
    assert.equal(await keyOf(phone), null);
    await press(page, "Add a device");
    await phone.goto(await valueOf(page, "Link that signs in"));
    await expectText(phone, ".name:visible", "Ada");
    await expectText(phone, "#warnings", "");
  },

  async "a double click makes one recovery key, which a phone shows whole"(world) {
    const host = await world.serve();
    const page = await member(world, host, "Ada", PHONE);
    await page.locator(".name:visible").click();
    await page.getByRole("button", { name: "Save a recovery key" }).evaluate((element) => (element.click(), element.click()));
    const field = page.getByRole("textbox", { name: "Recovery key" });
    assert(await field.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth));
    await page.locator("button", { hasText: "Replace the recovery key" }).waitFor();
    assert.equal(await page.locator("dialog[open]").count(), 1);
    assert.equal((await terminal(host)(`login ${await field.inputValue()}`, "account")).name, "Ada");
  },

  async "a guest who is invited to a slow game claims a name on the way to the seat"(world) {
    const host = await world.serve();
    const bob = await socketMember(host, "Bob");
    const { table } = await bob("new tictactoe vs=human days=3", "seat");
    const page = await (await world.context()).newPage();
    await page.goto(`${host.url}/join/${table}`);
    await expectText(page, "dialog[open]", /Bob invites you to play Tic-tac-toe · 3 days a move\. That takes an account/);
    await claim(page, "Ada");
    await expectText(page, "#seats", /Bob[^]*Ada/);
  },

  async "signing out warns of the last key, a recovery key leads back, and the account can be deleted"(world) {
    const page = await member(world, await world.serve(), "Ada");
    await follow(page, "Account");
    await press(page, "Sign out");
    await expectText(page, "#question-title", /only way into your account/);
    await press(page, "Cancel");
    await press(page, "Save a recovery key");
    const key = await valueOf(page, "Recovery key");
    const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Download")]);
    assert(readFileSync(await download.path(), "utf8").includes(key));
    await press(page, "Done");
    await press(page, "Sign out");
    await page.locator("#question-yes").click();
    await page.getByRole("textbox", { name: "Code or recovery key" }).fill(key);
    await press(page, "Sign in");
    await expectText(page, ".name:visible", "Ada");
    await follow(page, "Account");
    await press(page, "Delete the account");
    await page.getByRole("textbox", { name: "Type its name" }).fill("Ada");
    await press(page, "Delete");
    await expectText(page, "#account-about", "You are playing as a guest.");
    assert.equal(await keyOf(page), null);
    assert.equal(await page.locator("#warnings li").count(), 0);
  },

  async "a guest whose name has been claimed is told, and plays on with one click"(world) {
    const host = await world.serve();
    const page = await world.open(host.url, PHONE);
    await rename(page, "Eve");
    await socketMember(host, "EVE");
    await page.reload();
    await expectText(page, "#warnings", /The name Eve now belongs to an account/);
    await inspect(page, "the lobby");
    await press(page, "Play 2048");
    await expectBoard(page, /\d/);
  },

  async "below a proxy's path, every address stays there"(world) {
    const { url } = await world.run(["serve", "--listen", "0", "--public-url", "http://localhost/parlor"]);
    const page = await member(world, { url: `${url}/parlor/` }, "Zoë");
    await follow(page, "Account");
    await follow(page, "Your profile");
    await page.reload();
    await expectScreen(page, "Zoë");
    assert.equal(page.url(), `${url}/parlor/player/Zo%C3%AB`);
    await follow(page, "Lobby");
    await eventually(() => page.url(), `${url}/parlor/#lobby`);
  },

  async "local play and a host without accounts fetch nothing of the club"(world) {
    for (const { url } of [await world.play(), await world.run(["serve", "--listen", "0", "--no-scores"])]) {
      const page = await world.open(url);
      await expectScreen(page, /2048|Lobby/);
      const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      assert.deepEqual(fetched.filter((name) => /\/(club|contest)\//.test(name)), []);
      assert.equal(await page.getByRole("link", { name: "Sign in" }).count(), 0);
    }
  },
});
