import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { projectOnto } from "../../../src/base/geometry/polyline.ts";
import { permits, VehicleClass } from "../../../src/model/network/vehicle-class.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { build, buildMap, drivenLinks, flawsOf, junctionOf, linkBetween, road, tryBuild, yields } from "./support.ts";

const main = road("main", [-100, 0, 100, 0]);
const side = road("side", [0, -100, 0, 100]);
const armCounts = ({ junctions, edges }) =>
  junctions
    .map((_, junction) => edges.filter((edge) => edge.kind === "road" && edge.to === junction).length)
    .filter((count) => count > 1);
const laneYs = (network, id) =>
  network.edges.find((edge) => edge.id === id).lanes.map((lane) => Number(network.lanes[lane].shape[1].toFixed(2)));

describe("a road", () => {
  const keys = { lanes: { forward: 2, backward: 1 }, laneWidth: 3, bikeLane: 2, parking: { forward: 2 }, pavement: 1 };

  it("has its strips from the kerb inwards, on either driving side", () => {
    const roads = [{ ...main, ...keys }];
    expect(laneYs(build({ roads }), "main.0")).toEqual([-10.5, -9, -7, -4.5, -1.5]);
    expect(laneYs(build({ roads }), "-main.0")).toEqual([5.5, 4, 1.5]);
    expect(laneYs(build({ roads, drivingSide: "left" }), "main.0")).toEqual([10.5, 9, 7, 4.5, 1.5]);
  });

  it("offers its parking strip from the driving lane beside it", () => {
    const { network, places } = buildMap({ roads: [{ ...main, ...keys, speedLimit: 36 }] });
    expect(places).toMatchObject([{ kind: "parkingArea", onRoad: false, capacity: 31 }]);
    expect(network.lanes[places[0].lane]).toMatchObject({ id: "main.0_3", speed: 10 });
  });

  it("is centred on its line when one-way, with a pavement on both sides", () => {
    const network = build({ roads: [{ ...main, oneWay: true, lanes: 2, laneWidth: 3, pavement: 2 }] });
    expect([laneYs(network, "main.0"), laneYs(network, "-main.0")]).toEqual([[-4, -1.5, 1.5], [4]]);
  });

  it("runs through its points, smoothly or straight", () => {
    const stray = (straight, x, y) =>
      projectOnto(buildMap({ roads: [road("r", [0, 0, 100, 0, 100, 100], { straight })] }).roads.get("r").centre, x, y);
    expect(stray(false, 100, 0).distance).toBeCloseTo(0);
    expect(stray(false, 66, 0).distance).toBeGreaterThan(3);
    expect(stray(true, 66, 0).distance).toBeCloseTo(0);
  });

  it("lets vehicles turn at a dead end, and lap a loop", () => {
    expect(linkBetween(build({ roads: [main] }), "main.0", "-main.0").direction).toBe("t");
    const loop = build({ roads: [road("loop", [0, 0, 100, 0, 100, 80, 0, 80], { closed: true })] });
    expect([linkBetween(loop, "loop.0", "loop.1").direction, linkBetween(loop, "loop.1", "loop.0").direction]).toEqual([
      "s",
      "s",
    ]);
  });
});

describe("crossings are found", () => {
  it.each([
    ["at an X", [side], [4]],
    ["at a T", [road("b", [0, -100, 0, 0])], [3]],
    ["just short of a T", [road("b", [0, -100, 0, -6])], [3]],
    ["just beyond a T", [road("b", [0, -100, 0, 5])], [3]],
    ["end to end", [road("b", [101, 1, 200, 30])], [2]],
    ["at an acute angle", [road("b", [-100, -20, 100, 20])], [4]],
    ["once for three roads through almost one point", [side, road("c", [-80, -78, 80, 82])], [6]],
    ["once for a slight stagger", [road("b", [0, -100, 0, 0]), road("c", [5, 0, 5, 100])], [4]],
    ["twice for a wide stagger", [road("b", [0, -100, 0, 0]), road("c", [30, 0, 30, 100])], [3, 3]],
    ["where a road crosses itself", [road("b", [0, 50, 100, 150, 50, 200, 0, 150, 100, 50])], [4]],
    ["not well short of a road", [road("b", [0, -100, 0, -15])], []],
    [
      "not under a bridge",
      [
        {
          id: "b",
          points: [
            [0, -100],
            [0, 0, 6],
            [0, 100],
          ],
        },
      ],
      [],
    ],
  ])("%s", (_, others, expected) => {
    const network = build({ roads: [main, ...others] });
    expect(armCounts(network)).toEqual(expected);
    expect(flawsOf(network)).toEqual([]);
  });

  it("or placed by hand between roads that stop short", () => {
    const roads = [road("a", [-100, 0, -15, 0]), road("b", [15, 0, 100, 0]), road("c", [0, 15, 0, 100])];
    expect(armCounts(build({ roads }))).toEqual([]);
    expect(armCounts(build({ roads, crossings: [{ at: [0, 0], radius: 18 }] }))).toEqual([3]);
  });

  it("or placed on an open road, where lights stop the traffic for walkers", () => {
    const network = build({ roads: [main], crossings: [{ at: [20, 1], lights: true }] });
    expect(network.lights[0].programs[0].phases.map(({ state }) => state)).toEqual(["GGr", "yyr", "rrG", "rrr"]);
  });

  it("and picked by their roads or their id", () => {
    const crossings = [
      { roads: ["side", "main"], lights: true },
      { junction: "main+side", radius: 20 },
    ];
    const network = build({ roads: [main, side], crossings });
    expect(junctionOf(network, "main+side")).toMatchObject({ type: "traffic_light", crossing: { radius: 20 } });
  });
});

