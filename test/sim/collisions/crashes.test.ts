import { describe, expect, it } from "vitest";
import { riderOf, spawnRoadUser } from "../../../src/sim/world/road-users.ts";
import { advance, startSimulation } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { ride, STREET, scenarioWith, stateAt } from "../script/support.ts";

const roads = [
  { ...STREET[0], priority: 1 },
  {
    id: "side",
    points: [
      [150, -200],
      [150, 200],
    ],
  },
];
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

describe.each(["car", "bus", "bicycle"])("a %s that is staged to hit the rider", (type) => {
  it.each([
    ["from the right", { start: { road: "side", distance: 80 }, route: ["side"] }, [151.6, -2.3], 7],
    ["from the left", { route: ["-side"] }, [148.4, -2.3], 12],
    ["as it turns", { start: { road: "main", distance: 5 }, route: ["main", "-side"] }, [147, -3], 5],
  ])("%s stops, as does the rider, and both go on later", SLOW, async (_, way, at, speed) => {
    const scenario = await scenarioWith({
      roads,
      crossings: [{ at: [150, 0], zebras: false }],
      rider: { start: [30, -2], finish: [220, -2], startSpeed: 4, autopilot: { reaction: 10, speed: 4 } },
      actors: [{ id: "other", type, ...way }],
      conflicts: [{ actor: "other", at, gap: 0, speed: type === "bicycle" ? 5 : speed }],
    });
    const { eventsOf, tracks } = ride(scenario, { seconds: 120, watched: ["other"] });
    const [{ time }] = eventsOf("collision");
    const hit = stateAt(tracks.rider, time);
    expect(hit.speed).toBe(0);
    expect(stateAt(tracks.other, time + 2).speed).toBe(0);
    const shoved = tracks.rider.slice(1).map((state, at) => (state.speed === 0 ? apart(state, tracks.rider[at]) : 0));
    expect(shoved.reduce((sum, metres) => sum + metres)).toBeLessThan(0.5);
    expect([eventsOf("conflict").length, eventsOf("conflict-missed").length]).toEqual([1, 0]);
    expect(eventsOf("end")).toMatchObject([{ text: "the rider reached the finish" }]);
    expect(apart(tracks.other.at(-1), hit)).toBeGreaterThan(15);
  });
});

describe("a rider who stands across the road", () => {
  async function standing(keys = {}) {
    const simulation = startSimulation(await scenarioWith({ rider: { start: [100, -20] }, ...keys }), { rider: true });
    const { world } = simulation;
    const { Pose, Motion } = world.components;
    const rider = riderOf(world);
    const putAt = (x) => {
      [Pose.x[rider], Pose.y[rider], Pose.heading[rider]] = [x, -1, Math.PI / 2];
    };
    return { simulation, world, rider, putAt, Pose, Motion };
  }

  it("is not shoved by traffic that cannot stop, which waits until the way is clear", async () => {
    const flows = [{ id: "f", route: ["main"], perHour: 1800, count: 2 }];
    const { simulation, world, rider, putAt, Pose, Motion } = await standing({ traffic: { flows } });
    advance(simulation, 10.03);
    const [car, follower] = ["f.0", "f.1"].map((name) => world.roadUsersByName.get(name));
    const x = Pose.x[car] + 2;
    putAt(x);
    let front = Pose.x[car];
    const events = advance(simulation, 20, () => {
      expect(Pose.x[car]).toBeGreaterThan(front - 1e-6);
      front = Pose.x[car];
      expect(Pose.x[follower]).toBeLessThan(front - world.components.Body.length[car]);
    });
    expect(events).toMatchObject([{ type: "collision", other: "f.0" }]);
    expect([Pose.x[rider] - x < 0.3, Motion.speed[car]]).toEqual([true, 0]);
    Pose.y[rider] = -20;
    advance(simulation, 10);
    expect(Motion.speed[car]).toBeGreaterThan(5);
  });

  it("stops a robot that keeps on driving", async () => {
    const robots = [
      { name: "pusher", type: "car", start: [80, -1.6], heading: 90, actuators: [{ name: "motion", type: "v_omega" }] },
    ];
    const { simulation, world, rider, putAt, Pose, Motion } = await standing({ robots });
    const robot = world.roadUsersByName.get("pusher");
    putAt(100);
    world.components.Twist.v[robot] = 6;
    expect(advance(simulation, 8).filter(({ type }) => type === "collision")).toHaveLength(1);
    expect(Pose.x[rider]).toBeCloseTo(100, 1);
    expect(Motion.speed[robot]).toBeLessThan(0.1);
  });

  it("stays in place under a vehicle that is moved from elsewhere", async () => {
    const { simulation, world, rider, putAt, Pose, Motion } = await standing();
    const description = { name: "far", typeName: "car", shape: "car", colour: 0, length: 5, width: 1.8, height: 1.5 };
    const car = spawnRoadUser(world, description);
    putAt(100);
    [Pose.x[car], Pose.y[car], Motion.speed[car]] = [90, -1.6, 8];
    const events = advance(simulation, 4, () => {
      Pose.x[car] += 0.08;
    });
    expect(events).toMatchObject([{ type: "collision", other: "far" }]);
    expect([Pose.x[rider], Pose.y[rider]]).toEqual([100, -1]);
  });
});
