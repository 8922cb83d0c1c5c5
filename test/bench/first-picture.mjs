// From the command to town's first picture, in a browser that is already open.
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { importSource, startCommand } from "./support.mjs";

const { skipDrawing } = await importSource(`export { skipDrawing } from "./src/app/commands/profile/render.ts";`);

const CHROMIUM = {
  executablePath: process.env.KERBSIDE_CHROMIUM ?? "/usr/bin/chromium",
  args: ["--enable-unsafe-swiftshader"],
};
/** A browser is busy with its own start for a while. */
const SETTLING_MS = 2000;

/** The seconds from starting the built command at `cliPath` until `reach`, which gets the page's address, is done. */
export async function secondsUntil(reach, cliPath, ...flags) {
  const startMs = performance.now();
  const { child, exited, url } = await startCommand(cliPath, "--port", 0, "--no-open", ...flags);
  try {
    await reach(url);
    return (performance.now() - startMs) / 1000;
  } finally {
    child.kill();
    await exited;
  }
}

async function showFirstPicture(page, url) {
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction(() => document.body?.dataset.state === "riding", null, { polling: 10 });
  await page.evaluate(() => {
    // Reading a pixel waits until all that was asked for is drawn.
    const context = document.querySelector("#picture canvas").getContext("webgl2");
    context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
  });
}

/** The seconds of one run. Each has a new browser, so that none has the page's code or shaders from an earlier one. */
export async function firstPicture(cliPath, quality, fillsPixels) {
  const browser = await chromium.launch(CHROMIUM);
  try {
    const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
    if (!fillsPixels) await page.addInitScript(skipDrawing);
    await setTimeout(SETTLING_MS);
    return await secondsUntil((url) => showFirstPicture(page, `${url}?skip-menu=true&quality=${quality}`), cliPath);
  } finally {
    await browser.close();
  }
}
