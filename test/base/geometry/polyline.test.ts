import fc from "fast-check";
import { expect, it } from "vitest";
import { compassFromHeading, headingFromCompass } from "../../../src/base/geometry/angles.ts";
import { pointAlong, projectOnto } from "../../../src/base/geometry/polyline.ts";

const corner = [0, 0, 0, 10, 0, 0, 10, 0, 0, 10, 10, 0];

it("walks round a corner, past a repeated point and beyond the end", () => {
  expect(pointAlong(corner, 4, 1)).toMatchObject({ x: 4, y: 1, heading: 0 });
  expect(pointAlong(corner, 13, 1)).toMatchObject({ x: 9, y: 3, heading: Math.PI / 2 });
  expect(pointAlong(corner, 25)).toMatchObject({ x: 10, y: 15 });
});

it("projects a point back to where it came from", () => {
  const along = fc.oneof(fc.double({ min: 0, max: 8, noNaN: true }), fc.double({ min: 12, max: 20, noNaN: true }));
  const property = fc.property(along, fc.double({ min: -1, max: 1, noNaN: true }), (distance, lateral) => {
    const { x, y } = pointAlong(corner, distance, lateral);
    expect(projectOnto(corner, x, y)).toMatchObject({
      along: expect.closeTo(distance, 9),
      lateral: expect.closeTo(lateral, 9),
    });
  });
  fc.assert(property, { seed: 3 });
});

it("converts compass angles", () => {
  expect([0, 90, -270].map(headingFromCompass)).toEqual([Math.PI / 2, 0, 0]);
  expect([0, Math.PI / 2, Math.PI, -Math.PI / 2].map(compassFromHeading)).toEqual([90, 0, 270, 180]);
});
