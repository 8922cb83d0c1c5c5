import { least } from "d3-array";
import { FULL_TURN } from "../../base/geometry/angles.ts";
import {
  type PointOnLine,
  type Polyline,
  pointAlong,
  polylineLength,
  projectOnto,
  reversed,
} from "../../base/geometry/polyline.ts";
import { LEVEL_GAP, laneFinder } from "../network/lane-finder.ts";
import { type LaneIndex, type Link, type Network, NONE } from "../network/network.ts";
import { type Footways, isBackward, isPavement, laneOfWay, type Way } from "./footways.ts";

/** A stretch of a walk: a strip along a line. */
export interface Leg {
  kind: "pavement" | "verge" | "crossing" | "corner" | "unmarked";
  /** For `LanePlace`. A corner without a walking area has the lane before it. */
  lane: LaneIndex;
  /** In the direction of the walk. */
  line: Polyline;
  /** Metres along the line between which it is walked. A crossing starts and ends beyond its line, behind the kerbs. */
  from: number;
  to: number;
  /** The lane position at the start of the line, and its change for each metre. */
  position: number;
  positionRate: number;
  /** Metres to the left of the line between which a walker's middle stays. */
  right: number;
  left: number;
  /** Whether vehicles drive over part of it, other than at a marked crossing. */
  onRoad: boolean;
  /** For a crossing, the link whose light or priority applies. */
  link?: Link;
  /** For the pavement of a road: how far to the left its kerb is. */
  kerb?: number;
  /** Where people wait before a leg that leads across a road, if its start lies on the road too: off it, where there is such a place. */
  refuge?: PointOnLine;
}

/** Metres from a walker's middle to the edge of where they may walk. */
const MARGIN = 0.4;
const VERGE_WIDTH = 0.7;
const CORNER_ROOM = 0.7;
/** Wide enough to get round a car that stands in the way. */
const UNMARKED_ROOM = 6;
const SET_BACKS = [0.6, 0.9, 1.2, 1.6, 2];
const PROBE_STEP = 0.25;
/** To either side of the middle of a crossing. */
const LEAST_ROOM = 0.5;
const VERGE_PROBE_STEP = 8;
const WIDEST_HALF_LANE = 3;
/** Metres by which a pavement that is drawn over a road may be walked to one side, the least first. */
const SHIFTS = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 3, -3];
/** Metres from the start of a leg at which a place off the road is looked for, and in how many directions. */
const REFUGE = { distances: [0, 0.5, 1, 1.5, 2, 2.5, 3], directions: 12 };

/** Whether a point is within `margin` metres of where vehicles drive. */
export function isOnRoad(network: Network, { x, y, z }: Pick<PointOnLine, "x" | "y" | "z">, margin: number): boolean {
  return laneFinder(network).some(x, y, WIDEST_HALF_LANE, (lane) => {
    const { kind } = network.edges[lane.edge];
    if (lane.allow === 0 || isPavement(lane) || kind === "crossing") return false;
    // Vehicles keep to the middle of a curve, and its outer edge often overlaps the kerb.
    const halfWidth = kind === "internal" ? Math.min(lane.width / 2, 1.25) : lane.width / 2;
    const nearest = projectOnto(lane.shape, x, y);
    return nearest.distance < Math.min(halfWidth + margin, WIDEST_HALF_LANE) && Math.abs(nearest.z - z) < LEVEL_GAP;
  });
}

/** V8 gives each spread object a shape of its own, and reading from legs of many shapes took a fifth of a walker's time. */
export function inOneShape({
  kind,
  lane,
  line,
  from,
  to,
  position,
  positionRate,
  right,
  left,
  onRoad,
  link,
  kerb,
  refuge,
}: Leg): Leg {
  const spot = refuge && { x: refuge.x, y: refuge.y, z: refuge.z, heading: refuge.heading, pitch: refuge.pitch };
  return { kind, lane, line, from, to, position, positionRate, right, left, onRoad, link, kerb, refuge: spot };
}

