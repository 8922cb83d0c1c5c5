import { expect, it } from "vitest";
import { SLOW } from "../../support/tiers.ts";
import { closestApproach, ride, STREET, scenarioWith, stateAt } from "./support.ts";

/** The rider brakes at `x` metres along the street, and sets off again 12 s later. */
async function rideBraking(keys, { x, speed, vehicle = "bicycle" }) {
  const [start, finish] = [250, 540].map((distance) => ({ road: "main", distance }));
  const rider = { vehicle, start, finish, startSpeed: speed, autopilot: { speed } };
  const scenario = await scenarioWith({ duration: 110, rider, ...keys });
  let until = Number.NaN;
  const afterTick = ({ time, components }, entity) => {
    if (components.Pose.x[entity] > x) until ||= time + 12;
    scenario.script.autopilot.speed = time < until ? 0 : speed;
  };
  return ride(scenario, { watched: ["actor"], afterTick });
}

it.each([
  { type: "lorry", speed: 10, clearance: 1.5, riders: 6.5 },
  { type: "bus", speed: 12, clearance: 0.6, riders: 6 },
  { type: "car", speed: 12.5, clearance: 1, riders: 5 },
])("a $type keeps its clearance wherever the rider stops as it pulls out", SLOW, async ({ type, riders, ...pass }) => {
  const conflicts = [{ id: "actor", actor: { type }, at: [420, -2], ...pass }];
  for (let x = 385; x < 410; x += 3) {
    const { tracks, eventsOf } = await rideBraking({ conflicts }, { x, speed: riders });
    const lostInASecond = tracks.actor.slice(100).map(({ speed }, at) => tracks.actor[at].speed - speed);
    expect([...eventsOf("collision"), ...eventsOf("conflict-missed")], `at ${x}`).toEqual([]);
    expect(eventsOf("conflict")).toHaveLength(1);
    expect(closestApproach(tracks.rider, tracks.actor).distance, `at ${x}`).toBeGreaterThan(pass.clearance - 0.05);
    expect(Math.max(...lostInASecond), `at ${x}`).toBeLessThan(4.6);
  }
});

it.each([392, 395, 398])("an overtaker goes by a rider in a car who brakes at %i m", SLOW, async (x) => {
  const conflicts = [{ id: "actor", actor: { type: "car" }, at: [420, -2], speed: 13, clearance: 1 }];
  const { tracks, eventsOf } = await rideBraking({ conflicts }, { x, speed: 9, vehicle: "car" });
  expect(eventsOf("conflict-missed")).toEqual([]);
  expect(closestApproach(tracks.rider, tracks.actor).distance).toBeGreaterThan(0.95);
});

it("an overtaker that hurries after a fast rider who never brakes does not commit early", SLOW, async () => {
  const conflicts = [{ id: "actor", actor: { type: "car" }, at: [420, -2], speed: 9, clearance: 1 }];
  const { eventsOf } = await rideBraking({ conflicts }, { x: Number.POSITIVE_INFINITY, speed: 8 });
  expect(eventsOf("conflict")[0].time - eventsOf("stimulus")[0].time).toBeLessThan(5);
});

function hook(type, bikeLane) {
  const side = { id: "side", points: [0, -130].map((y) => [450, y]), speedLimit: 30 };
  return {
    roads: [{ ...STREET[0], bikeLane, priority: 1 }, side],
    actors: [{ id: "actor", type, start: { road: "main", distance: 225 }, route: ["main", "side"] }],
    conflicts: [{ actor: "actor", at: [447, -4], gap: 1, speed: 5.5 }],
  };
}

it("an actor that has stopped across the bike lane drives on if the rider waits for it", SLOW, async () => {
  const { tracks, eventsOf } = await rideBraking(hook("van", true), { x: 428, speed: 5 });
  expect(eventsOf("conflict-missed").map(({ text }) => text)).toEqual(["actor: each waited for the other"]);
  const inTheSideStreet = tracks.actor.find(({ y }) => y < -8);
  expect(stateAt(tracks.rider, inTheSideStreet.time).speed).toBe(0);
  expect(eventsOf("collision")).toEqual([]);
  expect(tracks.rider.at(-1).x).toBeGreaterThan(535);
});

it.each([404, 416, 420])("one that misses its turn for a stop at %i m stays clear of the rider", SLOW, async (x) => {
  const { tracks, eventsOf } = await rideBraking(hook("lorry", false), { x, speed: 5 });
  expect(eventsOf("conflict-missed")).toHaveLength(1);
  expect(eventsOf("collision")).toEqual([]);
  expect(tracks.rider.at(-1).x).toBeGreaterThan(535);
});
