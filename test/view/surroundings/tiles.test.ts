import fc from "fast-check";
import { MeshBasicMaterial } from "three";
import { describe, expect, it } from "vitest";
import { PRESETS } from "../../../src/view/presets.ts";
import { Site } from "../../../src/view/surroundings/map/site.ts";
import { TileStore } from "../../../src/view/surroundings/tiles/tile-store.ts";
import {
  boundsOfSquare,
  coverWith,
  keyOf,
  quartersOf,
  squaresAround,
  wantedSquares,
} from "../../../src/view/surroundings/tiles/tiling.ts";
import { describeWith } from "../../support/needs.ts";
import { SLOW } from "../../support/tiers.ts";
import { edgeCase, siteOf, tilesOver, trianglesOf } from "./support.ts";

const coordinate = fc.double({ min: -6e6, max: 6e6, noNaN: true });
const eyes = fc.record({
  x: coordinate,
  y: coordinate,
  height: fc.integer({ min: 1, max: 500 }),
  aheadX: fc.constant(1),
  aheadY: fc.constant(0),
  acuity: fc.constant(1),
});
const smallest = (square) => (square.level === 0 ? [keyOf(square)] : quartersOf(square).flatMap(smallest));

describe("tiles", () => {
  it("covers the range exactly once, whichever tiles are built", () => {
    const covers = (eye, salt) => {
      const isBuilt = ({ level, column, row }) => Math.abs(level + column * 7 + row * 13 + salt) % 4 > 0;
      const { shown, holes } = coverWith(isBuilt, eye, 400);
      expect([...shown, ...holes].flatMap(smallest).sort()).toEqual(squaresAround(eye, 400).flatMap(smallest).sort());
    };
    fc.assert(fc.property(eyes, fc.nat(9), covers), { seed: 1, numRuns: 50 });
  });

  it("wants the smallest tile under a rider, and few in all", () => {
    const wants = (eye) => {
      const squares = wantedSquares({ ...eye, height: 2 }, PRESETS.high.range);
      const { minX, maxX } = boundsOfSquare(squares[0]);
      expect([squares[0].level, minX <= eye.x && eye.x <= maxX]).toEqual([0, true]);
      expect(squares.length).toBeLessThan(70);
    };
    fc.assert(fc.property(eyes, wants), { seed: 1, numRuns: 50 });
  });

  it("draws the same from a map with ten times the buildings elsewhere", SLOW, async () => {
    const site = await siteOf("town");
    const { scenery, start } = site.scene;
    const copies = Array.from({ length: 10 }, (_, copy) =>
      scenery.buildings.map((one) => ({
        ...one,
        outline: one.outline.map((value, at) => (at % 3 ? value : value + copy * 5000)),
      })),
    );
    const larger = new Site({ ...site.scene, scenery: { ...scenery, buildings: copies.flat() } });
    const [own, other] = [site, larger].map((map) =>
      tilesOver(map, start.x, start.y, start.x + 1, start.y + 1)[0].solid.finish(),
    );
    expect(own.indices.length).toBeGreaterThan(3000);
    expect(Buffer.from(other.places.buffer).equals(Buffer.from(own.places.buffer))).toBe(true);
  });

  it("frees the tiles that a long ride leaves behind", SLOW, async () => {
    const material = new MeshBasicMaterial();
    const store = new TileStore({ origin: { x: 0, y: 0 } }, await siteOf("town"), PRESETS.low, {
      solid: material,
      flat: material,
    });
    const alive = new Set();
    for (let x = 3000; x < 8000; x += 250) {
      store.update({ x, y: 0, height: 2, aheadX: 1, aheadY: 0, acuity: 1 }, PRESETS.low.range, Infinity);
      for (const { solid } of store.shown) {
        alive.add(solid.geometry);
        solid.geometry.addEventListener("dispose", () => alive.delete(solid.geometry));
      }
      expect(alive.size).toBeLessThanOrEqual(store.shown.length + 16);
    }
    store.dispose();
    expect(alive.size).toBe(0);
  });
});

describeWith(["shared"], "tiles of the corpus", () => {
  it("keeps a corner to the centimetre at UTM coordinates", async () => {
    const tiles = tilesOver(await edgeCase("utm-unnormalised"), 482700, 5729900, 482850, 5730000);
    const misses = trianglesOf(tiles, "solid").flatMap(({ corners }) =>
      corners.map(([x, y]) => Math.hypot(x - 482765.12, y - 5729948.26)),
    );
    expect(misses.reduce((least, miss) => Math.min(least, miss))).toBeLessThan(0.01);
  });
});
