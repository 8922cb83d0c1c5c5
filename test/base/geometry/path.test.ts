import fc from "fast-check";
import { expect, it } from "vitest";
import { wrapAngle } from "../../../src/base/geometry/angles.ts";
import { Path } from "../../../src/base/geometry/path.ts";
import { pointAlong, projectOnto } from "../../../src/base/geometry/polyline.ts";

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);
/** Straight runs of many points between corners, and steps of very different lengths, as far out as a map may lie. */
const steps = fc.array(
  fc.tuple(fc.oneof(fc.constant(0), between(-2, 2)), fc.oneof(fc.constant(0.5), between(0.02, 40))),
  { minLength: 1, maxLength: 60, size: "max" },
);
const lines = fc.tuple(fc.constantFrom(0, 5e6), steps).map(([origin, moves]) => {
  const line = [origin, origin, 0];
  let heading = 0.3;
  for (const [turn, metres] of moves) {
    heading += turn;
    line.push(line.at(-3) + metres * Math.cos(heading), line.at(-2) + metres * Math.sin(heading), 0);
  }
  return line;
});
const pathOf = (line) => new Path(...[0, 1].map((axis) => line.filter((_, at) => at % 3 === axis)));
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 5, numRuns: 300 });

it("finds the segment at any place, and at each of its points", () => {
  check(lines, between(-0.2, 1.2), (line, share) => {
    const path = pathOf(line);
    const starts = path.along.slice(0, -1);
    for (const along of [share * path.length, ...path.along]) {
      const last = starts.findLastIndex((start) => start <= along);
      expect(path.segmentAt(along)).toBe(Math.max(0, last));
    }
  });
});

it("finds as near a place on a part of it as a look at each segment does", () => {
  check(lines, between(0, 1), between(0, 1), between(0, 1), between(-20, 20), (line, one, other, share, lateral) => {
    const path = pathOf(line);
    const [from, to] = [Math.min(one, other) * path.length, Math.max(one, other) * path.length];
    const { x, y } = path.at(share * path.length, lateral);
    const part = line.slice(3 * path.segmentAt(from), 3 * path.segmentAt(to) + 6);
    const { along, distance } = path.project(x, y, from, to);
    const foot = path.at(Math.min(Math.max(along, 0), path.length));
    expect(distance).toBeCloseTo(projectOnto(part, x, y).distance, 5);
    expect(Math.hypot(foot.x - x, foot.y - y)).toBeCloseTo(distance, 5);
  });
});

it("has the heading and the curvature of its chords, on straight runs and across corners", () => {
  check(lines, between(-0.1, 1.1), between(0.5, 4), (line, share, reach) => {
    const path = pathOf(line);
    const chord = (from, to) => {
      const [a, b] = [pointAlong(line, from), pointAlong(line, to)];
      return Math.atan2(b.y - a.y, b.x - a.x);
    };
    const along = share * path.length;
    const turn = chord(along, along + reach) - chord(along - reach, along);
    expect(wrapAngle(path.headingAt(along, reach) - chord(along - reach, along + reach))).toBeCloseTo(0, 5);
    expect(path.curvatureAt(along, reach)).toBeCloseTo(wrapAngle(turn) / reach, 5);
  });
});

it("takes the first of two passes unless the second is nearer by the slack", () => {
  const thereAndBack = new Path([0, 5, 10, 15, 20, 20, 15, 10, 5, 0], [0, 0, 0, 0, 0, 2, 2, 2, 2, 2]);
  const alongAt = (y, slack) => thereAndBack.project(7, y, 0, thereAndBack.length, slack).along;
  expect([alongAt(1.4, 0), alongAt(1.4, 1), alongAt(1.6, 1)]).toEqual([35, 7, 35]);
  const corner = new Path([0, 5, 10, 15, 20, 20], [0, 0, 0, 0, 0, 20]);
  expect([0, 1].map((slack) => corner.project(14, 6.5, 0, corner.length, slack).along)).toEqual([26.5, 14]);
  expect(new Path([0, 10, 10, 10, 10], [0, 0, 0.5, 1, 1.5]).project(9, 1.2, 0, 20, 1).along).toBe(9);
});

it("passes over a point that is given twice", () => {
  expect(new Path([0, 0, 5, 5, 9], [0, 0, 0, 0, 0]).project(7, 1)).toEqual({ along: 7, lateral: 1, distance: 1 });
});
