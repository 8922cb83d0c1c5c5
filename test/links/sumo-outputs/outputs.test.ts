import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseStringPromise } from "xml2js";
import { XmlQueue } from "../../../src/links/sumo-outputs/xml-queue.ts";
import { NET, scenarioTexts } from "../../load/sumo/fixtures.ts";
import { runCli, scratchFolder, startCli } from "../../support/cli.ts";
import { describeWith, sumoHome } from "../../support/needs.ts";
import { SLOW } from "../../support/tiers.ts";

const ROUTES = `<trip id="&lt;Käfer&amp;&quot;" depart="1" from="west" to="east"/>
  <person id="p" depart="0"><walk edges="west" arrivalPos="10"/></person>`;
const OUTPUTS = ["--fcd-output", "fcd.xml", "--tripinfo-output", "tripinfo.xml", "--tls-output", "tlsstates.xml"];
const folderWithRoutes = () => scratchFolder(scenarioTexts({ routes: ROUTES }));
const parsed = (cwd, name) => parseStringPromise(readFileSync(join(cwd, name)), { explicitRoot: false });
const textOf = (queue) => Buffer.from(queue.take()).toString();

describe("the XML queue", () => {
  it("writes numbers to the nearest last digit", () => {
    const numbers = fc.oneof(
      fc.double({ min: -1e8, max: 1e8, noNaN: true }),
      fc.integer().map((n) => n / 1000),
    );
    const written = fc.property(numbers, fc.nat(3), (value, decimals) => {
      const [, digits] = /^ a="(-?(?:0|[1-9]\d*)(?:\.\d+)?)"$/.exec(
        textOf(new XmlQueue().number("a", value, decimals)),
      );
      expect(digits.split(".")[1]?.length ?? 0).toBe(decimals);
      expect(Math.abs(digits - value)).toBeLessThanOrEqual(0.5001 / 10 ** decimals);
    });
    fc.assert(written, { seed: 1, numRuns: 500 });
  });

  it("keeps any text as text", async () => {
    const kept = fc.asyncProperty(fc.string({ unit: "grapheme" }), fc.string(), async (a, b) => {
      const { e } = await parseStringPromise(
        textOf(
          new XmlQueue()
            .markup("<e")
            .text("a", a + b)
            .markup("/>"),
        ),
      );
      expect(e.$.a).toBe(a + b);
    });
    await fc.assert(kept, { seed: 1 });
  });
});

