import { type Polyline, pointAlong, polylineLength } from "../../../base/geometry/polyline.ts";
import type { Link, Network } from "../../../model/network/network.ts";

const CURVE_SEGMENTS = 10;

function blend(handles: readonly number[], t: number): number {
  const u = 1 - t;
  return u * u * (u * handles[0] + 3 * t * handles[1]) + t * t * (3 * u * handles[2] + t * handles[3]);
}

/** A cubic Bézier curve that leaves one line and joins the next without a corner. */
function joiningCurve(from: Polyline, to: Polyline): Polyline {
  const start = pointAlong(from, polylineLength(from));
  const end = pointAlong(to, 0);
  const handle = 0.4 * Math.hypot(end.x - start.x, end.y - start.y);
  const xs = [start.x, start.x + handle * Math.cos(start.heading), end.x - handle * Math.cos(end.heading), end.x];
  const ys = [start.y, start.y + handle * Math.sin(start.heading), end.y - handle * Math.sin(end.heading), end.y];
  const line: number[] = [];
  for (let segment = 0; segment <= CURVE_SEGMENTS; segment++) {
    const t = segment / CURVE_SEGMENTS;
    line.push(blend(xs, t), blend(ys, t), (1 - t) * start.z + t * end.z);
  }
  return line;
}

/** The line that a link follows from the very end of one lane to the very start of the next. */
export function linkLine({ lanes }: Network, link: Link): Polyline {
  const [from, to] = [lanes[link.from].shape, lanes[link.to].shape];
  if (link.via.length === 0) return joiningCurve(from, to);
  const inner = link.via.flatMap((lane) => lanes[lane].shape);
  return [...from.slice(-3), ...inner.slice(3, -3), ...to.slice(0, 3)];
}
