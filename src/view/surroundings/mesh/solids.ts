import { Vector3 } from "three";
import { FULL_TURN } from "../../../base/geometry/angles.ts";
import { type Look, type MeshBuilder, textured } from "./builder.ts";
import { Texture } from "./layers.ts";
import { pointFrom, type Spot } from "./path.ts";
import { type Corner, distance, type Polygon, raised } from "./polygon.ts";

export function plain(colour: number): Look {
  return { texture: Texture.plain, colour };
}

/** An sRGB colour made lighter or darker. */
export function shaded(colour: number, factor: number): number {
  const channel = (shift: number): number => Math.min(255, Math.round(((colour >> shift) & 255) * factor)) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** An upright quad that faces to the right of the way from `a` to `b`. Its texture coordinates are metres. */
export function wall(a: Corner, b: Corner, bottom: number, top: number): Polygon {
  const length = distance(a, b);
  return [
    [a[0], a[1], bottom, 0, 0],
    [b[0], b[1], bottom, length, 0],
    [b[0], b[1], top, length, top - bottom],
    [a[0], a[1], top, 0, top - bottom],
  ];
}

/** Stands on the spot, `depth` along its heading and `width` across. */
export function box(mesh: MeshBuilder, spot: Spot, depth: number, width: number, height: number, look: Look): void {
  const base = footprint(spot, depth, width);
  for (let at = 0; at < 4; at++) mesh.polygon(wall(base[at], base[(at + 1) % 4], spot.z, spot.z + height), look);
  mesh.polygons([raised(base, height), base.toReversed()], look);
}

/** Counter-clockwise from the rear left corner, so that a texture on it reads from behind the spot. */
export function footprint(spot: Spot, depth: number, width: number): Polygon {
  const [ahead, left] = [depth / 2, width / 2];
  return [
    pointFrom(spot, -ahead, left),
    pointFrom(spot, -ahead, -left),
    pointFrom(spot, ahead, -left),
    pointFrom(spot, ahead, left),
  ];
}

/** An upright picture centred on the spot, which faces along its heading. */
export function panel(spot: Spot, width: number, height: number): Polygon {
  const [a, b] = [pointFrom(spot, 0, -width / 2), pointFrom(spot, 0, width / 2)];
  return textured(wall(a, b, spot.z - height / 2, spot.z + height / 2));
}

/** A smooth, open tube that may taper. */
export function tube(
  mesh: MeshBuilder,
  from: Corner,
  to: Corner,
  radii: [number, number],
  sides: number,
  look: Look,
): void {
  const axis = new Vector3(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
  const length = axis.length();
  axis.normalize();
  const across = new Vector3(axis.z, 0, -axis.x);
  if (across.lengthSq() < 0.01) across.set(1, 0, 0).projectOnPlane(axis);
  across.normalize();
  const normals = Array.from({ length: sides + 1 }, (_, side) =>
    across
      .clone()
      .applyAxisAngle(axis, (side * FULL_TURN) / sides)
      .toArray(),
  );
  const corner = (end: number, side: number): Corner => {
    const centre = end ? to : from;
    const normal = normals[side];
    const radius = radii[end];
    return [
      centre[0] + normal[0] * radius,
      centre[1] + normal[1] * radius,
      centre[2] + normal[2] * radius,
      side / sides,
      end * length,
    ];
  };
  for (let side = 0; side < sides; side++) {
    const quad = [corner(0, side), corner(0, side + 1), corner(1, side + 1), corner(1, side)];
    mesh.polygon(quad, look, 0, [normals[side], normals[side + 1], normals[side + 1], normals[side]]);
  }
}

export function post(mesh: MeshBuilder, spot: Spot, height: number, radius: number, sides: number, look: Look): void {
  tube(mesh, [spot.x, spot.y, spot.z - 0.2], [spot.x, spot.y, spot.z + height], [radius, radius * 0.8], sides, look);
}
