// A headless ride poses only those near the rider, and parked cars rest. Neither may change what happens.
import { query } from "bitecs";
import { describe, expect, it } from "vitest";
import { MemorySink } from "../../../src/app/ride/memory-sink.ts";
import { recordRide } from "../../../src/app/ride/record-ride.ts";
import { Ride } from "../../../src/app/ride/ride.ts";
import { boxesOverlap } from "../../../src/base/geometry/box.ts";
import { roadUserBox } from "../../../src/sim/contact/outlines.ts";
import { direct } from "../../../src/sim/traffic/orders/orders.ts";
import { trafficOf } from "../../../src/sim/traffic/state/traffic.ts";
import { riderOf } from "../../../src/sim/world/road-users.ts";
import { advance, startSimulation } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { scenarioWith } from "../script/support.ts";

const line = (id, from, to, keys = {}) => ({ id, points: [from, to], ...keys });
const TOWN = {
  roads: [
    line("a", [-300, 0], [300, 0], { lanes: 2, priority: 1 }),
    line("b", [-220, -150], [-220, 150]),
    line("c", [170, -150], [190, 150], { laneWidth: 4.5 }),
  ],
  rider: { start: { road: "a", distance: 20 } },
};
const HEADLESS = { posesWanted: false };

/** Everyone's state on each second, the rider's on each tick, and all events. */
async function history(scenario, seconds, settings, prepare = async (_ride) => {}) {
  const ride = new Ride(scenario, {
    settings: { rider: true, autopilot: true, ...settings },
    end: scenario.begin + seconds,
  });
  const log = [];
  await prepare(ride);
  ride.afterTick((world) => {
    const { Pose, Drive, Walker, RoadUser } = world.components;
    log.push(...world.events.map((event) => JSON.stringify(event)), Pose.x[riderOf(world)], Pose.y[riderOf(world)]);
    if (world.tick % 100 !== 0) return;
    const inOrder = (component) =>
      [...query(world, [component])].sort((a, b) => RoadUser.serial[a] - RoadUser.serial[b]);
    log.push(
      ...inOrder(Drive).map((one) => Drive.odometer[one]),
      ...inOrder(Walker).flatMap((one) => [Walker.x[one], Walker.y[one]]),
    );
  });
  while (!ride.isOver) ride.step();
  expect((await ride.finished).error).toBeUndefined();
  return { log, settings: ride.world.settings };
}

describe("a ride by autopilot", () => {
  it.each([
    ["among walkers", { traffic: { vehicles: 30, cyclists: 10, walkers: 40, mix: { car: 8, bus: 1 } } }],
    ["among vehicles alone, after a warm-up", { warmUp: 10, traffic: { vehicles: 40, cyclists: 10 } }],
    ["past cars parked in a lane", { traffic: { vehicles: 30, parked: [{ at: [-180, -5.2], count: 4 }] } }],
  ])("is the same %s, whether it is recorded, viewed or neither", SLOW, async (_, keys) => {
    const scenario = await scenarioWith({ ...TOWN, ...keys });
    const plain = await history(scenario, 45, HEADLESS);
    const recorded = await history(
      scenario,
      45,
      HEADLESS,
      async (ride) => void (await recordRide(ride, () => new MemorySink())),
    );
    const viewed = await history(scenario, 45, { viewed: true });
    expect([plain, recorded, viewed].map(({ settings }) => settings.tickPosesWanted)).toEqual([false, false, true]);
    expect(recorded.log).toEqual(plain.log);
    expect(viewed.log).toEqual(plain.log);
  });

  it("meets the same vehicle on the same tick when only its vicinity is posed", async () => {
    const actors = [{ id: "car", start: [5, -1.6], route: ["main"], speed: 12, reacts: false }];
    const scenario = await scenarioWith({ rider: { start: [60, -1.6], heading: 90 }, actors });
    const plain = await history(scenario, 15, HEADLESS);
    expect(plain.settings.tickPosesWanted).toBe(false);
    expect(plain.log.filter((entry) => `${entry}`.includes('"collision"'))).not.toEqual([]);
    expect((await history(scenario, 15, { viewed: true })).log).toEqual(plain.log);
  });
});

