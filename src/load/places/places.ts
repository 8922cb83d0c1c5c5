import { toDotPath } from "zod/v4/core";
import { type Fault, type KeyPath, unknownName } from "../../base/data/faults.ts";
import type { Warnings } from "../../base/files/warnings.ts";
import type { Demand } from "../../model/demand/demand.ts";
import type { Router, Traveller } from "../../model/demand/router.ts";
import { laneFinder, pointOnLane } from "../../model/network/lane-finder.ts";
import type { EdgeIndex, Lane } from "../../model/network/network.ts";
import { permits, VehicleClass, type VehicleClassName } from "../../model/network/vehicle-class.ts";
import { goesOnFoot } from "../../model/vehicles/class-traits.ts";
import type { BuiltMap } from "../roads/layout/built-map.ts";
import {
  chooseLane,
  type LaneChoice,
  type Located,
  locate,
  type Passage,
  passageAt,
  stretchWith,
} from "../roads/locate.ts";
import { routeAlong } from "../roads/route-along.ts";
import { writtenPlace } from "../roads/written-place.ts";
import type { JourneySpec, PlaceSpec } from "./values.ts";

/** What the parts of a file are resolved against. A function that returns undefined has added a fault. */
export interface Setting {
  /** From OpenStreetMap, with closed lanes for parking. */
  isTown?: boolean;
  map: BuiltMap;
  router: Router;
  demand: Demand;
  seed: number;
  begin: number;
  faults: Fault[];
  /** Absent where nobody would read them. */
  warnings?: Warnings;
}

/** A place on a lane. For one written inside a crossing, that is its road's lane at the mouth of the crossing. */
export interface LanePlace extends Located {
  passage?: Passage;
}

export interface Journey {
  edges: EdgeIndex[];
  /** Undefined where the file leaves it to the route. */
  start?: LanePlace;
  finish?: LanePlace;
}

/** Metres. A point further from every usable lane is taken for a mistake. */
const SNAP_RANGE = 30;

export function fail({ faults }: Pick<Setting, "faults">, path: KeyPath, message: string): undefined {
  faults.push({ path, message });
  return undefined;
}

function warn({ warnings }: Setting, path: KeyPath, message: string): void {
  warnings?.add(`${toDotPath(path)}: ${message}`);
}

/** Says that a place written inside a crossing could not stay there. */
export function warnIfMoved(setting: Setting, place: LanePlace | undefined, path: KeyPath, reason: string): void {
  if (!place?.passage) return;
  const mouth = place.passage.mouth.toFixed(1);
  warn(setting, path, `lies inside a crossing, ${reason}; it is moved along its road to distance ${mouth}`);
}

function unlessFault<Result extends object>(
  setting: Setting,
  path: KeyPath,
  result: Result | Fault,
): Result | undefined {
  return "message" in result ? fail(setting, [...path, ...result.path], result.message) : result;
}

function usualLane(user: VehicleClassName): LaneChoice {
  if (goesOnFoot(VehicleClass[user])) return "pavement";
  // Not every class that rides at the kerb may use a bike lane.
  return VehicleClass[user] === VehicleClass.bicycle ? "bike" : 0;
}

function onEdge(
  { network }: BuiltMap,
  edge: EdgeIndex,
  place: Exclude<PlaceSpec, unknown[]>,
  user: VehicleClassName,
): Located | Fault {
  const { lanes, edges } = network;
  if (place.direction) return { path: ["direction"], message: "an edge has only one direction" };
  const lane =
    place.lane === undefined
      ? edges[edge].lanes.find((index) => permits(lanes[index].allow, VehicleClass[user]))
      : chooseLane(network, edges[edge], place.lane);
  if (lane === undefined) return { path: ["lane"], message: `"${place.road}" has no such lane for class ${user}` };
  const { length } = lanes[lane];
  if (Math.abs(place.distance) > length) {
    return { path: ["distance"], message: `"${place.road}" is only ${length.toFixed(1)} m long` };
  }
  const position = place.distance < 0 ? length + place.distance : place.distance;
  return { ...pointOnLane(lanes[lane], position), lane, position };
}

