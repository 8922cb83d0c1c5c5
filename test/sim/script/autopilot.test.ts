import { describe, expect, it } from "vitest";
import { laneFinder } from "../../../src/model/network/lane-finder.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { load } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { closestApproach, ride, scenarioWith, stateAt } from "./support.ts";

const CROSSROADS = [
  {
    id: "main",
    points: [
      [-150, 0],
      [150, 0],
    ],
  },
  {
    id: "side",
    points: [
      [0, -150],
      [0, 150],
    ],
    priority: 1,
  },
];
const ACROSS = { start: [-80, -2], finish: [60, -2], startSpeed: 5 };
const ALONG = { start: [20, -2], finish: [250, -2], startSpeed: 5 };

const metresRidden = (track) => track.reduce((sum, { speed }) => sum + speed / 100, 0);
const furthestFromALane = ({ network }, track) =>
  Math.max(...track.filter((_, tick) => tick % 50 === 0).map(({ x, y }) => laneFinder(network).nearest(x, y).distance));

describe("the autopilot", () => {
  it.each([3, 5, 8])("finds its line and holds it and %s m/s", async (speed) => {
    const rider = { start: [10, -1], heading: 80, finish: [400, -2], startSpeed: speed, autopilot: { speed } };
    const { tracks, eventsOf } = ride(await scenarioWith({ rider }));
    const settled = tracks.rider.filter(({ time }) => time > 10);
    // 0.9 m from the kerb of a lane of 3.2 m.
    expect(Math.max(...settled.map(({ y }) => Math.abs(y + 2.3)))).toBeLessThan(0.02);
    expect(Math.max(...settled.map((state) => Math.abs(state.speed - speed)))).toBeLessThan(0.02);
    expect(eventsOf("end")).toMatchObject([{ text: "the rider reached the finish" }]);
    expect(tracks.rider.at(-1).x).toBeCloseTo(400, 0);
  });

  it.each([
    ["bicycle", "side", 7],
    ["bicycle", "-side", 7],
    ["car", "side", 12],
    ["car", "-side", 12],
  ])("slows a %s for the turn into %s and stays on the road", async (vehicle, road, speed) => {
    const rider = { vehicle, route: ["main", road], startSpeed: speed, autopilot: { speed } };
    const scenario = await scenarioWith({ roads: CROSSROADS, rider });
    const { tracks, eventsOf } = ride(scenario);
    expect(Math.min(...tracks.rider.map((state) => state.speed))).toBeLessThan(0.75 * speed);
    expect(furthestFromALane(scenario, tracks.rider)).toBeLessThan(1.6);
    expect(tracks.rider.at(-1).y * (road === "side" ? 1 : -1)).toBeGreaterThan(140);
    expect(eventsOf("end")).toHaveLength(1);
  });

  it("waits at the line while the light is red", async () => {
    const lights = {
      manual: {
        main: [
          { time: 0, status: 0 },
          { time: 30, status: 1 },
        ],
      },
    };
    const crossings = [{ at: [0, 0], radius: 12, lights }];
    const { tracks, eventsOf } = ride(await scenarioWith({ roads: CROSSROADS, crossings, rider: ACROSS }));
    const waiting = stateAt(tracks.rider, 29.9);
    expect(waiting.speed).toBeCloseTo(0, 1);
    expect(waiting.x).toBeLessThan(-12);
    expect(waiting.x).toBeGreaterThan(-14);
    expect(eventsOf("end")[0].time).toBeLessThan(50);
  });

  it("comes to rest at a stop sign", async () => {
    const crossings = [{ at: [0, 0], rightOfWay: "stop" }];
    const { tracks, eventsOf } = ride(await scenarioWith({ roads: CROSSROADS, crossings, rider: ACROSS }));
    expect(Math.min(...tracks.rider.map(({ speed }) => speed))).toBeLessThan(0.3);
    expect(eventsOf("end")).toHaveLength(1);
  });

  it("gives way to a stream with priority", async () => {
    const flows = [{ id: "stream", route: ["side"], perHour: 1500, end: 20 }];
    const { tracks, eventsOf } = ride(await scenarioWith({ roads: CROSSROADS, rider: ACROSS, traffic: { flows } }));
    expect(stateAt(tracks.rider, 25).x).toBeLessThan(-4);
    expect(eventsOf("collision")).toEqual([]);
    expect(eventsOf("end")).toHaveLength(1);
  });

  it.each([2, 3])(
    "turns round in dead ends clear of the traffic that turns there too, with seed %s",
    SLOW,
    async (seed) => {
      const roads = [
        {
          id: "main",
          points: [
            [0, 0],
            [90, 0],
          ],
        },
      ];
      const keys = { roads, seed, rider: { vehicle: "car", start: [40, -2] }, traffic: { vehicles: 3, cyclists: 1 } };
      const { tracks, eventsOf } = ride(await scenarioWith(keys), { seconds: 120 });
      expect(eventsOf("collision")).toEqual([]);
      expect(metresRidden(tracks.rider)).toBeGreaterThan(500);
    },
  );

  it("rides round a car that has stopped with its nose in the way in a crossing", async () => {
    const actors = [{ id: "car", start: [-1.6, 8], route: ["-side"], speed: 1, startSpeed: 1 }];
    const triggers = [{ at: [-1.6, -2.6], radius: 0.3, who: "car", do: [{ stop: "car" }] }];
    const { eventsOf } = ride(await scenarioWith({ roads: CROSSROADS, rider: ACROSS, actors, triggers }), {
      seconds: 70,
    });
    expect(eventsOf("collision")).toEqual([]);
    expect(eventsOf("end")).toHaveLength(1);
  });

  it("backs up where it stands too close to steer round", async () => {
    const traffic = { parked: [{ id: "car", at: [22.9, -2.3] }] };
    const rider = { start: [20, -2], finish: [60, -2] };
    const { tracks, eventsOf } = ride(await scenarioWith({ rider, traffic }), { seconds: 40 });
    expect(Math.min(...tracks.rider.map(({ x }) => x))).toBeLessThan(19.5);
    expect(eventsOf("collision")).toEqual([]);
    expect(eventsOf("end")).toHaveLength(1);
  });

  it("follows someone slower", async () => {
    const actors = [{ id: "slow", type: "lorry", start: [60, -2], route: ["main"], speed: 2.5 }];
    const { tracks } = ride(await scenarioWith({ rider: ALONG, actors }), { watched: ["slow"], seconds: 50 });
    expect(closestApproach(tracks.rider, tracks.slow).distance).toBeGreaterThan(2);
    expect(Math.abs(tracks.rider.at(-1).speed - 2.5)).toBeLessThan(0.3);
  });

  it("steers round a car parked in its way, without stopping", async () => {
    const traffic = { parked: [{ id: "car", at: [120, -2.3] }] };
    const { tracks, eventsOf } = ride(await scenarioWith({ rider: ALONG, traffic }), { watched: ["car"] });
    expect(closestApproach(tracks.rider, tracks.car).distance).toBeGreaterThan(0.3);
    expect(Math.min(...tracks.rider.map(({ speed }) => speed))).toBeGreaterThan(1);
    expect(eventsOf("end")).toHaveLength(1);
  });

  it.each([0.6, 1.4])("brakes for a door after its reaction time of %s s", async (reaction) => {
    const traffic = { parked: [{ id: "car", at: [120, -3.9] }] };
    const triggers = [{ at: [120, -2], secondsBefore: 2.5, do: [{ door: "car" }] }];
    const { tracks, eventsOf } = ride(
      await scenarioWith({ rider: { ...ALONG, autopilot: { reaction } }, traffic, triggers }),
    );
    const braking = tracks.rider.find(({ speed }) => speed < 4.95);
    expect(Math.abs(braking.time - eventsOf("stimulus")[0].time - reaction)).toBeLessThan(0.2);
    expect(eventsOf("collision")).toEqual([]);
    expect(eventsOf("end")).toHaveLength(1);
  });

  it("wanders without a route, turns round in dead ends, and takes the same way for the same seed", SLOW, async () => {
    const wander = async (seed) => {
      const scenario = await scenarioWith({ roads: CROSSROADS, rider: { start: [-40, -2] } }, { seed });
      const { rider } = ride(scenario, { seconds: 200 }).tracks;
      expect(metresRidden(rider)).toBeGreaterThan(800);
      expect(furthestFromALane(scenario, rider)).toBeLessThan(4);
      return rider.at(-1);
    };
    const ends = await Promise.all([1, 1, 2].map(wander));
    expect(ends[1]).toEqual(ends[0]);
    expect(ends[2]).not.toEqual(ends[0]);
  });
});

describeWith(["shared"], "the autopilot on a SUMO map", () => {
  it("keeps riding, on the roads and clear of the traffic", SLOW, async () => {
    const scenario = await load(sharedPath("corpus/vce-dooring-demo/parkingAreaOnRoad.sumo.cfg"));
    const { tracks, eventsOf } = ride(scenario, { seconds: 120 });
    expect(metresRidden(tracks.rider)).toBeGreaterThan(250);
    expect(furthestFromALane(scenario, tracks.rider)).toBeLessThan(4);
    expect(eventsOf("collision")).toEqual([]);
  });
});
