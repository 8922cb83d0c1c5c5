import {
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { DEGREE } from "../../base/geometry/angles.ts";
import { type Finish, LINEAR } from "./finishes.ts";

/** Metres forward, to the left and up. */
export type Point = readonly [number, number, number];

/** An ellipse of a `stack`: its height, its half depth and half width, and the x of its middle. */
export type Slice = readonly [z: number, halfDepth: number, halfWidth: number, x: number];

/** Left and right, as the sign of y. */
export const SIDES = [1, -1] as const;

/** Normals are shared by corners within a hundredth of a unit, so for small parts the unit must be small. */
const ENLARGEMENT = 16;

/** Gathers faces into one geometry. Edges flatter than the crease angle are shaded smooth. */
export class Sculpt {
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];
  private readonly finishes: number[] = [];

  /** A convex face, counter-clockwise from outside. With `side` -1 it is mirrored to the right. */
  face(corners: readonly Point[], finish: Finish, side = 1): this {
    const mirrored = side < 0 ? corners.map((corner): Point => [corner[0], -corner[1], corner[2]]).reverse() : corners;
    for (let at = 2; at < mirrored.length; at++) this.triangle(mirrored[0], mirrored[at - 1], mirrored[at], finish);
    return this;
  }

  /** A face that is seen from both sides. */
  sheet(corners: readonly Point[], finish: Finish): this {
    return this.face(corners, finish).face(corners.toReversed(), finish);
  }

  add(geometry: BufferGeometry, finish: Finish): this {
    const places = geometry.getAttribute("position").array;
    const order = geometry.index?.array;
    const corner = (at: number): Point => {
      const first = 3 * (order ? order[at] : at);
      return [places[first], places[first + 1], places[first + 2]];
    };
    const count = order ? order.length : places.length / 3;
    for (let at = 0; at < count; at += 3) this.triangle(corner(at), corner(at + 1), corner(at + 2), finish);
    return this;
  }

  box(centre: Point, size: Point, finish: Finish): this {
    return this.add(new BoxGeometry(...size).translate(...centre), finish);
  }

  ball(centre: Point, radii: Point, finish: Finish, around = 8): this {
    const sphere = new SphereGeometry(1, around, Math.ceil(around * 0.6)).rotateX(Math.PI / 2);
    return this.add(sphere.scale(...radii).translate(...centre), finish);
  }

  /** A tube through points, with its ends closed if it is `capped`. */
  tube(path: readonly Point[], radius: number, finish: Finish, around = 6, capped = false): this {
    for (let at = 1; at < path.length; at++) {
      const [from, to] = [new Vector3(...path[at - 1]), new Vector3(...path[at])];
      const along = to.clone().sub(from);
      const overlap = capped ? 0 : radius / 2;
      const piece = new CylinderGeometry(radius, radius, along.length() + overlap, around, 1, !capped);
      piece.applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize()));
      this.add(piece.translate(...from.lerp(to, 0.5).toArray()), finish);
    }
    return this;
  }

  /** A solid of elliptic slices, from the bottom up. */
  stack(slices: readonly Slice[], finish: Finish, around = 8, y = 0): this {
    const corner = ([z, halfDepth, halfWidth, x]: Slice, step: number): Point => {
      const angle = (2 * Math.PI * (step + 0.5)) / around;
      return [x + halfDepth * Math.cos(angle), y + halfWidth * Math.sin(angle), z];
    };
    for (let at = 1; at < slices.length; at++) {
      const [low, high] = [slices[at - 1], slices[at]];
      for (let step = 0; step < around; step++) {
        this.face([corner(low, step), corner(low, step + 1), corner(high, step + 1), corner(high, step)], finish);
      }
    }
    return this;
  }

  /** A rectangle that looks forward (`facing` 1) or back (-1), between two lateral offsets and two heights. */
  plate(x: number, facing: number, [y0, y1]: readonly number[], [z0, z1]: readonly number[], finish: Finish): this {
    const [right, left] = [Math.min(y0, y1), Math.max(y0, y1)];
    const corners: Point[] = [
      [x, right, z0],
      [x, left, z0],
      [x, left, z1],
      [x, right, z1],
    ];
    return this.face(facing > 0 ? corners : corners.reverse(), finish);
  }

  /** A rectangle on the left or right flank, from its front edge to its rear one and between two heights. */
  panel(y: number, side: number, [x0, x1]: readonly number[], [z0, z1]: readonly number[], finish: Finish): this {
    const corners: Point[] = [
      [x0, y, z0],
      [x1, y, z0],
      [x1, y, z1],
      [x0, y, z1],
    ];
    return this.face(corners, finish, side);
  }

  geometry(creaseDegrees = 38): BufferGeometry {
    const enlarged = new Float32BufferAttribute(
      this.positions.map((value) => value * ENLARGEMENT),
      3,
    );
    return toCreasedNormals(new BufferGeometry().setAttribute("position", enlarged), creaseDegrees * DEGREE)
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colours, 3))
      .setAttribute("finish", new Float32BufferAttribute(this.finishes, 3));
  }

  private triangle(a: Point, b: Point, c: Point, { colour, painted, gloss = 0, switches = 0 }: Finish): void {
    const x = (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1]);
    const y = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
    const z = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if (x * x + y * y + z * z < 1e-14) return;
    this.positions.push(a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2]);
    for (let corner = 0; corner < 3; corner++) {
      this.colours.push(LINEAR[(colour >> 16) & 255], LINEAR[(colour >> 8) & 255], LINEAR[colour & 255]);
      this.finishes.push(painted ? 1 : 0, gloss, switches);
    }
  }
}
