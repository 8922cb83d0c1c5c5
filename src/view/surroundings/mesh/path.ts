import { lerp } from "../../../base/geometry/scalar.ts";
import { type Corner, distance, mitre, type Polygon } from "./polygon.ts";

export interface Station {
  x: number;
  y: number;
  z: number;
  /** The step that leads one metre to the left. */
  leftX: number;
  leftY: number;
  /** Metres from the start, seen from above. */
  along: number;
}

/** A line that knows its sides, so that strips along it meet without gaps. */
export type Path = readonly Station[];

/** A place and the direction that something there faces, in radians from east. */
export interface Spot {
  x: number;
  y: number;
  z: number;
  heading: number;
}

export function pathThrough(corners: Polygon): Path {
  let along = 0;
  return corners.map((corner, at) => {
    if (at > 0) along += distance(corners[at - 1], corner);
    const [leftX, leftY] = mitre(corners[at - 1], corner, corners[at + 1]);
    return { x: corner[0], y: corner[1], z: corner[2], leftX, leftY, along };
  });
}

export function lengthOf(path: Path): number {
  return path[path.length - 1].along;
}

export function stationBetween(a: Station, b: Station, share: number): Station {
  return {
    x: lerp(a.x, b.x, share),
    y: lerp(a.y, b.y, share),
    z: lerp(a.z, b.z, share),
    leftX: lerp(a.leftX, b.leftX, share),
    leftY: lerp(a.leftY, b.leftY, share),
    along: lerp(a.along, b.along, share),
  };
}

/** The same line with no segment longer than `step`. */
export function subdivided(path: Path, step: number): Path {
  const stations = [path[0]];
  for (let at = 1; at < path.length; at++) {
    const parts = Math.ceil((path[at].along - path[at - 1].along) / step);
    for (let part = 1; part < parts; part++) stations.push(stationBetween(path[at - 1], path[at], part / parts));
    stations.push(path[at]);
  }
  return stations;
}

function segmentAt(path: Path, along: number): [Station, Station] {
  let at = 1;
  while (at < path.length - 1 && path[at].along < along) at++;
  return [path[at - 1], path[at] ?? path[0]];
}

/** Square to its segment. Beyond either end the line runs straight on. */
function stationAt(path: Path, along: number): Station {
  const [a, b] = segmentAt(path, along);
  const length = b.along - a.along;
  if (length === 0) return a;
  const station = stationBetween(a, b, (along - a.along) / length);
  station.leftX = (a.y - b.y) / length;
  station.leftY = (b.x - a.x) / length;
  return station;
}

export function slice(path: Path, from: number, to: number): Path {
  const inner = path.filter(({ along }) => along > from && along < to);
  return [stationAt(path, from), ...inner, stationAt(path, to)];
}

/** Its texture coordinates are metres: to the left, and along. */
export function beside(station: Station, left: number, lift = 0): Corner {
  return [station.x + station.leftX * left, station.y + station.leftY * left, station.z + lift, left, station.along];
}

/** Faces along the path. */
export function spotAt(path: Path, along: number, left = 0): Spot {
  const station = stationAt(path, along);
  const [x, y, z] = beside(station, left);
  return { x, y, z, heading: Math.atan2(-station.leftX, station.leftY) };
}

export function pointFrom(spot: Spot, ahead: number, left: number, up = 0): Corner {
  const cos = Math.cos(spot.heading);
  const sin = Math.sin(spot.heading);
  return [spot.x + cos * ahead - sin * left, spot.y + sin * ahead + cos * left, spot.z + up];
}

export function moved(spot: Spot, ahead: number, left: number, up = 0, turn = 0): Spot {
  const [x, y, z] = pointFrom(spot, ahead, left, up);
  return { x, y, z, heading: spot.heading + turn };
}

/** Counter-clockwise quads between two offsets to the left. */
export function strip(path: Path, from: number, to: number, lift = 0): Polygon[] {
  const [right, left] = [Math.min(from, to), Math.max(from, to)];
  return path
    .slice(1)
    .map((b, at) => [
      beside(path[at], right, lift),
      beside(b, right, lift),
      beside(b, left, lift),
      beside(path[at], left, lift),
    ]);
}

/** Upright quads at an offset, which face left for `side` 1 and right for -1. Their v is the height. */
export function curtain(path: Path, left: number, side: number, bottom: number, top: number): Polygon[] {
  const corner = (station: Station, lift: number): Corner => {
    const place = beside(station, left, lift);
    return [place[0], place[1], place[2], station.along, lift];
  };
  return path.slice(1).map((next, at) => {
    const [a, b] = side > 0 ? [next, path[at]] : [path[at], next];
    return [corner(a, bottom), corner(b, bottom), corner(b, top), corner(a, top)];
  });
}
