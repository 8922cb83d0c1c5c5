import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openPage, waitForState } from "../support/browser.ts";
import { runCli, scratchFolder, startCli } from "../support/cli.ts";
import { readCsv } from "../support/csv.ts";
import { describeWith } from "../support/needs.ts";
import { ARGS, folderWith, operate, PLAN, pageSocket, tablesOf } from "../support/study.ts";
import { openGame } from "./support.ts";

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

describeWith(["chromium"], "the example study", () => {
  test("takes three participants from the welcome to a table", { timeout: 900_000 }, async () => {
    const cwd = scratchFolder();
    const { page: rider, errors } = await openGame("about:blank", { viewport: { width: 320, height: 240 } });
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
    const rows = readCsv(cwd, "trials.csv");
    const counted = rows.filter(({ outcome, trial }) => outcome === "done" && trial !== "0");
    expect(rows).toHaveLength(13);
    expect(rows.filter(({ outcome }) => outcome === "redone")).toMatchObject([{ participant: "P2", notes: NOTE }]);
    expect(counted.map(({ condition }) => condition)).toEqual(Object.values(ORDERS).flat());
    for (const row of counted) {
      expect(Math.abs(row.minPassingDistance - CLEARANCES[row.condition])).toBeLessThan(0.05);
      expect([row.answer_safety, row.answer_room].map(Number)).toEqual([CLEARANCES[row.condition] * 4, -1]);
    }
  });
});

describeWith(["chromium"], "a study's texts", () => {
  test("stay text on the operator's page, the rider's page and in the report", async () => {
    const markup = (name) => `<img src=x onerror=alert(1)></title></style>${name}`;
    const ride = { scenario: "street.scenario.yaml", duration: 0.5, instructions: markup("ride") };
    const cwd = scratchFolder({
      "street.scenario.yaml": JSON.stringify({
        version: 1,
        name: markup("street"),
        roads: [
          {
            id: "main",
            points: [
              [0, 0],
              [100, 0],
            ],
          },
        ],
        rider: { start: { road: "main", distance: 5 } },
        triggers: [{ time: 0.1, do: [{ mark: markup("mark") }] }],
      }),
      "plan.study.yaml": JSON.stringify({
        version: 1,
        name: markup("study"),
        labels: { ride: "Fahrt {number} von {count}", start: markup("start") },
        conditions: [{ id: "only", ...ride }],
        questions: [{ id: "ease", text: markup("question"), minLabel: markup("least") }],
      }),
    });
    const cli = startCli(["study", "plan.study.yaml", "--participant", "P1", "--autopilot", "--port", 0, "--no-open"], {
      cwd,
    });
    const url = await cli.ready();
    const { page, errors } = await openGame(`${url}?quality=low`, { viewport: { width: 640, height: 360 } });
    const expectTexts = async (...texts) => {
      for (const text of texts) await expect.poll(() => page.textContent("body")).toContain(text);
      expect(await page.locator("img[src=x]").count()).toBe(0);
    };
    await expectTexts("Fahrt 1 von 1", markup("ride"), markup("start"));
    await page.goto(`${url}operator`);
    await page.click("[data-command=start]");
    await page.fill("#note", markup("note"));
    await page.click("#add-note");
    await expectTexts(...["study", "mark", "note", "question", "least"].map(markup));
    await page.check('#prompt [value="3"]');
    await page.click("#prompt button");
    await waitForState(page, "finished");
    await page.goto("about:blank");
    cli.child.kill("SIGINT");
    await cli.exited;
    await runCli(["analyze", "plan-data", "--report", "report.html"], { cwd });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(join(cwd, "report.html")).href);
    await expectTexts(...["study", "street", "note"].map(markup));
    expect(await page.title()).toBe(markup("study"));
    expect([requests.length, errors]).toEqual([1, []]);
  });
});

describeWith(["chromium"], "the operator's page", () => {
  test("does what its dialog named, though the participant has gone on meanwhile", async () => {
    const cwd = folderWith(PLAN.replaceAll("parameters", "duration: 0.2, parameters"));
    const study = await operate(cwd, [...ARGS, "--autopilot"]);
    const rider = await pageSocket(study.url, "/view");
    const { page, errors } = await openPage(`${study.url}operator`, { viewport: { width: 1280, height: 720 } });
    const clickOn = async (phase, answers = {}) => {
      rider.send({ type: "answer", prompt: study.latest.state.step, answers });
      await study.reach({ phase });
    };
    const rideAndRate = async (ease, phase) => {
      rider.send({ type: "shown" });
      await study.reach({ phase: "questions" });
      await clickOn(phase, { ease });
    };
    const confirmAfter = async (button, question, meanwhile, text = undefined) => {
      const [opened, clicked] = [page.waitForEvent("dialog"), page.click(button)];
      const dialog = await opened;
      expect(dialog.message()).toContain(question);
      await meanwhile();
      await dialog.accept(text);
      await clicked;
    };
    const told = (text) => page.locator("#notice", { hasText: text }).waitFor();

    await clickOn("riding");
    await waitForState(page, "riding");
    expect(await page.isDisabled("[data-command=finish]")).toBe(true);
    await confirmAfter("[data-command=redo]", "trial 1 (slow)", () => rideAndRate(1, "ready"));
    await told("Set aside: attempt 1 of trial 1");
    await clickOn("riding");
    await waitForState(page, "riding");
    await page.fill("#note", "wobbly");
    await confirmAfter("[data-command=abort]", "trial 1 (slow)", async () => {
      await rideAndRate(2, "ready");
      await clickOn("riding");
    });
    await told("Left out: trial 1");
    await page.click("#add-note");
    await rideAndRate(3, "finished");
    await confirmAfter("#trials button:text('ease: 3')", "from 1 to 7", () => {}, "5");
    await told("from 3 to 5");
    await confirmAfter("[data-command=redo]", "trial 2 (fast)", () => {});
    await page.click("[data-command=abort]:text('Cancel redo')");
    await told("Stays as it was");

    expect((await tablesOf(cwd)).trials).toMatchObject([
      { trial: "1", outcome: "redone", answer_ease: "1" },
      { trial: "1", outcome: "aborted", answer_ease: "2", notes: "wobbly" },
      { trial: "2", outcome: "done", answer_ease: "5", corrections: "ease: 3 to 5", notes: "" },
    ]);
    expect(errors).toEqual([]);
  });
});
