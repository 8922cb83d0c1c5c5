import fc from "fast-check";
import { expect, it } from "vitest";
import { boxesOverlap } from "../../../src/base/geometry/box.ts";
import { BoxRow } from "../../../src/base/geometry/box-row.ts";
import { randomStream } from "../../../src/base/random.ts";

/** A body that winds about, and now and then turns on the spot. */
function wander(random) {
  const [halfLength, halfWidth] = [0.2 + 5 * random(), 0.1 + random()];
  let [x, y, heading] = [20 * random(), 20 * random(), 7 * random()];
  const boxes = Array.from({ length: 1 + Math.floor(70 * random()) }, () => {
    heading += (random() - 0.5) * (random() < 0.05 ? 6 : 0.3);
    x += Math.cos(heading) / 2;
    y += Math.sin(heading) / 2;
    return { x, y, cos: Math.cos(heading), sin: Math.sin(heading), halfLength, halfWidth };
  });
  const places = boxes.flatMap((box) => [box.x, box.y, box.cos, box.sin]);
  return { boxes, row: new BoxRow(places, halfLength, halfWidth) };
}

it("finds the same touches as trying every pair", () => {
  let touching = 0;
  fc.assert(
    fc.property(fc.integer(), fc.nat(80), (seed, skipped) => {
      const random = randomStream(seed, "rows");
      const [own, other] = [wander(random), wander(random)];
      const touches = own.boxes.map((box) => other.boxes.some((there) => boxesOverlap(box, there)));
      touching += Number(touches.includes(true));
      expect(own.row.firstTouch(other.row)).toBe(touches.indexOf(true));
      expect(own.row.firstTouch(other.row, skipped)).toBe(touches.indexOf(true, skipped));
      expect(own.row.lastTouch(other.row)).toBe(touches.lastIndexOf(true));
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(touching).toBeGreaterThan(50);
});
