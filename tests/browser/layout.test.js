// On a phone the board is whole, steady and legible, and the controls that matter are in view.
import assert from "node:assert/strict";
import { eventually, expectText, mark, PHONE, press, suite } from "./support.js";

const PHONES = [[390, 720], [320, 568], [568, 320], [844, 390]];
const NEARLY_WON = "1024,1024,0,0/8192,8192,0,0/65536,65536,0,0/0,0,0,0";
const CROWDED = ["65536,16384,1024,512,0,0,0,2", ...Array(7).fill("0,0,0,0,0,0,0,0")].join("/");
const NEARLY_LOST = "0,8,16,32/64,128,256,512/16,32,64,128/128,256,512,1024";
const SMALLEST_TYPE = 11;

const boxOf = (locator) => locator.evaluate((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [left, top, right, bottom].map(Math.round);
});

async function expectInView(locator, what) {
  const [left, top, right, bottom] = await boxOf(locator);
  const { width, height } = locator.page().viewportSize();
  assert(left >= 0 && top >= 0 && right <= width && bottom <= height && right > left,
    `${what} is at ${[left, top, right, bottom]} in ${width}x${height}`);
}

async function expectApart(page, one, other) {
  const [a, b] = [await boxOf(page.locator(one)), await boxOf(page.locator(other))];
  assert(a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1], `${one} at ${a} covers ${other} at ${b}`);
}

/** The size of each tile's number or of its short form, whichever is shown, and of the counters. */
const typeSizes = (page) => page.evaluate(() => [...document.querySelectorAll("#board .tile, #counters :is(dt, dd)")].map((element) =>
  parseFloat(getComputedStyle(element).fontSize) || parseFloat(getComputedStyle(element, "::after").fontSize)));

/** Gives a check of every phone, each time against where the board stood at the first. */
function watchBoard(page) {
  const places = new Map();
  return async (what, ...buttons) => {
    for (const [width, height] of PHONES) {
      const where = `${what} at ${width}x${height}`;
      await page.setViewportSize({ width, height });
      const board = page.locator("#board");
      await expectInView(board, `${where}: the board`);
      const box = await boxOf(board);
      assert(box[2] - box[0] >= 0.8 * Math.min(width, height), `${where}: the board is small`);
      assert.deepEqual(box, places.get(width) ?? box, `${where}: the board has moved`);
      places.set(width, box);
      assert(Math.min(...await typeSizes(page)) >= SMALLEST_TYPE, `${where}: small type`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, where);
      for (const name of buttons) await expectInView(page.getByRole("button", { name, exact: true }), `${where}: ${name}`);
    }
    await page.setViewportSize(PHONE.viewport);
  };
}

