import Flatbush from "flatbush";
import {
  boundsOf,
  type PointOnLine,
  type Polyline,
  type Projection,
  pointAlong,
  polylineLength,
  projectOnto,
} from "../../base/geometry/polyline.ts";
import type { Lane, LaneIndex, Link, Network } from "./network.ts";

export interface LaneHit extends Projection {
  lane: LaneIndex;
  /** `along`, in the lane's stated length. */
  position: number;
}

/** Lanes further apart in height than this, in metres, are on different levels. */
export const LEVEL_GAP = 2;

/** The point at a position in the lane's stated length, `lateral` metres to the left. */
export function pointOnLane(lane: Lane, position: number, lateral = 0): PointOnLine {
  return pointAlong(lane.shape, (position * polylineLength(lane.shape)) / lane.length, lateral);
}

/** From the end of one lane to the start of the next: straight across where the net has no internal lanes. */
export function linkShape({ lanes }: Network, { from, via, to }: Link): Polyline {
  return [...lanes[from].shape.slice(-3), ...via.flatMap((lane) => lanes[lane].shape), ...lanes[to].shape.slice(0, 3)];
}

/** Finds lanes by place. Walking areas have no centre line and are left out. */
export class LaneFinder {
  private readonly tree: Flatbush;

  constructor(private readonly network: Network) {
    this.tree = new Flatbush(network.lanes.length);
    for (const lane of network.lanes) {
      const { minX, minY, maxX, maxY } = boundsOf(lane.shape);
      this.tree.add(minX, minY, maxX, maxY);
    }
    this.tree.finish();
  }

  /** The lanes whose centre line passes within `range` metres, nearest first. */
  near(x: number, y: number, range: number, accept: (lane: Lane) => boolean = () => true): LaneHit[] {
    const { lanes, edges } = this.network;
    const hits: LaneHit[] = [];
    for (const index of this.tree.search(x - range, y - range, x + range, y + range)) {
      const lane = lanes[index];
      if (edges[lane.edge].kind === "walkingArea" || !accept(lane)) continue;
      const { x: nearX, y: nearY, z, heading, pitch, along, lateral, distance } = projectOnto(lane.shape, x, y);
      if (distance > range) continue;
      const position = (along * lane.length) / (polylineLength(lane.shape) || 1);
      const hit = { x: nearX, y: nearY, z, heading, pitch, along, lateral, distance, lane: index, position };
      // Put in its place at once, since `sort` takes longer to begin than so few take to order.
      let at = hits.length;
      for (; at > 0 && (hits[at - 1].distance - distance || hits[at - 1].lane - index) > 0; at--)
        hits[at] = hits[at - 1];
      hits[at] = hit;
    }
    return hits;
  }

  /** Whether `test` holds for a lane whose bounds come within `range` metres. Quicker than `near`. */
  some(x: number, y: number, range: number, test: (lane: Lane) => boolean): boolean {
    const { lanes, edges } = this.network;
    return this.tree
      .search(x - range, y - range, x + range, y + range)
      .some((index) => edges[lanes[index].edge].kind !== "walkingArea" && test(lanes[index]));
  }

  /** The nearest accepted lane, however far away. */
  nearest(x: number, y: number, accept?: (lane: Lane) => boolean): LaneHit | undefined {
    const { minX, minY, maxX, maxY } = this.tree;
    const furthest = Math.hypot(Math.max(x - minX, maxX - x), Math.max(y - minY, maxY - y));
    for (let range = 10; ; range *= 4) {
      const [hit] = this.near(x, y, range, accept);
      if (hit || !(range < furthest)) return hit;
    }
  }
}

const finders = new WeakMap<Network, LaneFinder>();

/** The network's one finder, built on first use. */
export function laneFinder(network: Network): LaneFinder {
  const finder = finders.get(network) ?? new LaneFinder(network);
  finders.set(network, finder);
  return finder;
}
