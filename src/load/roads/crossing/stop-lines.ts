import type { EdgeIndex, Lane } from "../../../model/network/network.ts";
import {
  Curve,
  gapBetween,
  gapToSegment,
  lineThrough,
  offsetLine,
  type Point,
  pointsOf,
  withoutRepeats,
} from "../layout/curve.ts";
import { type Crossing, carriesVehicles, lanesOf, movementsOf } from "./crossing.ts";
import { pathOf, relayPath, shapeOfTurn } from "./paths.ts";

// Moves the stop lines of an imported junction out to a radius. Lanes keep their starts, so positions on them hold.

/** Metres of a lane that always remain. */
const SHORTEST_REST = 1;
const TOLERANCE = 0.5;

/** Metres to take off the end of a lane. */
function excessOf(curve: Curve, middle: Point, radius: number): number {
  let excess = 0;
  for (let missing = 1; missing > 1e-3 && excess < curve.length; excess += Math.max(missing, 0)) {
    missing = radius - gapBetween(curve.at(curve.length - excess), middle);
  }
  return Math.min(excess, Math.max(0, curve.length - SHORTEST_REST));
}

/** Lets an outline bulge out between two lines that end on it. */
function withBulge(outline: Point[], one: Point[], other: Point[]): Point[] {
  const [a, b] = [one[one.length - 1], other[other.length - 1]];
  const foot = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  const gaps = outline.map((point, at) => gapToSegment(foot, point, outline[(at + 1) % outline.length]));
  const at = gaps.indexOf(Math.min(...gaps));
  const [first, second] = gapBetween(outline[at], a) < gapBetween(outline[at], b) ? [one, other] : [other, one];
  return [...outline.slice(0, at + 1), ...[...first].reverse(), ...second, ...outline.slice(at + 1)];
}

function shorten(crossing: Crossing, edge: EdgeIndex, radius: number): boolean {
  const { network, side } = crossing;
  const junction = network.junctions[crossing.junction];
  const lanes = lanesOf(network, [edge]).filter(carriesVehicles);
  if (lanes.length === 0) return true;
  const [outermost, innermost] = [lanes[0], lanes[lanes.length - 1]];
  const reference = new Curve(innermost.shape);
  const excess = excessOf(reference, junction, radius);
  const fits = Math.abs(gapBetween(reference.at(reference.length - excess), junction) - radius) <= TOLERANCE;
  if (excess < 0.1) return fits;
  const share = 1 - excess / reference.length;
  const movements = movementsOf(crossing).filter(({ link }) => network.lanes[link.from].edge === edge);
  const paths = movements.map((movement) =>
    movement.link.via.length > 0 ? pathOf(network, movement.link) : pointsOf(shapeOfTurn(crossing, movement)),
  );
  const tails = new Map<Lane, number[]>();
  for (const lane of lanes) {
    const curve = new Curve(lane.shape);
    const cut = Math.max(curve.length - excess, (share * curve.length) / 2);
    tails.set(lane, curve.slice(cut, curve.length));
    Object.assign(lane, { shape: curve.slice(0, cut), length: lane.length * share });
  }
  const tailOf = (lane: Lane): number[] => tails.get(lane) ?? [];
  for (const [at, { index, link }] of movements.entries()) {
    const tail = pointsOf(tailOf(network.lanes[link.from]));
    relayPath(network, index, lineThrough(withoutRepeats([...tail, ...paths[at]])), excess);
  }
  const border = (lane: Lane, left: number): Point[] => pointsOf(offsetLine(tailOf(lane), (left * lane.width) / 2));
  if (junction.shape.length > 0) {
    junction.shape = lineThrough(
      withBulge(pointsOf(junction.shape), border(outermost, -side), border(innermost, side)),
    );
  }
  return fits;
}

export function moveStopLines(crossing: Crossing, radius: number): void {
  const fitted = crossing.arms.flatMap((arm) => arm.incoming).map((edge) => shorten(crossing, edge, radius));
  if (fitted.includes(false)) crossing.warn(`has stop lines that cannot stand at a radius of ${radius} m`);
}
