import { expect, it } from "vitest";
import { litDisplays } from "../../../src/sim/world/display.ts";
import { ride, stateAt } from "../../sim/script/support.ts";
import { load } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";

it("automated-car gives way at the rate asked, says so, and drives on behind the rider", SLOW, async () => {
  const shown = new Set();
  const afterTick = (world) => shown.add(JSON.stringify([...(litDisplays(world)?.values() ?? [])]));
  const scenario = await load("automated-car", { parameters: { rate: "3", band: "#ff8000", text: "YOU FIRST" } });
  const { tracks, eventsOf } = ride(scenario, { watched: ["shuttle"], afterTick });
  const { time } = eventsOf("stimulus").find(({ text }) => text === "stop");
  expect(stateAt(tracks.shuttle, time + 0.5).speed - stateAt(tracks.shuttle, time + 1.5).speed).toBeCloseTo(3, 3);
  expect([...shown]).toEqual(["[]", JSON.stringify([{ band: 0xff8000, text: "YOU FIRST" }])]);
  expect(tracks.shuttle.at(-1).y).toBeGreaterThan(5);
  expect(["conflict-missed", "collision", "action-ignored"].flatMap(eventsOf)).toEqual([]);
});
