import assert from "node:assert/strict";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, expectAccessible, expectText, mark, press, suite } from "./support.js";

async function historyAfterAMove(world, ...args) {
  const server = await world.play("tictactoe", "--vs", "human", "--name", "<b>Ada</b>", ...args);
  const page = await world.open(server.url);
  await mark([page], ["b2"]);
  await press(page, "Hint");
  await expectText(page, "#remarks", /Practice/);
  await page.getByRole("link", { name: "History" }).click();
  return { page, server };
}

suite("past games", {
  async "a game has its players and its practice mark"(world) {
    const { page } = await historyAfterAMove(world);
    await expectText(page, "#logs .badge", "Practice");
    await expectText(page, "#logs", /<b>Ada<\/b> against guest · .* 1 move/);
  },

  async "with one log for all, a game can be replayed but is not offered to continue"(world) {
    const { page } = await historyAfterAMove(world, "--log", join(world.folder, "all.jsonl"));
    await expectText(page, "#logs", /to one file, so they can be replayed but not continued[^]*1 move/);
    assert.deepEqual(await page.locator("#logs button").allInnerTexts(), ["Replay"]);
    await page.getByRole("button", { name: "Replay" }).click();
    await page.getByRole("slider").waitFor();
  },

  async "without logs it does not promise to keep games"(world) {
    const { page } = await historyAfterAMove(world, "--no-log");
    await expectText(page, "#logs", /^Parlor was started with --no-log, so .* are not kept\.$/);
  },

  async "a log that is opened while offline is not dropped in silence"(world) {
    const { page, server } = await historyAfterAMove(world);
    await server.stop();
    await page.locator("#offline").waitFor();
    await page.locator("#log-file").setInputFiles({ name: "a.jsonl", mimeType: "text/plain", buffer: Buffer.from("{}") });
    await expectText(page, "#toast", "a.jsonl was not opened: there is no connection to Parlor.");
  },

  async "a deleted log is refused without its path"(world) {
    const { page } = await historyAfterAMove(world);
    await expectText(page, "#logs", /1 move/);
    const logs = join(world.folder, "parlor", "logs");
    const name = readdirSync(logs).find((file) => file.endsWith(".jsonl"));
    rmSync(join(logs, name));
    await page.getByRole("button", { name: "Replay" }).click();
    await expectText(page, "#toast", /^[^/]*log is gone[^/]*$/);
    const refusal = await page.evaluate((log) => new Promise((resolve) => {
      const socket = new WebSocket(`ws://${location.host}/ws`);
      socket.onopen = () => socket.send(`replay ${log}`);
      socket.onmessage = ({ data }) => data.includes('"error"') && resolve(JSON.parse(data).message);
    }), name);
    assert.equal(refusal, `there is no log ${name}; it may have been deleted`);
  },

  async "an unusable data folder is told to a tab that opens later, but not to a watcher"(world) {
    writeFileSync(join(world.folder, "parlor"), "a file stands where the folder should be");
    const { url } = await world.play();
    const page = await world.open(url);
    await expectText(page, "#warnings", /not a directory/i);
    await expectAccessible(page, "a warning");
    await page.reload();
    await expectText(page, "#warnings", /not a directory/i);
    await page.getByRole("link", { name: "History" }).click();
    await expectText(page, "#logs", /cannot/);
    const before = await page.locator("#warnings li").count();
    await page.getByRole("button", { name: "Dismiss" }).first().click();
    await eventually(() => page.locator("#warnings li").count(), before - 1);
    const watcher = await world.open(`${url}/watch`);
    assert.equal(await watcher.locator("#warnings li").count(), 0);
  },
});
