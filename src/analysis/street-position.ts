import { type Projection, polylineLength, projectOnto } from "../base/geometry/polyline.ts";
import { carriagewayOf, streetAlong } from "../load/roads/streets.ts";
import { type LaneHit, LEVEL_GAP, laneFinder } from "../model/network/lane-finder.ts";
import type { EdgeIndex, Lane, Network } from "../model/network/network.ts";
import type { Heading, Street } from "../model/network/streets.ts";
import { permits } from "../model/network/vehicle-class.ts";
import { classOf } from "../model/scenario/rider.ts";
import { riddenKindOf } from "../model/vehicles/kinds.ts";
import { isAbreast, OFF_ROAD } from "./lane-position.ts";
import { bodyOf, isPedestrian, type UserState } from "./moment.ts";

/** Metres from the end of a lane within which the rider may be in its junction. */
const JUNCTION_REACH = 40;

/** Where the middle of the rider is on a street. Both distances are on the rider's side of it. */
export interface StreetPosition {
  street: Street;
  /** Undefined inside a junction or a taper, as is `kerbDistance`. */
  edge?: EdgeIndex;
  /** Metres along the street. */
  along: number;
  heading: Heading;
  /** Metres from the pavement's edge towards the centre line. */
  kerbDistance?: number;
  /** Metres from the centre line towards the pavement. */
  centreDistance?: number;
}

/** Within 45° of a line, in either direction. */
export function isAligned(line: { heading: number }, rider: { heading: number }): boolean {
  return Math.abs(Math.cos(line.heading - rider.heading)) > Math.SQRT1_2;
}

export function headingOn(line: { heading: number }, rider: { heading: number }): Heading {
  return Math.cos(line.heading - rider.heading) > 0 ? "forward" : "backward";
}

/** Edges that lie side by side. */
interface Stretch {
  street: Street;
  abreast: EdgeIndex[];
  /** Found on first use: metres of the street's centre line, and the lanes between the pavements. */
  known?: { centreLength: number; carriageway: readonly Lane[] };
}

/** Finds the rider on the streets. Where a scenario names none, each edge is one. */
export class StreetFinder {
  private readonly byEdge = new Map<EdgeIndex, Stretch>();

  constructor(
    readonly network: Network,
    streets: readonly Street[] = [],
  ) {
    const stretches = streets.flatMap((street) => street.stretches.map((abreast) => ({ street, abreast })));
    for (const stretch of stretches) for (const edge of stretch.abreast) this.byEdge.set(edge, stretch);
    // Where the two directions are a street each, an edge belongs to the one that runs its way.
    for (const stretch of stretches) this.byEdge.set(stretch.abreast[0], stretch);
  }

  /** Undefined off the road, and for a rider who is on the way across it. */
  positionOf(rider: UserState): StreetPosition | undefined {
    const { x, y } = bodyOf(rider);
    const nearest = this.nearestEdge(rider, x, y, OFF_ROAD) ?? this.nearestEdge(rider, x, y, JUNCTION_REACH);
    if (!nearest || nearest.outside > OFF_ROAD) return undefined;
    const stretch = this.stretchOf(nearest.edge);
    stretch.known ??= this.survey(stretch);
    const { street, known } = stretch;
    const centre = projectOnto(street.centre, x, y);
    if (!isAligned(centre, rider) || !(street.closed || isAbreast(centre) || nearest.isAbreast)) return undefined;
    const along = (centre.along * street.length) / known.centreLength;
    const heading = headingOn(centre, rider);
    const toKerbside = ({ lateral }: Projection, way: Heading): number =>
      (way === "forward") === this.network.leftHand ? lateral : -lateral;
    const offset = toKerbside(centre, heading);
    if (!nearest.isAbreast) {
      const centreDistance = isPedestrian(rider) ? Math.abs(offset) : offset;
      return { street, along, heading, centreDistance: street.runsThroughJunctions ? centreDistance : undefined };
    }
    const strips = known.carriageway.map((lane) => {
      const hit = projectOnto(lane.shape, x, y);
      const way = headingOn(hit, rider);
      return { lane, way, offset: offset - toKerbside(hit, way) };
    });
    const vehicleClass = classOf(riddenKindOf(rider.shape));
    const own =
      offset < 0 ? strips.filter(({ lane, way }) => way === "forward" && permits(lane.allow, vehicleClass)) : [];
    // A two-way track leads those of one direction along the far side.
    const isFarSide = own.length > 0 && own.every((strip) => strip.offset < -strip.lane.width / 2);
    const side = isFarSide || (offset < 0 && isPedestrian(rider)) ? -1 : 1;
    let kerb = Number.NEGATIVE_INFINITY;
    for (const strip of strips) kerb = Math.max(kerb, side * strip.offset + strip.lane.width / 2);
    const centreDistance = side * offset;
    return { street, edge: nearest.edge, along, heading, centreDistance, kerbDistance: kerb - centreDistance };
  }

  /** `outside` is in metres to the side of its nearest lane, and below 0 within it. */
  private nearestEdge(
    rider: UserState,
    x: number,
    y: number,
    range: number,
  ): { edge: EdgeIndex; outside: number; isAbreast: boolean } | undefined {
    const { lanes, edges } = this.network;
    const outside = (hit: LaneHit): number => hit.distance - lanes[hit.lane].width / 2;
    let best: LaneHit | undefined;
    for (const hit of laneFinder(this.network).near(x, y, range, (lane) => edges[lane.edge].kind === "road")) {
      const fits = isAligned(hit, rider) && Math.abs(hit.z - rider.z) < LEVEL_GAP + 0.1 * hit.distance;
      if (fits && (!best || outside(hit) < outside(best))) best = hit;
    }
    if (!best) return undefined;
    const { edge, width } = lanes[best.lane];
    return { edge, outside: Math.abs(best.lateral) - width / 2, isAbreast: isAbreast(best) };
  }

  private survey({ street, abreast }: Stretch): NonNullable<Stretch["known"]> {
    const lanes = abreast.flatMap((edge) => this.network.edges[edge].lanes.map((lane) => this.network.lanes[lane]));
    return { centreLength: polylineLength(street.centre), carriageway: carriagewayOf(lanes) };
  }

  private stretchOf(edge: EdgeIndex): Stretch {
    const known = this.byEdge.get(edge);
    if (known) return known;
    const street = streetAlong(this.network, [edge]);
    const stretch = { street, abreast: street.stretches[0] };
    this.byEdge.set(edge, stretch);
    return stretch;
  }
}