describe.each(["right", "left"])("a roundabout, keeping %s", (drivingSide) => {
  const arms = [
    road("e", [12, 0, 90, 0]),
    road("n", [0, 12, 0, 90]),
    road("w", [-12, 0, -90, 0]),
    road("s", [0, -12, 0, -90]),
  ];
  const ring = { id: "ring", circle: { centre: [0, 0], radius: 12 } };
  const ringGoesFirst = (network) =>
    arms.map(({ id }) => {
      const into = drivenLinks(network, [id, "ring"].sort().join("+")).filter((link) =>
        network.lanes[link.to].id.startsWith("ring"),
      );
      const [round, entering] = ["ring", "-"].map((start) =>
        into.find((link) => network.lanes[link.from].id.startsWith(start)),
      );
      return yields(network, entering, round);
    });

  it("has priority on the ring", () => {
    const network = build({ drivingSide, roads: [{ ...ring, roundabout: true }, ...arms] });
    expect(ringGoesFirst(network)).toEqual([true, true, true, true]);
    expect(network.edges.filter((edge) => edge.roundabout)).toHaveLength(4);
  });

  it.each([false, true])("made of small crossings has it if inverted: %s", (invertPriority) => {
    const crossings = arms.map(({ id }) => ({ roads: [id, "ring"], invertPriority }));
    const network = build({ drivingSide, roads: [{ ...ring, oneWay: true }, ...arms], crossings });
    expect(ringGoesFirst(network)).toEqual(arms.map(() => invertPriority));
  });
});

it.each([
  [{ roads: [main, main] }, ["roads", 1, "id"], "already called"],
  [{ roads: [road("a", [1, 1, 1, 1])] }, ["roads", 0], "2 different points"],
  [
    { roads: [{ ...main, oneWay: true, lanes: { forward: 1, backward: 1 } }] },
    ["roads", 0, "lanes", "backward"],
    "one-way",
  ],
  [{ roads: [{ id: "a" }] }, ["roads", 0], "points or a circle"],
  [{ roads: [main, { ...main, id: "twin" }] }, ["roads", expect.any(Number)], /lies? on/],
  [{ crossings: [{ radius: 9 }] }, ["crossings", 0], "exactly one of"],
  [{ crossings: [{ at: [50, 50] }] }, ["crossings", 0, "at"], "no road passes"],
  [{ crossings: [{ roads: ["main", "sied"] }] }, ["crossings", 0, "roads", 1], /did you mean "side"/i],
  [{ crossings: [{ junction: "main+sid" }] }, ["crossings", 0, "junction"], /did you mean "main\+side"/i],
  [
    { crossings: [{ at: [0, 0], lights: { manual: { "main.wset": 1 } } }] },
    ["crossings", 0, "lights", "manual", "main.wset"],
    /did you mean "main.west"/i,
  ],
])("reports a fault at its key: %#", (keys, path, message) => {
  expect(tryBuild({ roads: [main, side], ...keys }).faults[0]).toEqual({
    path,
    message: expect.stringMatching(message),
  });
});

describeWith(["shared"], "two-roads.scenario.yaml", () => {
  it("has one crossing of four arms, whose lights change when it says", () => {
    const { roads, crossings } = parse(readFileSync(sharedPath("spec", "two-roads.scenario.yaml"), "utf8"));
    const network = build({ roads, crossings });
    const { phases } = network.lights[0].programs[0];
    const changes = phases.map((_, at) => phases.slice(0, at + 1).reduce((sum, phase) => sum + phase.duration, 0));
    expect(changes).toEqual([30, 34.5, 37.5, 67.5, 72, 75]);
    expect(armCounts(network)).toEqual([4]);
    expect(flawsOf(network)).toEqual([]);
  });
});

describe("random roads", () => {
  const coordinate = fc.integer({ min: -200, max: 200 });
  const anyRoad = fc.record({
    points: fc.array(fc.tuple(coordinate, coordinate), { minLength: 2, maxLength: 3 }),
    lanes: fc.integer({ min: 0, max: 3 }),
    oneWay: fc.boolean(),
    straight: fc.boolean(),
    bikeLane: fc.boolean(),
    parking: fc.boolean(),
    priority: fc.integer({ min: 0, max: 1 }),
  });
  const anyMap = fc.record({
    drivingSide: fc.constantFrom("right", "left"),
    roads: fc
      .array(anyRoad, { minLength: 2, maxLength: 5 })
      .map((list) => list.map((keys, at) => ({ id: `r${at}`, ...keys }))),
  });

  /** Car lanes that end at a crossing with a way on, and lead nowhere. */
  const blindLanes = ({ lanes, edges }) => {
    const isCarLane = (lane) => edges[lane.edge].kind === "road" && permits(lane.allow, VehicleClass.passenger);
    const left = new Set(lanes.filter(isCarLane).map((lane) => edges[lane.edge].from));
    return lanes.filter((lane) => isCarLane(lane) && left.has(edges[lane.edge].to) && lane.links.length === 0);
  };

  it("connect without gaps, and of two conflicting links exactly one gives way", () => {
    let built = 0;
    const property = fc.property(anyMap, (written) => {
      const { map, faults } = tryBuild(written);
      expect(map === undefined).toBe(faults.length > 0);
      if (!map) return;
      built++;
      expect(flawsOf(map.network)).toEqual([]);
      expect(blindLanes(map.network).map((lane) => lane.id)).toEqual([]);
    });
    fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 80), unbiased: true });
    expect(built).toBeGreaterThan(50);
  });
});
