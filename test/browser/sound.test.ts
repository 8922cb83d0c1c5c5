import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { skipDrawing } from "../../src/app/commands/profile/render.ts";
import { chromiumPath, describeWith } from "../support/needs.ts";
import { STANDALONE } from "./support.ts";

/** Tells through the console, since a test that asks the page anything counts as a click. */
function reportSound() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const { context } = this;
      const ear = connect.call(this, new AnalyserNode(context));
      const samples = new Float32Array(ear.fftSize);
      window.interrupt = () => context.suspend().then(() => context.currentTime);
      setInterval(() => {
        ear.getFloatTimeDomainData(samples);
        const isHeard = context.state === "running" && samples.some(Boolean);
        const isClicked = navigator.userActivation.hasBeenActive;
        console.info(JSON.stringify({ isHeard, isClicked, time: context.currentTime }));
      }, 100);
    }
    return connect.call(this, target, ...rest);
  };
}

async function rideWith(policy) {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", `--autoplay-policy=${policy}`];
  const browser = await chromium.launch({ executablePath: chromiumPath, args });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  const reports = [];
  page.on("console", (message) => message.type() === "info" && reports.push(JSON.parse(message.text())));
  await page.addInitScript(skipDrawing);
  await page.addInitScript(reportSound);
  await page.goto(`${STANDALONE}?quality=low&skip-menu=true&scenario=close-pass`);
  return { page, latest: () => reports.at(-1) };
}

describeWith(["chromium"], "sound", () => {
  it("starts without a click where the browser allows it, and comes back after an interruption", async () => {
    const { page, latest } = await rideWith("no-user-gesture-required");
    await expect.poll(latest).toMatchObject({ isHeard: true, isClicked: false });
    const stoppedAt = await page.evaluate(() => interrupt());
    await expect.poll(() => latest().time).toBeGreaterThan(stoppedAt + 0.5);
    expect(latest().isHeard).toBe(true);
  });

  it("starts with the first key elsewhere", async () => {
    const { page, latest } = await rideWith("document-user-activation-required");
    await expect.poll(latest).toEqual({ isHeard: false, isClicked: false, time: 0 });
    await page.keyboard.press("x");
    await expect.poll(latest).toMatchObject({ isHeard: true });
  });
});
