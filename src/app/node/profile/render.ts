import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { sceneOf } from "../../../frames/scene.ts";
import { InputError } from "../../../input/input-error.ts";
import { Audience } from "../../audience.ts";
import { pace } from "../../pacer.ts";
import type { Probe } from "../../page/probe.ts";
import { presentRide } from "../../present-ride.ts";
import { Ride } from "../../ride.ts";
import { serveGame } from "../game-server.ts";
import { nodeClock } from "../node-clock.ts";
import type { Profile, Workload } from "./measure.ts";

declare const kerbside: Probe;

const BROWSER_COMMANDS = ["chromium", "chromium-browser", "google-chrome"];
/** Frames that build tiles, compile shaders and warm the engine up, and are not counted. */
const SETTLING_FRAMES = 200;
const PATIENCE_MS = 600_000;

/** Runs in the page. Counts and CPU times need no pixels, and without a graphics card filling them takes seconds. */
export function skipDrawing(): void {
  for (const call of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    Object.assign(WebGL2RenderingContext.prototype, { [call]() {} });
  }
}

async function launchBrowser(): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = BROWSER_COMMANDS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.KERBSIDE_CHROMIUM ?? onPath;
  const args = ["--enable-gpu", "--enable-unsafe-swiftshader"];
  return chromium.launch({ executablePath, channel: executablePath ? undefined : "chrome", args }).catch((error) => {
    const cause = String(error.message).split("\n")[0];
    throw new InputError(`--render needs Chromium or Chrome: install one, or name it in KERBSIDE_CHROMIUM (${cause})`);
  });
}

async function drawFrames(page: Page, count: number): Promise<void> {
  const wanted = count + (await page.evaluate(() => kerbside.frames));
  await page.waitForFunction((frames) => kerbside.frames >= frames || document.body.dataset.state === "error", wanted);
  if ((await page.getAttribute("body", "data-state")) === "error") throw new Error(await page.innerText("body"));
}

/** Times the render loop over `frames` frames, from the rider's seat on `high`, after the workload has run to its end. */
export async function measureRendering(workload: Workload, frames: number): Promise<Profile> {
  const scenario = await workload.load();
  const ride = new Ride(scenario, { settings: { rider: true, viewed: true }, schedule: workload.schedule });
  workload.plugins.install(ride.world);
  const menu = { scenarios: [], preset: {}, sockets: false, evi: { address: "", port: 0 } };
  const audience = new Audience({ type: "hello", menu, hasMenu: false });
  const server = await serveGame(audience, { port: 0, listen: "127.0.0.1" });
  let browser: Browser | undefined;
  try {
    browser = await launchBrowser();
    const end = workload.endOf(scenario);
    while (!ride.isOver && ride.world.time < end) ride.step();
    presentRide(ride, sceneOf(scenario), audience, nodeClock);
    void pace(ride, nodeClock);
    const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.addInitScript(skipDrawing);
    await page.goto(`${server.urlOf("/")}?quality=high&camera=rider`);
    await drawFrames(page, SETTLING_FRAMES);
    await page.evaluate(() => kerbside.profile(true));
    await drawFrames(page, frames);
    return await page.evaluate(() => ({
      systems: kerbside.timings(),
      drawCalls: kerbside.drawCalls,
      triangles: kerbside.triangles,
    }));
  } finally {
    await Promise.all([ride.finish("measured"), browser?.close(), server.close()]);
  }
}
