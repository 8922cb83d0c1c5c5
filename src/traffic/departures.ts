import type { Departure } from "../demand/demand.ts";
import { defineResource } from "../ecs/world.ts";
import type { World } from "../simulation/world.ts";

const departureQueue = defineResource((_: World): Departure[] => []);

/** The vehicle enters at the first traffic step with room for it, after those that asked for its road before it. */
export function requestDeparture(world: World, departure: Departure): void {
  departureQueue(world).push(departure);
}

/** How many have asked to depart and are not on the road yet. */
export function waitingDepartures(world: World): number {
  return departureQueue(world).length;
}

/** False if no vehicle of that name is waiting. */
export function cancelDeparture(world: World, name: string): boolean {
  const queue = departureQueue(world);
  const at = queue.findIndex((departure) => departure.name === name);
  if (at >= 0) queue.splice(at, 1);
  return at >= 0;
}
