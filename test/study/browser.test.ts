import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPage, waitForState } from "../support/browser.ts";
import { runCli, scratchFolder, startCli } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";

const CLEARANCES = { narrow: 0.5, medium: 1, wide: 1.5 };
const ORDERS = { P1: ["narrow", "medium", "wide"], P2: ["medium", "wide", "narrow"], P3: ["wide", "narrow", "medium"] };
const NOTE = "<img src=x onerror=alert(1)> saddle lowered";

async function press(page, title, button) {
  await page.locator("#prompt form", { hasText: title }).getByRole("button", { name: button }).click();
}

async function rate(page, safety) {
  await page.check(`#prompt [name=question-0][value="${safety}"]`);
  await page.check('#prompt [name=question-1][value="-1"]');
  await press(page, "About this ride", "Continue");
}

async function interfere(operator, rider) {
  await operator.click("[data-command=pause]");
  await waitForState(rider, "paused");
  await operator.fill("#note", NOTE);
  await operator.click("#add-note");
  await operator.locator("#notes li", { hasText: NOTE }).waitFor();
  await expect.poll(() => operator.textContent("#statuses")).toMatch(/Rider's page connected.*Recording on/);
  await operator.click("[data-command=redo]");
  await waitForState(operator, "ready");
  await operator.click("[data-command=start]");
}

function rowsOf(file) {
  const [names, ...rows] = readFileSync(file, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

describeWith(["chromium"], "the example study", () => {
  test("takes three participants from the welcome to a table", { timeout: 900_000 }, async () => {
    const cwd = scratchFolder();
    const { page: rider, errors } = await openPage("about:blank", { viewport: { width: 320, height: 240 } });
    const operator = await rider.context().newPage();
    operator.setDefaultTimeout(120_000);
    operator.on("dialog", (dialog) => dialog.accept()).on("pageerror", (error) => errors.push(String(error)));
    for (const participant of Object.keys(ORDERS)) {
      const args = ["study", "passing-distance", "--participant", participant, "--time-scale", 20];
      const cli = startCli([...args, "--port", 0, "--no-open"], { cwd });
      const url = await cli.ready();
      await operator.goto(`${url}operator`);
      await rider.goto(`${url}?quality=low`);
      await press(rider, "Welcome", "Continue");
      await press(rider, "Practice ride", "Start");
      for (const [index, condition] of ORDERS[participant].entries()) {
        await press(rider, `Ride ${index + 1} of 3`, "Start");
        if (participant === "P2" && index === 0) await interfere(operator, rider);
        await rate(participant === "P3" ? operator : rider, CLEARANCES[condition] * 4);
      }
      await rider.getByText("Thank you").waitFor();
      await rider.goto("about:blank");
      await operator.click("[data-command=quit]");
      expect(await cli.exited).toMatchObject({ status: 0, stdout: expect.stringContaining("3 of 3 trials") });
    }
    expect(errors).toEqual([]);

    expect((await runCli(["analyze", "passing-distance-data", "--csv", "trials.csv"], { cwd })).status).toBe(0);
    const rows = rowsOf(join(cwd, "trials.csv"));
    const counted = rows.filter(({ outcome, trial }) => outcome === "done" && trial !== "0");
    expect(rows).toHaveLength(13);
    expect(rows.filter(({ outcome }) => outcome === "redone")).toMatchObject([{ participant: "P2", notes: NOTE }]);
    expect(counted.map(({ condition }) => condition)).toEqual(Object.values(ORDERS).flat());
    for (const row of counted) {
      expect(Math.abs(row.minPassingDistance - CLEARANCES[row.condition])).toBeLessThan(0.05);
      expect([row.ANSWERsafety, row.ANSWERroom].map(Number)).toEqual([CLEARANCES[row.condition] * 4, -1]);
    }
  });
});
