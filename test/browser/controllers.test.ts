import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli } from "../support/cli.ts";
import { readCsv } from "../support/csv.ts";
import { describeWith } from "../support/needs.ts";
import { ARGS, folderWith, operate, PLAN, STREET } from "../support/study.ts";
import { openGame, STANDALONE } from "./support.ts";

/** Chromium emulates no gamepad. As it does, the pedals read 0 until they are first moved. */
function plugIn() {
  const pad = (id, axes, count) => ({
    id,
    mapping: "",
    axes,
    buttons: Array.from({ length: count }, () => ({ value: 0 })),
  });
  window.box = pad("Box (Vendor: 2341 Product: 8036)", [0, 0.05, 1.286], 4);
  window.pedals = pad("Pedals (Vendor: 046d Product: c24f)", [0, 0], 0);
  window.polls = 0;
  navigator.getGamepads = () => {
    window.polls++;
    return [window.box, window.spare ?? null, window.pedals];
  };
}

/** Each reading holds until the page has seen it. */
function mover(page) {
  return (pad, input, ...readings) =>
    page.evaluate(
      async ([pad, input, readings]) => {
        for (const reading of readings) {
          if (typeof input === "number") window[pad].axes[input] = reading;
          else window[pad].buttons[input.button].value = reading;
          window[pad].timestamp = performance.now();
          for (const seen = window.polls + 1; window.polls <= seen; ) await new Promise((done) => setTimeout(done, 5));
        }
      },
      [pad, input, readings],
    );
}

describeWith(["chromium"], "any controller", () => {
  it("is calibrated in the page, and its file then rides a study and answers it", async () => {
    const cwd = folderWith(PLAN, `${STREET}tasks: [{ id: light, type: detectionResponse, every: [3, 4] }]\n`);
    const viewport = { width: 900, height: 900 };
    const { page, errors } = await openGame(STANDALONE, { viewport, prepare: (one) => one.addInitScript(plugIn) });
    const move = mover(page);
    const click = (name) => page.getByRole("button", { name }).click();
    const learn = async (use, ...movement) => {
      await page.selectOption("#control-use", use);
      await click("Add control");
      await move(...movement);
      await click("Done");
    };
    await click("Devices");
    await learn("steer", "box", 1, 0.05, 0.65, 0.05);
    expect(await page.textContent("#devices-fault")).toBe("No axis has gone to both sides and back.");
    await move("box", 1, -0.45, 0.05);
    await click("Done");
    await learn("brake", "pedals", 0, 0, -1, 1);
    await learn("power", "pedals", 1, 0, -1, 1);
    await learn("respond", "box", { button: 3 }, 0, 1, 0);
    await page.locator("#mapped-controls li:nth-child(4)").waitFor();
    await page.getByLabel("Handlebar").fill("40");
    // While the number is still being typed, one more controller is plugged in.
    await page.evaluate(() => {
      window.spare = { id: "Spare", mapping: "", axes: [0], buttons: [] };
    });
    await page.locator("#signals li:nth-child(3)").waitFor();
    expect(await page.getByLabel("Handlebar").inputValue()).toBe("40");
    await page.evaluate(() => delete window.spare);
    await move("pedals", 0, -0.05);
    await expect.poll(() => page.textContent("#mapped-controls li:nth-child(2) output")).toBe("50 %");
    const [download] = await Promise.all([page.waitForEvent("download"), click("Save calibration")]);
    await download.saveAs(join(cwd, "lab.json"));
    expect(JSON.parse(readFileSync(join(cwd, "lab.json"), "utf8")).controls).toMatchObject([
      { use: "steer", axis: 1, rest: 0.05, full: 0.65, fullRight: -0.45, degrees: 40 },
      { use: "brake", axis: 0, rest: 1, full: -1 },
      { use: "power", axis: 1, rest: 1, full: -1 },
      { use: "respond", button: 3, rest: 0, full: 1 },
    ]);
    await page.setInputFiles("#calibration-file", join(cwd, "plans/pace.study.yaml"));
    await expect.poll(() => page.textContent("#devices-fault")).toMatch("is not a calibration");
    await page.setInputFiles("#calibration-file", "test/stored/version-1/lab.calibration.json");
    await expect.poll(() => page.textContent("#sensors")).toMatch("Strap 7");

    const study = await operate(cwd, [...ARGS, "--calibration", "lab.json"]);
    const speed = () => expect.poll(() => study.latest.live?.users[0].speed);
    await page.setViewportSize({ width: 480, height: 270 });
    await page.goto(`${study.url}?quality=low`);
    await study.reach({ statuses: { "Controller Box": { level: "ok" }, "Controller Pedals": { level: "waiting" } } });
    for (const axis of [0, 1]) await move("pedals", axis, 1);
    await study.reach({ statuses: { "Controller Pedals": { level: "ok" } } });
    await page.waitForSelector("#prompt fieldset:enabled");
    await move("pedals", 1, -1);
    await speed().toBeGreaterThan(2);
    await move("box", 1, -0.45, 0.05);
    await expect
      .poll(async () => {
        await move("box", { button: 3 }, 1, 0);
        return study.latest.state.events.some(({ type, other }) => type === "response" && other === "button");
      })
      .toBe(true);
    await move("box", 1, 0.353);
    await expect.poll(() => study.latest.live.users[0].heading).toBeGreaterThan(0.1);
    await page.evaluate(() => Object.assign(window, { unplugged: box, box: null }));
    await study.reach({ statuses: { "Controller Box": { level: "alarm" } } });
    await speed().toBe(0);
    await page.evaluate(() => Object.assign(window, { box: unplugged }));
    await speed().toBeGreaterThan(0);
    await move("box", 1, 0.05);
    await move("pedals", 1, 1);

    await study.command("finish", { phase: "questions" });
    await page.waitForSelector("#prompt fieldset:enabled");
    await move("box", 1, -0.45, 0.05, -0.45, 0.05);
    await move("pedals", 1, -1, 1);
    await study.reach({ phase: "ready" });
    expect(errors).toEqual([]);
    await page.close();
    await study.command("quit");
    await study.exited;
    await runCli(["analyze", "pace-data", "--csv", "trials.csv", "--trajectories", "moments.csv"], { cwd });
    expect(readCsv(cwd, "trials.csv")[0]).toMatchObject({
      ...{ inputDevice: "Controller Box + Controller Pedals", alarms: "Controller Box", meanPower: "" },
      answer_ease: expect.stringMatching(/^\d$/),
    });
    expect(Math.max(...readCsv(cwd, "moments.csv").map(({ steerAngle }) => Number(steerAngle)))).toBeCloseTo(20, 2);
  });
});
