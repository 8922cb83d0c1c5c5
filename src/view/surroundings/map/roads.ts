import { type Bounds, boundsOf } from "../../../base/geometry/polyline.ts";
import type { StoppingPlace } from "../../../model/demand/demand.ts";
import { widthOf } from "../../../model/network/cycle-links.ts";
import { roadsideOf } from "../../../model/network/kerbside.ts";
import { linkShape } from "../../../model/network/lane-finder.ts";
import type { Edge, Junction, Lane, Link, Network } from "../../../model/network/network.ts";
import { lengthOf, type Path, pathThrough, slice, strip, subdivided } from "../mesh/path.ts";
import {
  boundsAround,
  contains,
  cornersOf,
  grown,
  type Polygon,
  ringOf,
  touches,
  triangulate,
} from "../mesh/polygon.ts";
import { isCarriageway, kerbSide, type LaneUse, lanesOf, laneUse } from "./lane-use.ts";
import { type Patch, type Probe, probeOver, remembered, type Search, searchOver } from "./lookup.ts";

export const Taken = { road: 1, junction: 2, pavement: 4, path: 8, track: 16, verge: 32, bay: 64, cycle: 128 } as const;
/** Where wheels roll. */
export const TRAFFIC = Taken.road | Taken.junction | Taken.track | Taken.bay | Taken.cycle;
export const RAISED = Taken.pavement | Taken.verge;
export const KERB_HEIGHT = 0.12;
export const BAY_WIDTH = 2.6;
/** Metres beyond a road's lanes within which everything that belongs to it stands. */
const ROADSIDE = 12;
/** Lanes are drawn this much wider on each side, since old nets leave 0.1 m between them. */
export const SEAM = 0.07;
const TAKEN_BY: Record<LaneUse, number> = {
  road: Taken.road,
  cycle: Taken.cycle,
  pavement: Taken.pavement,
  verge: Taken.verge,
  parking: Taken.bay,
  buffer: Taken.road,
  path: Taken.path,
  tramway: Taken.track,
  railway: Taken.track,
  none: 0,
};

/** Where the network lies on the ground. Apart from the indexes, everything is worked out when first asked for. */
export class Roads {
  readonly edgesIn: Search<Edge>;
  readonly junctionsIn: Search<Junction>;
  /** The height of the whole network, if it has only one. */
  readonly level: number | undefined;
  readonly probe: Probe = probeOver((bounds) => this.patchesIn(bounds));
  readonly pathOf = remembered(20_000, (lane: Lane): Path => this.pathAlong(cornersOf(lane.shape)));
  readonly edgePatches = remembered(6000, (edge: Edge): Patch[] => this.coverEdge(edge));
  readonly junctionPatches = remembered(4000, (junction: Junction): Patch[] => this.coverJunction(junction));
  private readonly edgesByJunction = new Map<Junction, Edge[]>();
  private readonly placesByEdge = new Map<Edge, StoppingPlace[]>();

  constructor(
    readonly network: Network,
    places: readonly StoppingPlace[],
  ) {
    const { edges, junctions, lanes } = network;
    for (const edge of edges.filter(({ kind }) => kind !== "internal" && kind !== "connector")) {
      for (const end of new Set([edge.from, edge.to])) append(this.edgesByJunction, junctions[end], edge);
    }
    for (const place of places) append(this.placesByEdge, edges[lanes[place.lane].edge], place);
    this.edgesIn = searchOver(
      edges.filter(({ kind }) => kind === "road"),
      (edge) => grown(boundsOf(lanesOf(network, edge).flatMap((lane) => lane.shape)), ROADSIDE),
    );
    this.junctionsIn = searchOver(junctions, ({ x, y, shape }) => grown(boundsOf([x, y, 0, ...shape]), 2 * ROADSIDE));
    const first = lanes[0]?.shape[2] ?? 0;
    const isLevel = lanes.every(({ shape }) =>
      shape.every((value, at) => at % 3 !== 2 || Math.abs(value - first) < 0.02),
    );
    this.level = isLevel ? first : undefined;
  }

  edgesAt(junction: Junction, kind: Edge["kind"]): Edge[] {
    return (this.edgesByJunction.get(junction) ?? []).filter((edge) => edge.kind === kind);
  }

  placesOn(edge: Edge): StoppingPlace[] {
    return this.placesByEdge.get(edge) ?? [];
  }

  use(lane: Lane): LaneUse {
    const use = laneUse(this.network, lane);
    return use === "verge" && this.placesOn(this.network.edges[lane.edge]).some(isOffRoadParking) ? "parking" : use;
  }

