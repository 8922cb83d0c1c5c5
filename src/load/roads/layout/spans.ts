import { type Polyline, polylineLength, reversed } from "../../../base/geometry/polyline.ts";
import type { StoppingPlace } from "../../../model/demand/demand.ts";
import { type Edge, type EdgeIndex, type Network, NONE } from "../../../model/network/network.ts";
import { permits, VehicleClass } from "../../../model/network/vehicle-class.ts";
import type { BuiltMap } from "./built-map.ts";
import { offsetLine } from "./curve.ts";
import { addEdge, addLane } from "./draft.ts";
import type { Layout, SpanEnd } from "./layout.ts";
import { type Half, type Road, ZONE_LIMIT } from "./road.ts";

/** The edges of a span as seen from one end, or NONE. */
export type EdgesAt = Map<SpanEnd, { incoming: EdgeIndex; outgoing: EdgeIndex }>;

/** Metres of a parking strip for each car, and at either end that stay free. */
const PARKING_BAY = 6;
const CORNER_KEPT_FREE = 5;

function typeOf({ forward, backward, speed }: Road): string {
  const kinds = [...forward.strips, ...backward.strips].map((strip) => strip.kind);
  if (kinds.includes("driving")) return speed > ZONE_LIMIT ? "highway.tertiary" : "highway.residential";
  return kinds.includes("bikeLane") ? "highway.cycleway" : "highway.footway";
}

function addHalf(
  network: Network,
  road: Road,
  half: Half,
  centre: Polyline,
  edge: Pick<Edge, "id" | "from" | "to">,
): EdgeIndex {
  if (half.strips.length === 0) return NONE;
  const { name, priority, speed } = road;
  const roundabout = road.roundabout && half === road.forward;
  const index = addEdge(network, { ...edge, kind: "road", name, type: typeOf(road), priority, roundabout });
  const shapes = half.strips.map(({ offset }) => offsetLine(centre, network.leftHand ? offset : -offset));
  // As in SUMO, the lanes of an edge share one length, so that a position holds when a vehicle changes lane.
  const moving = shapes.filter((_, lane) => ["driving", "bikeLane"].includes(half.strips[lane].kind));
  const measured = moving.length > 0 ? moving : shapes;
  const length = Math.max(0.1, measured.reduce((sum, shape) => sum + polylineLength(shape), 0) / measured.length);
  for (const [lane, { width, allow }] of half.strips.entries()) {
    addLane(network, index, { shape: shapes[lane], width, allow, speed, length });
  }
  return index;
}

function parkingOn({ edges, lanes }: Network, edge: EdgeIndex): StoppingPlace[] {
  const own = edges[edge].lanes;
  const strip = own.findIndex((lane) => lanes[lane].allow === 0);
  if (strip < 0 || strip === own.length - 1) return [];
  const lane = own.slice(strip + 1).find((other) => permits(lanes[other].allow, VehicleClass.passenger));
  const [startPos, endPos] = [CORNER_KEPT_FREE, lanes[own[strip]].length - CORNER_KEPT_FREE];
  const capacity = Math.floor((endPos - startPos) / PARKING_BAY);
  if (lane === undefined || capacity < 1) return [];
  return [{ id: `${edges[edge].id}.parking`, kind: "parkingArea", lane, startPos, endPos, capacity, onRoad: false }];
}

/** Adds the edges and lanes of every span. Junctions are in the order of the sites. */
export function addSpans(network: Network, { sites, spans }: Layout): { map: BuiltMap; edgesAt: EdgesAt } {
  const junctionOf = new Map(sites.map((site, index) => [site, index]));
  const roads: BuiltMap["roads"] = new Map();
  const edgesAt: EdgesAt = new Map();
  for (const { road, from, to, ends } of spans) {
    const { line, length, closed } = road.curve;
    const built = roads.get(road.id) ?? { centre: line, length, closed, stretches: [] };
    roads.set(road.id, built);
    const [start, end] = [from + ends[0].cut, to - ends[1].cut];
    const centre = road.curve.slice(start, end);
    const [first, second] = ends.map(({ site }) => junctionOf.get(site) ?? NONE);
    const id = `${road.id}.${built.stretches.length}`;
    const forward = addHalf(network, road, road.forward, centre, { id, from: first, to: second });
    const backward = addHalf(network, road, road.backward, reversed(centre), { id: `-${id}`, from: second, to: first });
    built.stretches.push({ start, end, forward, backward });
    edgesAt.set(ends[0], { outgoing: forward, incoming: backward });
    edgesAt.set(ends[1], { outgoing: backward, incoming: forward });
  }
  const places = [...network.edges.keys()].flatMap((edge) => parkingOn(network, edge));
  return { map: { network, roads, places }, edgesAt };
}