describe("simulate", () => {
  it("runs until the traffic has gone, and writes what happened", async () => {
    const cwd = folderWithRoutes();
    const { stdout } = await runCli(["simulate", "a.sumocfg", "--json", ...OUTPUTS], { cwd });
    const counts = JSON.parse(stdout);
    expect(counts).toMatchObject({ inserted: 1, arrived: 1, running: 0, teleports: 0 });
    const { timestep } = await parsed(cwd, "fcd.xml");
    const samples = timestep.flatMap(({ vehicle = [] }) => vehicle.map(({ $ }) => $));
    expect(Math.abs(samples.length - counts.vehicleSteps)).toBeLessThanOrEqual(1);
    expect(samples[0]).toMatchObject({
      id: '<Käfer&"',
      y: "-1.600",
      angle: "90.00",
      lane: "west_1",
      type: "DEFAULT_VEHTYPE",
    });
    expect(timestep[1].person[0].$).toMatchObject({ id: "p", edge: "west" });
    const { tripinfo, personinfo } = await parsed(cwd, "tripinfo.xml");
    expect([tripinfo[0].$.depart, tripinfo[0].$.arrivalLane, personinfo[0].walk[0].$.arrivalPos]).toEqual([
      "1.00",
      "east_0",
      "10.00",
    ]);
  });

  it("writes a vehicle of class pedestrian as a vehicle", async () => {
    const routes =
      '<vType id="t" vClass="pedestrian"/><vehicle id="v" type="t" depart="0"><route edges="west"/></vehicle>';
    const cwd = scratchFolder(scenarioTexts({ routes }));
    await runCli(["simulate", "a.sumocfg", "--end", "1", "--fcd-output", "fcd.xml"], { cwd });
    expect(readFileSync(join(cwd, "fcd.xml"), "utf8")).toContain('<vehicle id="v"');
  });

  it("samples at the period, and writes each change of a light", async () => {
    const cwd = folderWithRoutes();
    const options = [
      "--begin=10",
      "--end=0:00:30",
      "--fcd-period=5",
      "--fcd-output=fcd.xml.gz",
      "--tls-output=tls.xml",
    ];
    await runCli(["simulate", "a.sumocfg", ...options], { cwd });
    const times = String(gunzipSync(readFileSync(join(cwd, "fcd.xml.gz")))).match(/(?<=time=")[\d.]+/g);
    expect(times.map(Number)).toEqual([10, 15, 20, 25]);
    const { tlsState } = await parsed(cwd, "tls.xml");
    expect(tlsState.map(({ $ }) => `${$.time} ${$.phase} ${$.state}`)).toEqual([
      "10.00 0 Gr",
      "20.00 1 yr",
      "23.00 2 rG",
    ]);
  });

  it.each(["SIGINT", "SIGTERM"])("leaves whole files after %s", async (signal) => {
    const cwd = folderWithRoutes();
    const { child, exited } = startCli(["simulate", "a.sumocfg", "--end", "1e9", "--fcd-period", "60", ...OUTPUTS], {
      cwd,
    });
    await expect
      .poll(() => statSync(join(cwd, "fcd.xml"), { throwIfNoEntry: false })?.size, { timeout: 30000 })
      .toBeGreaterThan(0);
    child.kill(signal);
    expect((await exited).status).toBe(0);
    for (const name of ["fcd.xml", "tripinfo.xml", "tlsstates.xml"]) expect(await parsed(cwd, name)).toBeTruthy();
  });

  it.each([
    [["--tls-output", "no/such/folder.xml"], "no/such/folder.xml: cannot be written (no such file or directory)"],
    [["--tls-output", "a.net.xml"], "a.net.xml: is an input"],
    [["--step-length", "0.015"], "a multiple of 0.01"],
    [["--begin", "9", "--end", "5"], "is not after the begin"],
  ])("refuses %j and touches no file", SLOW, async (options, message) => {
    const cwd = folderWithRoutes();
    const { status, stderr } = await runCli(["simulate", "a.sumocfg", "--fcd-output", "fcd.xml", ...options], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect([existsSync(join(cwd, "fcd.xml")), readFileSync(join(cwd, "a.net.xml"), "utf8")]).toEqual([false, NET]);
  });
});

describeWith(["sumo", "xmllint"], "the outputs", () => {
  it.each([
    ["routes and persons", ["a.sumocfg", "--fcd-persons", "none"], /<personinfo /],
    ["random traffic and walkers", ["a.net.xml"], /<tripinfo /],
  ])("are valid against SUMO's schemas with %s", SLOW, async (_, scenario, arrival) => {
    const cwd = folderWithRoutes();
    await runCli(["simulate", ...scenario, "--end", "90", "--autopilot", ...OUTPUTS], { cwd });
    for (const name of ["fcd", "tripinfo", "tlsstates"]) {
      const schema = join(sumoHome, `data/xsd/${name}_file.xsd`);
      execFileSync("xmllint", ["--noout", "--nonet", "--noent", "--schema", schema, `${name}.xml`], {
        cwd,
        stdio: "pipe",
      });
    }
    expect(readFileSync(join(cwd, "fcd.xml"), "utf8")).toContain('<vehicle id="ego-vehicle"');
    for (const row of [/<tripinfo /, arrival]) expect(readFileSync(join(cwd, "tripinfo.xml"), "utf8")).toMatch(row);
  });

  it("hold random walkers when asked", async () => {
    const cwd = folderWithRoutes();
    await runCli(["simulate", "a.net.xml", "--end", "1", "--fcd-persons", "all", "--fcd-output", "fcd.xml"], { cwd });
    expect(readFileSync(join(cwd, "fcd.xml"), "utf8")).toContain('<person id="random.pedestrian.');
  });
});
