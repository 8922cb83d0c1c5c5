import { linkIsOpen } from "../../../model/demand/router.ts";
import type { EdgeIndex, Network } from "../../../model/network/network.ts";
import { type ClassMask, permits, VehicleClass } from "../../../model/network/vehicle-class.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { LEAST_BEHIND, SPEEDING } from "../../../model/scenario/staging-reach.ts";
import { figure, laneAt, legAt, type Scene } from "./scene.ts";
import { latestPass } from "./speeds.ts";

/** Whether a class can drive `metres` up to the start of an edge, without turning round. */
function hasRoadBefore(network: Network, edge: EdgeIndex, user: ClassMask, metres: number): boolean {
  const { lanes, links } = network;
  const reached = new Map([[edge, 0]]);
  for (const [to, covered] of reached) {
    if (covered >= metres) return true;
    for (const link of links) {
      if (lanes[link.to].edge !== to || link.direction === "t" || !linkIsOpen(network, link, user)) continue;
      const length = [link.from, ...link.via].reduce((sum, lane) => sum + lanes[lane].length, 0);
      if (!reached.has(lanes[link.from].edge)) reached.set(lanes[link.from].edge, covered + length);
    }
  }
  return false;
}

/** Why an actor that is written in place cannot be brought on, if it cannot. */
export function noEntrance({ network, rider }: Scene, { entrant, speed = 0 }: StagedConflict): string | undefined {
  if (!entrant) return undefined;
  const { type } = entrant;
  const user = VehicleClass[type.vehicleClass];
  const { edge, speed: limit } = laneAt(network, rider, rider.place);
  const { lanes, id } = network.edges[edge];
  if (!lanes.some((lane) => permits(network.lanes[lane].allow, user)))
    return `needs the type "${type.id}" on "${id}", where class ${type.vehicleClass} may not drive`;
  const gaining = Math.min(type.maxSpeed, Math.max(SPEEDING * limit, speed)) - rider.speed;
  if (gaining <= 0) return undefined;
  const catchingUp = (rider.speed * LEAST_BEHIND) / gaining - latestPass(rider);
  if (rider.place - rider.start < catchingUp)
    return `lies only ${figure(rider.place - rider.start, "m")} from the rider's start, too near for its actor to catch up`;
  const needed = type.length + LEAST_BEHIND + catchingUp;
  if (hasRoadBefore(network, edge, user, needed - (rider.place - rider.legs[legAt(rider, rider.place)].from)))
    return undefined;
  return `has no road behind the rider on which to bring on its actor: that takes ${figure(needed, "m")} before the place`;
}
