import { defineResource } from "../../base/ecs/world.ts";
import { type LaneIndex, type LightIndex, NONE } from "../../model/network/network.ts";
import type { LightPhase, LightProgram } from "../../model/network/traffic-light.ts";
import { isGreen } from "../../model/network/traffic-light.ts";
import { vehicleWithin } from "../traffic/detectors.ts";
import { trafficOf } from "../traffic/state/traffic.ts";
import type { World } from "../world/world.ts";
import { parameter } from "./parameters.ts";
import { signalLinks } from "./signals.ts";

// SUMO's `delay_based` control: a green lasts while it serves someone who has lost time, or nobody else waits.

/** By light and then by serial: the time that each vehicle in range had lost before it came into range. */
const earlierLosses = defineResource("earlier-losses", (_: World) => new Map<LightIndex, Map<number, number>>());

/** Each incoming lane, and whether the phase shows it any green. */
function approaches(world: World, light: LightIndex, phase: LightPhase): Map<LaneIndex, boolean> {
  const { lanes, edges } = world.scenario.network;
  const found = new Map<LaneIndex, boolean>();
  for (const { from, signal } of signalLinks(world)[light].flat()) {
    if (edges[lanes[from].edge].kind === "road") found.set(from, found.get(from) || isGreen(phase.state[signal]));
  }
  return found;
}

export function delayHoldsGreen(world: World, light: LightIndex, program: LightProgram, phase: LightPhase): boolean {
  const { Drive, TripLog, RoadUser } = world.components;
  const { order } = trafficOf(world);
  const before = earlierLosses(world).get(light);
  const inRange = new Map<number, number>();
  let [servesDelayed, othersWait] = [false, false];
  for (const [lane, hasGreen] of approaches(world, light, phase)) {
    const { length } = world.scenario.network.lanes[lane];
    const from = length - parameter(program, "detectorRange");
    othersWait ||= !hasGreen && vehicleWithin(world, lane, from, length);
    for (let vehicle = order.last[lane]; vehicle !== NONE; vehicle = Drive.ahead[vehicle]) {
      if (Drive.position[vehicle] < from) continue;
      const earlier = before?.get(RoadUser.serial[vehicle]) ?? TripLog.timeLoss[vehicle];
      inRange.set(RoadUser.serial[vehicle], earlier);
      servesDelayed ||= hasGreen && TripLog.timeLoss[vehicle] - earlier > parameter(program, "minTimeloss");
    }
  }
  earlierLosses(world).set(light, inRange);
  return servesDelayed || !othersWait;
}
