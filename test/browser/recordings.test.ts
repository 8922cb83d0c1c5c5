import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { waitForState } from "../support/browser.ts";
import { runCli, scratchFolder, startCli } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { openBytes } from "../support/recordings.ts";
import { openGame, probe, STANDALONE } from "./support.ts";

describeWith(["chromium"], "recordings in a browser", () => {
  test("a replay plays, seeks by its marks, speeds up and stops at the end", async () => {
    const file = join(scratchFolder(), "pass.kerbrec");
    await runCli(["simulate", "close-pass", "--autopilot", "--record", file]);
    const { end, events } = await openBytes(readFileSync(file));
    const cli = startCli(["replay", file, "--port", 0, "--no-open"]);
    const { page, errors } = await openGame(`${await cli.ready()}?quality=low`);
    await page.waitForFunction(() => window.kerbside.time > 0.3);
    await page.click("#timeline-play");
    await waitForState(page, "paused");
    await page.click("#timeline-marks .conflict");
    const conflict = events.find(({ type }) => type === "conflict");
    await expect.poll(() => probe(page, "time")).toBeCloseTo(conflict.time - 2);
    expect((await probe(page, "rider")).speed).toBeCloseTo(5, 0);
    await page.selectOption("#timeline-speed", "4");
    await page.click("#timeline-play");
    await expect.poll(() => probe(page, "time")).toBe(end);
    await waitForState(page, "paused");
    expect(errors).toEqual([]);
    cli.child.kill("SIGINT");
    expect((await cli.exited).status).toBe(0);
  });

  test("the standalone page offers its recording during the ride and after it", async () => {
    const { page, errors } = await openGame(`${STANDALONE}?quality=low`);
    const download = async (button) => {
      const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
      expect(file.suggestedFilename()).toMatch(/^close-pass-\d{8}T\d{6}Z\.kerbrec$/);
      return openBytes(readFileSync(await file.path()));
    };
    await page.check("[value=close-pass]");
    await page.check("[name=record]");
    await page.click("#start");
    await page.waitForFunction(() => window.kerbside.time > 1);
    await page.keyboard.press("Escape");
    const during = await download("#download");
    await page.click("#pause [data-action=leave]");
    await page.waitForSelector("#recording-list li:not(:has-text('cut off'))");
    const after = await download("#recording-list button");
    expect(during).toMatchObject({ complete: true, duration: after.duration });
    expect(after).toMatchObject({ endReason: "the rider left", header: { rider: { control: "person" } } });
    expect(after.duration).toBeGreaterThan(1);
    expect((await after.scenario()).name).toBe("Close pass");
    expect(errors).toEqual([]);
  });
});
