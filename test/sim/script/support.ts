import Flatbush from "flatbush";
import { stringify } from "yaml";
import { boxBounds, boxDistance, boxesOverlap } from "../../../src/base/geometry/box.ts";
import { roadUserBox } from "../../../src/sim/contact/outlines.ts";
import { riderOf } from "../../../src/sim/world/road-users.ts";
import { loadTexts, startSimulation } from "../../support/scenarios.ts";

export const STREET = [
  {
    id: "main",
    points: [
      [0, 0],
      [600, 0],
    ],
  },
];

/** A scenario from its keys: a bare street unless they say otherwise. */
export const scenarioWith = (keys, overrides = {}) =>
  loadTexts({ "test.yaml": stringify({ version: 1, roads: STREET, scenery: { fill: false }, ...keys }) }, overrides);

/** Rides by autopilot until the run ends or `seconds` are up. `tracks` holds the rider and `watched` at every tick. */
export function ride(
  scenario,
  { seconds = 300, watched = [], afterTick = (_world, _rider) => {}, autopilot = true } = {},
) {
  const simulation = startSimulation(scenario, { rider: true, autopilot });
  const { world } = simulation;
  const events = [];
  const tracks = Object.fromEntries(["rider", ...watched].map((name) => [name, []]));
  while (!world.ended && world.time < scenario.begin + seconds) {
    simulation.step();
    events.push(...world.events);
    for (const [name, track] of Object.entries(tracks)) {
      const entity = name === "rider" ? riderOf(world) : world.roadUsersByName.get(name);
      if (entity === undefined) continue;
      const { Pose, Motion, Lamps } = world.components;
      const state = {
        x: Pose.x[entity],
        y: Pose.y[entity],
        speed: Motion.speed[entity],
        signals: Lamps.signals[entity],
      };
      track.push({ time: world.time, ...state, box: roadUserBox(world, entity) });
    }
    afterTick(world, riderOf(world));
  }
  const eventsOf = (type) => events.filter((event) => event.type === type);
  return { world, events, eventsOf, tracks };
}

export const stateAt = (track, time) => track.find((state) => state.time >= time - 1e-6);

/** The least distance between two outlines, and both states at that moment. */
export function closestApproach(rider, other) {
  const offset = rider.findIndex(({ time }) => time === other[0].time);
  return other
    .map((state, tick) => ({ rider: rider[offset + tick], other: state }))
    .map((pair) => ({ ...pair, distance: boxDistance(pair.rider.box, pair.other.box) }))
    .reduce((best, next) => (next.distance < best.distance ? next : best));
}

/** The least time between the two bodies' being on the same spot: above 0 if `other` was there first. */
export function timeGap(rider, other) {
  const moving = (track) => track.filter(({ speed }) => speed > 0.1);
  const others = moving(other);
  const index = new Flatbush(others.length);
  const extent = (box) => Object.values(boxBounds(box));
  for (const { box } of others) index.add(...extent(box));
  index.finish();
  let gap = Number.POSITIVE_INFINITY;
  for (const { time, box } of moving(rider)) {
    for (const state of index.search(...extent(box)).map((found) => others[found])) {
      if (Math.abs(time - state.time) < Math.abs(gap) && boxesOverlap(box, state.box)) gap = time - state.time;
    }
  }
  return gap;
}
