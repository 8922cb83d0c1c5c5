import fc from "fast-check";
import { expect, it } from "vitest";
import {
  bodyBox,
  boxCorners,
  boxDistance,
  boxesOverlap,
  distanceToBox,
  doorBox,
  penetration,
  rayToBox,
} from "../../../src/base/geometry/box.ts";

const car = bodyBox(5, 0, 0, 5, 2);

it("measures between outlines", () => {
  expect(boxDistance(car, bodyBox(3, 2.75, 0, 2, 0.5))).toBeCloseTo(1.5);
  expect(boxDistance(car, bodyBox(10, 6, 0, 2, 2))).toBeCloseTo(5);
  expect(boxDistance(car, bodyBox(2, 5, Math.PI / 2, 10, 0.1))).toBe(0);
  expect(distanceToBox(car, 2, 0.5)).toBe(0);
});

it("opens a door outward and backward from near the front", () => {
  const ys = (side) => boxCorners(doorBox(car, side)).map(([, y]) => y);
  expect(Math.max(...ys(1))).toBeCloseTo(1.97, 1);
  expect(Math.min(...ys(-1))).toBeCloseTo(-1.97, 1);
  expect(doorBox(car, 1).x).toBeLessThan(3.5);
});

it("casts rays", () => {
  expect(rayToBox(car, 2, 4, 0, -1)).toBeCloseTo(3);
  expect(rayToBox(car, 2, 4, 0, 1)).toBe(Infinity);
  expect(rayToBox(car, -3, 4, 1, 0)).toBe(Infinity);
  expect(rayToBox(car, 2, 0, 1, 0)).toBe(0);
});

it("separates any two boxes by their penetration, and by no less", () => {
  const tenths = (min, max) => fc.integer({ min, max }).map((value) => value / 10);
  const box = fc
    .tuple(tenths(-20, 20), tenths(-20, 20), tenths(0, 63), tenths(1, 60), tenths(1, 30))
    .map((values) => bodyBox(...values));
  const property = fc.property(box, box, (a, b) => {
    const { x, y, depth } = penetration(a, b);
    fc.pre(depth > 0.01);
    const moved = (metres) => ({ ...a, x: a.x + x * metres, y: a.y + y * metres });
    return !boxesOverlap(moved(depth + 0.001), b) && boxesOverlap(moved(depth - 0.001), b);
  });
  fc.assert(property, { seed: 1 });
});
