import type { Weighted } from "../demand/demand.ts";
import { drawFrom } from "../demand/draws.ts";
import { laneFinder } from "../network/lane-finder.ts";
import type { EdgeIndex } from "../network/network.ts";
import { geoProjection } from "../network/projection.ts";
import { permits, VehicleClass, type VehicleClassName } from "../network/vehicle-class.ts";
import type { Random } from "../simulation/random.ts";
import type { ImportedNet } from "./net.ts";
import type { XmlElement } from "./xml-element.ts";

type End = "from" | "to";
type Usable = (edge: EdgeIndex) => boolean;

/** Finds the edge at either end of a trip or walk, which may be given as an edge, a district, a junction or a point. */
export class TripPlaces {
  private readonly districts = new Map<string, Record<End, Weighted<EdgeIndex>>>();
  /** By junction. Made when first needed. */
  private edgesAtJunctions: EdgeIndex[][] | undefined;

  constructor(
    private readonly net: ImportedNet,
    private readonly random: Random,
  ) {}

  addDistrict(element: XmlElement): void {
    const { edges } = this.net.ids;
    const both = element.words("edges").map((id) => ({ item: element.lookUp(edges, id, "edge"), weight: 1 }));
    const listed = (name: string): Weighted<EdgeIndex> =>
      element
        .named(name)
        .map((end) => ({ item: end.lookUp(edges, end.raw("id"), "edge"), weight: end.nonNegative("weight", 1) }));
    const [from, to] = [both.concat(listed("tazSource")), both.concat(listed("tazSink"))];
    this.districts.set(element.text("id"), { from, to });
  }

  /** Undefined if the element names no such end, or none that the class may use. */
  edgeAt(element: XmlElement, end: End, vehicleClass: VehicleClassName): EdgeIndex | undefined {
    const { network, ids } = this.net;
    if (element.has(end)) return element.lookUp(ids.edges, element.raw(end), "edge");
    const { edges, lanes } = network;
    const usable: Usable = (edge) =>
      edges[edge].kind === "road" &&
      edges[edge].lanes.some((lane) => permits(lanes[lane].allow, VehicleClass[vehicleClass]));
    if (element.has(`${end}Taz`)) return this.edgeInDistrict(element, end, usable);
    if (element.has(`${end}Junction`)) return this.edgeAtJunction(element, end, usable);
    const point = this.pointOf(element, end);
    const hit = point && laneFinder(network).nearest(point.x, point.y, ({ edge }) => usable(edge));
    return hit && lanes[hit.lane].edge;
  }

  private edgeInDistrict(element: XmlElement, end: End, usable: Usable): EdgeIndex | undefined {
    const open = element
      .lookUp(this.districts, element.raw(`${end}Taz`), "taz")
      [end].filter(({ item }) => usable(item));
    return open.length > 0 ? drawFrom(open, this.random) : undefined;
  }

  /** Of a junction's roads, the one that leads most nearly towards the trip's other junction. */
  private edgeAtJunction(element: XmlElement, end: End, usable: Usable): EdgeIndex | undefined {
    const { network, ids } = this.net;
    const { junctions, edges } = network;
    const far = end === "from" ? "to" : "from";
    const junction = element.lookUp(ids.junctions, element.raw(`${end}Junction`), "junction");
    const here = junctions[junction];
    const goal = junctions[ids.junctions.get(element.text(`${far}Junction`, "")) ?? junction];
    const detour = (edge: EdgeIndex): number => {
      const { x, y } = junctions[edges[edge][far]];
      return Math.hypot(x - here.x, y - here.y) + Math.hypot(x - goal.x, y - goal.y);
    };
    this.edgesAtJunctions ??= this.listEdgesAtJunctions();
    const open = this.edgesAtJunctions[junction].filter((edge) => edges[edge][end] === junction && usable(edge));
    return open.sort((a, b) => detour(a) - detour(b))[0];
  }

  private listEdgesAtJunctions(): EdgeIndex[][] {
    const { junctions, edges } = this.net.network;
    const lists = junctions.map((): EdgeIndex[] => []);
    for (const [edge, { from, to }] of edges.entries()) for (const junction of [from, to]) lists[junction].push(edge);
    return lists;
  }

  private pointOf(element: XmlElement, end: End): { x: number; y: number } | undefined {
    const [x, y] = element.shape(`${end}XY`);
    if (x !== undefined) return { x, y };
    const [lon, lat] = element.shape(`${end}LonLat`);
    if (lon === undefined) return undefined;
    const point =
      geoProjection(this.net.network.geo)?.toWorld(lon, lat) ?? element.fail("needs a net with a projection");
    return Number.isFinite(point.x + point.y) ? point : element.expected(`${end}LonLat`, "a longitude and latitude");
  }
}
