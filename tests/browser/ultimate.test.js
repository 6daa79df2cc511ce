import assert from "node:assert/strict";
import { PHONE, cell, eventually, expectText, inspect, press, suite, terminal } from "./support.js";

const TWO_PEOPLE = ["ultimate", "--vs", "human"];
const X_WINS_WITH_I1 = "xxxxxxxx19oo1oo22oo1oo22:top-right";

const namesOf = (page, selector) =>
  page.$$eval(`#board ${selector}`, (cells) => cells.map((each) => each.ariaLabel.split(":")[0]).join(" "));
const expectLegal = (page, names) => eventually(() => namesOf(page, ".legal"), names);
const expectLast = (page, name) => eventually(() => namesOf(page, "[aria-current]"), name);

suite("a board with regions", {
  async "it shows where to play, the last move and coordinates, also after a reload"(world) {
    const page = await world.open((await world.play(...TWO_PEOPLE)).url);
    assert.equal(await page.locator("#board [data-letter], #board [data-number]").count(), 17);
    await page.keyboard.press("3");
    await expectLast(page, "f4");
    await cell(page, "a1").click({ force: true });
    await expectText(page, "#toast", /top right board/);
    await page.reload();
    await expectLegal(page, "g1 h1 i1 g2 h2 i2 g3 h3 i3");
    await expectLast(page, "f4");
    await page.keyboard.press("7");
    await expectLast(page, "g3");
    await press(page, "Undo");
    await expectLast(page, "f4");
  },

  async "a phone of 320 px shows it whole, in light and dark, and plays by touch"(world) {
    const { url } = await world.play(...TWO_PEOPLE, "--board", X_WINS_WITH_I1);
    const dark = await world.open(url, { ...PHONE, colorScheme: "dark" });
    await inspect(dark, "dark");
    const page = await world.open(url, PHONE);
    await inspect(page, "light");
    for (const selector of ["#board", "#rules-toggle", "#title > *"]) {
      const box = await page.locator(selector).boundingBox();
      assert(box.x >= 0 && box.x + box.width <= 320 && box.y + box.height <= 640, selector);
    }
    assert.equal(await page.$eval("#title", (title) => title.scrollWidth - title.clientWidth), 0);
    assert.equal(await page.locator("#board .region .piece").count(), 2);
    await cell(page, "i1").tap();
    await expectText(page, "#banner-text", "X wins!");
    assert.equal(await page.locator("#board .region.won").count(), 3);
  },

  async "the editor keeps the board to play in"(world) {
    const page = await world.open((await world.play(...TWO_PEOPLE, "--board", "40x40:centre")).url);
    await press(page, "More");
    await page.getByRole("link", { name: "Edit position" }).click();
    const code = () => page.locator("#edit-code").inputValue();
    await eventually(code, "40x40:centre");
    await page.locator("#edit-board").getByRole("gridcell", { name: "a1:" }).click({ clickCount: 2 });
    await eventually(code, "o39x40:centre");
  },

  async "a late watcher on a host sees the same"(world) {
    const host = await world.serve();
    const [x, o] = [terminal(host), terminal(host)];
    const { table } = await x("new ultimate vs=human", "seat");
    await o(`join ${table}`, "start");
    await x("a9", "move");
    const page = await world.open(`${host.url}/watch/${table}`);
    await expectLegal(page, "a7 b7 c7 a8 b8 c8 b9 c9");
    await expectLast(page, "a9");
  },

  async "the basic page offers the legal cells alone"(world) {
    const { url } = await world.play(...TWO_PEOPLE, "--board", X_WINS_WITH_I1);
    const page = await (await world.context({ javaScriptEnabled: false })).newPage();
    await page.goto(`${url}/basic`);
    assert.equal(await page.locator("td input").count(), 7);
    await expectText(page, "body", /X has won the top left board/);
    await press(page, "i1");
    await expectText(page, "body", /X wins/);
  },
});
