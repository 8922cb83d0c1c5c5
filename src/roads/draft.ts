import { type Polyline, polylineLength } from "../geometry/polyline.ts";
import {
  type Edge,
  type EdgeIndex,
  type JunctionIndex,
  type Lane,
  type LaneIndex,
  type Link,
  type LinkIndex,
  type Network,
  NONE,
} from "../network/network.ts";
import { ALL_CLASSES } from "../network/vehicle-class.ts";

// Adds parts to a network that is still being built, and keeps its lists pointing at each other.

const SHORTEST_LANE = 0.1;

export const lengthOf = (shape: Polyline): number => Math.max(SHORTEST_LANE, polylineLength(shape));

export function addEdge(network: Network, edge: Pick<Edge, "id" | "kind" | "from" | "to"> & Partial<Edge>): EdgeIndex {
  const blank = { lanes: [], name: "", type: "", priority: 0, crosses: [], bidi: NONE, roundabout: false };
  return network.edges.push({ ...blank, ...edge }) - 1;
}

export type LaneDraft = Pick<Lane, "shape" | "width" | "speed" | "allow"> & { length?: number };

export function addLane(network: Network, edge: EdgeIndex, lane: LaneDraft): LaneIndex {
  const { id, lanes } = network.edges[edge];
  network.lanes.push({
    ...lane,
    id: `${id}_${lanes.length}`,
    edge,
    index: lanes.length,
    length: lane.length ?? lengthOf(lane.shape),
    changeInward: ALL_CLASSES,
    changeOutward: ALL_CLASSES,
    links: [],
  });
  lanes.push(network.lanes.length - 1);
  return network.lanes.length - 1;
}

/** A lane on an edge of its own inside a junction, named as SUMO would name it. */
export function addInnerLane(
  network: Network,
  junction: JunctionIndex,
  suffix: string,
  edge: Pick<Edge, "kind"> & Partial<Edge>,
  lane: LaneDraft,
): LaneIndex {
  const id = `:${network.junctions[junction].id}_${suffix}`;
  return addLane(network, addEdge(network, { ...edge, id, from: junction, to: junction }), lane);
}

export function addLink(network: Network, link: Pick<Link, "from" | "to" | "junction"> & Partial<Link>): LinkIndex {
  const index = network.links.length;
  network.links.push({
    via: [],
    direction: "s",
    state: "M",
    yieldsTo: [],
    light: NONE,
    signal: NONE,
    keepClear: true,
    ...link,
  });
  network.lanes[link.from].links.push(index);
  network.junctions[link.junction].links.push(index);
  return index;
}
