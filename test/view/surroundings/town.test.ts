import { describe, expect, it } from "vitest";
import { signedArea } from "../../../src/base/geometry/ring.ts";
import { Detail } from "../../../src/view/presets.ts";
import { daylightAt } from "../../../src/view/surroundings/light/daylight.ts";
import { Tile } from "../../../src/view/surroundings/map/tile.ts";
import { boundsAround, contains, triangulate } from "../../../src/view/surroundings/mesh/polygon.ts";
import { buildBuilding } from "../../../src/view/surroundings/town/buildings.ts";
import { describeWith } from "../../support/needs.ts";
import { edgeCase, trianglesOf } from "./support.ts";

const areaOf = (corners) => signedArea(corners.flatMap(([x, y]) => [x, y, 0]));

function alone(site, building) {
  const tile = new Tile(site, boundsAround(site.ringOf(building), 1), { step: 96, at: () => 0 }, Detail.outline, 1);
  buildBuilding(tile, building);
  return trianglesOf([tile], "solid");
}

describe("daylight", () => {
  it("rises in the east, sets in the west and is dark at night", () => {
    expect(daylightAt(8).sun.x).toBeGreaterThan(0.8);
    expect(daylightAt(18).sun.x).toBeLessThan(-0.8);
    expect([0, 12, 22, 24].map((hours) => daylightAt(hours).darkness)).toEqual([1, 0, 1, 1]);
    expect(daylightAt(20).darkness).toBeGreaterThan(0.2);
    expect(daylightAt(20).darkness).toBeLessThan(0.8);
  });
});

describeWith(["shared"], "buildings of the corpus", () => {
  const AREAS = { concaveU: 700, courtyard: 800, touching: 200, clockwise: 150, unclosed: 150, repeatedPoints: 150 };

  it.each(Object.entries(AREAS))("roofs %s over exactly its %d m², in any style", async (id, area) => {
    const site = await edgeCase("awkward-polygons");
    const building = site.scene.scenery.buildings.find((one) => one.id === id);
    expect(triangulate(site.ringOf(building)).reduce((sum, triangle) => sum + areaOf(triangle), 0)).toBeCloseTo(area);
    for (let seed = 0; seed < 12; seed++) {
      site.scene.seed = seed;
      const roof = alone(site, building).filter(({ normal }) => normal[2] > 0.1);
      expect(roof.reduce((sum, { corners }) => sum + areaOf(corners), 0)).toBeCloseTo(area, 1);
    }
  });

  it("turns every wall outwards", async () => {
    const site = await edgeCase("awkward-polygons");
    for (const building of site.scene.scenery.buildings.filter(({ id }) => id !== "courtyard")) {
      const walls = alone(site, building).filter(({ normal }) => normal[2] === 0);
      expect(walls.length).toBeGreaterThanOrEqual(8);
      for (const { corners, normal } of walls) {
        const [x, y] = [0, 1].map(
          (axis) => (corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3 + normal[axis] * 0.05,
        );
        expect(contains(site.ringOf(building), x, y), building.id).toBe(false);
      }
    }
  });
});
