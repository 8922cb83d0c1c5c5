import { setImmediate as yieldToSignals } from "node:timers/promises";
import type { Browser, CDPSession, Page } from "playwright-core";
import type { Stopwatch } from "../../../base/ecs/runner.ts";
import { TICKS_PER_SECOND } from "../../../base/time.ts";
import { sceneOf } from "../../../model/frames/scene.ts";
import { nodeClock } from "../../node/process/node-clock.ts";
import { serveGame } from "../../node/web/game-server.ts";
import type { Probe } from "../../page/probe.ts";
import { guidedAudience } from "../../ride/guided-audience.ts";
import { pace } from "../../ride/pacer.ts";
import { presentRide } from "../../ride/present-ride.ts";
import { Ride } from "../../ride/ride.ts";
import { launchBrowser } from "./browser.ts";
import type { Profile } from "./results.ts";
import { markSystem, sample } from "./sampling.ts";
import { requireSystem, type Workload } from "./workload.ts";

declare const kerbside: Probe;

/** Frames that build tiles, compile shaders and warm the engine up, and are not counted. */
const SETTLING_FRAMES = 200;
/** How long the page is left alone between two looks at it. */
const POLL_MS = 100;

export interface RenderOptions {
  frames: number;
  /** The one to look at. */
  system?: string;
  cpuProfilePath?: string;
  /** Hears of each call, afterwards. */
  also?: Stopwatch["record"];
}

/** Runs in the page. Counts and CPU times need no pixels, and without a graphics card filling them takes seconds. */
export function skipDrawing(): void {
  for (const call of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    Object.assign(WebGL2RenderingContext.prototype, { [call]() {} });
  }
}

/** Runs in the page. The list grows from then on. */
function listCalls(): Parameters<Stopwatch["record"]>[] {
  const calls: Parameters<Stopwatch["record"]>[] = [];
  for (const system of kerbside.systems) {
    const { name, run } = system;
    const listed: typeof run = (world, dt) => {
      const startMs = performance.now();
      run(world, dt);
      calls.push([name, startMs, performance.now()]);
    };
    Object.assign(system, { run: listed });
  }
  return calls;
}

/** Waits until the page has drawn at least `count` more frames. */
async function drawFrames(page: Page, count: number, interruption: AbortSignal): Promise<void> {
  const look = () => page.evaluate(() => ({ frames: kerbside.frames, state: document.body.dataset.state }));
  const wanted = count + (await look()).frames;
  while (!interruption.aborted) {
    const { frames, state } = await look();
    if (state === "error") throw new Error(await page.innerText("body"));
    if (frames >= wanted) return;
    await page.waitForTimeout(POLL_MS);
  }
}

/** Sampling slows a system, so it has frames of its own. */
async function bytesPerCall(page: Page, draw: () => Promise<void>, options: RenderOptions): Promise<number> {
  const system = await page.evaluateHandle(
    (wanted) => kerbside.systems[kerbside.systems.findIndex(({ name }) => name === wanted)],
    options.system,
  );
  const marked = await system.evaluateHandle(markSystem);
  const session = await page.context().newCDPSession(page);
  let calls = 0;
  const work = async (): Promise<void> => {
    const before = await marked.evaluate((counter) => counter.calls);
    await draw();
    calls = (await marked.evaluate((counter) => counter.calls)) - before;
  };
  const post = (method: string, parameters?: object): Promise<unknown> =>
    session.send(method as Parameters<CDPSession["send"]>[0], parameters);
  const bytes = await sample(post, work, "marked", options.cpuProfilePath);
  return Math.round(bytes / (calls || 1));
}

async function measurePage(page: Page, options: RenderOptions, interruption: AbortSignal): Promise<Profile> {
  const { system, also } = options;
  const draw = (): Promise<void> => drawFrames(page, options.frames, interruption);
  if (system !== undefined) requireSystem(system, await page.evaluate(() => kerbside.systems.map(({ name }) => name)));
  await drawFrames(page, SETTLING_FRAMES, interruption);
  const calls = also && (await page.evaluateHandle(listCalls));
  await page.evaluate(() => kerbside.profile(true));
  await draw();
  const profile = await page.evaluate(() => ({
    systems: kerbside.timings(),
    drawCalls: kerbside.drawCalls,
    triangles: kerbside.triangles,
  }));
  for (const call of (await calls?.jsonValue()) ?? []) also?.(...call);
  const timing = profile.systems.find(({ name }) => name === system);
  if (!timing) return profile;
  return { ...profile, systems: [{ ...timing, allocatedBytesPerCall: await bytesPerCall(page, draw, options) }] };
}

/** Times the render loop from the rider's seat on `high`, after the workload has run to its end. */
export async function measureRendering(workload: Workload, options: RenderOptions): Promise<Profile> {
  const scenario = await workload.load();
  const ride = new Ride(scenario, { settings: { rider: true, viewed: true }, schedule: workload.schedule });
  workload.plugins.install(ride.world);
  const end = workload.endOf(scenario);
  while (!ride.isOver && ride.world.time < end && !workload.interruption.aborted) {
    ride.step();
    if (ride.world.tick % TICKS_PER_SECOND === 0) await yieldToSignals();
  }
  const audience = guidedAudience();
  const server = await serveGame(audience, { port: 0, listen: "127.0.0.1" });
  let browser: Browser | undefined;
  try {
    browser = await launchBrowser();
    presentRide(ride, sceneOf(scenario), audience, nodeClock);
    void pace(ride, nodeClock);
    const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
    page.setDefaultTimeout(0);
    await page.addInitScript(skipDrawing);
    await page.goto(`${server.urlOf("/")}?quality=high&camera=rider`);
    return await measurePage(page, options, workload.interruption);
  } finally {
    await Promise.all([ride.finish("measured"), browser?.close(), server.close()]);
  }
}
