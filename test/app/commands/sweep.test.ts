import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decimalCommaWarnings,
  parseSeeds,
  parseShard,
  runsOf,
  withVariation,
} from "../../../src/app/commands/sweep/plan.ts";
import { networkSharer } from "../../../src/app/node/batch/known-networks.ts";
import { runCli, scratchFolder, startCli } from "../../support/cli.ts";
import { parseCsv, readCsv } from "../../support/csv.ts";
import { loadTexts } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";

const STREET = `version: 1
duration: 8
parameters: { speed: { default: 5, min: 1, max: 8 } }
roads: [{ id: main, points: [[0, 0], [200, 0]] }]
rider: { start: { road: main, distance: 50 }, autopilot: { speed: $speed } }
traffic: { vehicles: 4, walkers: 10 }
`;
const ARGS = ["sweep", "street.scenario.yaml", "--seeds", "1..3", "--vary", "speed=3,6"];
const newFolder = () => scratchFolder({ "street.scenario.yaml": STREET });
const textOf = (cwd, name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : "");

test("lists take values and ranges", () => {
  expect(withVariation("gap = 0.1..0.4:0.1, -1, 0.2")).toEqual([["gap", ["0.1", "0.2", "0.3", "0.4", "-1"]]]);
  expect(parseSeeds("1-3,7,9..10")).toEqual([1, 2, 3, 7, 9, 10]);
  for (const text of ["3..1", "1..", "1,,2", "0.5", "1..9999999"]) expect(() => parseSeeds(text), text).toThrow();
  for (const text of ["0/4", "5/4", "2"]) expect(() => parseShard(text), text).toThrow("from 1 to N");
});

test("a list that looks like decimal commas gets a warning, and runs as written", async () => {
  for (const list of ["0,5,1,5", "0,5,1", "1,5,2,25", "0,05", "1,2, 3,4", "-0,5,0,5", "0,5..9,5"])
    expect(decimalCommaWarnings(`gap=${list}`), list).toHaveLength(1);
  for (const list of ["0,5,10", "8,4,2", "0.5,2,1", "3, 1, 2", "1..3,7", "left,right,left", "2"])
    expect(decimalCommaWarnings(`gap=${list}`), list).toEqual([]);
  const args = [...ARGS.slice(0, 2), "--vary", "speed=2,5,3,5", "--duration", 0.1, "--jobs", 1];
  const { status, stdout, stderr } = await runCli(args, { cwd: newFolder() });
  expect(stderr).toMatch(/Warning: --vary speed=2,5,3,5 runs the values 2, 5, 3\. .*decimal commas/);
  expect([status, parseCsv(stdout).map(({ param_speed }) => param_speed)]).toEqual([0, ["2", "5", "3"]]);
});

test("any number of shards hold each combination once", () => {
  const size = fc.integer({ min: 1, max: 4 });
  const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
  const holds = fc.property(size, size, size, fc.integer({ min: 1, max: 9 }), (seeds, a, b, count) => {
    const plan = {
      seeds: upTo(seeds),
      variations: [
        ["a", upTo(a)],
        ["b", upTo(b)],
      ],
    };
    const whole = runsOf({ ...plan, shard: { index: 1, count: 1 } });
    const parts = upTo(count).flatMap((index) => runsOf({ ...plan, shard: { index, count } }));
    expect(parts.sort((one, other) => one.number - other.number)).toEqual(whole);
    expect(new Set(whole.map(({ seed, values }) => [seed, values.a, values.b].join())).size).toBe(seeds * a * b);
  });
  fc.assert(holds, { seed: 7 });
});