function wholeLane(network: Network, way: Way): Leg {
  const lane = laneOfWay(way);
  const { shape, length, width } = network.lanes[lane];
  const [to, room] = [polylineLength(shape), Math.max(0.1, width / 2 - MARGIN)];
  const rate = length / (to || 1);
  const direction = isBackward(way)
    ? { line: reversed(shape), position: length, positionRate: -rate }
    : { line: shape, position: 0, positionRate: rate };
  return { kind: "pavement", lane, from: 0, to, right: -room, left: room, onRoad: false, ...direction };
}

/** At how many places along a leg its middle, moved to the left by `shift`, lies within `margin` of the road. */
function placesOnRoad(network: Network, { line, to, left, right }: Leg, shift: number, margin: number): number {
  const probes = Array.from({ length: Math.floor(to / VERGE_PROBE_STEP) }, (_, at) => (at + 0.5) * VERGE_PROBE_STEP);
  return probes.filter((along) => isOnRoad(network, pointAlong(line, along, (left + right) / 2 + shift), margin))
    .length;
}

/** Maps often draw a footway over the edge of its road. People then walk beside it. */
function offRoad(network: Network, leg: Leg): Leg {
  const margin = (leg.left - leg.right) / 2 + MARGIN / 2;
  if (placesOnRoad(network, leg, 0, Math.min(margin, 2 * MARGIN)) === 0) return leg;
  const shift = least(SHIFTS, (metres) => placesOnRoad(network, leg, metres, margin)) ?? 0;
  const onRoad = placesOnRoad(network, leg, shift, margin) > 0;
  return { ...leg, left: leg.left + shift, right: leg.right + shift, onRoad };
}

function withRefuge(network: Network, leg: Leg): Leg {
  const start = pointAlong(leg.line, leg.from);
  if (![-LEAST_ROOM, LEAST_ROOM].some((left) => isOnRoad(network, pointAlong(leg.line, leg.from, left), 0))) return leg;
  for (const metres of REFUGE.distances) {
    for (let turn = 0; turn < (metres > 0 ? REFUGE.directions : 1); turn++) {
      const angle = start.heading + Math.PI + (turn * FULL_TURN) / REFUGE.directions;
      const refuge = { ...start, x: start.x + metres * Math.cos(angle), y: start.y + metres * Math.sin(angle) };
      if (!isOnRoad(network, refuge, 1.5 * MARGIN)) return { ...leg, refuge };
    }
  }
  return { ...leg, refuge: start };
}

function pavementLeg(network: Network, way: Way): Leg {
  const leg = offRoad(network, wholeLane(network, way));
  const { edge, index, width } = network.lanes[leg.lane];
  const inner = network.lanes[network.edges[edge].lanes[index + 1]];
  if (!inner || isPavement(inner)) return leg;
  return { ...leg, kerb: network.leftHand === isBackward(way) ? width / 2 : -width / 2 };
}

/** Without a pavement, people walk just outside the lane, where another road may run. */
function vergeLeg(network: Network, way: Way): Leg {
  const leg = wholeLane(network, way);
  const inner = network.lanes[leg.lane].width / 2 + MARGIN;
  const onTheLeft = network.leftHand !== isBackward(way);
  const right = onTheLeft ? inner : -inner - VERGE_WIDTH;
  const verge: Leg = { ...leg, kind: "verge", right, left: right + VERGE_WIDTH };
  return { ...verge, onRoad: placesOnRoad(network, verge, 0, 0) > 0 };
}

/** From a safe place behind one kerb to one behind the other, as wide as both places are. */
function crossingLeg(network: Network, way: Way, entries: Map<Way, Link>): Leg {
  const leg = wholeLane(network, way);
  const isSafe = (along: number, lateral: number): boolean =>
    !isOnRoad(network, pointAlong(leg.line, along, lateral), MARGIN);
  const behindKerb = (end: number, side: number): number => {
    const places = SET_BACKS.map((back) => end + side * back);
    const isRoomy = (along: number): boolean => isSafe(along, -LEAST_ROOM) && isSafe(along, LEAST_ROOM);
    return places.find(isRoomy) ?? places.find((along) => isSafe(along, 0)) ?? places[0];
  };
  const [from, to] = [behindKerb(0, -1), behindKerb(leg.to, 1)];
  const roomTo = (side: number): number => {
    let room = LEAST_ROOM;
    const widens = (wider: number): boolean =>
      wider <= leg.left && isSafe(from, side * wider) && isSafe(to, side * wider);
    while (widens(room + PROBE_STEP)) room += PROBE_STEP;
    return side * room;
  };
  const link = entries.get(way);
  return withRefuge(network, { ...leg, kind: "crossing", from, to, right: roomTo(-1), left: roomTo(1), link });
}

