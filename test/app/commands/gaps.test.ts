import { expect, test } from "vitest";
import { runCli, scratchFolder } from "../../support/cli.ts";
import { readCsv } from "../../support/csv.ts";
import { SLOW } from "../../support/tiers.ts";

test("analyze has a row for each gap that was offered, and the accepted one in the trial's", SLOW, async () => {
  const cwd = scratchFolder();
  const ride = ["choose-a-gap", "--autopilot", "--set", "criticalGap=3", "--record", "ride.kerbrec"];
  expect((await runCli(["simulate", ...ride], { cwd })).status).toBe(0);
  const { stdout } = await runCli(["analyze", "ride.kerbrec", "--json", "--gaps", "gaps.csv", "--csv", "trials.csv"], {
    cwd,
  });
  const rows = readCsv(cwd, "gaps.csv");
  expect(Object.keys(rows[0]).slice(10, 16)).toEqual(["seed", "flow", "gap", "accepted", "entryDelay", "timeToSpare"]);
  expect(rows).toMatchObject([
    { flow: "cars", gap: "2.5", accepted: "false", entryDelay: "", timeToSpare: "", param_criticalGap: "3" },
    { gap: "1.5", accepted: "false" },
    { gap: "3.5", accepted: "true", position: "3" },
  ]);
  const [{ gaps, acceptedGap }] = JSON.parse(stdout);
  expect(gaps.map(({ timeToSpare }) => timeToSpare)).toEqual([null, null, Number(rows[2].timeToSpare)]);
  expect([acceptedGap, readCsv(cwd, "trials.csv")[0].acceptedGap]).toEqual([3.5, "3.5"]);
});
