import { defineResource } from "../../base/ecs/world.ts";
import type { Departure } from "../../model/demand/demand.ts";
import type { World } from "../world/world.ts";
import type { Applicant } from "./trips/entry.ts";

/** Those who wait to enter by the same lanes. Only the first is tried, so that a long line costs nothing. */
export interface DepartureLine {
  waiting: Departure[];
  /** Where the first is in `waiting`, and its route once that has been worked out. */
  head: number;
  applicant?: Applicant;
}

export const departureLines = defineResource("departure-lines", (_: World) => new Map<string, DepartureLine>());

/** The vehicle enters at the first traffic step with room for it, after those that asked for the same place before it. */
export function requestDeparture(world: World, departure: Departure): void {
  const lines = departureLines(world);
  const { edges, type, ends } = departure;
  const key = `${edges[0]} ${type.vehicleClass} ${ends.departLane} ${ends.departPos}`;
  const line = lines.get(key) ?? { waiting: [], head: 0 };
  line.waiting.push(departure);
  lines.set(key, line);
}

/** How many have asked to depart and are not on the road yet. */
export function waitingDepartures(world: World): number {
  let count = 0;
  for (const { waiting, head } of departureLines(world).values()) count += waiting.length - head;
  return count;
}

/** Drops the first of a line. */
export function advanceLine(line: DepartureLine): void {
  line.applicant = undefined;
  line.head++;
  if (2 * line.head < line.waiting.length) return;
  line.waiting = line.waiting.slice(line.head);
  line.head = 0;
}