test("a row says what analyze says of the same run, and shards together equal the whole", SLOW, async () => {
  const cwd = newFolder();
  const whole = await runCli([...ARGS, "--jobs", 2], { cwd });
  const rows = parseCsv(whole.stdout);
  expect(whole).toMatchObject({ status: 0, stderr: expect.stringContaining("6/6 runs") });
  expect(rows.map(({ run, seed, param_speed }) => [run, seed, param_speed].join())).toEqual([
    "1,1,3",
    "2,2,3",
    "3,3,3",
    "4,1,6",
    "5,2,6",
    "6,3,6",
  ]);
  await runCli(["simulate", ARGS[1], "--autopilot", "--seed", 2, "--set", "speed=6", "--record", "a.kerbrec"], { cwd });
  await runCli(["analyze", "a.kerbrec", "--csv", "a.csv"], { cwd });
  const { run, error, ...measured } = rows[4];
  expect(readCsv(cwd, "a.csv")).toMatchObject([measured]);
  expect([Number(rows[0].maxSpeed), error]).toEqual([expect.closeTo(3, 1), ""]);

  const kept = [...ARGS, "--jobs", 1, "--recordings", "kept"];
  for (const part of [1, 2]) await runCli([...kept, "--shard", `${part}/3`, "--output", `${part}.csv`], { cwd });
  expect([...readCsv(cwd, "1.csv"), ...readCsv(cwd, "2.csv")]).toEqual([0, 3, 1, 4].map((at) => rows[at]));
  const merged = await runCli([...kept, "--output", "all.csv", "--merge", "1.csv", "2.csv"], { cwd });
  expect(merged).toMatchObject({ status: 0, stderr: expect.stringContaining("4 of 6 runs are done") });
  expect(textOf(cwd, "all.csv")).toBe(whole.stdout);
  expect(readdirSync(join(cwd, "kept"))).toHaveLength(6);

  for (const [more, message] of [
    [["--shard", "3/3", "--output", "1.csv"], "belongs to shard 1/3"],
    [["--duration", 2, "--merge", "1.csv"], "another sweep"],
    [["--output", "again.csv"], "never overwritten"],
  ]) {
    expect(await runCli([...kept, ...more], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
});

test("a row owes nothing to the rides before it, whether or not they had the same map", SLOW, async () => {
  const crossing = STREET.replace("parameters: {", "parameters: { far: { default: 120, min: 80, max: 150 },").replace(
    "[200, 0]] }]",
    "[200, 0]] }, { id: side, points: [[$far, -90], [$far, 90]] }]",
  );
  const cwd = scratchFolder({ "street.scenario.yaml": crossing.replace("duration: 8", "duration: 20") });
  const rowsOf = async (seeds, places, jobs) => {
    const { stdout } = await runCli(
      [...ARGS.slice(0, 2), "--seeds", seeds, "--vary", `far=${places}`, "--jobs", jobs],
      { cwd },
    );
    const rows = parseCsv(stdout).map(({ run, ...row }) => row);
    return rows.sort((a, b) => a.param_far - b.param_far || a.seed - b.seed);
  };
  const rows = await rowsOf("1,2,3", "90,120", 1);
  expect(rows.map(({ error }) => error)).toEqual(Array(6).fill(""));
  expect(await rowsOf("3,2,1", "120,90", 2)).toEqual(rows);
});

test("rides of a worker share a network only if it is the same", async () => {
  const shareNetwork = networkSharer();
  const networkOf = async (text, seed) => (await loadTexts({ "a.yaml": text }, { seed, shareNetwork })).network;
  const first = await networkOf(STREET, 1);
  expect(await networkOf(STREET, 2)).toBe(first);
  expect(await networkOf(STREET.replace("200", "210"), 1)).not.toBe(first);
});

test("after kill -9 it rides only what is left, and never mixes two sweeps", SLOW, async () => {
  const cwd = newFolder();
  const args = [...ARGS, "--jobs", 1, "--output", "out.csv"];
  const { child, exited } = startCli(args, { cwd });
  await expect.poll(() => textOf(cwd, "out.csv.journal").split("\n").length, { interval: 5 }).toBeGreaterThan(2);
  child.kill("SIGKILL");
  await exited;
  // A run that is ridden again would lose this mark.
  writeFileSync(join(cwd, "out.csv.journal"), textOf(cwd, "out.csv.journal").replace('"cells":[8,', '"cells":[99,'));
  appendFileSync(join(cwd, "out.csv.journal"), '{"run":6,"param');
  expect((await runCli(args, { cwd })).status).toBe(0);
  expect(readCsv(cwd, "out.csv").map(({ duration }) => duration)).toEqual(["99", ...Array(5).fill("8")]);

  writeFileSync(join(cwd, ARGS[1]), STREET.replace("duration: 8", "duration: 1"));
  expect(await runCli(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("another sweep") });
  expect(readCsv(cwd, "out.csv")[0].duration).toBe("99");
  await runCli([...args, "--overwrite"], { cwd });
  expect(readCsv(cwd, "out.csv")[0].duration).toBe("1");
});

test("a run that fails gets a row that says why, and stops no other", async () => {
  const { status, stdout, stderr } = await runCli([...ARGS.slice(0, 2), "--vary", "speed=3,-9,4", "--duration", 1], {
    cwd: newFolder(),
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining("run 2 (seed")]);
  expect(parseCsv(stdout)).toMatchObject([
    { error: "" },
    { param_speed: "-9", duration: "", error: expect.stringContaining("speed") },
    { error: "" },
  ]);
});
