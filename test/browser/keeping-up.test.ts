import { expect, it } from "vitest";
import { waitForState } from "../support/browser.ts";
import { startCli } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { drawFrames, openGame, probe, STANDALONE } from "./support.ts";

const QUERY = "?quality=low&skip-menu=true&scenario=close-pass";

/** Draws five pictures a second at most. `backlog` counts the frames between the key P and the host's answer. */
function slowComputer() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      callback(time);
      for (const until = performance.now() + 200; performance.now() < until; );
    });
  addEventListener("keydown", ({ key }) => key === "p" && Object.assign(window, { backlog: 0 }));
  const count = ({ data }) => {
    if (data instanceof ArrayBuffer) Object.assign(window, { backlog: backlog + 1, newest: data.slice(0) });
  };
  window.backlog = 0;
  for (const name of ["WebSocket", "Worker"]) {
    const Connection = window[name];
    window[name] = class extends Connection {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", count);
      }
    };
  }
}

describeWith(["chromium"], "a page that draws slowly", () => {
  it.each([
    ["the command", () => startCli(["run", "--port", 0, "--no-open"]).ready()],
    ["a worker", () => STANDALONE],
  ])("has no backlog of frames from %s", async (_, address) => {
    const prepare = (page) => page.addInitScript(slowComputer);
    const { page, errors } = await openGame((await address()) + QUERY, { prepare });
    await waitForState(page, "riding");
    await page.keyboard.press("g");
    await drawFrames(page, 15);
    await page.keyboard.press("p");
    await waitForState(page, "paused");
    // One was on its way, and the host had kept the newest.
    expect(await page.evaluate(() => backlog)).toBeLessThanOrEqual(2);
    await drawFrames(page, 2);
    const newest = await page.evaluate(() => new DataView(window.newest).getFloat64(0, true));
    expect(newest).toBeGreaterThan(0);
    expect(await probe(page, "time")).toBe(newest);
    expect(errors).toEqual([]);
  });
});
