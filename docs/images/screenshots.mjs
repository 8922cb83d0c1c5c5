// Remakes the pictures in this folder from the bundled town: npm run screenshots [NAME...]
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { parse } from "yaml";
import { scratchFolder, startKerbside, watchFrames } from "../../test/bench/support.mjs";

/** Each is taken after `seconds` of one ride, with this query. */
const PICTURES = {
  saddle: { seconds: 16.4, query: "camera=rider&time=17.8" },
  chase: { seconds: 37.2, query: "camera=chase&time=17.8" },
  night: { seconds: 15, query: "camera=rider&time=20.5" },
};

/** The autopilot rides down the high street to the market, at a busy hour. */
function recordRide() {
  const town = parse(readFileSync("scenarios/town.scenario.yaml", "utf8"));
  const [scenario, recording] = ["town.scenario.json", "ride"].map((name) => join(scratchFolder(), name));
  const rider = { start: { ...town.rider.start, distance: 260 }, route: ["high"], signs: false };
  const traffic = { ...town.traffic, vehicles: 130, cyclists: 70, walkers: 450 };
  writeFileSync(scenario, JSON.stringify({ ...town, rider, traffic }));
  const options = ["--autopilot", "--end", 40, "--record", recording];
  execFileSync(process.execPath, ["dist/cli.js", "simulate", scenario, ...options]);
  return recording;
}

async function pauseAt(url, time) {
  const socket = await watchFrames(url, () => {});
  socket.send(JSON.stringify({ type: "pause", paused: true }));
  socket.send(JSON.stringify({ type: "seek", time }));
  socket.close();
}

/** Runs in the page. In software a frame takes many seconds, so the view settles without drawing, then draws once. */
function drawOneFrame() {
  const SETTLING_FRAMES = 8;
  // With the clock stopped, the first frame has time to build every tile.
  performance.now = () => 0;
  const context = WebGL2RenderingContext.prototype;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = context[name];
    context[name] = function (...parameters) {
      if (kerbside.frames === SETTLING_FRAMES) draw.apply(this, parameters);
    };
  }
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (turn) =>
    request((time) => {
      if (window.jpeg) return;
      turn(time);
      if (kerbside.frames < SETTLING_FRAMES) return;
      window.jpeg = document.querySelector("#picture canvas").toDataURL("image/jpeg", 0.82);
    });
}

const { child, url } = await startKerbside("replay", recordRide(), "--port", 0, "--no-open");
const browser = await chromium.launch({
  executablePath: process.env.KERBSIDE_CHROMIUM ?? "/usr/bin/chromium",
  args: ["--enable-gpu", "--enable-unsafe-swiftshader"],
});
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
  const { seconds, query } = PICTURES[name];
  await pauseAt(url, seconds);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(drawOneFrame);
  await page.goto(`${url}?quality=high&${query}`);
  const picture = await page.waitForFunction(() => window.jpeg, null, { polling: 500, timeout: 600_000 });
  const path = `docs/images/${name}.jpg`;
  writeFileSync(path, (await picture.jsonValue()).split(",")[1], "base64");
  console.log(path);
  await page.close();
}
child.kill();
await browser.close();
