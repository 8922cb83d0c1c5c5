import { readFileSync } from "node:fs";
import Alea from "alea";
import { query } from "bitecs";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { Simulation } from "../../../src/app/ride/simulation.ts";
import { boxBounds, boxDistance, boxesOverlap } from "../../../src/base/geometry/box.ts";
import { KINDS } from "../../../src/model/vehicles/kinds.ts";
import { roadUserBox } from "../../../src/sim/contact/outlines.ts";
import { riderOf } from "../../../src/sim/world/road-users.ts";
import { RIDERS, rideStaged, TOLERANCE } from "../../bench/staging-cases.mjs";
import { loadTexts } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { closestApproach, ride, scenarioWith, stateAt } from "./support.ts";

const source = { query, Simulation, boxBounds, boxDistance, boxesOverlap, roadUserBox, riderOf };
const BUSY = { cars: "30", cyclists: "8", walkers: "30", oncoming: "400" };

async function amidTraffic(name, seed, rider, behaviour = "uniform") {
  const data = parse(readFileSync(`scenarios/${name}.scenario.yaml`, "utf8"));
  const text = stringify({ ...data, traffic: { ...data.traffic, behaviour } });
  const parameters = name === "hidden-car" ? { ...BUSY, warning: "false" } : BUSY;
  const scenario = await loadTexts({ "test.yaml": text }, { seed, parameters });
  return rideStaged(source, scenario, RIDERS[rider](5, Alea(seed)));
}

describe("amid 30 cars, 8 cyclists, 30 walkers and 400 oncoming cars an hour", () => {
  const names = ["close-pass", "right-hook", "hidden-car", "school-run"];
  const cases = names.flatMap((name) => Object.keys(RIDERS).map((rider, at) => ({ name, rider, seed: at + 1 })));

  it.each(cases)("$name is delivered to a $rider rider", SLOW, async ({ name, seed, rider }) => {
    const { outcomes, meanVehicles, nearestAppearance } = await amidTraffic(name, seed, rider);
    const [{ reason, kind, error, speedError }] = outcomes;
    expect(reason).toBeUndefined();
    expect(Math.abs(speedError)).toBeLessThan(0.3);
    // A change of speed after the commit changes a gap, as it should.
    if (kind === "clearance" || rider === "steady") expect(Math.abs(error)).toBeLessThan(TOLERANCE[kind]);
    expect(meanVehicles).toBeGreaterThan(30);
    expect(nearestAppearance).toBeGreaterThan(40);
  });

  it.each(names)("%s keeps its tolerance where they behave as observed", SLOW, async (name) => {
    const { outcomes, collisions } = await amidTraffic(name, 4, "steady", "observed");
    const [{ reason, kind, error, speedError }] = outcomes;
    expect([reason, ...collisions]).toEqual([undefined]);
    expect(Math.abs(error)).toBeLessThan(TOLERANCE[kind]);
    expect(Math.abs(speedError)).toBeLessThan(TOLERANCE.speed);
  });

  it("all of a series are delivered, by actors who come and go out of sight", SLOW, async () => {
    const { outcomes, collisions, nearestAppearance } = await amidTraffic("overtaking-series", 1, "unsteady");
    expect(outcomes.map(({ reason }) => reason)).toEqual(Array(6).fill(undefined));
    expect(Math.max(...outcomes.map(({ error }) => Math.abs(error)))).toBeLessThan(0.05);
    expect(collisions).toEqual([]);
    expect(nearestAppearance).toBeGreaterThan(150);
  });
});

const RIDER = {
  start: { road: "main", distance: 250 },
  finish: { road: "main", distance: 480 },
  startSpeed: 5,
  autopilot: { speed: 5, reaction: 10 },
};

