import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { waitForState } from "../support/browser.ts";
import { runCli, scratchFolder } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { openBytes } from "../support/recordings.ts";
import { drawFrames, openGame, probe, STANDALONE } from "./support.ts";

const scenario = (duration) => `version: 1
name: Short
description: Ride along.
duration: ${duration}
timeOfDay: 11
parameters: { speed: 0 }
roads: [{ id: a, points: [[0, 0], [400, 0]] }]
scenery: { fill: false }
rider: { start: { road: a, distance: 10 } }`;

const fileOf = (duration) => join(scratchFolder({ "a.scenario.yaml": scenario(duration) }), "a.scenario.yaml");
const rows = (page) => page.locator("#recording-list li");

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return openBytes(readFileSync(await file.path()));
}

async function bundled(duration, ...args) {
  const output = join(scratchFolder(), "game.html");
  expect(await runCli(["bundle", fileOf(duration), "-o", output, ...args])).toMatchObject({ status: 0 });
  return `${pathToFileURL(output)}?quality=low`;
}

describeWith(["chromium"], "recordings in the standalone page", () => {
  it("outlast a tap on the brake, other rides and a reload, and go only when deleted", async () => {
    const { page, errors } = await openGame(`${STANDALONE}?quality=low`);
    await page.getByLabel("Record the ride").check();
    await page.setInputFiles("#files", fileOf(1));
    await page.getByText("The ride is over").waitFor();
    await page.keyboard.press("Space");
    await page.keyboard.press("Enter");
    await drawFrames(page, 3);
    expect(await page.getByText("The ride is over").isVisible()).toBe(true);
    await page.getByRole("button", { name: "Ride again" }).click();
    await page.getByText("The ride is over").waitFor();
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByLabel("Record the ride").uncheck();
    await page.setInputFiles("#files", fileOf(0.2));
    await page.getByText("The ride is over").waitFor();
    expect(await page.locator("#download").isVisible()).toBe(false);

    await page.reload();
    await expect.poll(() => rows(page).count()).toBe(2);
    for (const row of await rows(page).all()) {
      const recording = await download(page, row.getByRole("button", { name: "Download" }));
      expect([recording.complete, recording.duration]).toEqual([true, expect.closeTo(1, 1)]);
    }
    page.once("dialog", (dialog) => dialog.dismiss());
    await rows(page).first().getByRole("button", { name: "Delete" }).click();
    page.once("dialog", (dialog) => dialog.accept());
    await rows(page).first().getByRole("button", { name: "Delete" }).click();
    await expect.poll(() => rows(page).count()).toBe(1);
    await page.reload();
    await expect.poll(() => rows(page).count()).toBe(1);
    expect(errors).toEqual([]);
  });

  it("keep what was ridden before the tab was closed, marked as cut off", async () => {
    const url = await bundled(600);
    const { page } = await openGame(`${url}&skip-menu=true`);
    await page.waitForFunction(() => window.kerbside.time > 3);
    const next = await page.context().newPage();
    await page.close();
    await next.goto(url);
    await rows(next).getByText("cut off").waitFor();
    const recording = await download(next, rows(next).getByRole("button", { name: "Download" }));
    expect(recording.complete).toBe(false);
    expect(recording.duration).toBeGreaterThan(1.9);
  });

  it("stay in the page, with a warning, where the browser stores nothing", async () => {
    const prepare = (page) =>
      page.addInitScript(() => {
        IDBFactory.prototype.open = () => {
          throw new DOMException("refused", "SecurityError");
        };
      });
    const { page, errors } = await openGame(`${await bundled(1)}&skip-menu=true`, { prepare });
    await page.locator("#pause").getByText("does not keep the recording").waitFor();
    const warnsOfLeaving = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    expect(await warnsOfLeaving()).toBe(true);
    expect((await download(page, page.locator("#download"))).complete).toBe(true);
    expect(await warnsOfLeaving()).toBe(false);
    expect(errors).toEqual([]);
  });
});

describeWith(["chromium"], "a participant's page", () => {
  it("has fixed conditions whatever another page left behind, records, and ends in the researcher's words", async () => {
    const closing = "<b>Mail it</b> to the lab.";
    const url = await bundled(2, "--set", "speed=3", "--instructions", "Read this. ".repeat(200), "--closing", closing);
    const { page, errors } = await openGame(STANDALONE, { viewport: { width: 640, height: 300 } });
    await page.getByRole("combobox", { name: "Vehicle" }).selectOption("Car");
    await page.getByLabel("Time of day").selectOption("Night");
    await page.getByLabel("Field of view").fill("40");
    await page.getByLabel("Record the ride").check();
    await page.setInputFiles("#files", fileOf(0.2));
    await page.getByText("The ride is over").waitFor();

    await page.goto(`${url}&time=23`);
    await waitForState(page, "menu");
    const start = page.getByRole("button", { name: "Start" });
    const { y, height } = await start.boundingBox();
    expect(y + height).toBeLessThanOrEqual(300);
    expect((await page.locator("#briefing-title").boundingBox()).y).toBeGreaterThan(0);
    expect(await page.locator("select:visible, input:visible, #recordings:visible").count()).toBe(0);
    expect(await page.inputValue("[name=fieldOfView]")).toBe("100");
    await start.click();
    await waitForState(page, "riding");
    for (const key of "cgr") await page.keyboard.press(key);
    await page.locator("#pause").getByText(closing).waitFor();
    expect((await probe(page, "camera")).z).toBeCloseTo(1.55, 1);
    const recording = await download(page, page.locator("#download"));
    expect(recording).toMatchObject({ complete: true, header: { rider: { vehicle: "bicycle" } } });
    expect(recording.header.timeOfDay).toBeUndefined();
    expect(recording.events.map(({ type }) => type)).not.toContain("rider-reset");
    expect((await recording.scenario()).parameters).toEqual({ speed: 3 });

    await page.reload();
    await page.locator("#briefing").getByText(closing).waitFor();
    expect(await rows(page).count()).toBe(1);
    expect(errors).toEqual([]);
  });

  it("speaks German, and lets a ride be ended early under its own title", async () => {
    const { page, errors } = await openGame(await bundled(600, "--language", "DE", "--title", "Radstudie"));
    await page.getByRole("button", { name: "Start" }).click();
    await page.getByText("Aufzeichnung läuft").first().waitFor({ state: "attached" });
    await waitForState(page, "riding");
    await page.keyboard.press("Escape");
    const [copy] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    expect(copy.suggestedFilename()).toMatch(/^radstudie-\d/);
    const { stdout } = await runCli(["analyze", await copy.path(), "--json"]);
    expect(JSON.parse(stdout)).toMatchObject([{ endReason: "saved during the ride", abandoned: true }]);
    await page.getByRole("button", { name: "Fahrt beenden" }).click();
    await expect.poll(() => rows(page).innerText()).toMatch(/^Radstudie.*vorzeitig beendet/s);
    const recording = await download(page, rows(page).getByRole("button", { name: "Herunterladen" }));
    expect(recording).toMatchObject({ complete: true, endReason: "the rider left" });
    expect(await page.getAttribute("html", "lang")).toBe("de");
    expect(await page.innerText("body")).toContain("Radstudie");
    expect(errors).toEqual([]);
  });
});
