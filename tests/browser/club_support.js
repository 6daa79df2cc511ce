// What the tests of the club share.
import { eventually, expectText, press, terminal } from "./support.js";

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const valueOf = (page, name) => page.getByRole("textbox", { name }).inputValue();
export const expectPath = (page, expected) => eventually(() => new URL(page.url()).pathname, expected);
export const expectScreen = (page, title) => expectText(page, "h1:visible", title);

export async function claim(page, name) {
  await page.getByRole("textbox", { name: "Name to claim" }).last().fill(name);
  await page.keyboard.press("Enter");
  await expectText(page, ".name:visible", name);
}

/** A browser of its own in the lobby, with a new account. */
export async function member(world, { url }, name, options) {
  const page = await world.open(url, options);
  await claim(page, name);
  return page;
}

/** The same on the socket. */
export async function socketMember(host, name) {
  const ask = terminal(host);
  await ask(`register ${name}`, "account");
  return ask;
}

export async function chooseTerms(page, time, ...toggles) {
  await page.getByRole("combobox", { name: "Time" }).selectOption(time);
  for (const name of toggles) await press(page, name);
}

/** Plays 2048 by the keys, a dozen at once, until the page shows something. */
export function slideUntil(page, locator) {
  return eventually(async () => {
    await page.evaluate(() => {
      for (const way of "Left Down Right Down Left Down Right Down Left Down Right Up".split(" "))
        document.dispatchEvent(new KeyboardEvent("keydown", { key: `Arrow${way}` }));
    });
    return locator.isVisible();
  }, true);
}
