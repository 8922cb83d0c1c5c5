import { UNSET_FLOAT } from "../../../base/ecs/float.ts";
import type { Departure, Stop, TripEnds } from "../../../model/demand/demand.ts";
import { type EdgeIndex, NONE } from "../../../model/network/network.ts";
import { permits, VehicleClass } from "../../../model/network/vehicle-class.ts";
import { ridesAtKerb } from "../../../model/vehicles/class-traits.ts";
import type { Track, Tracks } from "../map/tracks.ts";

/** A lane change costs 1 on an endless edge, and 2 on one of this many metres. */
const CRAMPED = 25;
/** What it costs a cyclist to be one lane further from the kerb. */
const AWAY_FROM_KERB = 0.2;
/** The cost of a change that the markings forbid, for a route that cannot do without. */
const FORBIDDEN = 50;
/** What it costs to use a lane that oncoming traffic, or that of another road, uses too. */
const SHARED = 4;
/** Metres of a lane that is long enough to change lanes on without holding others up. */
export const ROOMY = 60;
const FIELDS = 3;
const [STAY, BEST, REACH] = [0, 1, 2];

/** For every lane along a route: how many changes the rest of the route takes from there, and how far it leads. */
export class LanePlan {
  readonly edges: readonly EdgeIndex[];
  /** `Tracks.allow` when it was made. */
  readonly permissions: Int32Array;
  private readonly vehicleClass: number;
  /** First, by leg, where its lanes start. Then the fields of every lane. One array is one trip to memory. */
  private readonly values: number[];

  constructor(
    private readonly tracks: Tracks,
    { edges, type, ends }: Departure,
    stops: readonly PlannedStop[],
  ) {
    this.edges = edges;
    this.permissions = tracks.allow;
    this.vehicleClass = VehicleClass[type.vehicleClass];
    let start = edges.length;
    for (let leg = 0; leg < edges.length; leg++) start += this.lanesOf(leg).length * FIELDS;
    this.values = new Array<number>(start).fill(UNSET_FLOAT);
    for (let leg = edges.length - 1; leg >= 0; leg--) {
      start -= this.lanesOf(leg).length * FIELDS;
      this.values[leg] = start;
      for (const lane of this.lanesOf(leg)) this.rateStaying(leg, lane, ends.arrivalLane);
      for (const lane of this.lanesOf(leg)) this.values[this.at(leg, lane) + BEST] = this.cheapestFrom(leg, lane);
      const stop = stops.length > 0 ? stops.find((candidate) => candidate.leg === leg) : undefined;
      if (stop) this.headFor(stop);
    }
  }

  lanesOf(leg: number): readonly Track[] {
    return this.tracks.lanesOfEdge[this.edges[leg]];
  }

  /** The cost of the rest of the route for one who leaves the edge on this lane. Infinite if it leads elsewhere. */
  costOfStaying(leg: number, lane: Track): number {
    return this.values[this.at(leg, lane) + STAY];
  }

  /** The same for one who enters on this lane and is free to change. */
  costOfEntering(leg: number, lane: Track): number {
    return this.values[this.at(leg, lane) + BEST];
  }

  /** Metres from the lane's start that can be driven without a change. */
  reach(leg: number, lane: Track): number {
    return this.values[this.at(leg, lane) + REACH];
  }

  /** The cost of going on by a link out of this leg. Infinite if it is not on the route. */
  costOfLink(leg: number, link: Track): number {
    const { to, edge } = this.tracks;
    if (edge[to[link]] !== this.edges[leg + 1] || !permits(this.permissions[link], this.vehicleClass)) return Infinity;
    return this.costOfEntering(leg + 1, to[link]);
  }

  /** The lane of this leg from which to leave the edge, for one who is on `lane`. */
  goal(leg: number, lane: Track): Track {
    let best = lane;
    let least = this.costOfStaying(leg, lane);
    if (least === 0) return best;
    for (const other of this.lanesOf(leg)) {
      const cost = this.costOfStaying(leg, other) + 0.5 * this.costOfChanging(lane, other);
      if (cost >= least) continue;
      best = other;
      least = cost;
    }
    return best;
  }

  private at(leg: number, lane: Track): number {
    return (this.values[leg] | 0) + this.tracks.index[lane] * FIELDS;
  }

  private costOfChanging(from: Track, to: Track): number {
    const { index, inner, outer, mayGoInward, mayGoOutward, length } = this.tracks;
    const isInward = index[to] > index[from];
    let cost = 0;
    for (let lane = from; lane !== to; lane = isInward ? inner[lane] : outer[lane]) {
      const allowed = isInward ? mayGoInward[lane] : mayGoOutward[lane];
      cost += permits(allowed, this.vehicleClass) ? 1 + CRAMPED / Math.max(length[lane], 1) : FORBIDDEN;
    }
    return cost;
  }

  private rateStaying(leg: number, lane: Track, arrivalLane: TripEnds["arrivalLane"]): void {
    const { firstExit, nextExit, to, length, allow, twin, endsOnOther } = this.tracks;
    const index = this.tracks.index[lane];
    let cost = Infinity;
    let reach = length[lane];
    if (leg === this.edges.length - 1) {
      const isWanted = arrivalLane === undefined || arrivalLane === index;
      if (permits(allow[lane], this.vehicleClass)) cost = isWanted ? 0 : FORBIDDEN;
      if (isWanted) reach = Infinity;
    }
    let best = NONE;
    for (let link = firstExit[lane]; link !== NONE; link = nextExit[link]) {
      const costByLink = this.costOfLink(leg, link);
      if (costByLink >= cost) continue;
      best = link;
      cost = costByLink;
    }
    const isToBeLeft = endsOnOther[lane] === 1 && length[lane] >= ROOMY;
    if (best !== NONE && !isToBeLeft) reach += length[best] + this.reach(leg + 1, to[best]);
    if (twin[lane] !== NONE || isToBeLeft) cost += SHARED;
    if (ridesAtKerb(this.vehicleClass)) cost += AWAY_FROM_KERB * index;
    this.values[this.at(leg, lane) + STAY] = cost;
    this.values[this.at(leg, lane) + REACH] = reach;
  }

  private cheapestFrom(leg: number, lane: Track): number {
    let least = Infinity;
    for (const other of this.lanesOf(leg)) {
      least = Math.min(least, this.costOfStaying(leg, other) + this.costOfChanging(lane, other));
    }
    // Where the road ahead is closed, it drives this far and waits.
    return least < Infinity ? least : 0;
  }

  private headFor({ leg, lane: stopLane, endPos }: PlannedStop): void {
    const onward = this.costOfEntering(leg, stopLane);
    for (const lane of this.lanesOf(leg)) {
      this.values[this.at(leg, lane) + BEST] = onward + this.costOfChanging(lane, stopLane);
      if (lane !== stopLane) this.values[this.at(leg, lane) + REACH] = endPos;
    }
  }
}

/** A stop with the position in the route of its edge. */
export interface PlannedStop extends Stop {
  leg: number;
  /** True where it was to park, and does so on the carriageway. For the traffic it is then a stop like any other. */
  isInLane?: boolean;
}
