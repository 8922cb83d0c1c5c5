import type { Route, Stop, Weighted } from "../demand/demand.ts";
import { drawFrom } from "../demand/draws.ts";
import type { Warnings } from "../input/warnings.ts";
import { laneFinder } from "../network/lane-finder.ts";
import type { EdgeIndex, Lane, LaneIndex } from "../network/network.ts";
import { geoProjection } from "../network/projection.ts";
import { permits, VehicleClass, type VehicleClassName } from "../network/vehicle-class.ts";
import type { Random } from "../simulation/random.ts";
import type { ImportedNet } from "./net.ts";
import type { StopReader } from "./stops.ts";
import type { XmlElement } from "./xml-element.ts";

/** Edges in one route, with its repeats. */
export const MAX_ROUTE_EDGES = 1_000_000;

type End = "from" | "to";

/** Alternatives with their weights multiplied so that they add up to `total`. */
export function scaled<Item>(choices: Weighted<Item>, total: number): Weighted<Item> {
  const sum = choices.reduce((weights, { weight }) => weights + weight, 0) || 1;
  return choices.map(({ item, weight }) => ({ item, weight: (weight * total) / sum }));
}

export function drawable<Item>(element: XmlElement, choices: Weighted<Item>): Weighted<Item> {
  const possible = choices.filter(({ weight }) => weight > 0);
  return possible.length > 0 ? possible : element.fail("has no member with a probability above 0");
}

/** The members that a distribution names in a list, weighted by its `probabilities` or else by their own. */
export function listedMembers<Item>(
  element: XmlElement,
  list: string,
  known: ReadonlyMap<string, Weighted<Item>>,
): Weighted<Item> {
  const weights = element.words("probabilities").map(Number);
  if (!weights.every((weight) => weight >= 0)) element.expected("probabilities", "a list of numbers of 0 or more");
  return element.words(list).flatMap((id, index) => {
    const members = element.lookUp(known, id, list.slice(0, -1));
    return index < weights.length ? scaled(members, weights[index]) : members;
  });
}

/** Routes, their distributions, and the places that trips run between. */
export class RouteReader {
  readonly routes = new Map<string, Weighted<Route>>();
  private readonly districts = new Map<string, Record<End, Weighted<EdgeIndex>>>();

  constructor(
    private readonly net: ImportedNet,
    readonly stops: StopReader,
    private readonly random: Random,
    readonly warnings: Warnings,
  ) {}

  /** A `route` or `routeDistribution` that stands alone. */
  add(element: XmlElement): void {
    const choices = element.name === "route" ? this.readRoute(element, true) : this.readDistribution(element, true);
    if (this.routes.has(element.raw("id"))) element.fail("is defined twice");
    this.routes.set(element.text("id"), choices);
  }

  addDistrict(element: XmlElement): void {
    const both = this.edgesOf(element, "edges").map((item) => ({ item, weight: 1 }));
    const listed = (name: string): Weighted<EdgeIndex> =>
      element.named(name).map((end) => ({ item: this.edgesOf(end, "id")[0], weight: end.nonNegative("weight", 1) }));
    this.districts.set(element.text("id"), {
      from: [...both, ...listed("tazSource")],
      to: [...both, ...listed("tazSink")],
    });
  }

  named(element: XmlElement): Weighted<Route> {
    return usedAlone(element.lookUp(this.routes, element.raw("route"), "route"));
  }

  edgesOf(element: XmlElement, name: string): EdgeIndex[] {
    return element.words(name).map((id) => element.lookUp(this.net.ids.edges, id, "edge"));
  }

  edgeOfLane(lane: LaneIndex): EdgeIndex {
    return this.net.network.lanes[lane].edge;
  }

  /** Where a vehicle, trip or flow goes, and the stops of its own: those of a route inside it are among them. */
  itineraryOf(element: XmlElement, vehicleClass: VehicleClassName): { routes: Weighted<Route>; stops: Stop[] } {
    const [inner] = element.named("route");
    const [distribution] = element.named("routeDistribution");
    const stops = [...(inner ? this.stops.stopsIn(inner) : []), ...this.stops.stopsIn(element)];
    let routes: Weighted<Route>;
    if (inner) routes = usedAlone(this.readRoute(inner, false));
    else if (distribution) routes = this.readDistribution(distribution, false);
    else if (element.has("route")) routes = this.named(element);
    else routes = [{ item: this.readTrip(element, vehicleClass), weight: 1 }];
    return { routes: this.cut(element, routes), stops };
  }

  /** The edge at one end of a trip or walk, however it is given. */
  endOf(element: XmlElement, end: End, vehicleClass: VehicleClassName): EdgeIndex | undefined {
    if (element.has(end)) return element.lookUp(this.net.ids.edges, element.raw(end), "edge");
    const { network, ids } = this.net;
    const usable = (lane: Lane): boolean =>
      network.edges[lane.edge].kind === "road" && permits(lane.allow, VehicleClass[vehicleClass]);
    if (element.has(`${end}Taz`)) {
      const edges = element.lookUp(this.districts, element.raw(`${end}Taz`), "taz")[end];
      const open = edges.filter(({ item }) => network.edges[item].lanes.some((lane) => usable(network.lanes[lane])));
      return open.length > 0 ? drawFrom(open, this.random) : undefined;
    }
    if (element.has(`${end}Junction`)) {
      const junction = element.lookUp(ids.junctions, element.raw(`${end}Junction`), "junction");
      return this.edgeAtJunction(element, end, junction, usable);
    }
    const point = this.pointOf(element, end);
    const hit = point && laneFinder(network).nearest(point.x, point.y, usable);
    return hit && this.edgeOfLane(hit.lane);
  }

