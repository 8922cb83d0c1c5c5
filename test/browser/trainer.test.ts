import { expect, it } from "vitest";
import { emulateBluetooth, fields, readWhatIsSubscribed } from "../support/bluetooth.ts";
import { waitForState } from "../support/browser.ts";
import { runCli, scratchFolder } from "../support/cli.ts";
import { readCsv } from "../support/csv.ts";
import { describeWith } from "../support/needs.ts";
import { straightNet } from "../support/straight-road.ts";
import { ARGS, operate } from "../support/study.ts";
import { openGame, STANDALONE } from "./support.ts";

const [BIKE_DATA, CONTROL_POINT, MACHINE_STATUS, POWER, CSC, PULSE] = [0x2ad2, 0x2ad9, 0x2ada, 0x2a63, 0x2a5b, 0x2a37];
const TRAINER = [[0x1826, [BIKE_DATA, CONTROL_POINT, MACHINE_STATUS]]];
const bikeData = (kmh, cadence, watts) => fields([0x44, 2], [kmh * 100, 2], [cadence * 2, 2], [watts, 2]);
const prepare = (page) => page.addInitScript(readWhatIsSubscribed);

const HILL = {
  "plans/hill.net.xml": straightNet(2000, 80),
  "plans/hill.scenario.yaml": `version: 1
sumo: hill.net.xml
rider: { bicycle: { dragArea: 0.5, rollingResistance: 0.006 }, start: { road: road, distance: 20 } }
`,
  "plans/pace.study.yaml": "version: 1\nname: Hill\nconditions: [{ id: up, scenario: hill.scenario.yaml }]\n",
  "lab.yaml": "version: 1\nbluetooth: [{ name: Trainer 41 }, { name: Strap 7, optional: true }]\n",
};

describeWith(["chromium"], "Bluetooth devices", () => {
  it("take a study's rider up a hill, through a drop-out, and into the tables", async () => {
    const cwd = scratchFolder(HILL);
    const study = await operate(cwd, [...ARGS, "--calibration", "lab.yaml"]);
    const status = (name) => expect.poll(() => study.latest.state.statuses[name]);
    const speed = () => expect.poll(() => study.latest.live?.users[0].speed);
    await status("Bluetooth Trainer 41").toEqual({ level: "waiting", text: "waiting for the rider's page" });

    const { page, errors } = await openGame(`${study.url}?quality=low`, { prepare });
    const connect = await emulateBluetooth(page);
    await status("Bluetooth Trainer 41").toMatchObject({ level: "alarm" });
    await page.getByRole("button", { name: "Devices" }).click();
    const trainer = await connect("Trainer 41", TRAINER);
    const strap = await connect("Strap 7", [[0x180d, [PULSE]]]);
    trainer.values[BIKE_DATA] = bikeData(18, 80, 210);
    strap.values[PULSE] = [0x06, 131];
    await status("Signals").toEqual({ level: "ok", text: "18.0 km/h · 210 W · 80 rpm · 131 bpm" });

    await study.command("start", { phase: "riding" });
    await speed().toBe(5);
    // 4 %, 0.006, and 0.31 kg/m.
    const uphill = "11000090013c1f";
    await expect.poll(() => trainer.writes.at(-1)).toBe(uphill);
    expect(trainer.writes.slice(0, 2)).toEqual(["00", "07"]);

    await trainer.leave();
    await status("Bluetooth Trainer 41").toEqual({ level: "alarm", text: "has dropped out; reconnecting" });
    await speed().toBe(0);
    await page.locator(".hud .status.alarm", { hasText: "Trainer 41" }).waitFor();
    Object.assign(trainer, { isInRange: true, writes: [] });
    await speed().toBe(5);
    await expect.poll(() => trainer.writes).toEqual(["00", "07", uphill]);

    trainer.grantsControl = false;
    trainer.notifyOnce(MACHINE_STATUS, [0xff]);
    await status("Bluetooth Trainer 41").toMatchObject({ text: expect.stringContaining("refuses control") });
    trainer.grantsControl = true;
    strap.values[PULSE] = undefined;
    await status("Bluetooth Strap 7").toMatchObject({ level: "alarm" });
    await status("Bluetooth Trainer 41").toEqual({ level: "ok", text: "connected" });
    await speed().toBe(5);

    await study.command("finish", { phase: "finished" });
    await expect.poll(() => trainer.writes.at(-1)).toBe("11000000003c1f");
    expect(errors).toEqual([]);
    await page.close();
    await study.command("quit");
    await study.exited;
    const outputs = ["--csv", "trials.csv", "--trajectories", "moments.csv", "--json"];
    const { stdout } = await runCli(["analyze", "pace-data", ...outputs], { cwd });
    expect(readCsv(cwd, "trials.csv")).toMatchObject([
      {
        ...{ meanPower: "210", meanCadence: "80", meanHeartRate: "131", inputDevice: "Bluetooth Trainer 41" },
        alarms: "Bluetooth Trainer 41 | Bluetooth Strap 7",
      },
    ]);
    const moments = readCsv(cwd, "moments.csv").filter(({ role }) => role === "rider");
    const efforts = new Set(moments.map(({ power, cadence, heartRate }) => [power, cadence, heartRate].join()));
    expect([...efforts]).toEqual(["210,80,131", ",,131", "210,80,"]);
    expect(stdout).toMatch(/"calibrations":.*"name": ?"Strap 7"/s);
  });

  it("drive the standalone page by a speed sensor, or by a power meter alone", async () => {
    const { page, errors } = await openGame(`${STANDALONE}?quality=low`, { prepare });
    const connect = await emulateBluetooth(page);
    const shown = (selector) => expect.poll(() => page.textContent(selector));
    await page.getByRole("button", { name: "Devices" }).click();
    const sensor = await connect("Wheel", [[0x1816, [CSC]]]);
    const meter = await connect("Cranks", [[0x1818, [POWER]]]);
    let turns = 0;
    sensor.values[CSC] = () => fields([1, 1], [++turns, 4], [turns * 512, 2]);
    meter.values[POWER] = () => fields([0x20, 2], [120, 2], [turns, 2], [turns * 768, 2]);
    // The fields are built anew for each device, and each time the dialog opens.
    await shown("#sensors").toMatch(/Wheel.*Cranks/);
    await page.getByLabel("Wheel circumference").fill("2.5");
    await page.keyboard.press("Tab");
    await shown("#sensors").toMatch(/Speed 18.0 km\/h.*Power 120 W.*Cadence 80 rpm/);
    await page.getByRole("button", { name: "Close" }).click();
    await page.check('#scenarios [value="close-pass"]');
    await page.click("#start");
    await waitForState(page, "riding");
    await shown(".speedometer").toMatch(/^18/);

    await sensor.leave();
    await shown(".speedometer").toMatch(/^0/);
    await page.keyboard.press("p");
    await page.getByRole("button", { name: "Devices" }).click();
    await shown("#sensors").not.toMatch(/^Wheelconnected/);
    await page.getByRole("button", { name: "Remove" }).first().click();
    await shown("#sensors").toMatch(/^Cranks/);
    await page.getByRole("button", { name: "Close" }).click();
    await page.click("#resume");
    await expect.poll(async () => Number.parseInt(await page.textContent(".speedometer"), 10)).toBeGreaterThan(8);
    expect(await page.textContent(".hud .statuses")).toBe("Bluetooth Cranks connected");
    expect(errors).toEqual([]);
  });
});