function onRoad(map: BuiltMap, place: Exclude<PlaceSpec, unknown[]>, user: VehicleClassName): Located | Fault {
  if (map.roads.has(place.road)) return locate(map, { ...place, lane: place.lane ?? usualLane(user) });
  const { edges } = map.network;
  const edge = edges.findIndex(({ id, kind }) => id === place.road && kind === "road");
  if (edge >= 0) return onEdge(map, edge, place, user);
  const lane = map.network.lanes.findIndex(({ id }) => id === place.road);
  const meant = lane < 0 ? undefined : writtenPlace(map.network, lane, place.distance);
  if (meant) return { path: ["road"], message: `"${place.road}" is a lane; write ${meant}` };
  const known = map.roads.size > 0 ? [...map.roads.keys()] : edges.map(({ id }) => id);
  return { path: ["road"], message: unknownName("road", place.road, known) };
}

/** The middle of the lane that a place on a road names. */
export function placeOnRoad(
  setting: Setting,
  place: Exclude<PlaceSpec, unknown[]>,
  path: KeyPath,
  user: VehicleClassName,
): Located | undefined {
  return unlessFault(setting, path, onRoad(setting.map, place, user));
}

/** The place itself: a point as it is written, a place on a road in the middle of its lane. */
export function pointAt(
  setting: Setting,
  place: PlaceSpec,
  path: KeyPath,
  user: VehicleClassName,
): { x: number; y: number } | undefined {
  if (Array.isArray(place)) return { x: place[0], y: place[1] };
  const found = placeOnRoad(setting, place, path, user);
  return found && { x: found.x, y: found.y };
}

/**
 * The nearest place on a lane that `user` may use, and that belongs to one of `edges` if they are given. A place on a
 * road keeps to that road if it can, though another's lanes may be nearer.
 */
export function placeOnLane(
  setting: Setting,
  place: PlaceSpec,
  path: KeyPath,
  user: VehicleClassName,
  edges?: readonly EdgeIndex[],
): LanePlace | undefined {
  const { network, roads } = setting.map;
  const among = edges && new Set(edges);
  const isUsable = (lane: Lane): boolean =>
    network.edges[lane.edge].kind === "road" &&
    permits(lane.allow, VehicleClass[user]) &&
    among?.has(lane.edge) !== false;
  const usableNear = ({ x, y }: { x: number; y: number }): Located[] =>
    laneFinder(network).near(x, y, SNAP_RANGE, isUsable);
  const tooFar = (): undefined =>
    fail(setting, path, `is more than ${SNAP_RANGE} m from ${edges ? "the route" : `any lane for class ${user}`}`);
  if (Array.isArray(place)) return usableNear({ x: place[0], y: place[1] })[0] ?? tooFar();

  const named = placeOnRoad(setting, place, path, user);
  if (!named) return undefined;
  const road = roads.get(place.road);
  const edgeOf = ({ lane }: Located): EdgeIndex => network.lanes[lane].edge;
  const isInCrossing = passageAt(setting.map, place, named.lane) !== undefined;
  const hits = usableNear(isInCrossing ? pointOnLane(network.lanes[named.lane], named.position) : named);
  const own =
    hits.find((hit) => edgeOf(hit) === edgeOf(named)) ?? hits.find((hit) => road && stretchWith(road, edgeOf(hit)));
  if (own) return { ...own, passage: passageAt(setting.map, place, own.lane) };
  if (hits.length === 0) return tooFar();
  const reason = edges ? "is not on the route" : `has no lane for class ${user}`;
  const { id } = network.edges[edgeOf(hits[0])];
  warn(setting, path, `"${place.road}" ${reason} there; the nearest place on "${id}" is taken`);
  return hits[0];
}