  /** Of a junction's roads, the one that leads most nearly towards the trip's other junction. */
  private edgeAtJunction(
    element: XmlElement,
    end: End,
    junction: number,
    usable: (lane: Lane) => boolean,
  ): EdgeIndex | undefined {
    const { network, ids } = this.net;
    const { junctions, edges, lanes } = network;
    const far = end === "from" ? "to" : "from";
    const here = junctions[junction];
    const goal = junctions[ids.junctions.get(element.text(`${far}Junction`, "")) ?? junction];
    const detour = (edge: EdgeIndex): number => {
      const { x, y } = junctions[edges[edge][far]];
      return Math.hypot(x - here.x, y - here.y) + Math.hypot(x - goal.x, y - goal.y);
    };
    const hits = laneFinder(network).near(
      here.x,
      here.y,
      JUNCTION_REACH,
      (lane) => edges[lane.edge][end] === junction && usable(lane),
    );
    return hits.map(({ lane }) => lanes[lane].edge).sort((a, b) => detour(a) - detour(b))[0];
  }

  private pointOf(element: XmlElement, end: End): { x: number; y: number } | undefined {
    const [x, y] = element.shape(`${end}XY`);
    if (x !== undefined) return { x, y };
    const [lon, lat] = element.shape(`${end}LonLat`);
    if (lon === undefined) return undefined;
    return geoProjection(this.net.network.geo)?.toWorld(lon, lat) ?? element.fail("needs a net with a projection");
  }

  /** Without `via`, a trip passes the edges of its stops. */
  private readTrip(element: XmlElement, vehicleClass: VehicleClassName): Route {
    const stopEdges = element.named("stop").map((stop) => this.edgeOfLane(this.stops.laneOf(stop)));
    const from = this.endOf(element, "from", vehicleClass) ?? stopEdges[0];
    const to = this.endOf(element, "to", vehicleClass) ?? stopEdges.at(-1);
    if (from === undefined || to === undefined) element.fail('needs a route, or "from" and "to" that it may use');
    const via = element.has("via") ? this.edgesOf(element, "via") : stopEdges;
    const passed = [from, ...via, to].filter((edge, index, all) => edge !== all[index - 1]);
    return { edges: passed.length > 1 ? passed : [from, to], needsRouting: true, stops: [] };
  }

  private readRoute(element: XmlElement, withStops: boolean): Weighted<Route> {
    const weight = element.nonNegative("probability", 1);
    if (element.has("refId")) return scaled(element.lookUp(this.routes, element.raw("refId"), "route"), weight);
    const lap = this.edgesOf(element, "edges");
    if (lap.length === 0) element.fail("has no edges");
    const lapStops = withStops ? this.stops.stopsIn(element) : [];
    const [laps, cycleTime] = [element.count("repeat", 0) + 1, element.time("cycleTime", 0)];
    if (laps * Math.max(lap.length, lapStops.length) > MAX_ROUTE_EDGES)
      element.fail(`is longer than the limit of ${MAX_ROUTE_EDGES} edges`);
    const [edges, stops] = [lap.slice(), lapStops.slice()];
    for (let round = 1; round < laps; round++) {
      for (const edge of lap) edges.push(edge);
      for (const stop of lapStops)
        stops.push({ ...stop, until: stop.until === undefined ? undefined : stop.until + round * cycleTime });
    }
    return [{ item: { edges, needsRouting: false, stops }, weight }];
  }

  private readDistribution(element: XmlElement, namesMembers: boolean): Weighted<Route> {
    const members = listedMembers(element, "routes", this.routes);
    for (const child of element.named("route")) {
      const choices = this.readRoute(child, true);
      if (namesMembers && child.has("id") && !child.has("refId")) this.routes.set(child.text("id"), choices);
      members.push(...choices);
    }
    return drawable(element, members);
  }

  /** `departEdge` and `arrivalEdge` pick a stretch of the route. */
  private cut(element: XmlElement, routes: Weighted<Route>): Weighted<Route> {
    if (!element.has("departEdge") && !element.has("arrivalEdge")) return routes;
    return routes.map(({ item, weight }) => {
      if (item.needsRouting) return { item, weight };
      const last = item.edges.length - 1;
      const indexOf = (name: string, low: number, fallback: number): number =>
        element.attributes[name] === "random"
          ? low + Math.floor(this.random() * (last - low + 1))
          : Math.min(last, Math.max(low, element.count(name, fallback)));
      const first = indexOf("departEdge", 0, 0);
      const edges = item.edges.slice(first, indexOf("arrivalEdge", first, last) + 1);
      const stops = item.stops.filter(({ lane }) => edges.includes(this.edgeOfLane(lane)));
      return { item: { ...item, edges, stops }, weight };
    });
  }
}

/** Metres from a junction's centre within which its roads end. */
const JUNCTION_REACH = 100;

/** A lone route or type keeps its `probability` for distributions, which counts for nothing when it is used alone. */
export function usedAlone<Item>(choices: Weighted<Item>): Weighted<Item> {
  return choices[0].weight > 0 ? choices : [{ item: choices[0].item, weight: 1 }];
}
