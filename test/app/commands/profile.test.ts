import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fixedStep } from "../../../systems/schedule.ts";
import { runCli, scratchFolder, startCli } from "../../support/cli.ts";
import { describeWith } from "../../support/needs.ts";
import { SLOW } from "../../support/tiers.ts";

/** Each call of `waste` allocates 80 kB, and none of `thrift` anything. */
const PLUGIN = `
function makeRubbish() { globalThis.rubbish = new Array(10_000); }
export default { systems: [{ name: "waste", run: makeRubbish }, { name: "thrift", run() {} }] };`;

async function profile(cwd, ...args) {
  const { status, stdout, stderr } = await runCli(["profile", ...args, "--json"], { cwd });
  expect([status, stderr]).toEqual([0, ""]);
  return JSON.parse(stdout);
}

const named = ({ systems }, wanted) => systems.find(({ name }) => name === wanted);
const readJson = (cwd, name) => JSON.parse(readFileSync(join(cwd, name), "utf8"));
const slicesIn = (cwd, name) => readJson(cwd, name).traceEvents.filter(({ ph }) => ph === "X");

function sampledFunctions(cwd, name) {
  const { nodes, samples } = readJson(cwd, name);
  const ids = new Set(samples);
  return nodes.filter(({ id }) => ids.has(id)).map(({ callFrame }) => callFrame.functionName);
}

describe("profile", () => {
  it("lists every system in order, and traces each call, one after the other", async () => {
    const cwd = scratchFolder();
    const measured = await profile(cwd, "close-pass", "--end", "0:00:02", "--trace", "t.json");
    expect(measured.systems.map(({ name }) => name)).toEqual(["network-import", ...fixedStep.map(({ name }) => name)]);
    expect(["clock", "car-following", "evi-receive"].map((name) => named(measured, name).calls)).toEqual([200, 20, 0]);
    expect(measured.systems.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
    const slices = slicesIn(cwd, "t.json");
    for (const { name, calls } of measured.systems) {
      expect(slices.filter((slice) => slice.name === name)).toHaveLength(calls);
    }
    expect(slices.slice(1).filter(({ ts }, at) => ts < slices[at].ts + slices[at].dur - 1e-6)).toEqual([]);
  });

  it("gives one system its own allocation and samples", SLOW, async () => {
    const cwd = scratchFolder({ "plugin.mjs": PLUGIN });
    const only = (name, ...args) =>
      profile(cwd, "close-pass", "--end", 10, "--plugin", "plugin.mjs", "--system", name, ...args);
    const [waste] = (await only("waste", "--cpuprofile", "w.cpuprofile")).systems;
    expect(waste).toMatchObject({ name: "waste", calls: 500 });
    expect(waste.allocatedBytesPerCall).toBeGreaterThan(70_000);
    expect(sampledFunctions(cwd, "w.cpuprofile")).toContain("makeRubbish");
    const [thrift] = (await only("thrift", "--cpuprofile", "t.cpuprofile")).systems;
    expect(thrift.allocatedBytesPerCall).toBeLessThan(1000);
    expect(sampledFunctions(cwd, "t.cpuprofile")).not.toContain("makeRubbish");
  });

  it("ends with the ride, and times one system over its second half", SLOW, async () => {
    const cwd = scratchFolder();
    const ticks = named(await profile(cwd, "close-pass"), "clock").calls;
    expect(ticks).toBeLessThan(12_000);
    const [{ calls }] = (await profile(cwd, "close-pass", "--system", "clock")).systems;
    expect(Math.abs(calls - ticks / 2)).toBeLessThan(2);
  });

  it("compares with a saved run, and never writes over it", SLOW, async () => {
    const cwd = scratchFolder();
    const before = await profile(cwd, "close-pass", "--end", 1);
    writeFileSync(join(cwd, "before.json"), `\ufeff${JSON.stringify(before, null, 2).replaceAll("\n", "\r\n")}`);
    const again = ["close-pass", "--end", 1, "--compare", "before.json"];
    expect(named(await profile(cwd, ...again), "clock").earlierMeanMs).toBe(named(before, "clock").meanMs);
    expect((await runCli(["profile", ...again], { cwd })).stdout).toMatch(/^network-import .* [+-]\d+ %$/m);
    const clash = await runCli(["profile", ...again, "--trace", "before.json"], { cwd });
    expect([clash.status, clash.stderr]).toEqual([2, expect.stringContaining("is an input")]);
  });

  it("prints what it has on an interrupt, and leaves a whole trace", async () => {
    const cwd = scratchFolder();
    const { child, exited } = startCli(["profile", "close-pass", "--end", 1e7, "--trace", "t.json", "--json"], { cwd });
    await expect.poll(() => existsSync(join(cwd, "t.json")) && readFileSync(join(cwd, "t.json")).length).toBeTruthy();
    child.kill("SIGINT");
    const { status, stdout } = await exited;
    expect(status).toBe(0);
    const clockCalls = slicesIn(cwd, "t.json").filter(({ name }) => name === "clock");
    expect(clockCalls).toHaveLength(named(JSON.parse(stdout), "clock").calls);
  });
});

describeWith(["chromium"], "profile --render", () => {
  it("gives one system its allocation and samples", async () => {
    const cwd = scratchFolder();
    const args = ["--render", "--end", 0.1, "--frames", 20, "--system", "draw", "--cpuprofile", "d.cpuprofile"];
    const { systems } = await profile(cwd, "close-pass", ...args);
    expect(systems.map(({ name }) => name)).toEqual(["draw"]);
    expect(systems[0].allocatedBytesPerCall).toBeGreaterThan(0);
    expect(sampledFunctions(cwd, "d.cpuprofile").length).toBeGreaterThan(5);
    expect(readJson(cwd, "d.cpuprofile").nodes.map(({ callFrame }) => callFrame.functionName)).toContain("renderScene");
  });

  it("traces each call", async () => {
    const cwd = scratchFolder();
    const measured = await profile(cwd, "close-pass", "--render", "--end", 0.1, "--frames", 5, "--trace", "t.json");
    const draws = slicesIn(cwd, "t.json").filter(({ name }) => name === "draw");
    expect(draws.length).toBeGreaterThanOrEqual(named(measured, "draw").calls);
    expect(named(measured, "draw").calls).toBeGreaterThanOrEqual(5);
  });
});
