// The size of the first load and of a reload, and the time from a key to the start of its slide.
import { launchBrowser, World } from "./support.js";

const MOVES = 200;
const ARROWS = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];

async function reportLoad(page, what) {
  const sizes = await page.evaluate(() =>
    ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
      .map(({ transferSize, decodedBodySize, connectStart, connectEnd }) =>
        ({ transferSize, decodedBodySize, connected: connectEnd > connectStart })));
  const total = (key) => (sizes.reduce((sum, size) => sum + size[key], 0) / 1000).toFixed(1);
  const count = (key) => sizes.filter((size) => size[key]).length;
  console.log(`${what}: ${total("transferSize")} KB in ${count("transferSize")} requests` +
    ` on ${count("connected")} new connections, ${total("decodedBodySize")} KB unpacked`);
}

async function loads(world, url, what) {
  const page = await world.open(url);
  await page.waitForLoadState("networkidle");
  await reportLoad(page, `${what}, first load (target: 100 KB)`);
  await page.reload();
  await reportLoad(page, `${what}, reload`);
  await page.close();
}

/** Runs in the page. Both times count from the key event's own time stamp. */
function timeNextKey() {
  window.timed = new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
      const refused = setTimeout(() => (observer.disconnect(), resolve(null)), 500);
      const observer = new MutationObserver(() => {
        const started = performance.now() - timeStamp;
        if (!document.getAnimations().some(({ id }) => id === "slide")) return;
        observer.disconnect();
        clearTimeout(refused);
        requestAnimationFrame(() => resolve({ started, framed: performance.now() - timeStamp }));
      });
      observer.observe(document.getElementById("board"), { childList: true, subtree: true });
    }, { once: true, capture: true });
  });
}

async function keyToSlide(world, size) {
  const { url } = await world.play("--seed", "1", "--size", size);
  const page = await world.open(url, { reducedMotion: "no-preference" });
  const samples = [];
  for (let i = 0; samples.length < MOVES; i++) {
    if (await page.locator("#banner.cover").isVisible()) await page.keyboard.press("n");
    await page.waitForFunction(() => !document.querySelector("#board").getAnimations({ subtree: true }).length);
    await page.evaluate(timeNextKey);
    await page.keyboard.press(ARROWS[i % 4]);
    const sample = await page.evaluate(() => window.timed);
    if (sample) samples.push(sample);
  }
  for (const [key, what] of [["started", "start of slide (target: 16 ms)"], ["framed", "its first frame"]]) {
    const times = samples.map((sample) => sample[key]).sort((a, b) => a - b);
    const at = (share) => `${times[Math.ceil(share * MOVES) - 1].toFixed(1)} ms`;
    console.log(`${size}x${size}, key to ${what}: median ${at(0.5)}, 95th percentile ${at(0.95)}, worst ${at(1)}`);
  }
  await page.close();
}

const browser = await launchBrowser();
const world = new World(browser);
try {
  await loads(world, (await world.play()).url, "local play");
  await loads(world, (await world.serve()).url, "a club's lobby");
  for (const size of ["4", "8"]) await keyToSlide(world, size);
} finally {
  await world.close();
  await browser.close();
}