suite("the board on a phone", {
  async "a growing score, a banner, a hint and autoplay leave it where it is"(world) {
    const page = await world.open((await world.play("--board", NEARLY_WON, "--name", "W".repeat(32))).url, PHONE);
    const check = watchBoard(page);
    await check("at first", "New Game", "Undo", "Hint", "Autoplay");
    await page.keyboard.press("ArrowLeft");
    await expectText(page, "#counters", /149,504/);
    await check("with a long score", "Undo");
    await press(page, "Hint");
    await expectText(page, "#hint", /would play/);
    await check("with a hint");
    await press(page, "Autoplay");
    await page.getByRole("button", { name: "Stop" }).waitFor();
    await check("in autoplay", "Stop");
  },

  async "so do a win, a review and a replay"(world) {
    const page = await world.open((await world.play("tictactoe", "--vs", "human")).url, PHONE);
    const check = watchBoard(page);
    await check("at first", "Undo", "Hint");
    await mark([page], ["b2", "b1", "a1", "c3", "c1", "a3", "a2", "b3"]);
    await page.locator("#banner").waitFor();
    await check("with a banner", "New Game", "Review");
    await press(page, "Review");
    await expectText(page, "#verdict", /Move 7/);
    await check("in a review", "Previous mistake", "Next mistake", "Step back", "Play", "Step forward");
    for (const [width, height] of PHONES) {
      await page.setViewportSize({ width, height });
      await expectInView(page.locator("#verdict"), "the verdict");
    }
    await page.getByRole("link", { name: "History" }).click();
    await page.getByRole("button", { name: "Replay" }).click();
    await eventually(() => page.getByRole("slider").getAttribute("max"), "9");
    await page.keyboard.press("End");
    await expectText(page, "#play-pause", "Play");
    await check("in a replay", "Step back", "Play", "Step forward");
  },

  async "the editor's board is whole too, with its verdict and Play in view"(world) {
    const page = await world.open((await world.play()).url, PHONE);
    await press(page, "More");
    await page.getByText("Edit position").click();
    await page.locator("#edit-board .cell").first().waitFor();
    for (const [width, height] of PHONES) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      for (const part of ["#edit-board", "#edit-verdict", "#edit-play"]) await expectInView(page.locator(part), part);
      if (height > width) await expectInView(page.locator("#edit-text"), "the text");
    }
  },

  async "messages keep clear of it and of the controls, and a free seat's invitation is in view"(world) {
    const page = await world.open((await world.serve()).url, PHONE);
    await press(page, "Tic-tac-toe with a friend");
    const invitation = page.getByRole("textbox", { name: "Invite a friend" });
    const friend = await (await world.context()).newPage();
    await friend.goto(await invitation.inputValue());
    await friend.getByRole("textbox", { name: "Your name" }).fill("Wilhelmina Montgomery");
    await press(friend, "Join");
    await mark([page, friend], ["a1", "b2"]);
    await page.keyboard.press("n");
    await expectText(page, "#toast", /You have asked/);
    for (const [width, height] of PHONES) {
      await page.setViewportSize({ width, height });
      for (const part of ["nav", "#board", "#actions"]) await expectApart(page, "#toast", part);
      await expectApart(page, "#table .name", "#counters");
    }
    await press(friend, "Leave");
    await friend.locator("#question-yes").click();
    await expectText(page, "#seats", /Free seat/);
    for (const [width, height] of PHONES) {
      await page.setViewportSize({ width, height });
      await expectInView(invitation, "the invitation");
      await expectApart(page, "#banner", "nav");
      assert(await page.getByText("Free seat").evaluate((name) => name.scrollWidth <= name.clientWidth));
    }
  },

  async "a message keeps clear of the news that the connection is lost"(world) {
    const program = await world.play();
    const page = await world.open(program.url, PHONE);
    await program.stop();
    await page.locator("#offline").waitFor();
    for (const [width, height] of PHONES) {
      await page.setViewportSize({ width, height });
      await page.evaluate(async () => (await import(new URL("notices.js", document.querySelector("[type=module]").src))).toast("Bob is back."));
      await expectInView(page.locator("#toast"), "the message");
      await expectApart(page, "#toast", "#offline");
    }
  },

  async "long numbers on the largest board are shortened rather than shrunk"(world) {
    const page = await world.open((await world.play("--size", "8", "--board", CROWDED)).url, PHONE);
    await watchBoard(page)("size 8");
    assert.deepEqual(
      await page.$$eval(".tile[data-short]", (tiles) => tiles.map((tile) => getComputedStyle(tile, "::after").content)),
      ['"65k"', '"16k"', '"1k"']);
  },

  async "the goal is seen at once, and what few players need is folded away until it is asked for"(world) {
    const page = await world.open((await world.play()).url, { viewport: { width: 1280, height: 720 } });
    await expectText(page, "#how", /^Merge tiles to reach 2048 and win\.\s+Swipe/);
    await expectInView(page.locator(".panels"), "the column");
    const folded = page.locator("#table").getByText(/^(Daily game|Edit position|Autoplay pace)$/).filter({ visible: true });
    assert.equal(await folded.count(), 0);
    for (const [width, height] of PHONES) {
      await page.setViewportSize({ width, height });
      await expectInView(page.locator("#how"), "how to play");
    }
    await press(page, "More");
    await page.reload();
    await eventually(() => folded.count(), 3);
  },

  async "the header keeps each game's name on one line, and a host's link to the account"(world) {
    for (const [{ url }, last] of [[await world.play(), "#rules-toggle"], [await world.serve(), "#to-account"]]) {
      const page = await world.open(url, PHONE);
      const name = page.locator("#games").getByRole("button", { name: "Tic-tac-toe", exact: true });
      for (const width of [320, 360, 375, 390, 414, 500, 600, 820]) {
        await page.setViewportSize({ width, height: 640 });
        assert.equal(await name.evaluate((element) => {
          const range = document.createRange();
          range.selectNodeContents(element);
          return range.getClientRects().length;
        }), 1, `lines at ${width}`);
        assert(await page.$eval("#games", (games) => games.scrollWidth <= games.clientWidth), `a game is cut off at ${width}`);
        await expectInView(page.locator(last), last);
      }
    }
  },

  async "a loss leaves every number legible, and its buttons apart"(world) {
    const page = await world.open((await world.play("--board", NEARLY_LOST)).url, PHONE);
    await page.keyboard.press("ArrowLeft");
    await expectText(page, "#banner-text", /You have lost/);
    assert.equal(await page.$eval("#banner", (banner) => getComputedStyle(banner).backdropFilter), "none");
    for (const [width, height] of PHONES) {
      await page.setViewportSize({ width, height });
      const [message, again, review] = await Promise.all((await page.locator("#banner :is(p, button)").all()).map(boxOf));
      assert(review[0] - again[2] >= 8, "the buttons touch");
      for (const tile of await page.locator("#board .tile").all()) {
        const [, top, , bottom] = await boxOf(tile);
        const digits = (bottom - top) / 3;
        for (const box of [message, again])
          assert(box[3] <= top + digits + 1 || box[1] >= bottom - digits - 1, `${box} hides a number at ${width}x${height}`);
      }
    }
  },
});
