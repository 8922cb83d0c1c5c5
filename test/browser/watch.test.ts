import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { waitForState } from "../support/browser.ts";
import { runCli, scratchFolder, startCli } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { drawFrames, openGame, probe } from "./support.ts";

const BROKEN = "version: 1\nroads: 7";
const startingAt = (distance, more = "") => `version: 1
roads: [{ id: a, points: [[0, 0], [400, 0]] }]
scenery: { fill: false }
rider: { start: { road: a, distance: ${distance} } }
${more}`;

async function watched(text, ...args) {
  const file = join(scratchFolder({ "a.scenario.yaml": text }), "a.scenario.yaml");
  const cli = startCli([file, "--watch", "--port", 0, "--no-open", ...args]);
  const { page } = await openGame(`${await cli.ready()}?quality=low`, { viewport: { width: 640, height: 480 } });
  const ridesAt = (x) => page.waitForFunction((wanted) => Math.abs(window.kerbside.rider?.x - wanted) < 1, x);
  return { page, ridesAt, save: (next) => writeFileSync(file, next) };
}

it("--watch still ends on a file that is not there", async () => {
  expect(await runCli(["missing.scenario.yaml", "--watch", "--headless"])).toMatchObject({ status: 2 });
});

describeWith(["chromium"], "--watch", () => {
  it("waits for a file that is broken at the start, and goes on after a mistake at the menu", async () => {
    const { page, ridesAt, save } = await watched(BROKEN);
    await waitForState(page, "error");
    save(startingAt(10));
    await waitForState(page, "menu");
    save(BROKEN);
    await waitForState(page, "error");
    await page.getByRole("button", { name: "Back to the menu" }).click();
    await page.getByRole("button", { name: "Start" }).click();
    await waitForState(page, "error");
    save(startingAt(50));
    await ridesAt(50);
  });

  it("shows a mistake above the pause panel, and goes on after riding again on a broken file", async () => {
    const { page, ridesAt, save } = await watched(startingAt(10, "duration: 0.5"), "--skip-menu");
    await page.getByText("The ride is over").waitFor();
    save(BROKEN);
    await page.locator("#banner").waitFor();
    await page.locator("#banner").click({ trial: true });
    await page.getByRole("button", { name: "Ride again" }).click();
    await waitForState(page, "error");
    save(startingAt(70));
    await ridesAt(70);
  });

  it("keeps the free camera through a save, but not into another scenario", async () => {
    const { page, ridesAt, save } = await watched(startingAt(10), "--skip-menu");
    await waitForState(page, "riding");
    for (const key of "ccc") await page.keyboard.press(key);
    await page.keyboard.down("w");
    await page.waitForFunction(() => window.kerbside.camera.x > 30);
    await page.keyboard.up("w");
    await drawFrames(page, 2);
    const before = await probe(page, "camera");
    save(startingAt(300));
    await ridesAt(300);
    await drawFrames(page, 2);
    const after = await probe(page, "camera");
    for (const part of ["x", "y", "z", "heading"]) expect(after[part]).toBeCloseTo(before[part], 3);

    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Menu" }).click();
    await page.check("[value=dooring]");
    await page.getByRole("button", { name: "Start" }).click();
    await waitForState(page, "riding");
    expect((await probe(page, "camera")).z).toBeLessThan(2);
  });
});
