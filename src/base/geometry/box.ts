import type { Bounds, Polyline } from "./polyline.ts";

/** A rectangle seen from above. */
export interface Box {
  /** Its centre, in metres. */
  x: number;
  y: number;
  /** The unit vector along its length. */
  cos: number;
  sin: number;
  halfLength: number;
  halfWidth: number;
}

/** The shortest move that takes one shape out of another: `depth` metres along the unit vector (x, y). */
export interface Penetration {
  x: number;
  y: number;
  depth: number;
}

/** Where a front door hinges, as a share of the body's length from the front and at most so many metres. */
const DOOR_HINGE = { share: 0.3, most: 1.5 };
const DOOR = { length: 1.05, thickness: 0.1, opening: (65 * Math.PI) / 180 };

/** The body that lies behind the middle of its front. */
export function bodyBox(frontX: number, frontY: number, heading: number, length: number, width: number): Box {
  const cos = Math.cos(heading);
  const sin = Math.sin(heading);
  const halfLength = length / 2;
  return { x: frontX - cos * halfLength, y: frontY - sin * halfLength, cos, sin, halfLength, halfWidth: width / 2 };
}

/** The box, moved along its length. */
export function boxAhead({ x, y, cos, sin, halfLength, halfWidth }: Box, metres: number): Box {
  return { x: x + cos * metres, y: y + sin * metres, cos, sin, halfLength, halfWidth };
}

/** A vehicle's open front door: `side` is 1 for the left, -1 for the right. */
export function doorBox(body: Box, side: 1 | -1): Box {
  const ahead = body.halfLength - Math.min(2 * body.halfLength * DOOR_HINGE.share, DOOR_HINGE.most);
  const hingeX = body.x + body.cos * ahead - body.sin * side * body.halfWidth;
  const hingeY = body.y + body.sin * ahead + body.cos * side * body.halfWidth;
  return bodyBox(hingeX, hingeY, Math.atan2(body.sin, body.cos) - side * DOOR.opening, DOOR.length, DOOR.thickness);
}

/** A box of no width from one point to another. */
export function segmentBox(fromX: number, fromY: number, toX: number, toY: number): Box {
  return bodyBox(toX, toY, Math.atan2(toY - fromY, toX - fromX), Math.hypot(toX - fromX, toY - fromY), 0);
}

/** Half the box's extent along a unit vector. */
export function reachAlong(box: Box, x: number, y: number): number {
  return box.halfLength * Math.abs(box.cos * x + box.sin * y) + box.halfWidth * Math.abs(box.cos * y - box.sin * x);
}

export function boxBounds(box: Box): Bounds {
  const [east, north] = [reachAlong(box, 1, 0), reachAlong(box, 0, 1)];
  return { minX: box.x - east, minY: box.y - north, maxX: box.x + east, maxY: box.y + north };
}

/** Counter-clockwise from the front left, as [x, y]. */
export function boxCorners({ x, y, cos, sin, halfLength, halfWidth }: Box): [number, number][] {
  const corner = (ahead: number, left: number): [number, number] => [
    x + cos * ahead - sin * left,
    y + sin * ahead + cos * left,
  ];
  return [
    corner(halfLength, halfWidth),
    corner(-halfLength, halfWidth),
    corner(-halfLength, -halfWidth),
    corner(halfLength, -halfWidth),
  ];
}

/** How to move `a` out of `b`. A negative depth means that they are apart, by at least that much. */
export function penetration(a: Box, b: Box): Penetration {
  const least = { x: 0, y: 0, depth: Number.POSITIVE_INFINITY };
  for (let axis = 0; axis < 4; axis++) {
    const { cos, sin } = axis < 2 ? b : a;
    const x = axis % 2 === 0 ? cos : -sin;
    const y = axis % 2 === 0 ? sin : cos;
    const offset = (a.x - b.x) * x + (a.y - b.y) * y;
    const depth = reachAlong(a, x, y) + reachAlong(b, x, y) - Math.abs(offset);
    if (depth >= least.depth) continue;
    least.depth = depth;
    least.x = offset < 0 ? -x : x;
    least.y = offset < 0 ? -y : y;
  }
  return least;
}

/** False only if the two are more than `metres` apart. Far quicker than finding out how far. */
export function mayBeWithin(a: Box, b: Box, metres: number): boolean {
  const reach = a.halfLength + a.halfWidth + b.halfLength + b.halfWidth + metres;
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) < reach * reach;
}

export function boxesOverlap(a: Box, b: Box): boolean {
  return mayBeWithin(a, b, 0) && penetration(a, b).depth > 0;
}

/** 0 for a point inside. */
export function distanceToBox(box: Box, x: number, y: number): number {
  const ahead = Math.max(0, Math.abs((x - box.x) * box.cos + (y - box.y) * box.sin) - box.halfLength);
  const aside = Math.max(0, Math.abs((y - box.y) * box.cos - (x - box.x) * box.sin) - box.halfWidth);
  return Math.sqrt(ahead * ahead + aside * aside);
}

function distanceFromCorners({ x, y, cos, sin, halfLength, halfWidth }: Box, to: Box): number {
  let least = Number.POSITIVE_INFINITY;
  for (let corner = 0; corner < 4; corner++) {
    const ahead = corner < 2 ? halfLength : -halfLength;
    const left = corner % 2 === 0 ? halfWidth : -halfWidth;
    least = Math.min(least, distanceToBox(to, x + cos * ahead - sin * left, y + sin * ahead + cos * left));
  }
  return least;
}

/** Between the outlines; 0 if they overlap. */
export function boxDistance(a: Box, b: Box): number {
  if (boxesOverlap(a, b)) return 0;
  return Math.min(distanceFromCorners(a, b), distanceFromCorners(b, a));
}

/** Metres from (x, y) along the unit vector (dx, dy) to the box, grown by `margin`: 0 from inside, infinity for a miss. */
export function rayToBox(box: Box, x: number, y: number, dx: number, dy: number, margin = 0): number {
  let enters = 0;
  let leaves = Number.POSITIVE_INFINITY;
  for (let axis = 0; axis < 2; axis++) {
    const axisX = axis === 0 ? box.cos : -box.sin;
    const axisY = axis === 0 ? box.sin : box.cos;
    const half = (axis === 0 ? box.halfLength : box.halfWidth) + margin;
    const start = (x - box.x) * axisX + (y - box.y) * axisY;
    const rate = dx * axisX + dy * axisY;
    if (rate === 0 && Math.abs(start) > half) return Number.POSITIVE_INFINITY;
    if (rate === 0) continue;
    const one = (-half - start) / rate;
    const other = (half - start) / rate;
    enters = Math.max(enters, Math.min(one, other));
    leaves = Math.min(leaves, Math.max(one, other));
  }
  return enters <= leaves ? enters : Number.POSITIVE_INFINITY;
}

/** The sides of a closed outline. */
export function outlineBoxes(outline: Polyline): Box[] {
  return Array.from({ length: outline.length / 3 }, (_, corner) => {
    const [from, to] = [corner * 3, (corner * 3 + 3) % outline.length];
    return segmentBox(outline[from], outline[from + 1], outline[to], outline[to + 1]);
  });
}
