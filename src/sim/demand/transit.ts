import FlatQueue from "flatqueue";
import { defineResource } from "../../base/ecs/world.ts";
import type { Entrance, StoppingPlace, VehicleDemand } from "../../model/demand/demand.ts";
import { entrancesOf } from "../../model/demand/stopping-places.ts";
import { runWarnings } from "../world/run-warnings.ts";
import type { World } from "../world/world.ts";
import { flowEnd } from "./timetable.ts";
import { type Reach, WalkTargets } from "./walk-distances.ts";

/** The longest walk from one stop to another, in metres. */
const LONGEST_CHANGE = 500;
/** Seconds that decide between journeys that arrive together, so that nobody gets off to get on again. */
const PER_STEP = 1e-3;

/** A vehicle or flow with a `line`. The times are those at which its first member leaves each stop. */
interface Service {
  line: string;
  calls: { place: StoppingPlace; time: number }[];
  period: number;
  /** The numbers of the first and the last member that run. */
  first: number;
  last: number;
}

type Platform = Entrance & { place: StoppingPlace };

/** A part of a journey: a walk between two entrances, or a ride. `place` is where it leads, unless that is the goal. */
export type Connection =
  { origin: Entrance; target: Entrance; place?: StoppingPlace } | { line: string; place: StoppingPlace };

/** When a stop or the goal is reached, by what, and from where. */
export interface Progress {
  time: number;
  by: Connection;
  before?: Progress;
}

function stepsTo({ before }: Progress): number {
  return before ? 1 + stepsTo(before) : 0;
}

function serviceOf(demand: VehicleDemand, begin: number): Service | undefined {
  const { line = "", depart, repeat, routes, stops } = demand;
  const timed = [
    ...routes[0].item.stops.map((stop) => ({ stop, from: depart })),
    ...stops.map((stop) => ({ stop, from: 0 })),
  ];
  const calls = timed.flatMap(({ stop: { place, until }, from }) =>
    place && until !== undefined ? { place, time: from + until } : [],
  );
  if (calls.length < 2 || (repeat && repeat.kind !== "period")) return undefined;
  if (!repeat) return { line, calls, period: 1, first: depart < begin ? 1 : 0, last: 0 };
  const period = repeat.value;
  const count = Math.min(repeat.count ?? Infinity, Math.ceil((flowEnd(demand, repeat) - depart) / period - 1e-6));
  return { line, calls, period, first: Math.max(0, Math.ceil((begin - depart) / period)), last: count - 1 };
}

/** Finds the earliest arrival by the timetables of public transport, and on foot in between. */
class Transit {
  private readonly calls = new Map<StoppingPlace, { service: Service; index: number }[]>();
  private readonly platforms: WalkTargets<Platform>;
  private readonly changes = new Map<StoppingPlace, Reach<Platform>[]>();

  constructor(private readonly world: World) {
    const { demand, begin, network } = world.scenario;
    for (const vehicle of demand.vehicles) {
      if (!vehicle.line) continue;
      const service = serviceOf(vehicle, begin);
      if (!service) {
        runWarnings(world).add("No personTrip takes a line without a timetable (until at two stops)", vehicle.id);
        continue;
      }
      for (const [index, { place }] of service.calls.entries()) {
        if (!this.calls.has(place)) this.calls.set(place, []);
        this.calls.get(place)?.push({ service, index });
      }
    }
    const platforms = [...this.calls.keys()].flatMap((place) =>
      entrancesOf(network, place).map((entrance) => ({ ...entrance, place })),
    );
    this.platforms = new WalkTargets(world, platforms);
  }

  /** The last step of the best journey that arrives `before` a time, for one who sets off now and walks at `pace`. */
  earliest(
    origins: readonly Entrance[],
    goals: readonly Entrance[],
    pace: number,
    before: number,
  ): Progress | undefined {
    const { time: now } = this.world;
    const range = (before - now) * pace;
    const lastWalks = new Map<StoppingPlace, Reach<Platform>>();
    for (const reach of this.platforms.within(goals, range).sort((a, b) => b.metres - a.metres))
      lastWalks.set(reach.target.place, reach);
    // One who has walked to a stop does not walk on from it, so the two kinds of arrival are kept apart.
    const [walked, ridden] = [new Set<StoppingPlace>(), new Set<StoppingPlace>()];
    const queue = new FlatQueue<Progress>();
    const add = (progress: Progress): void => {
      if (progress.time < before) queue.push(progress, progress.time + PER_STEP * stepsTo(progress));
    };
    const walk = ({ origin, target, metres }: Reach<Platform>, from?: Progress): void =>
      add({ time: (from?.time ?? now) + metres / pace, by: { origin, target, place: target.place }, before: from });
    for (const reach of this.platforms.within(origins, range)) walk(reach);
    for (let step = queue.pop(); step; step = queue.pop()) {
      const { place } = step.by;
      if (!place) return step;
      const settled = "line" in step.by ? ridden : walked;
      if (settled.has(place)) continue;
      if (!walked.has(place) && !ridden.has(place)) for (const ride of this.ridesFrom(place, step)) add(ride);
      settled.add(place);
      if (settled === walked) continue;
      for (const change of this.changesFrom(place)) walk(change, step);
      const last = lastWalks.get(place);
      if (last)
        add({ time: step.time + last.metres / pace, by: { origin: last.target, target: last.origin }, before: step });
    }
    return undefined;
  }

  /** To each later stop of the next vehicle of each line. */
  private *ridesFrom(place: StoppingPlace, before: Progress): Generator<Progress> {
    for (const { service, index } of this.calls.get(place) ?? []) {
      const { line, calls, period, first, last } = service;
      const member = Math.max(first, Math.ceil((before.time - calls[index].time) / period));
      if (member > last) continue;
      for (const call of calls.slice(index + 1))
        yield { time: Math.max(before.time, call.time + member * period), by: { line, place: call.place }, before };
    }
  }

  private changesFrom(place: StoppingPlace): Reach<Platform>[] {
    const changes =
      this.changes.get(place) ?? this.platforms.within(entrancesOf(this.world.scenario.network, place), LONGEST_CHANGE);
    this.changes.set(place, changes);
    return changes;
  }
}

export const transitOf = defineResource((world: World) => new Transit(world));
