// From the command to town's first frame at a view's socket, and to its first picture in a browser that is already open.
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { importSource, percentile, startKerbside, watchFrames } from "./support.mjs";

const { skipDrawing } = await importSource(`export { skipDrawing } from "./src/app/commands/profile/render.ts";`);

const CHROMIUM = {
  executablePath: process.env.KERBSIDE_CHROMIUM ?? "/usr/bin/chromium",
  args: ["--enable-unsafe-swiftshader"],
};
const RUNS = 7;
/** A browser is busy with its own start for a while. */
const SETTLING_MS = 2000;

/** `prepare` gives what waits, from the page's address on, for the moment that counts. */
async function measure(what, flags, prepare) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const { reach, close } = await prepare();
    const startMs = performance.now();
    const { child, exited, url } = await startKerbside("--port", 0, "--no-open", ...flags);
    await reach(url);
    times.push((performance.now() - startMs) / 1000);
    child.kill();
    await Promise.all([exited, close?.()]);
  }
  const [median, worst] = [0.5, 1].map((share) => percentile(times, share).toFixed(2));
  console.log(`Command to ${what}: median ${median} s, worst ${worst} s`);
}

/** A new browser for each run, so that none has the page's code or shaders from an earlier one. */
async function openBrowser(quality, fillsPixels) {
  const browser = await chromium.launch(CHROMIUM);
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  if (!fillsPixels) await page.addInitScript(skipDrawing);
  await setTimeout(SETTLING_MS);
  async function reach(url) {
    await page.goto(`${url}?skip-menu=true&quality=${quality}`, { waitUntil: "commit" });
    await page.waitForFunction(() => document.body?.dataset.state === "riding", null, { polling: 10 });
    await page.evaluate(() => {
      // Reading a pixel waits until all that was asked for is drawn.
      const context = document.querySelector("#picture canvas").getContext("webgl2");
      context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
    });
  }
  return { reach, close: () => browser.close() };
}

await measure("the first frame at the socket", ["--skip-menu"], () => ({
  reach: (url) => new Promise((arrived) => watchFrames(url, arrived)),
}));
await measure("the first picture on low, at 640 × 360", [], () => openBrowser("low", true));
await measure("the first picture on low, without its pixels", [], () => openBrowser("low", false));
await measure("the first picture on high, without its pixels", [], () => openBrowser("high", false));
