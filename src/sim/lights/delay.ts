import { defineResource } from "../../base/ecs/world.ts";
import { type LaneIndex, type LightIndex, NONE } from "../../model/network/network.ts";
import type { Detector, LightPhase, LightProgram } from "../../model/network/traffic-light.ts";
import { isGreen } from "../../model/network/traffic-light.ts";
import { isSeenBy, occupantOf } from "../traffic/detectors.ts";
import { trafficOf } from "../traffic/state/traffic.ts";
import type { World } from "../world/world.ts";
import { parameter } from "./parameters.ts";
import { signalLinks } from "./signals.ts";

// SUMO's `delay_based` control: a green lasts while it serves someone who has lost time, or nobody else waits.

/** By light and then by serial: the time that each vehicle in range had lost before it came into range. */
const earlierLosses = defineResource((_: World) => new Map<LightIndex, Map<number, number>>());

/** Each incoming lane, and whether the phase shows it any green. */
function approaches(world: World, light: LightIndex, phase: LightPhase): Map<LaneIndex, boolean> {
  const { lanes, edges } = world.scenario.network;
  const found = new Map<LaneIndex, boolean>();
  for (const { from, signal } of signalLinks(world)[light].flat()) {
    if (edges[lanes[from].edge].kind === "road") found.set(from, found.get(from) || isGreen(phase.state[signal]));
  }
  return found;
}

function detectorsOf(world: World, program: LightProgram, lane: LaneIndex): Detector[] {
  const { id, length } = world.scenario.network.lanes[lane];
  const range = parameter(program, "detectorRange");
  const own = { lane, from: range < 0 ? 0 : length - range, to: length, types: program.detectedTypes };
  return program.detectors?.[id] ?? [own];
}

export function delayHoldsGreen(world: World, light: LightIndex, program: LightProgram, phase: LightPhase): boolean {
  const { Body, Drive, TripLog, RoadUser } = world.components;
  const { order } = trafficOf(world);
  const before = earlierLosses(world).get(light);
  const inRange = new Map<number, number>();
  let [servesDelayed, othersWait] = [false, false];
  for (const [approach, hasGreen] of approaches(world, light, phase)) {
    for (const detector of detectorsOf(world, program, approach)) {
      const { lane, from, to } = detector;
      othersWait ||= !hasGreen && occupantOf(world, detector) !== NONE;
      for (let vehicle = order.last[lane]; vehicle !== NONE; vehicle = Drive.ahead[vehicle]) {
        const position = Drive.position[vehicle];
        if (position < from || position - Body.length[vehicle] > to || !isSeenBy(world, detector, vehicle)) continue;
        const earlier = before?.get(RoadUser.serial[vehicle]) ?? TripLog.timeLoss[vehicle];
        inRange.set(RoadUser.serial[vehicle], earlier);
        servesDelayed ||= hasGreen && TripLog.timeLoss[vehicle] - earlier > parameter(program, "minTimeloss");
      }
    }
  }
  earlierLosses(world).set(light, inRange);
  return servesDelayed || !othersWait;
}
