// What the first release stored. Every later one must open these files as they are: add samples, and never edit one.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli, scratchFolder } from "../support/cli.ts";

const STUDY = ["study", "plan.study.yaml", "--simulate", "--participant"];
const SWEEP = ["sweep", "crossing.scenario.yaml", "--duration", 1, "--output", "sweep.csv"];
const PROFILE = ["profile", "crossing.scenario.yaml", "--end", 0.1, "--compare", "profile.json", "--json"];
const JOURNAL = "plan-data/P1/journal.jsonl";

function samples() {
  const cwd = scratchFolder();
  cpSync("test/stored/version-1", cwd, { recursive: true });
  return cwd;
}

async function outputOf(cwd, ...args) {
  const { status, stdout, stderr } = await runCli(args, { cwd });
  expect([status, stderr]).toEqual([0, ""]);
  return stdout;
}

it("a scenario and a study plan run as written", async () => {
  const cwd = samples();
  expect(await outputOf(cwd, ...STUDY, "P2")).toContain("P2 has done 1 of 1 trials");
  const [practice, trial] = JSON.parse(await outputOf(cwd, "analyze", "plan-data/P2", "--json"));
  expect(practice).toMatchObject({ practice: true, seed: 4, duration: 1 });
  expect(trial).toMatchObject({ endReason: "the rider reached the finish", stagedConflicts: 1, seed: 3 });
  expect(trial.stagedPassingDistance).toBeCloseTo(1, 1);
  expect(Object.keys(trial.answers)).toEqual(["ease", "room"]);
});

it("a participant's journal says that they are done", async () => {
  const cwd = samples();
  const before = readFileSync(join(cwd, JOURNAL), "utf8");
  expect(await outputOf(cwd, ...STUDY, "P1")).toContain("P1 has done 1 of 1 trials");
  expect(readFileSync(join(cwd, JOURNAL), "utf8")).toBe(before);
});

it("a recording is analysed, with its map", async () => {
  const [result] = JSON.parse(await outputOf(samples(), "analyze", "ride.kerbrec", "--json"));
  expect(result).toMatchObject({ participant: "P1", duration: 7.75, complete: true, redLightCrossings: 0 });
  expect(result.meanLateralPosition).toBeCloseTo(-0.7, 1);
});

it("a profile is compared with", async () => {
  const cwd = samples();
  const saved = JSON.parse(readFileSync(join(cwd, "profile.json"), "utf8"));
  const { systems } = JSON.parse(await outputOf(cwd, ...PROFILE));
  expect(systems[0].earlierMeanMs).toBe(saved.systems[0].meanMs);
});

it("a sweep's journal is known for one, and kept from another sweep", async () => {
  const { status, stderr } = await runCli([...SWEEP, "--seeds", 9], { cwd: samples() });
  expect([status, stderr]).toEqual([2, expect.stringContaining("belongs to another sweep")]);
});

it.each([
  ["crossing.scenario.yaml", ["inspect", "crossing.scenario.yaml"]],
  ["plan.study.yaml", [...STUDY, "P1"]],
  [JOURNAL, [...STUDY, "P1"]],
  ["ride.kerbrec", ["analyze", "ride.kerbrec"]],
  ["profile.json", PROFILE],
  ["sweep.csv.journal", SWEEP],
])("%s of a later version is refused by name, and left as it is", async (name, args) => {
  const cwd = samples();
  const path = join(cwd, name);
  const stored = readFileSync(path, "latin1");
  const later = stored.replace("KERBREC\n\x01", "KERBREC\n\x63").replace(/(version"?: ?)1\b/, "$199");
  writeFileSync(path, later, "latin1");
  const { status, stderr } = await runCli(args, { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/is of version 99, .*update Kerbside/)]);
  expect([stderr, readFileSync(path, "latin1")]).toEqual([expect.stringContaining(name), later]);
});
