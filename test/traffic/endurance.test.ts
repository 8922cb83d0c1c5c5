import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { trafficOf } from "../../src/traffic/state/traffic.ts";
import { trafficStatistics } from "../../src/traffic/statistics.ts";
import { describeWith, sharedPath } from "../support/needs.ts";
import { advance, load, startSimulation } from "../support/scenarios.ts";

const LONG = { timeout: 1_200_000 };

async function expectNoLockUpInAnHour(scenario, seed, leastArrivals) {
  const simulation = startSimulation(await load(scenario, { seed }), { posesWanted: false });
  const { Drive, TripLog } = trafficOf(simulation.world);
  let longest = 0;
  advance(simulation, 3600, ({ tick, roadUsersByName }) => {
    if (tick % 1000 !== 0) return;
    for (const user of roadUsersByName.values())
      if (Drive.activity[user]) longest = Math.max(longest, TripLog.standing[user]);
  });
  const { arrived, teleports } = trafficStatistics(simulation.world);
  expect(teleports).toBe(0);
  expect(arrived).toBeGreaterThan(leastArrivals);
  expect(longest).toBeLessThan(240);
}

describe("an hour of town", () => {
  it("has no lock-up", LONG, () => expectNoLockUpInAnHour("town", 3, 800));
});

describeWith(["shared"], "traffic on real towns", () => {
  it("has no lock-up in an hour of Ingolstadt", LONG, () =>
    expectNoLockUpInAnHour(sharedPath("corpus", "resco-ingolstadt7", "ingolstadt7.sumocfg"), 1, 2700),
  );

  it("flows like SUMO's, with fewer overlaps and jumps", LONG, async () => {
    const judge = [sharedPath("tools", "judge-traffic.py"), sharedPath("corpus")];
    const { stdout } = await promisify(execFile)("python3", judge).catch((failure) => failure);
    const verdicts = stdout.trim().split("\n");
    expect(verdicts.slice(0, -1).filter((verdict) => !verdict.includes(": ok "))).toEqual([]);
    expect(verdicts.at(-1)).toMatch(/^([1-9]\d*) of \1 scenarios hold$/);
  });
});
