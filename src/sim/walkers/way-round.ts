import FlatQueue from "flatqueue";
import { type Box, distanceToBox, rayToBox, reachAlong } from "../../base/geometry/box.ts";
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
/** Metres that are looked ahead for what is in the way, and within which anything can matter to the search. */
export const NOTICE = 4;
export const SEARCH_RANGE = CELL * EXTENT.ahead + 1;
/** What a metre costs, beyond itself: for each metre off the way, on the road, and in something. */
const COST = { offWay: 0.4, road: 8, archway: 20, solid: 2000 };
const CELLS = (EXTENT.back + EXTENT.ahead + 1) * COLUMNS;
/** By cell, in the search that is under way. */
const costs = new Float32Array(CELLS);
const tolls = new Float32Array(CELLS);
const before = new Int16Array(CELLS);

export interface WayRound {
  /** The point to head for, and whether getting there means stepping off the pavement into the road. */
  aim: PointOnLine;
  takesRoad: boolean;
  /** What there is no way round. */
  through: Box[];
  /** On which leg, and the time at which they look again. */
  leg: Leg;
  until: number;
}

/** Whether a walker who goes straight by (dx, dy) comes nearer to a box than they like, and than they are. */
export function brushes(box: Box, { x, y, radius }: Disc, dx: number, dy: number): boolean {
  const distance = distanceToBox(box, x, y);
  const margin = distance > 1.5 * radius ? radius : 0.7 * distance;
  return rayToBox(box, x, y, dx, dy, margin) <= 1;
}

/** The cheapest cells from the middle of the row `EXTENT.back` to the row `goal`, without the first. */
function search(goal: number, tollOf: (cell: number) => number): number[] {
  costs.fill(Infinity);
  tolls.fill(-1);
  const start = EXTENT.back * COLUMNS + EXTENT.side;
  const open = new FlatQueue<number>();
  let cell = start;
  for (costs[start] = 0; cell < goal * COLUMNS; cell = open.pop() as number) {
    for (let move = 0; move < 9; move++) {
      const ahead = Math.floor(move / 3) - 1;
      const left = (move % 3) - 1;
      const metres = CELL * norm(ahead, left);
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

/** A line of cells across the leg, and the solids within `reach` of it. */
interface Row {
  middle: PointOnLine;
  cos: number;
  sin: number;
  solids: Solid[];
}

function rowAt({ line }: Leg, along: number, solids: Solid[], reach: number): Row {
  const middle = pointAlong(line, along);
  const cos = Math.cos(middle.heading);
  const sin = Math.sin(middle.heading);
  const isNear = ({ box }: Solid): boolean =>
    Math.abs((box.x - middle.x) * cos + (box.y - middle.y) * sin) < reachAlong(box, cos, sin) + reach;
  return { middle, cos, sin, solids: solids.filter(isNear) };
}

/** The way past the solids on the next metres of a leg. */
export function findWayRound(
  network: Network,
  leg: Leg,
  place: Place,
  self: Disc,
  solids: Solid[],
  until: number,
): WayRound {
  const lateralOf = (cell: number): number => place.lateral + CELL * ((cell % COLUMNS) - EXTENT.side);
  const rows = EXTENT.back + Math.max(1, Math.min(EXTENT.ahead, Math.ceil((leg.to - place.along) / CELL) + 1));
  const reach = self.radius + BERTH;
  const known = new Array<Row>(rows + 1);
  const rowOf = (cell: number): Row => {
    const row = Math.floor(cell / COLUMNS);
    known[row] ??= rowAt(leg, place.along + CELL * (row - EXTENT.back), solids, reach);
    return known[row];
  };
  const pointOf = (cell: number): PointOnLine => {
    const { middle, cos, sin } = rowOf(cell);
    const { x, y, z, heading, pitch } = middle;
    return { x: x - sin * lateralOf(cell), y: y + cos * lateralOf(cell), z, heading, pitch };
  };
  const offWay = (cell: number): number => Math.max(0, lateralOf(cell) - leg.left, leg.right - lateralOf(cell));
  const leadsAcross = leg.kind === "crossing" || leg.kind === "unmarked";
  const isInRoad = (cell: number): boolean =>
    !leadsAcross && offWay(cell) > 0 && isOnRoad(network, pointOf(cell), self.radius);
  const tollOf = (cell: number): number => {
    const { x, y } = pointOf(cell);
    let toll = 0;
    for (const solid of rowOf(cell).solids) {
      const depth = 1 - distanceToBox(solid.box, x, y) / reach;
      if (depth > 0) toll = Math.max(toll, (0.5 + depth) * (mayBeOpen(solid) ? COST.archway : COST.solid));
    }
    return toll + COST.offWay * offWay(cell) + (isInRoad(cell) ? COST.road : 0);
  };
  const cells = search(rows, tollOf);
  const points = cells.map(pointOf);
  const boxes = solids.map(({ box }) => box);
  const through = boxes.filter((box) => points.some(({ x, y }) => distanceToBox(box, x, y) < CELL));
  const isInView = ({ x, y }: PointOnLine): boolean =>
    norm(x - self.x, y - self.y) < FURTHEST_AIM &&
    boxes.every((box) => through.includes(box) || !brushes(box, self, x - self.x, y - self.y));
  const furthest = Math.max(points.findLastIndex(isInView), Math.min(1, points.length - 1));
  return { aim: points[furthest], takesRoad: cells.slice(0, furthest + 1).some(isInRoad), through, leg, until };
}
