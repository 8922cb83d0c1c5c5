import { describe, expect, it } from "vitest";
import { signedArea } from "../../../src/base/geometry/ring.ts";
import { crossingOf, pointsOf } from "../../../src/load/roads/layout/curve.ts";
import { buildScenery } from "../../../src/load/roads/scenery/build-scenery.ts";
import { encloses } from "../../../src/load/roads/scenery/ground.ts";
import { laneFinder } from "../../../src/model/network/lane-finder.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { load } from "../../support/scenarios.ts";
import { buildMap, parseMap, road } from "./support.ts";

const roads = [
  road("main", [-250, 0, 0, 20, 250, 0], { priority: 1 }),
  road("side", [-30, -200, 0, 20, 90, 200], { speedLimit: 30 }),
  road("lane", [120, 12, 130, -90, -17, -90], { oneWay: true }),
];
const square = (x, y, size) => [
  [x, y],
  [x, y + size],
  [x + size, y + size],
  [x + size, y],
];

function sceneryOf(scenery, { seed = 1, map = buildMap({ roads }), faults = [] } = {}) {
  return buildScenery(parseMap({ scenery }).scenery, map, seed, faults);
}

function expectClear({ buildings, trees }, network) {
  const rings = buildings.map((building) => pointsOf(building.outline));
  const sides = (ring) => ring.map((point, at) => [point, ring[(at + 1) % ring.length]]);
  const overlap = (a, b) => encloses(a, b[0]) || sides(a).some((p) => sides(b).some((q) => crossingOf(...p, ...q)));
  const isOnRoad = ({ x, y }) =>
    laneFinder(network)
      .near(x, y, 4)
      .some((hit) => hit.distance < network.lanes[hit.lane].width / 2);
  expect([...rings.flat(), ...trees].filter(isOnRoad)).toEqual([]);
  expect(rings.filter((a) => rings.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  expect(trees.filter((tree) => rings.some((ring) => encloses(ring, tree)))).toEqual([]);
  expect(buildings.filter(({ outline }) => signedArea(outline) <= 0)).toEqual([]);
}

describe("filled scenery", () => {
  it.each(["right", "left"])("stays off the roads and off itself, keeping %s", (drivingSide) => {
    const map = buildMap({ roads, drivingSide });
    const scenery = sceneryOf(undefined, { map });
    expect(Math.min(scenery.buildings.length, scenery.trees.length)).toBeGreaterThan(100);
    expectClear(scenery, map.network);
  });

  it("follows the seed", () => {
    expect(sceneryOf({})).toEqual(sceneryOf({}));
    expect(sceneryOf({}, { seed: 2 }).buildings).not.toEqual(sceneryOf({}).buildings);
  });

  it("is high in the centre and low further out", () => {
    const { buildings } = sceneryOf({ fill: { centre: [0, 0], centreRadius: 80 } });
    const levels = (test) =>
      buildings.filter(({ outline }) => test(Math.hypot(outline[0], outline[1]))).map((b) => b.levels);
    expect(Math.min(...levels((distance) => distance < 50))).toBe(3);
    expect(Math.max(...levels((distance) => distance > 150))).toBe(2);
  });

  it("signposts priority, slow streets and one-way streets", () => {
    const { signs } = sceneryOf({ fill: { buildings: false, trees: false } });
    expect(new Set(signs.map((sign) => sign.kind))).toEqual(new Set(["priority", "yield", "speed30", "noEntry"]));
    for (const sign of signs.filter(({ kind }) => kind === "priority")) expect(Math.abs(sign.y - 15)).toBeLessThan(10);
  });

  it("leaves a park to its trees, and its pond bare", () => {
    const areas = [
      { cover: "forest", outline: square(-200, 20, 100) },
      { cover: "water", outline: square(-170, 50, 40) },
    ];
    const scenery = sceneryOf({ areas });
    const [park, pond] = scenery.areas.map((area) => pointsOf(area.outline));
    expect(scenery.buildings.filter(({ outline }) => pointsOf(outline).some((point) => encloses(park, point)))).toEqual(
      [],
    );
    expect(scenery.trees.filter((tree) => encloses(park, tree)).length).toBeGreaterThan(80);
    expect(scenery.trees.filter((tree) => encloses(pond, tree))).toEqual([]);
  });
});

describe("listed scenery", () => {
  it("stands where it is put", () => {
    const scenery = sceneryOf({
      fill: false,
      buildings: [{ at: [50, 60], size: [20, 10], rotation: 90, levels: 2, type: "house" }],
      trees: [{ at: [1, 2] }],
      signs: [{ kind: "stop", at: [3, 4], facing: 0 }],
    });
    expect(scenery.buildings).toMatchObject([{ type: "building.house", height: 6 }]);
    expect(scenery.buildings[0].outline.slice(0, 2)).toEqual([expect.closeTo(45), expect.closeTo(70)]);
    expect(scenery.trees).toEqual([{ x: 1, y: 2, height: 9 }]);
    expect(scenery.signs).toEqual([{ kind: "stop", x: 3, y: 4, facing: Math.PI / 2 }]);
  });

  it("reports a building with no place, and a forest beyond the limit", () => {
    const faults = [];
    sceneryOf(
      { fill: false, buildings: [{ levels: 2 }], areas: [{ cover: "forest", outline: square(0, 0, 1e6) }] },
      { faults },
    );
    expect(faults.map((fault) => fault.path)).toEqual([
      ["scenery", "buildings", 0],
      ["scenery", "areas", 0],
    ]);
  });
});

describeWith(["shared"], "a SUMO map", () => {
  it("is filled only on request", async () => {
    const { network } = await load(sharedPath("corpus/edge-cases/sidewalks-crossings/sidewalks-crossings.net.xml"));
    const map = { network, roads: new Map(), places: [] };
    expect(sceneryOf({}, { map }).buildings).toEqual([]);
    const scenery = sceneryOf({ fill: true }, { map });
    expect(scenery.buildings.length).toBeGreaterThan(30);
    expectClear(scenery, network);
  });
});
