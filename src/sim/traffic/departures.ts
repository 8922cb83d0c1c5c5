import { defineResource } from "../../base/ecs/world.ts";
import type { Departure } from "../../model/demand/demand.ts";
import type { World } from "../world/world.ts";
import { trafficOf } from "./state/traffic.ts";
import { type Applicant, applicantFor, EntryFinder } from "./trips/entry.ts";
import { admit } from "./trips/lifecycle.ts";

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
function advanceLine(line: DepartureLine): void {
  line.applicant = undefined;
  line.head++;
  if (2 * line.head < line.waiting.length) return;
  line.waiting = line.waiting.slice(line.head);
  line.head = 0;
}

const entryFinderOf = defineResource("entry-finder", (world: World) => new EntryFinder(trafficOf(world)));

/** Puts a vehicle on the road now, if that is safe for it and for those behind it. */
export function tryToEnter(world: World, applicant: Applicant): boolean {
  const finder = entryFinderOf(world);
  const entry = finder.find(applicant);
  if (entry) admit(trafficOf(world), applicant, entry, finder.random);
  return entry !== undefined;
}

/** Lets in whoever `may` enter and has room. One without room waits, unless it `givesUp`. */
export function insertWaiting(
  world: World,
  { may = () => true, givesUp = () => false }: Partial<Record<"may" | "givesUp", (departure: Departure) => boolean>>,
): void {
  const lines = departureLines(world);
  for (const [key, line] of lines) {
    while (line.head < line.waiting.length && may(line.waiting[line.head])) {
      line.applicant ??= applicantFor(trafficOf(world), line.waiting[line.head]);
      if (!tryToEnter(world, line.applicant) && !givesUp(line.applicant.departure)) break;
      advanceLine(line);
    }
    if (line.head === line.waiting.length) lines.delete(key);
  }
}