describe("a car parked in a lane, far from the rider", () => {
  const keys = { rider: { start: [590, -2.3], heading: 90 }, traffic: { parked: [{ id: "left", at: [80, -1.6] }] } };

  it.each([true, false])(
    "is hit on the very tick on which the bodies first overlap, with all poses wanted: %s",
    async (posesWanted) => {
      const actors = [{ id: "car", start: [5, -1.6], route: ["main"], speed: 11, reacts: false }];
      const simulation = startSimulation(await scenarioWith({ ...keys, actors }), {
        rider: true,
        autopilot: true,
        posesWanted,
      });
      const gaps = [];
      const events = advance(simulation, 14, (world) => {
        const [car, left] = ["car", "left"].map((name) => world.roadUsersByName.get(name));
        if (car === undefined) return;
        // It drives on the parked car's line, whatever stands there.
        direct(world, car, { ignores: 0xff });
        const { Pose, Body } = world.components;
        const overlaps = boxesOverlap(roadUserBox(world, car), roadUserBox(world, left));
        if (overlaps) gaps.push({ time: world.time, depth: Pose.x[car] - Pose.x[left] + Body.length[left] });
      });
      expect(events.filter(({ type }) => type === "collision")).toMatchObject([
        { subject: "left", other: "car", time: gaps[0].time },
      ]);
      expect(gaps[0].depth).toBeLessThan(0.12);
    },
  );

  it("is reported once if it stands in another from the start", async () => {
    const parked = [
      { id: "left", at: [80, -1.6] },
      { id: "other", at: [82, -1.6] },
      { id: "clear", at: [120, -1.6] },
    ];
    const scenario = await scenarioWith({ ...keys, traffic: { parked } });
    const events = advance(startSimulation(scenario, { rider: true, autopilot: true, ...HEADLESS }), 2);
    expect(events.filter(({ type }) => type === "collision")).toMatchObject([
      { subject: "left", other: "other", time: 0 },
    ]);
  });

  it.each([
    ["alone", {}],
    ["before a warm-up", { warmUp: 1 }],
    ["beside an actor, who starts close behind it", { actors: [{ id: "car", start: [20, -1.6], speed: 5 }] }],
  ])("has no random vehicle put into it at the start: %s", async (_, more) => {
    const traffic = { vehicles: 25, parked: [{ at: [30, -1.6], count: 50 }] };
    const simulation = startSimulation(await scenarioWith({ ...keys, ...more, traffic }), { rider: true });
    const { world } = simulation;
    expect(advance(simulation, 1).filter(({ type }) => type === "collision")).toEqual([]);
    expect(query(world, [world.components.Drive]).length).toBeGreaterThan(10);
    expect(world.roadUsersByName.has("car")).toBe("actors" in more);
  });

  it("is marked for the traffic where it is, after it has been moved too", async () => {
    const simulation = startSimulation(await scenarioWith(keys), { rider: true });
    const { world } = simulation;
    const left = world.roadUsersByName.get("left");
    const marked = () => {
      advance(simulation, 0.3);
      const { marks, tracks } = trafficOf(world);
      const fronts = [];
      for (let lane = 0; lane < tracks.laneCount; lane++)
        for (let mark = marks.firstOn(lane); mark; mark = mark.next)
          if (mark.owner === left) fronts.push(Math.round(mark.front));
      return fronts;
    };
    const before = marked();
    expect(before).toContain(Math.round(world.components.Pose.x[left]));
    expect(marked()).toEqual(before);
    world.components.Pose.x[left] = 120;
    expect(marked()).toContain(120);
    expect(marked()).toHaveLength(before.length);
  });
});
