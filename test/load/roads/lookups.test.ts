import { describe, expect, it } from "vitest";
import { locate } from "../../../src/load/roads/locate.ts";
import { routeAlong } from "../../../src/load/roads/route-along.ts";
import { routeSigns } from "../../../src/load/roads/scenery/route-signs.ts";
import { VehicleClass } from "../../../src/model/network/vehicle-class.ts";
import { buildMap, road } from "./support.ts";

const map = buildMap({
  roads: [
    road("main", [-100, 0, 200, 0], { laneWidth: 3, bikeLane: 2 }),
    road("side", [0, -100, 0, 100]),
    road("stem", [100, -100, 100, 0]),
    road("path", [150, 0, 150, 100], { lanes: 0, bikeLane: true }),
  ],
});

describe("a place on a road", () => {
  it.each([
    [{ distance: 30 }, "main.0_2", -70, -1.5],
    [{ distance: 30, direction: "backward", lane: "bike" }, "-main.0_1", -70, 4],
    [{ distance: -10, lane: "pavement" }, "main.3_0", 190, -6.25],
    [{ distance: 99 }, "main.0_2", -1, -1.5],
    [{ distance: 101, direction: "backward" }, "-main.1_2", 1, 1.5],
  ])("%j is on lane %s", (place, lane, x, y) => {
    const found = locate(map, { road: "main", ...place });
    expect(map.network.lanes[found.lane].id).toBe(lane);
    expect([found.x, found.y]).toEqual([expect.closeTo(x), expect.closeTo(y)]);
    expect(Math.cos(found.heading)).toBeCloseTo(place.direction ? -1 : 1);
  });

  it.each([
    [{ road: "mian" }, "road"],
    [{ distance: 301 }, "distance"],
    [{ lane: 1 }, "lane"],
  ])("%j is refused", (place, key) => {
    expect(locate(map, { road: "main", distance: 0, ...place }).path).toEqual([key]);
  });
});

describe("a route of roads", () => {
  const ids = (names, user) => routeAlong(map, names, user).map((edge) => map.network.edges[edge].id);

  it("follows the points where it can", () => {
    expect(ids(["main"])).toEqual(["main.0", "main.1", "main.2", "main.3"]);
    expect(ids(["main", "side"])).toEqual(["main.0", "side.1"]);
    expect(ids(["main", "-side"])).toEqual(["main.0", "-side.0"]);
    expect(ids(["side", "main", "stem"])).toEqual(["side.0", "main.1", "-stem.0"]);
    expect(ids(["stem", "main", "path"], VehicleClass.bicycle)).toEqual(["stem.0", "main.2", "path.0"]);
  });

  it("names the entry that cannot be driven", () => {
    expect(routeAlong(map, ["side", "stem"])).toMatchObject({ path: [1], message: expect.stringContaining("no way") });
    expect(routeAlong(map, ["main", "path"])).toMatchObject({ path: [1], message: expect.stringContaining("no lane") });
  });

  it("gets an arrow at the kerb before each choice", () => {
    const signs = routeSigns(map.network, routeAlong(map, ["side", "main", "path"], VehicleClass.bicycle));
    expect(signs.map((sign) => sign.kind)).toEqual(["nextTurnRight", "nextTurnStraight", "nextTurnLeft"]);
    expect(signs[0]).toMatchObject({ x: expect.closeTo(3.6), facing: expect.closeTo(-Math.PI / 2) });
    expect(signs[0].y).toBeLessThan(-20);
  });
});