function cornerLeg(network: Network, before: Leg, after: Leg, area: LaneIndex): Leg {
  const start = pointAlong(before.line, before.to, (before.right + before.left) / 2);
  const end = pointAlong(after.line, after.from, (after.right + after.left) / 2);
  const line = [start.x, start.y, start.z, end.x, end.y, end.z];
  const to = polylineLength(line);
  const probes = Array.from({ length: Math.floor(to) }, (_, metre) => pointAlong(line, metre + 0.5));
  const unmarked = probes.some((point) => isOnRoad(network, point, -MARGIN));
  const room = unmarked ? UNMARKED_ROOM : CORNER_ROOM;
  const place =
    area === NONE
      ? { lane: before.lane, position: before.position + before.positionRate * before.to, positionRate: 0 }
      : { lane: area, position: 0, positionRate: network.lanes[area].length / (to || 1) };
  const leg: Leg = {
    kind: unmarked ? "unmarked" : "corner",
    line,
    from: 0,
    to,
    right: -room,
    left: room,
    onRoad: unmarked,
    ...place,
  };
  return inOneShape(unmarked ? withRefuge(network, leg) : leg);
}

/** By way over a crossing, the link that holds its signal or priority. */
export function crossingEntries(network: Network): Map<Way, Link> {
  const entries = new Map<Way, Link>();
  const isCrossing = (lane: LaneIndex): boolean => network.edges[network.lanes[lane].edge].kind === "crossing";
  for (const link of network.links.filter(({ to }) => isCrossing(to))) {
    entries.set(2 * link.to, link).set(2 * link.to + 1, link);
  }
  // A crossing may have a signal of its own for the way back.
  for (const link of network.links)
    if (isCrossing(link.from) && link.light !== NONE) entries.set(2 * link.from + 1, link);
  return entries;
}

interface KnownLegs {
  entries: Map<Way, Link>;
  ways: Map<Way, Leg>;
  corners: Map<string, Leg>;
}

const legsByFootways = new WeakMap<Footways, KnownLegs>();

/** Each leg is worked out once, when someone first needs it. */
export function knownLegs(footways: Footways): KnownLegs {
  const known = legsByFootways.get(footways) ?? {
    entries: crossingEntries(footways.network),
    ways: new Map(),
    corners: new Map(),
  };
  legsByFootways.set(footways, known);
  return known;
}

export function wayLeg(footways: Footways, way: Way): Leg {
  const { network } = footways;
  const { ways, entries } = knownLegs(footways);
  const known = ways.get(way);
  if (known) return known;
  const lane = network.lanes[laneOfWay(way)];
  const along = isPavement(lane) ? pavementLeg : vergeLeg;
  const leg = inOneShape(
    network.edges[lane.edge].kind === "crossing" ? crossingLeg(network, way, entries) : along(network, way),
  );
  ways.set(way, leg);
  return leg;
}

function alongAt(leg: Leg, position: number): number {
  return (position - leg.position) / leg.positionRate;
}

/** The legs of the ways, with a corner between each two. Positions are on the first and the last lane. */
export function legsAlong(footways: Footways, ways: readonly Way[], departPos: number, arrivalPos: number): Leg[] {
  const { corners } = knownLegs(footways);
  const legs = ways.flatMap((way, at) => {
    const leg = wayLeg(footways, way);
    if (at === 0) return [leg];
    const [before, key] = [ways[at - 1], `${ways[at - 1]} ${way}`];
    const corner =
      corners.get(key) ?? cornerLeg(footways.network, wayLeg(footways, before), leg, footways.areaBetween(before, way));
    corners.set(key, corner);
    return [corner, leg];
  });
  const last = legs.length - 1;
  legs[0] = inOneShape({ ...legs[0], from: alongAt(legs[0], departPos) });
  legs[last] = inOneShape({ ...legs[last], to: alongAt(legs[last], arrivalPos) });
  return legs;
}
