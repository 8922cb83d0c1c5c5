import { expect, it } from "vitest";
import { scenarioWith } from "../sim/script/support.ts";
import { waitForState } from "../support/browser.ts";
import { describeWith } from "../support/needs.ts";
import { drawFrames, scriptedRide } from "./support.ts";

/** Keeps the texts that the debug layer drew last in `window.labels`. */
function noteLabels() {
  const { fillText, reset } = CanvasRenderingContext2D.prototype;
  const isLayer = (pen) => pen.canvas.className === "debug-layer";
  Object.assign(CanvasRenderingContext2D.prototype, {
    reset() {
      if (isLayer(this)) window.labels = [];
      reset.call(this);
    },
    fillText(text, ...place) {
      if (isLayer(this)) window.labels.push(text);
      fillText.call(this, text, ...place);
    },
  });
}

describeWith(["chromium"], "a paused picture", () => {
  it("has the signals of its own frame in the debug layer, and places as a file takes them", async () => {
    const { network } = await scenarioWith({ crossings: [{ at: [40, 0], lights: true }] });
    const { host, page, rider, errors } = await scriptedRide({
      scene: { network },
      query: "?quality=low&camera=top",
      viewport: { width: 800, height: 600 },
      prepare: (blank) => blank.addInitScript(noteLabels),
    });
    host.send({ type: "timeline", begin: 0, end: 9, speed: 1, marks: [] });
    host.send({ type: "paused", paused: true });
    await page.keyboard.press("g");
    const labels = async () => (await page.evaluate(() => window.labels ?? [])).join("\n");
    for (const [time, letter] of [
      [1, "G"],
      [1.1, "r"],
    ]) {
      host.frame(time, [rider], new Uint8Array(network.lights[0].signalCount).fill(letter.charCodeAt(0)));
      await expect.poll(labels).toMatch(new RegExp(`\\d:${letter}`));
    }
    await page.mouse.move(400, 300);
    await expect.poll(labels).toMatch(/^\[[-\d.]+, [-\d.]+]\n\{ road: "-?main.0", distance: [\d.]+, lane: \w+ }\n/);
    expect(errors).toEqual([]);
  });

  it("keeps the last timings in the profiler, or says why it has none", async () => {
    const { host, page } = await scriptedRide();
    await page.keyboard.press("t");
    host.send({ type: "paused", paused: true });
    await waitForState(page, "paused");
    await expect.poll(() => page.textContent("#profiler")).toContain("none is running");
    const clock = { name: "clock", calls: 9, meanMs: 1, p99Ms: 2, share: 1, entities: 0 };
    host.send({ type: "profile", systems: [{ ...clock, calls: 0, entities: 7 }] });
    await expect.poll(() => page.textContent("#profiler")).toContain("clock0–––7");
    host.send({ type: "profile", systems: [clock] });
    host.send({ type: "profile", systems: [{ ...clock, calls: 0 }] });
    await drawFrames(page, 2);
    await expect.poll(() => page.textContent("#profiler")).toContain("clock9");
  });
});
