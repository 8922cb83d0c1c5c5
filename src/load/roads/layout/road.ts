import type { Fault } from "../../../base/data/faults.ts";
import { KMH_PER_MS } from "../../../base/units.ts";
import { ALL_CLASSES, type ClassMask, VehicleClass } from "../../../model/network/vehicle-class.ts";
import { Curve, gapBetween, lineThrough, type Point, withoutRepeats } from "./curve.ts";
import type { RoadSpec } from "./schema.ts";
import { circleLine, smoothLine, straightLine } from "./spline.ts";

/** 1 where traffic keeps right and -1 where it keeps left: multiplying by it mirrors a rule of the road. */
export type Side = 1 | -1;

export interface Strip {
  kind: "driving" | "bikeLane" | "parking" | "pavement";
  width: number;
  /** Metres from the road's centre line to the strip's, towards its own kerb. */
  offset: number;
  allow: ClassMask;
}

/** What lies on one side of a road. */
export interface Half {
  /** From the kerb inwards, as lanes are numbered. */
  strips: Strip[];
  /** Metres from the centre line to the kerb, and to the back of the pavement. */
  kerb: number;
  outer: number;
}

export interface Road {
  /** Its position in the file. */
  index: number;
  id: string;
  name: string;
  curve: Curve;
  forward: Half;
  backward: Half;
  /** In m/s. */
  speed: number;
  priority: number;
  roundabout: boolean;
}

const DEFAULT_WIDTH = { driving: 3.2, bikeLane: 1.8, parking: 2.2, pavement: 2.5 };
const DEFAULT_LIMIT = 50;
/** m/s. A road with a lower limit is a residential street in a 30 zone. */
export const ZONE_LIMIT = 30.5 / KMH_PER_MS;
const SHORTEST_ROAD = 5;
const LONGEST_ROAD = 100_000;
const ALL_ROADS = 2_000_000;
/** Above any priority that a file can give. */
const ROUNDABOUT_PRIORITY = 101;
/** Metres: the radius of the inner edge at the corner of a `straight` road. */
const CORNER_RADIUS = 5;

const { pedestrian, wheelchair, bicycle, tram, rail_urban, rail, rail_electric, rail_fast, subway } = VehicleClass;
const RAILS = tram | rail_urban | rail | rail_electric | rail_fast | subway;
const STREET_VEHICLES = ALL_CLASSES & ~(pedestrian | wheelchair | RAILS | VehicleClass.ship | VehicleClass.offStreet);

type Heading = "forward" | "backward";

function laneCount({ lanes = 1, oneWay, roundabout }: RoadSpec, heading: Heading): number {
  if (heading === "backward" && (oneWay || roundabout)) return 0;
  return typeof lanes === "number" ? lanes : lanes[heading];
}

function stripWidth(spec: RoadSpec, kind: Exclude<Strip["kind"], "driving">, heading: Heading): number {
  const given = spec[kind] ?? kind === "pavement";
  const bySide = typeof given === "object";
  // Unless asked for by side, no bike lane runs against a one-way street, and a roundabout's island stays bare.
  const isLeftOut =
    heading === "backward" && (spec.roundabout || (spec.oneWay && (kind === "bikeLane" || spec.circle)));
  const value = bySide ? given[heading] : !isLeftOut && given;
  return value === true ? DEFAULT_WIDTH[kind] : value || 0;
}

