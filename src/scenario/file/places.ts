import type { Demand } from "../../demand/demand.ts";
import type { Router, Traveller } from "../../demand/router.ts";
import { laneFinder, pointOnLane } from "../../network/lane-finder.ts";
import type { EdgeIndex, Lane } from "../../network/network.ts";
import { permits, VehicleClass, type VehicleClassName } from "../../network/vehicle-class.ts";
import type { BuiltMap } from "../../roads/built-map.ts";
import { type Fault, type KeyPath, unknownName } from "../../roads/faults.ts";
import { chooseLane, type LaneChoice, type Located, locate } from "../../roads/locate.ts";
import { routeAlong } from "../../roads/route-along.ts";
import type { JourneySpec, PlaceSpec } from "./values.ts";

/** What the parts of a file are resolved against. A function that returns undefined has added a fault. */
export interface Setting {
  map: BuiltMap;
  router: Router;
  demand: Demand;
  seed: number;
  begin: number;
  faults: Fault[];
}

export interface Journey {
  edges: EdgeIndex[];
  /** Undefined where the file leaves it to the route. */
  start?: Located;
  finish?: Located;
}

/** Metres. A point further from every usable lane is taken for a mistake. */
const SNAP_RANGE = 30;

export function fail({ faults }: Pick<Setting, "faults">, path: KeyPath, message: string): undefined {
  faults.push({ path, message });
  return undefined;
}

function unlessFault<Result extends object>(
  setting: Setting,
  path: KeyPath,
  result: Result | Fault,
): Result | undefined {
  return "message" in result ? fail(setting, [...path, ...result.path], result.message) : result;
}

function usualLane(user: VehicleClassName): LaneChoice {
  if (user === "pedestrian") return "pavement";
  return user === "bicycle" ? "bike" : 0;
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
  const known = map.roads.size > 0 ? [...map.roads.keys()] : edges.map(({ id }) => id);
  return { path: ["road"], message: unknownName("road", place.road, known) };
}

/** The place itself: a point as it is written, a place on a road in the middle of its lane. */
export function pointAt(
  setting: Setting,
  place: PlaceSpec,
  path: KeyPath,
  user: VehicleClassName,
): { x: number; y: number } | undefined {
  if (Array.isArray(place)) return { x: place[0], y: place[1] };
  const found = unlessFault(setting, path, onRoad(setting.map, place, user));
  return found && { x: found.x, y: found.y };
}

/** The nearest place on a lane that `user` may use, and that belongs to one of `edges` if they are given. */
export function placeOnLane(
  setting: Setting,
  place: PlaceSpec,
  path: KeyPath,
  user: VehicleClassName,
  edges?: readonly EdgeIndex[],
): Located | undefined {
  const { network } = setting.map;
  const point = pointAt(setting, place, path, user);
  if (!point) return undefined;
  const among = edges && new Set(edges);
  const isUsable = (lane: Lane): boolean =>
    network.edges[lane.edge].kind === "road" &&
    permits(lane.allow, VehicleClass[user]) &&
    among?.has(lane.edge) !== false;
  const [hit] = laneFinder(network).near(point.x, point.y, SNAP_RANGE, isUsable);
  const wanted = edges ? "the route" : `any lane for class ${user}`;
  return hit ?? fail(setting, path, `is more than ${SNAP_RANGE} m from ${wanted}`);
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

/** The edges of a vehicle's journey. With a start alone, that is the start's edge. */
export function journeyOf(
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
