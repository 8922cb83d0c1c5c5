import FlatQueue from "flatqueue";
import { defineResource } from "../../base/ecs/world.ts";
import type { Departure, InsertionRules } from "../../model/demand/demand.ts";
import { VehicleClass } from "../../model/network/vehicle-class.ts";
import { runWarnings } from "../world/run-warnings.ts";
import type { World } from "../world/world.ts";
import type { Track } from "./map/tracks.ts";
import { currentApplicant } from "./routing/guidance.ts";
import { roadRulesOf } from "./routing/road-rules.ts";
import { trafficStatistics } from "./state/statistics.ts";
import { trafficOf } from "./state/traffic.ts";
import { type Applicant, applicantFor, EntryFinder } from "./trips/entry.ts";
import { admit } from "./trips/lifecycle.ts";

/** Those who wait to enter by the same lanes. Only the first is tried, so that a long line costs nothing. */
export interface DepartureLine {
  waiting: Departure[];
  /** For each, how many had asked before it, in all lines. */
  tickets: number[];
  /** Where the first is in `waiting`, and its route once that has been worked out. */
  head: number;
  applicant?: Applicant;
}

export const departureLines = defineResource((_: World) => new Map<string, DepartureLine>());

const requests = defineResource((_: World) => ({ count: 0 }));

/** The vehicle enters at the first traffic step with room for it, after those that asked for the same place before it. */
export function requestDeparture(world: World, departure: Departure): void {
  const lines = departureLines(world);
  const { edges, type, ends, insertion } = departure;
  const key = `${edges[0]} ${type.vehicleClass} ${ends.departLane} ${ends.departPos} ${insertion?.maxDelay}`;
  const line = lines.get(key) ?? { waiting: [], tickets: [], head: 0 };
  line.waiting.push(departure);
  line.tickets.push(requests(world).count++);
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
  line.tickets = line.tickets.slice(line.head);
  line.head = 0;
}

const entryFinderOf = defineResource((world: World) => new EntryFinder(trafficOf(world)));

/** Puts a vehicle on the road now, if that is safe for it and for those behind it. */
export function tryToEnter(world: World, applicant: Applicant, taken?: Set<Track>): boolean {
  const { edges, type } = applicant.departure;
  if (roadRulesOf(world).isShut(edges[0], VehicleClass[type.vehicleClass])) return false;
  const finder = entryFinderOf(world);
  const entry = finder.find(applicant, taken);
  if (entry) admit(trafficOf(world), applicant, entry, finder.random);
  return entry !== undefined;
}

/** As in SUMO: who was due first is tried first, and where that one finds no room, the later ones wait too. */
function insertInOrder(world: World, lines: readonly DepartureLine[]): void {
  const queue = new FlatQueue<DepartureLine>();
  const taken = new Set<Track>();
  const statistics = trafficStatistics(world);
  for (const line of lines) queue.push(line, line.tickets[line.head]);
  for (let line = queue.pop(); line; line = queue.pop()) {
    const departure = line.waiting[line.head];
    const { maxDelay, maxRunning, isEager } = departure.insertion as InsertionRules;
    line.applicant = currentApplicant(world, departure, line.applicant);
    if (statistics.running >= maxRunning || !tryToEnter(world, line.applicant, isEager ? undefined : taken)) {
      if (world.time - departure.depart <= maxDelay) continue;
      runWarnings(world).add("A vehicle was left out: it waited for longer than max-depart-delay", departure.name);
    }
    advanceLine(line);
    if (line.head < line.waiting.length) queue.push(line, line.tickets[line.head]);
  }
}

/** Lets in whoever `may` enter and has room. One without room waits, unless it `givesUp`. */
export function insertWaiting(
  world: World,
  { may = () => true, givesUp = () => false }: Partial<Record<"may" | "givesUp", (departure: Departure) => boolean>>,
): void {
  const lines = departureLines(world);
  const ordered: DepartureLine[] = [];
  for (const [key, line] of lines) {
    if (line.waiting[line.head]?.insertion) {
      if (may(line.waiting[line.head])) ordered.push(line);
      continue;
    }
    while (line.head < line.waiting.length && may(line.waiting[line.head])) {
      line.applicant ??= applicantFor(trafficOf(world), line.waiting[line.head]);
      if (!tryToEnter(world, line.applicant) && !givesUp(line.applicant.departure)) break;
      advanceLine(line);
    }
    if (line.head === line.waiting.length) lines.delete(key);
  }
  if (ordered.length > 0) insertInOrder(world, ordered);
}
