import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openRecording } from "../../src/app/node/features/recording/open.ts";
import { waitForState } from "../support/browser.ts";
import { scratchFolder } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { straightNet } from "../support/straight-road.ts";
import { scriptedHost } from "./scripted-host.ts";
import { drawFrames, openGame, probe, STANDALONE } from "./support.ts";

const CONFIGURATION = '<configuration><input><net-file value="nets/road.net.xml"/></input></configuration>';

/** Drops files or folders from the disk, as a file manager does. */
async function drop(page, files) {
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devTools.send("Input.dispatchDragEvent", { type, x: 50, y: 50, data });
  }
}

async function leaveRide(page) {
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Menu" }).click();
  await waitForState(page, "menu");
}

describeWith(["chromium"], "the menu", () => {
  it("names the fault in a dropped file, leads back, and then takes a folder and a picked file", async () => {
    const folder = scratchFolder({
      "broken.net.xml": straightNet().slice(0, 300),
      "mine/road.sumocfg": CONFIGURATION,
      "mine/nets/road.net.xml": straightNet(400, 0).replaceAll('shape="0,0,0', 'shape="300,0,0'),
      "mine/holiday.mp4": "not for us",
      "bare.net.xml": straightNet(200),
    });
    const { page, errors } = await openGame(`${STANDALONE}?quality=low`);
    await waitForState(page, "menu");
    await drop(page, [join(folder, "broken.net.xml")]);
    await waitForState(page, "error");
    expect(await page.textContent("#error-message")).toMatch(/^broken\.net\.xml:\d+/);
    await page.keyboard.press("Enter");
    await waitForState(page, "menu");

    await drop(page, [join(folder, "mine")]);
    await waitForState(page, "riding");
    expect((await probe(page, "rider")).x).toBeGreaterThan(300);
    await leaveRide(page);

    await page.setInputFiles("#files", join(folder, "bare.net.xml"));
    await waitForState(page, "riding");
    expect((await probe(page, "rider")).x).toBeLessThan(200);
    expect(errors).toEqual([]);
  });

  it("lets a SUMO configuration's traffic run before the ride, unless None is chosen", async () => {
    const folder = scratchFolder({
      "road.sumocfg": CONFIGURATION.replace("</input>", '<route-files value="cars.rou.xml"/></input>'),
      "nets/road.net.xml": straightNet(400),
      "cars.rou.xml": '<routes><flow id="cars" from="road" to="road" begin="0" end="600" period="6"/></routes>',
    });
    const { page, errors } = await openGame(`${STANDALONE}?quality=low`);
    await waitForState(page, "menu");
    await drop(page, [folder]);
    await waitForState(page, "riding");
    expect(await page.getAttribute("#loading-progress", "value")).toBe("1");
    expect(await probe(page, "time")).toBeGreaterThanOrEqual(120);
    await leaveRide(page);
    await page.selectOption("[name=warmUp]", "0");
    await drop(page, [folder]);
    await waitForState(page, "riding");
    expect(await probe(page, "time")).toBeLessThan(120);
    expect(errors).toEqual([]);
  });

  it("takes a dropped folder on a served page too, in a browser without file handles", async () => {
    const folder = scratchFolder({ "road.sumocfg": CONFIGURATION, "nets/road.net.xml": straightNet(200) });
    const host = await scriptedHost();
    onTestFinished(host.close);
    const prepare = (one) => one.addInitScript(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
    const { page, errors } = await openGame(`${host.url}?quality=low`, { prepare });
    await waitForState(page, "menu");
    await drop(page, [folder]);
    await waitForState(page, "riding");
    expect(host.heard.map(({ type }) => type)).not.toContain("start");
    expect(errors).toEqual([]);
  });

  it("hands over the recording of a picked scenario file after its ride has ended", async () => {
    const text = "{ version: 1, name: Short, duration: 1, roads: [{ id: a, points: [[0, 0], [100, 0]] }] }";
    const { page, errors } = await openGame(`${STANDALONE}?quality=low`);
    await page.getByLabel("Record the ride").check();
    await page.setInputFiles("#files", join(scratchFolder({ "a.scenario.yaml": text }), "a.scenario.yaml"));
    await page.getByText("The ride is over").waitFor();
    const saving = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download recording" }).click();
    const recording = await openRecording(await (await saving).path());
    expect([recording.complete, recording.duration]).toEqual([true, expect.closeTo(1, 1)]);
    expect(errors).toEqual([]);
  });

  it("refuses a seed that is no safe whole number, also with picked files", async () => {
    const { page } = await openGame(`${STANDALONE}?quality=low`);
    await page.getByLabel("Seed").fill("99999999999999999");
    await page.getByRole("button", { name: "Start" }).click();
    await waitForState(page, "menu");
    await page.setInputFiles("#files", join(scratchFolder({ "a.net.xml": straightNet() }), "a.net.xml"));
    await waitForState(page, "error");
    expect(await page.textContent("#error-message")).toMatch(/^Seed: .*9007199254740991/);
  });

  it("leaves nothing of a scenario behind on the GPU or in the page", async () => {
    const { page, errors } = await openGame(`${STANDALONE}?quality=low`);
    await waitForState(page, "menu");
    const leftovers = [];
    for (const scenario of ["dooring", "close-pass", "dooring"]) {
      await page.check(`[name=scenario][value=${scenario}]`);
      await page.keyboard.press("Enter");
      await waitForState(page, "riding");
      await drawFrames(page, 2);
      expect((await probe(page, "resources")).geometries).toBeGreaterThan(5);
      await leaveRide(page);
      leftovers.push({ ...(await probe(page, "resources")), elements: await page.locator("#overlay *").count() });
    }
    expect(leftovers[0]).toMatchObject({ geometries: 0, elements: 0 });
    expect(leftovers[2]).toEqual(leftovers[0]);
    expect(errors).toEqual([]);
  });

  it("remembers what was changed, but lets the command line go first, and shows markup as text", async () => {
    const title = '<img src=x onerror="document.title=1">';
    const scenarios = ["a", "b"].map((id) => ({ id, title, description: "<b>bold</b>" }));
    const host = await scriptedHost({ menu: { scenarios, preset: { seed: 7 } } });
    onTestFinished(host.close);
    const { page, errors } = await openGame(host.url, { viewport: { width: 1000, height: 800 } });
    await waitForState(page, "menu");
    expect(await page.locator("#scenarios label").first().textContent()).toBe(`${title}<b>bold</b>`);
    await page.keyboard.press("ArrowDown");
    await page.getByRole("combobox", { name: "Vehicle" }).selectOption("Real bicycle");
    await page.getByLabel("Time of day").selectOption("Night");
    await page.getByLabel("Seed").fill("99");
    await page.getByLabel("Street lights").uncheck();
    await page.getByLabel("Field of view").fill("60");
    await page.getByText("Traffic from an EVI").click();
    await page.getByLabel("Port").fill("4321");
    await page.getByLabel("Ego name").fill("anna");
    await page.getByLabel("Connect").check();

    await page.reload();
    await waitForState(page, "menu");
    expect(await page.getByLabel("Field of view").inputValue()).toBe("60");
    await page.getByRole("button", { name: "Start" }).click();
    await expect
      .poll(() => host.heard.at(-1))
      .toEqual({
        type: "start",
        choice: {
          ...{ scenario: "b", vehicle: "bicycleInterface", timeOfDay: 23, seed: 7, streetLights: false, record: false },
          ...{ evi: { address: "localhost", port: 4321 }, egoName: "anna" },
        },
      });
    await page.evaluate(() =>
      localStorage.setItem("kerbside.settings", localStorage["kerbside.settings"].replace("localhost:1", "old:2")),
    );
    await page.reload();
    await waitForState(page, "menu");
    expect(await page.getByLabel("Port").inputValue()).toBe("1");
    expect(errors).toEqual([]);
  });
});