describe("an actor on a path", () => {
  const PATH = [
    [400, -8],
    [400, 8],
  ];
  const stepsOut = async (keys = {}, conflict = {}) =>
    ride(
      await scenarioWith({
        rider: RIDER,
        actors: [{ id: "child", type: "child", path: PATH, speed: 2, reacts: false }],
        conflicts: [{ actor: "child", at: [400, -3.2], timeToArrival: 3, ...conflict }],
        ...keys,
      }),
      { watched: ["child"], seconds: 33 },
    );

  it("reaches the place when the rider is the time to arrival away", async () => {
    const { tracks, eventsOf } = await stepsOut();
    const there = tracks.child.find(({ y }) => y >= -3.2);
    expect(Math.abs((400 - stateAt(tracks.rider, there.time).x) / 5 - 3)).toBeLessThan(0.1);
    expect(eventsOf("conflict-missed")).toEqual([]);
  });

  it("sets off on time from a place that is the start of its path", async () => {
    const { tracks, eventsOf } = await stepsOut({}, { at: PATH[0] });
    const there = tracks.child.find(({ y }) => y >= -7.95);
    expect(Math.abs((400 - stateAt(tracks.rider, there.time).x) / 5 - 3)).toBeLessThan(0.1);
    expect(eventsOf("conflict-missed")).toEqual([]);
  });

  it("hits neither a house that was filled in nor a slower one ahead", async () => {
    const northwards = (from) => [from, 80].map((y) => [100, y]);
    const actors = [
      { id: "slow", type: "bicycle", path: northwards(20), speed: 2 },
      { id: "lorry", type: "lorry", path: northwards(5), speed: 8 },
    ];
    const { eventsOf, tracks } = ride(await scenarioWith({ rider: RIDER, actors, scenery: { fill: true } }), {
      watched: ["lorry"],
      seconds: 20,
    });
    expect(eventsOf("collision")).toEqual([]);
    expect(tracks.lorry.at(-1).y).toBeGreaterThan(45);
  });

  it("gives its stimulus as it comes out from behind a building", async () => {
    const outline = [
      [360, -5],
      [398, -5],
      [398, -20],
      [360, -20],
    ];
    const scenery = { fill: false, buildings: [{ outline, levels: 2 }] };
    const seenAt = async (keys) => {
      const { tracks, eventsOf } = await stepsOut(keys, { stimulus: "visible" });
      return stateAt(tracks.child, eventsOf("stimulus")[0].time).y;
    };
    expect(await seenAt({})).toBeLessThan(-7.8);
    expect(await seenAt({ scenery })).toBeCloseTo(-5.3, 0);
  });

  it("is seen over a low hedge, but not over a high one or through fog", SLOW, async () => {
    const seen = async (keys) => {
      const { tracks, eventsOf } = await stepsOut(keys, { stimulus: "visible" });
      const [child, rider] = [tracks.child, tracks.rider].map((track) => stateAt(track, eventsOf("stimulus")[0].time));
      const eyes = { ...rider.box, x: rider.x + KINDS.bicycle.ridden.eyes.ahead, halfLength: 0, halfWidth: 0 };
      return { y: child.y, distance: boxDistance(eyes, child.box) };
    };
    const points = [360, 398].map((x) => [x, -5.4]);
    const hedge = (height) => ({ scenery: { fill: false, objects: [{ kind: "hedge", points, height }] } });
    expect((await seen(hedge(1))).y).toBeLessThan(-7.8);
    expect((await seen(hedge(1.8))).y).toBeCloseTo(-5.3, 0);
    expect((await seen({ weather: { visibility: 12 } })).distance).toBeCloseTo(12, 1);
  });

  it("gives no stimulus if it crosses and is gone within the fog", async () => {
    const { eventsOf } = await stepsOut({ weather: { visibility: 5 } }, { stimulus: "visible", timeToArrival: 6 });
    expect(eventsOf("conflict")).toHaveLength(1);
    expect(eventsOf("stimulus")).toEqual([]);
  });
});

it("brings an actor that is written in place on behind the rider, for its pass", async () => {
  const conflicts = [{ id: "pass", actor: { type: "lorry" }, at: [420, -2], clearance: 0.5, speed: 13.5 }];
  const { tracks, eventsOf } = ride(await scenarioWith({ rider: RIDER, conflicts }), { watched: ["pass"] });
  expect(stateAt(tracks.rider, tracks.pass[0].time).x - tracks.pass[0].x).toBeGreaterThan(180);
  expect(Math.abs(closestApproach(tracks.rider, tracks.pass).distance - 0.5)).toBeLessThan(0.05);
  expect(Math.abs(stateAt(tracks.pass, eventsOf("conflict")[0].time).speed - 13.5)).toBeLessThan(0.3);
});