  /** The closed lane that a place's vehicles park on, if its road has one. */
  stripOf(place: StoppingPlace): Lane | undefined {
    const { network } = this;
    const lanes = isOffRoadParking(place) ? lanesOf(network, network.edges[network.lanes[place.lane].edge]) : [];
    return lanes.find((lane) => this.use(lane) === "parking");
  }

  /** The places to park beside a road for which the net leaves no room. */
  layBysOf(edge: Edge): StoppingPlace[] {
    return this.placesOn(edge).filter((place) => isOffRoadParking(place) && !this.stripOf(place));
  }

  /** From the kerb inwards. */
  carriageway(edge: Edge): Lane[] {
    return lanesOf(this.network, edge).filter((lane) => isCarriageway(this.use(lane)));
  }

  pathOfLink(link: Link): Path {
    return this.pathAlong(cornersOf(linkShape(this.network, link)));
  }

  /** The links from one road to another. */
  linksThrough(junction: Junction): Link[] {
    const { links, lanes, edges } = this.network;
    const isRoad = (lane: number): boolean => edges[lanes[lane].edge].kind === "road";
    return junction.links.map((link) => links[link]).filter(({ from, to }) => isRoad(from) && isRoad(to));
  }

  pathOfPlace(place: StoppingPlace): Path {
    const lane = this.stripOf(place) ?? this.network.lanes[place.lane];
    const path = this.pathOf(lane);
    const scale = lengthOf(path) / lane.length;
    return slice(path, place.startPos * scale, place.endPos * scale);
  }

  private pathAlong(corners: Polygon): Path {
    const path = pathThrough(corners);
    return this.level === undefined ? subdivided(path, 6) : path;
  }

  private patchesIn(bounds: Bounds): Patch[] {
    const lists = [
      ...this.edgesIn(bounds).map(this.edgePatches),
      ...this.junctionsIn(bounds).map(this.junctionPatches),
    ];
    return ([] as Patch[]).concat(...lists);
  }

  private coverEdge(edge: Edge): Patch[] {
    const lanes = lanesOf(this.network, edge).filter((lane) => this.use(lane) !== "none");
    const patches = lanes.flatMap((lane) => {
      const half = lane.width / 2 + (this.use(lane) === "road" ? SEAM : 0);
      return patchesOf(strip(this.pathOf(lane), -half, half), TAKEN_BY[this.use(lane)]);
    });
    const side = kerbSide(this.network);
    for (const place of this.layBysOf(edge)) {
      const { offset } = roadsideOf(this.network, this.network.lanes[place.lane]);
      const bay = strip(this.pathOfPlace(place), side * offset, side * (offset + BAY_WIDTH));
      patches.push(...patchesOf(bay, Taken.bay));
    }
    return patches;
  }

  private coverJunction(junction: Junction): Patch[] {
    const { lanes } = this.network;
    const uses = this.edgesAt(junction, "road").flatMap((edge) =>
      lanesOf(this.network, edge).map((lane) => this.use(lane)),
    );
    const kind = uses.includes("road")
      ? Taken.junction
      : uses.includes("cycle") || uses.includes("path")
        ? Taken.path
        : 0;
    const ring = kind ? ringOf(junction.shape) : [];
    const patches = patchesOf(triangulate(ring), kind);
    const driven: Path[] = [];
    for (const link of this.linksThrough(junction).filter(({ direction }) => direction !== "t")) {
      const [from, to] = [lanes[link.from], lanes[link.to]];
      const use = this.use(from) === "road" ? this.use(to) : this.use(from);
      if (use === "none" || use === "pavement" || use === "verge" || use === "parking") continue;
      const path = this.pathOfLink(link);
      if (use === "road" && !link.isCycleWay) driven.push(path);
      const half = widthOf(this.network, link) / 2;
      const isTrack = TAKEN_BY[use] === Taken.track;
      const sticksOut = (quad: Polygon): boolean =>
        isTrack || quad.some((corner) => !touches(ring, corner[0], corner[1], 0.6));
      patches.push(...patchesOf(strip(path, -half, half).filter(sticksOut), isTrack ? Taken.track : kind));
    }
    for (const edge of this.edgesAt(junction, "walkingArea")) {
      const outline = ringOf(lanes[edge.lanes[0]].shape);
      const isShared = driven.some((path) => subdivided(path, 1.5).some(({ x, y }) => contains(outline, x, y)));
      const isRaised = uses.includes("pavement") && !isShared;
      patches.push(...patchesOf(triangulate(outline), isRaised ? Taken.pavement : Taken.path));
    }
    return patches;
  }
}

function isOffRoadParking({ kind, onRoad }: StoppingPlace): boolean {
  return kind === "parkingArea" && !onRoad;
}

export function patchesOf(polygons: readonly Polygon[], kind: number): Patch[] {
  return polygons.map((polygon) => ({ polygon, kind, box: boundsAround(polygon) }));
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
