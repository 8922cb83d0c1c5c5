import { expect, test } from "vitest";
import { freePort, runCli, scratchFolder, startCli } from "../../support/cli.ts";
import { readCsv } from "../../support/csv.ts";
import { SLOW } from "../../support/tiers.ts";

const HEAD = `version: 1
roads: [{ id: main, points: [[0, 0], [500, 0]] }]
scenery: { fill: false }
rider: { start: [200, -2], finish: [450, -2], startSpeed: 5, autopilot: { reaction: 5 } }
`;
/** The first runs into the rider's side after 6 s, and the second is due after 40 s. */
const TWO = `${HEAD}actors:
  - { id: a, path: [[230, -30], [230, 30]], speed: 8, reacts: false }
  - { id: b, path: [[400, -30], [400, 30]], speed: 8, reacts: false }
conflicts:
  - { id: hit, actor: a, at: [230, -2.3], gap: 0, commit: 0.5 }
  - { id: later, actor: b, at: [400, -2.3], gap: 2 }
`;
const lastLines = (text: string, count: number): string[] => text.trimEnd().split("\n").slice(-count);

test("simulate and sweep end with the counts that the recording's table has", SLOW, async () => {
  const cwd = scratchFolder({ "two.scenario.yaml": TWO });
  const simulate = ["simulate", "two.scenario.yaml", "--autopilot", "--end", 9, "--json", "--record", "a.kerbrec"];
  const { stdout, stderr } = await runCli(simulate, { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ conflicts: 2, undelivered: 1, collisions: 1 });
  expect(lastLines(stderr, 2)).toEqual([
    'Conflict "later" was not delivered: the ride ended first',
    "Undelivered conflicts: 1 of 2. Collisions of the rider: 1.",
  ]);
  await runCli(["analyze", "a.kerbrec", "--conflicts", "conflicts.csv", "--csv", "trials.csv"], { cwd });
  expect(readCsv(cwd, "trials.csv")).toMatchObject([{ delivered: "false", collisions: "1" }]);
  expect(readCsv(cwd, "conflicts.csv")).toMatchObject([
    { conflict: "hit", delivered: "true", collisions: "1" },
    { conflict: "later", delivered: "false", reason: "the ride ended first" },
  ]);

  const sweep = ["sweep", "two.scenario.yaml", "--seeds", "1..2", "--duration", 9, "--jobs", 1, "--output", "s.csv"];
  const tally = ["2 not delivered: the ride ended first", "Undelivered conflicts: 2 of 4. Collisions of the rider: 2."];
  expect(lastLines((await runCli(sweep, { cwd })).stderr, 2)).toEqual(tally);
  expect(readCsv(cwd, "s.csv").map(({ delivered }) => delivered)).toEqual(["false", "false"]);
  // Runs that come from the journal count too.
  expect(lastLines((await runCli(sweep, { cwd })).stderr, 2)).toEqual(tally);
});

test(
  "a study balances a series over participants and repetitions, and the recordings keep the orders",
  SLOW,
  async () => {
    const series = "series: { spacing: 50, factors: { room: [0.5, 1, 1.5, 2] } }";
    const cwd = scratchFolder({
      "s.scenario.yaml": `${HEAD}conflicts: [{ id: p, actor: {}, at: [260, -2], clearance: $room, ${series} }]`,
      "s.study.yaml":
        "version: 1\nname: S\nrepetitions: 2\nconditions: [{ id: c, scenario: s.scenario.yaml, duration: 0.2 }]",
    });
    for (const participant of ["P1", "P5", "Ann", "P2"]) {
      const study = ["study", "s.study.yaml", "--simulate", "--participant", participant, "--output", "data"];
      expect((await runCli(study, { cwd })).status).toBe(0);
    }
    await runCli(["analyze", "data", "--conflicts", "conflicts.csv"], { cwd });
    const rows = readCsv(cwd, "conflicts.csv");
    const levelsAt = (conflict: string, repetition: string): string[] =>
      rows.filter((row) => row.conflict === conflict && row.repetition === repetition).map((row) => row.factor_room);
    for (const conflict of ["p.0", "p.1", "p.2", "p.3"]) {
      const [first, second] = ["1", "2"].map((repetition) => levelsAt(conflict, repetition));
      for (const levels of [first, second]) expect(levels.toSorted()).toEqual(["0.5", "1", "1.5", "2"]);
      expect(first.filter((level, participant) => level === second[participant])).toEqual([]);
    }
  },
);

test(
  "a ride with an EVI says what it cannot stage, and its conflicts are undelivered for that reason",
  SLOW,
  async () => {
    const port = await freePort();
    const cwd = scratchFolder({ "two.scenario.yaml": `${TWO}duration: 0.5\nlinks: { evi: { port: ${port} } }` });
    await startCli(["evi", "two.scenario.yaml", "--port", port], { cwd }).ready();
    const { stderr } = await runCli(["run", "two.scenario.yaml", "--headless", "--record", "a.kerbrec"], { cwd });
    expect(stderr).toMatch(/conflicts cannot be staged.*"hit", "later"\n.*on a path do move.*"a", "b"\n/);
    const [{ conflicts }] = JSON.parse((await runCli(["analyze", "a.kerbrec", "--json"], { cwd })).stdout);
    expect(conflicts).toMatchObject(
      Array(2).fill({ delivered: false, reason: "the traffic came from an EVI or SUMO" }),
    );
  },
);
