import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { trafficStatistics } from "../../../src/sim/traffic/state/statistics.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { advance, load, startSimulation } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { Referee } from "./referee.ts";
import { see } from "./street.ts";
import { closest, least, most, steps, watch } from "./watch.ts";

async function start(name, overrides = { trafficStep: 0.1 }) {
  const { sumocfg } = JSON.parse(readFileSync(sharedPath("corpus", "edge-cases", name, "facts.json"), "utf8"));
  return startSimulation(await load(sharedPath("corpus", "edge-cases", name, sumocfg), overrides));
}

describeWith(["shared"], "traffic on the corpus' edge cases", () => {
  it.each([
    ["left-hand", 107, 400],
    ["joined-tls", 90, 400],
    ["elevation-bridge", 120, 400],
    ["no-internal-links", 107, 400],
    ["roundabout", 86, 400],
    ["short-edges", 76, 600],
    ["sidewalks-crossings", 70, 400],
    ["non-ascii-ids", 60, 400],
    ["gzip", 107, 400],
    ["config-file-lists", 45, 400],
  ])("%s: %i vehicles arrive with no overlap, jump or removal", SLOW, async (name, count, seconds) => {
    const simulation = await start(name);
    const referee = new Referee({ depth: 0.05, longest: 12, braking: 6 });
    advance(simulation, seconds, (world) => world.tick % 20 || referee.look(world));
    expect(trafficStatistics(simulation.world)).toMatchObject({ arrived: count, teleports: 0 });
    expect([...referee.overlaps, ...referee.jumps, ...referee.hardBraking]).toEqual([]);
  });

  it("right-hook: the car waits clear of the bike lane and the cyclist keeps 5 m/s", async () => {
    const { cyclist, turner } = watch(await start("right-hook"), 30, ["cyclist", "turner"]).seen;
    expect(least(cyclist, (s) => s.speed)).toBeCloseTo(5, 6);
    expect(closest(cyclist, turner)).toBeGreaterThan(0.5);
    const passed = cyclist.find((s) => s.x > 0).time;
    const waiting = turner.filter((s) => s.time <= passed);
    expect(least(waiting, (s) => s.y - 0.9 * Math.cos(s.heading))).toBeGreaterThan(-3.2);
  });

  it("front-bumper: positions mean the middle of the front", async () => {
    const simulation = await start("front-bumper");
    advance(simulation, 60);
    const [bus, car, cyclist] = ["bus", "car", "cyclist"].map((name) => see(simulation.world, name));
    expect([bus.x, cyclist.x, cyclist.y, Math.abs(cyclist.heading)]).toEqual([100, 100, 1.6, Math.PI]);
    expect(car.x).toBeCloseTo(85.5, 1);
  });

  it("lane-length: lane positions are scaled to the shape", async () => {
    const { v } = watch(await start("lane-length"), 31, ["v"]).seen;
    for (const [time, x] of [
      [5, 54.6],
      [15, 127.25],
      [30, 208.8],
    ])
      expect(v.find((s) => s.time === time).x).toBeCloseTo(x, 2);
  });

  it("elevation-bridge: vehicles pitch with the ramps", async () => {
    const simulation = await start("elevation-bridge");
    const pitches = [];
    advance(simulation, 60, ({ tick, components }) => tick % 100 || pitches.push(...components.Pose.pitch));
    expect((most(pitches, (pitch) => pitch) * 180) / Math.PI).toBeCloseTo(2.86, 1);
    expect((least(pitches, (pitch) => pitch) * 180) / Math.PI).toBeCloseTo(-2.86, 1);
  });

  it("coarse-step: position and heading stay continuous at 1 s steps", async () => {
    const simulation = await start("coarse-step", { trafficStep: 1 });
    simulation.world.focus = { x: 200, y: 0 };
    const { seen, trips } = watch(simulation, 110, ["passer", "cyclist"], { every: 1 });
    expect([...trips.keys()]).toEqual(["passer", "cyclist"]);
    for (const track of Object.values(seen)) {
      expect(Math.max(...steps(track, (a, b) => Math.hypot(a.x - b.x, a.y - b.y)))).toBeLessThan(0.145);
      expect(Math.max(...steps(track, (a, b) => Math.abs(a.heading - b.heading)))).toBeLessThan(0.02);
    }
  });
});