function namedRoute(
  setting: Setting,
  route: string | string[],
  path: KeyPath,
  user: VehicleClassName,
  from?: EdgeIndex,
): EdgeIndex[] | undefined {
  const imported = typeof route === "string" ? setting.demand.routes.get(route)?.[0]?.item.edges : undefined;
  if (!imported) {
    return unlessFault(setting, path, routeAlong(setting.map, [route].flat(), VehicleClass[user], from));
  }
  if (from !== undefined && !imported.includes(from)) return fail(setting, path, "does not pass the start");
  const edges = imported.slice(from === undefined ? 0 : imported.indexOf(from));
  if (setting.router.connects(edges, { vehicleClass: user })) return edges;
  return fail(setting, path, `is not connected for class ${user}`);
}

function journeyAsWritten(
  setting: Setting,
  spec: JourneySpec,
  path: KeyPath,
  traveller: Traveller,
): Journey | undefined {
  const user = traveller.vehicleClass;
  const edgeOf = ({ lane }: Located): EdgeIndex => setting.map.network.lanes[lane].edge;
  const start = spec.start && placeOnLane(setting, spec.start, [...path, "start"], user);
  if (spec.start && !start) return undefined;
  if (spec.route !== undefined) {
    const edges = namedRoute(setting, spec.route, [...path, "route"], user, start && edgeOf(start));
    if (!edges || !spec.finish) return edges && { edges, start };
    const finish = placeOnLane(setting, spec.finish, [...path, "finish"], user, edges);
    if (!finish) return undefined;
    const last = edges.lastIndexOf(edgeOf(finish));
    if (last === 0 && finish.position <= (start?.position ?? 0)) {
      return fail(setting, [...path, "finish"], "lies before the start");
    }
    return { edges: edges.slice(0, last + 1), start, finish };
  }
  if (!start) return fail(setting, path, "needs a start or a route");
  if (!spec.finish) return { edges: [edgeOf(start)], start };
  const finish = placeOnLane(setting, spec.finish, [...path, "finish"], user);
  if (!finish) return undefined;
  const waypoints = [start, finish].map((end) => ({ edge: edgeOf(end), position: end.position }));
  const edges = setting.router.route(waypoints, traveller);
  return edges ? { edges, start, finish } : fail(setting, [...path, "finish"], "no way leads there from the start");
}

/** A place inside a crossing as a bare point, which any road's lane may take. Undefined for any other place. */
function pointInCrossing(
  { map }: Setting,
  place: PlaceSpec | undefined,
  user: VehicleClassName,
): PlaceSpec | undefined {
  if (!place || Array.isArray(place)) return undefined;
  const found = onRoad(map, place, user);
  return "message" in found || !passageAt(map, place, found.lane) ? undefined : [found.x, found.y];
}

/**
 * The edges of a vehicle's journey. With a start alone, that is the start's edge. Where no journey fits the road that
 * an end inside a crossing names, that end goes to the nearest lane with a warning.
 */
export function journeyOf(
  setting: Setting,
  spec: JourneySpec,
  path: KeyPath,
  traveller: Traveller,
): Journey | undefined {
  const quiet = (): Setting => ({ ...setting, faults: [], warnings: undefined });
  const loose = (["start", "finish"] as const).flatMap((key) => {
    const point = pointInCrossing(setting, spec[key], traveller.vehicleClass);
    return point ? [[key, point] as const] : [];
  });
  const needsLoosening = loose.length > 0 && !journeyAsWritten(quiet(), spec, path, traveller);
  const journey =
    needsLoosening && journeyAsWritten(quiet(), { ...spec, ...Object.fromEntries(loose) }, path, traveller);
  if (!journey) return journeyAsWritten(setting, spec, path, traveller);
  const { lanes, edges } = setting.map.network;
  for (const [key] of loose) {
    const { id } = edges[lanes[(journey[key] as LanePlace).lane].edge];
    warn(setting, [...path, key], `lies inside a crossing, and no route fits its road there; it is moved to "${id}"`);
  }
  return journey;
}
