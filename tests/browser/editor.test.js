import assert from "node:assert/strict";
import {
  PHONE, boardOf, eventually, expectAccessible, expectBoard, expectText, press, suite,
} from "./support.js";

const PAIR = ["--board", "2,2,0/0,0,0/0,0,0"];

const text = (page) => page.getByRole("textbox", { name: "Position as text" });
const cell = (page, name) => page.locator("#edit-board").getByRole("gridcell", { name: `${name}:` });
const expectCode = (page, code) => eventually(() => page.locator("#edit-code").inputValue(), code);

async function edit(world, args, options) {
  const page = await world.open((await world.play(...args)).url, options);
  await press(page, "More");
  await page.getByRole("link", { name: "Edit position" }).click();
  await expectText(page, "#edit-verdict", /can be played/);
  return page;
}

async function playPasted(page) {
  await text(page).fill('512\t512\t\n\t\t\n\t"1,024"\t');
  await expectCode(page, "9900000a0");
  await press(page, "Play with a hint");
  await expectBoard(page, "512,512,./.,.,./.,1024,.");
  await expectText(page, "#hint", /would play/);
}

suite("the editor", {
  async "it begins with the position in play, names a fault, and plays what was pasted"(world) {
    const page = await edit(world, PAIR);
    assert.match(page.url(), /#edit$/);
    await expectCode(page, "110000000");
    await text(page).fill("64 <b> 0/0 0 0/0 0 0");
    await expectText(page, "#edit-verdict", /row 1: '<b>' in cell 2/);
    await expectAccessible(page, "a fault");
    await page.reload();
    await eventually(() => text(page).inputValue(), "64 <b> 0/0 0 0/0 0 0");
    await playPasted(page);
  },

  async "cells are set by pointer and keyboard, and typed text comes back"(world) {
    const page = await edit(world, PAIR, PHONE);
    await text(page).fill("half a thought");
    await cell(page, "a1").click();
    for (const key of ["ArrowRight", "Delete", "ArrowDown", "Shift+Enter"]) await page.keyboard.press(key);
    await expectCode(page, "2000h0000");
    await page.getByRole("combobox", { name: "A click puts" }).selectOption("1024");
    await cell(page, "c3").click();
    await expectCode(page, "2000h000a");
    for (let i = 0; i < 4; i++) await press(page, "Undo edit");
    assert.equal(await text(page).inputValue(), "half a thought");
    await press(page, "5");
    await eventually(async () => (await boardOf(page, "#edit-board")).split("/").length, 5);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },

  async "tic-tac-toe gives the person the side that is to move"(world) {
    const page = await edit(world, PAIR);
    await page.locator("#edit-choices").getByRole("button", { name: "Tic-tac-toe", exact: true }).click();
    await expectText(page, "#edit-verdict", /no position yet/);
    await cell(page, "a1").click();
    await cell(page, "b2").click();
    await expectText(page, "#edit-verdict", /2 X and 0 O/);
    await cell(page, "b2").click();
    await cell(page, "c3").click();
    await press(page, "Play");
    await expectBoard(page, "X,.,./.,O,./.,.,X");
    await expectText(page, "#status", /O's turn|Your turn/);
  },

  async "a reload brings back the chosen game and its text"(world) {
    const page = await edit(world, PAIR);
    await page.locator("#edit-choices").getByRole("button", { name: "Tic-tac-toe", exact: true }).click();
    await text(page).fill("x0o/.x./...");
    await page.reload();
    await expectCode(page, "x.o.x....");
    assert.equal(await text(page).inputValue(), "x0o/.x./...");
  },

  async "it tells of exponents, and dims a board that is not the text's"(world) {
    const page = await edit(world, PAIR);
    await text(page).fill("2 0 0 / 0 3 0 / 0 0 8");
    await expectText(page, "#edit-verdict", /exponents: the highest tile is 256/);
    await text(page).fill("2 0 0 / 0 q 0 / 0 0 8");
    await page.locator("#edit-board.outdated").waitFor();
    await text(page).fill('2;0;0/0;"1,024";0/0;0;8');
    await expectText(page, "#edit-verdict", "This position can be played.");
    assert.equal(await page.locator(".outdated").count(), 0);
  },

  async "the code of the position in play is copied"(world) {
    const page = await world.open((await world.play(...PAIR)).url, { permissions: ["clipboard-read", "clipboard-write"] });
    await press(page, "More");
    await press(page, "Copy code");
    await eventually(() => page.evaluate(() => navigator.clipboard.readText()), "110000000");
  },

  async "the size can still be changed after Parlor has been restarted"(world) {
    const first = await world.play(...PAIR);
    const page = await world.open(`${first.url}/#edit`);
    await expectCode(page, "110000000");
    await first.stop();
    await page.locator("#offline").waitFor();
    await world.run([...PAIR, "--frontend", "web"], first.port);
    await page.locator("#offline").waitFor({ state: "hidden" });
    await page.getByRole("link", { name: "Back", exact: true }).click();
    await press(page, "More");
    await page.getByRole("link", { name: "Edit position" }).click();
    await press(page, "5");
    await eventually(async () => (await boardOf(page, "#edit-board")).split("/").length, 5);
  },

  async "it works on a host"(world) {
    const page = await world.open((await world.serve()).url);
    await page.getByRole("link", { name: "Set up a position" }).click();
    await playPasted(page);
  },

  async "it works under join"(world) {
    const { socketPort } = await world.serve();
    const page = await edit(world, ["join", `127.0.0.1:${socketPort}`, "2048", ...PAIR]);
    await playPasted(page);
  },
});