function halfOf(spec: RoadSpec, heading: Heading): Half {
  const laneWidth = spec.laneWidth ?? DEFAULT_WIDTH.driving;
  const own = laneCount(spec, heading);
  const opposite = laneCount(spec, heading === "forward" ? "backward" : "forward");
  const bikeWidth = stripWidth(spec, "bikeLane", heading);
  const strips: Strip[] = [];
  // The lanes of a one-way street are centred on its line.
  let outer = own > 0 && opposite > 0 ? 0 : ((opposite - own) * laneWidth) / 2;
  const add = (kind: Strip["kind"], width: number, allow: ClassMask): void => {
    if (width > 0) strips.unshift({ kind, width, offset: outer + width / 2, allow });
    outer += width;
  };
  for (let lane = 0; lane < own; lane++) add("driving", laneWidth, STREET_VEHICLES & ~(bikeWidth > 0 ? bicycle : 0));
  add("bikeLane", bikeWidth, bicycle);
  add("parking", stripWidth(spec, "parking", heading), 0);
  const kerb = outer;
  add("pavement", stripWidth(spec, "pavement", heading), pedestrian);
  return { strips, kerb, outer };
}

function centreOf(spec: RoadSpec, side: Side, halfWidth: number): Curve | string {
  if (spec.circle && spec.points) return "give points or circle, not both";
  if (spec.circle) return new Curve(lineThrough(circleLine(spec.circle.centre, spec.circle.radius, side)), true);
  if (!spec.points) return "a road needs points or a circle";
  const points: Point[] = withoutRepeats(spec.points.map(([x, y, z = 0]) => ({ x, y, z })));
  const endsAtStart = points.length > 3 && gapBetween(points[0], points[points.length - 1]) < 0.1;
  if (endsAtStart) points.pop();
  const closed = endsAtStart || (spec.closed ?? spec.roundabout ?? false);
  if (points.length < (closed ? 3 : 2)) return `this road needs at least ${closed ? 3 : 2} different points`;
  const line = spec.straight ? straightLine(points, closed, halfWidth + CORNER_RADIUS) : smoothLine(points, closed);
  const curve = new Curve(lineThrough(line), closed);
  if (curve.length < SHORTEST_ROAD) return `a road must be at least ${SHORTEST_ROAD} m long; coordinates are metres`;
  return curve.length > LONGEST_ROAD ? `a road may be at most ${LONGEST_ROAD / 1000} km long` : curve;
}

/** Known before the curve is made, which takes time and memory by the metre. */
function leastLengthOf({ circle, points = [] }: RoadSpec): number {
  const chords = points.slice(1).map(([x, y], at) => Math.hypot(x - points[at][0], y - points[at][1]));
  return chords.reduce((sum, chord) => sum + chord, 2 * Math.PI * (circle?.radius ?? 0));
}

export const halfWidthOf = ({ forward, backward }: Pick<Road, Heading>): number =>
  Math.max(forward.outer, backward.outer);

export function readRoads(specs: readonly RoadSpec[], side: Side, faults: Fault[]): Road[] {
  if (specs.reduce((sum, spec) => sum + leastLengthOf(spec), 0) > ALL_ROADS) {
    faults.push({ path: ["roads"], message: `the roads are over ${ALL_ROADS / 1000} km long in all; use a SUMO map` });
    return [];
  }
  const ids = new Set<string>();
  return specs.flatMap((spec, index) => {
    const refuse = (message: string, ...keys: string[]): [] => {
      faults.push({ path: ["roads", index, ...keys], message });
      return [];
    };
    if (ids.has(spec.id)) return refuse(`another road is already called "${spec.id}"`, "id");
    ids.add(spec.id);
    if (typeof spec.lanes === "object" && spec.lanes.backward > laneCount(spec, "backward")) {
      return refuse("a one-way road has no backward lanes", "lanes", "backward");
    }
    const [forward, backward] = [halfOf(spec, "forward"), halfOf(spec, "backward")];
    if (forward.strips.length + backward.strips.length === 0) return refuse("it has no lane, bike lane or pavement");
    const curve = centreOf(spec, side, halfWidthOf({ forward, backward }));
    if (typeof curve === "string") return refuse(curve);
    const { id, name = "", roundabout = false, priority = roundabout ? ROUNDABOUT_PRIORITY : 0 } = spec;
    const speed = (spec.speedLimit ?? DEFAULT_LIMIT) / KMH_PER_MS;
    return [{ index, id, name, curve, forward, backward, speed, priority, roundabout }];
  });
}
