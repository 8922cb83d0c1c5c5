// Remakes the pictures in this folder: npm run screenshots [NAME...]
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { parse } from "yaml";
import { scratchFolder, startKerbside, watchFrames } from "../../test/bench/support.mjs";
import { designs, SECONDS } from "./designs.mjs";

/** The autopilot rides down the high street to the market, at a busy hour. */
function busyTown() {
  const town = bundled("town");
  const rider = { start: { ...town.rider.start, distance: 260 }, route: ["high"], signs: false };
  return { ...town, rider, traffic: { ...town.traffic, vehicles: 130, cyclists: 70, walkers: 450 } };
}

const folder = scratchFolder();
const kerbside = (...args) => execFileSync(process.execPath, ["dist/cli.js", ...args]);
const bundled = (name) => parse(readFileSync(`scenarios/${name}.scenario.yaml`, "utf8"));

function replayRide(name, keys, seconds) {
  const [scenario, recording] = ["scenario.json", "kerbrec"].map((suffix) => join(folder, `${name}.${suffix}`));
  writeFileSync(scenario, JSON.stringify(keys));
  kerbside("simulate", scenario, "--autopilot", "--end", seconds, "--record", recording);
  return startKerbside("replay", recording, "--port", 0, "--no-open");
}

async function pauseAt(url, time) {
  const socket = await watchFrames(url, () => {});
  socket.send(JSON.stringify({ type: "pause", paused: true }));
  socket.send(JSON.stringify({ type: "seek", time }));
  socket.close();
}

/** Runs in the page. In software a frame takes many seconds, so the view settles without drawing, then draws once. */
function drawOneFrame(wheelTurns) {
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
      if (kerbside.frames > 1 && wheelTurns-- > 0)
        document.querySelector("#picture").dispatchEvent(new WheelEvent("wheel", { deltaY: -200 }));
      turn(time);
      if (kerbside.frames < SETTLING_FRAMES) return;
      window.jpeg = document.querySelector("#picture canvas").toDataURL("image/jpeg", 0.82);
    });
}

/** A JPEG, as a data address. */
async function shoot(url, { seconds, query, size = [1280, 720], wheelTurns = 0 }) {
  await pauseAt(url, seconds);
  const page = await browser.newPage({ viewport: { width: size[0], height: size[1] } });
  await page.addInitScript(drawOneFrame, wheelTurns);
  await page.goto(`${url}?quality=high&${query}`);
  const picture = await page.waitForFunction(() => window.jpeg, null, { polling: 500, timeout: 600_000 });
  const jpeg = await picture.jsonValue();
  await page.close();
  return jpeg;
}

async function takeRide(name, scenario, shot) {
  const { child, url } = await replayRide(name, scenario, Math.ceil(shot.seconds) + 1);
  const jpeg = await shoot(url, shot);
  child.kill();
  writeFileSync(`docs/images/${name}.jpg`, jpeg.split(",")[1], "base64");
}

/** Each design from above and from the saddle. */
async function takeDesigns() {
  const figures = [];
  for (const { caption, scenario } of designs) {
    const { child, url } = await replayRide(caption, scenario, SECONDS + 1);
    const usual = { seconds: SECONDS, size: [480, 310] };
    const above = await shoot(url, { ...usual, query: "camera=top&time=13", wheelTurns: scenario.crossings ? 1 : 3 });
    const saddle = await shoot(url, { ...usual, query: "camera=rider&time=13" });
    child.kill();
    console.log(caption);
    figures.push(`<div><p>${caption}</p><img src="${above}"><img src="${saddle}"></div>`);
  }
  const page = await browser.newPage({ viewport: { width: 1700, height: 300 } });
  const style = `body{display:grid;grid-template-columns:1fr 1fr;gap:10px 24px;margin:12px;font:bold 20px sans-serif}
    p{margin:0 0 4px} img{width:49.5%;margin-right:0.5%;vertical-align:top}`;
  await page.setContent(`<style>${style}</style>${figures.join("")}`);
  await page.screenshot({ path: "docs/images/designs.jpg", fullPage: true, quality: 78 });
}

/** The operator's page in a participant's first counted ride, just after the car has passed. */
async function takeOperator() {
  const options = ["--participant", "P01", "--output", join(folder, "lab"), "--autopilot", "--port", 0, "--no-open"];
  const { child, url } = await startKerbside("study", "passing-distance", ...options);
  const operator = await browser.newPage({ viewport: { width: 1200, height: 680 } });
  const rider = await browser.newPage({ viewport: { width: 160, height: 120 } });
  for (const page of [operator, rider]) page.setDefaultTimeout(600_000);
  await operator.goto(`${url}operator`);
  await rider.goto(`${url}?quality=low`);
  for (const title of ["Welcome", "Practice ride", "Ride 1 of 3"])
    await rider.locator("#prompt form", { hasText: title }).getByRole("button").last().click();
  await operator.locator("#events li", { hasText: "conflict" }).waitFor();
  const withoutFolder = "#participant { visibility: hidden }";
  await operator.screenshot({ path: "docs/images/operator.jpg", quality: 82, style: withoutFolder });
  child.kill();
  await Promise.all([operator.close(), rider.close()]);
}

/** The means by factor in the report on a rehearsal with six participants. */
async function takeReport() {
  const [data, report] = [join(folder, "passing-distance-data"), join(folder, "report.html")];
  for (let number = 1; number <= 6; number++)
    kerbside("study", "passing-distance", "--participant", `P${number}`, "--output", data, "--simulate");
  kerbside("analyze", data, "--report", report);
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  await page.goto(pathToFileURL(report).href);
  await page
    .getByRole("heading", { name: "Means by factor" })
    .evaluate((heading) => scrollTo(0, heading.offsetTop - 20));
  await page.screenshot({ path: "docs/images/report.jpg", quality: 82 });
  await page.close();
}

const PICTURES = {
  saddle: () => takeRide("saddle", busyTown(), { seconds: 16.4, query: "camera=rider&time=17.8" }),
  chase: () => takeRide("chase", busyTown(), { seconds: 37.2, query: "camera=chase&time=17.8" }),
  night: () => takeRide("night", busyTown(), { seconds: 15, query: "camera=rider&time=20.5" }),
  // The ride begins at 60 s, after the warm-up.
  track: () =>
    takeRide("track", bundled("protected-lane"), { seconds: 100, query: "camera=chase&time=13", size: [880, 495] }),
  designs: takeDesigns,
  operator: takeOperator,
  report: takeReport,
};

const browser = await chromium.launch({
  executablePath: process.env.KERBSIDE_CHROMIUM ?? "/usr/bin/chromium",
  args: ["--enable-gpu", "--enable-unsafe-swiftshader"],
});
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
  await PICTURES[name]();
  console.log(`docs/images/${name}.jpg`);
}
await browser.close();
