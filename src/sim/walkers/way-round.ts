import FlatQueue from "flatqueue";
import { type Box, distanceToBox, rayToBox } from "../../base/geometry/box.ts";
import { type PointOnLine, pointAlong } from "../../base/geometry/polyline.ts";
import { norm } from "../../base/geometry/scalar.ts";
import type { Network } from "../../model/network/network.ts";
import { isOnRoad, type Leg } from "../../model/walks/legs.ts";
import type { Place } from "./place-on-leg.ts";
import { mayBeOpen, type Solid } from "./solids.ts";
import type { Disc } from "./steering.ts";

// Steering alone leaves a walker standing before anything wide. So they search a lattice along their leg for a way round.

/** Metres. */
const CELL = 0.25;
const BERTH = 0.12;
const FURTHEST_AIM = 3;
/** Cells behind, ahead and to either side. */
const EXTENT = { back: 16, ahead: 28, side: 28 };
const COLUMNS = 2 * EXTENT.side + 1;
/** Metres that are looked ahead for what is in the way. */
export const NOTICE = 4;
/** What a metre costs, beyond itself: for each metre off the way, on the road, and in something. */
const COST = { offWay: 0.4, road: 8, archway: 20, solid: 2000 };
const MOVES = [-1, 0, 1].flatMap((ahead) =>
  [-1, 0, 1].map((left) => ({ ahead, left, metres: CELL * norm(ahead, left) })),
);

export interface WayRound {
  /** The point to head for, and whether getting there means stepping off the pavement into the road. */
  aim: PointOnLine;
  takesRoad: boolean;
  /** What there is no way round. */
  through: Box[];
}

/** Whether a walker who goes straight by (dx, dy) comes nearer to a box than they like, and than they are. */
export function brushes(box: Box, { x, y, radius }: Disc, dx: number, dy: number): boolean {
  const distance = distanceToBox(box, x, y);
  const margin = distance > 1.5 * radius ? radius : 0.7 * distance;
  return rayToBox(box, x, y, dx, dy, margin) <= 1;
}

/** The cheapest cells from the middle of the row `EXTENT.back` to the row `goal`, without the first. */
function search(goal: number, tollOf: (cell: number) => number): number[] {
  const count = (goal + 1) * COLUMNS;
  const [costs, tolls] = [new Float32Array(count).fill(Infinity), new Float32Array(count).fill(-1)];
  const before = new Int16Array(count);
  const start = EXTENT.back * COLUMNS + EXTENT.side;
  const open = new FlatQueue<number>();
  let cell = start;
  for (costs[start] = 0; cell < goal * COLUMNS; cell = open.pop() as number) {
    for (const { ahead, left, metres } of MOVES) {
      const row = Math.floor(cell / COLUMNS) + ahead;
      const column = (cell % COLUMNS) + left;
      const next = row * COLUMNS + column;
      if (row < 0 || column < 0 || column >= COLUMNS) continue;
      if (tolls[next] < 0) tolls[next] = tollOf(next);
      const cost = Math.fround(costs[cell] + metres * (1 + tolls[next]));
      if (cost >= costs[next]) continue;
      costs[next] = cost;
      before[next] = cell;
      open.push(next, cost + CELL * (goal - row));
    }
  }
  const cells: number[] = [];
  for (; cell !== start; cell = before[cell]) cells.push(cell);
  return cells.reverse();
}

/** The way past the solids on the next metres of a leg. */
export function findWayRound(network: Network, leg: Leg, place: Place, self: Disc, solids: Solid[]): WayRound {
  const lateralOf = (cell: number): number => place.lateral + CELL * ((cell % COLUMNS) - EXTENT.side);
  const pointOf = (cell: number): PointOnLine =>
    pointAlong(leg.line, place.along + CELL * (Math.floor(cell / COLUMNS) - EXTENT.back), lateralOf(cell));
  const offWay = (cell: number): number => Math.max(0, lateralOf(cell) - leg.left, leg.right - lateralOf(cell));
  const leadsAcross = leg.kind === "crossing" || leg.kind === "unmarked";
  const isInRoad = (cell: number): boolean =>
    !leadsAcross && offWay(cell) > 0 && isOnRoad(network, pointOf(cell), self.radius);
  const tollOf = (cell: number): number => {
    const { x, y } = pointOf(cell);
    let toll = 0;
    for (const solid of solids) {
      const depth = 1 - distanceToBox(solid.box, x, y) / (self.radius + BERTH);
      if (depth > 0) toll = Math.max(toll, (0.5 + depth) * (mayBeOpen(solid) ? COST.archway : COST.solid));
    }
    return toll + COST.offWay * offWay(cell) + (isInRoad(cell) ? COST.road : 0);
  };
  const rows = Math.max(1, Math.min(EXTENT.ahead, Math.ceil((leg.to - place.along) / CELL) + 1));
  const cells = search(EXTENT.back + rows, tollOf);
  const points = cells.map(pointOf);
  const boxes = solids.map(({ box }) => box);
  const through = boxes.filter((box) => points.some(({ x, y }) => distanceToBox(box, x, y) < CELL));
  const isInView = ({ x, y }: PointOnLine): boolean =>
    norm(x - self.x, y - self.y) < FURTHEST_AIM &&
    boxes.every((box) => through.includes(box) || !brushes(box, self, x - self.x, y - self.y));
  const furthest = Math.max(points.findLastIndex(isInView), Math.min(1, points.length - 1));
  return { aim: points[furthest], takesRoad: cells.slice(0, furthest + 1).some(isInRoad), through };
}
