import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { writtenPlace } from "../../../src/load/roads/written-place.ts";
import { pointOnLane } from "../../../src/model/network/lane-finder.ts";
import { ride, scenarioWith } from "../../sim/script/support.ts";
import { SLOW } from "../../support/tiers.ts";

// "high" runs east and "mill" north. They cross at [0, 0], 80 m along each.
const ROADS = parse(`
  - { id: high, points: [[-80, 0], [80, 0]], parking: true }
  - { id: mill, points: [[0, -80], [0, 80]] }`);
const TEE = [ROADS[0], parse("{ id: mill, points: [[0, -80], [0, 0]] }")];
const INSIDE = [76, 79, 80, 81.5, 84];
const high = (distance, rest = {}) => ({ road: "high", distance, ...rest });
const town = (keys) => scenarioWith({ roads: ROADS, ...keys });
const idsOf = ({ network }, edges) => edges.map((edge) => network.edges[edge].id);

describe("a place inside a crossing", () => {
  it.each(INSIDE)("starts the rider at %s m, on the road's way through in either direction", SLOW, async (distance) => {
    for (const [direction, sign, end] of [
      ["forward", 1, 120],
      ["backward", -1, 40],
    ]) {
      const rider = { start: high(distance, { direction }), finish: high(end, { direction }) };
      const scenario = await town({ rider });
      const { x, y, heading } = scenario.rider.start;
      expect([x, y, Math.cos(heading)]).toEqual([distance - 80, -2.3 * sign, sign].map((n) => expect.closeTo(n)));
      expect(scenario.warnings).toEqual([]);
      const { tracks, eventsOf } = ride(scenario, { seconds: 30 });
      expect(eventsOf("end")).toHaveLength(1);
      expect(Math.max(...tracks.rider.map((state) => Math.abs(state.y - y)))).toBeLessThan(0.3);
    }
  });

  it.each(INSIDE)("ends the ride at %s m, with a route or without", async (distance) => {
    for (const route of [undefined, ["high"]]) {
      const scenario = await town({ rider: { start: high(50), route, finish: high(distance) } });
      const { tracks, eventsOf } = ride(scenario, { seconds: 30 });
      expect(idsOf(scenario, scenario.rider.route)).toEqual(["high.0", "high.1"]);
      expect(eventsOf("end")).toHaveLength(1);
      expect(tracks.rider.at(-1)).toMatchObject({ x: expect.closeTo(distance - 80, 0), y: expect.closeTo(-2.3, 0) });
      expect(scenario.warnings).toEqual([]);
    }
  });

  it.each([
    ["turns off", { rider: { start: high(78), route: ["high", "mill"] } }, /^rider.start: .*takes another road/],
    [
      "turns in",
      { rider: { start: { road: "mill", distance: 20 }, finish: high(82) } },
      /^rider.finish: .*takes another road/,
    ],
    [
      "ends there",
      { roads: TEE, rider: { start: { road: "mill", distance: 79 } } },
      /^rider.start: .*does not lead through/,
    ],
    [
      "is a robot's",
      { roads: TEE, robots: [{ name: "r", start: { road: "mill", distance: 79 } }] },
      /^robots\[0\].start: /,
    ],
    [
      "leaves its road out",
      { roads: [{ ...ROADS[0], parking: false }, ROADS[1]], rider: { start: high(81.5), route: ["mill"] } },
      /^rider.start: .*moved to "mill.0"/,
    ],
    ["never meets it", { rider: { route: ["mill"], finish: high(81) } }, /^rider.finish: "high" is not on the route/],
  ])("says where it went when the way %s", async (_, keys, warning) => {
    expect((await town(keys)).warnings).toEqual([expect.stringMatching(warning)]);
  });

  it("keeps traffic and walkers on their own road, and says how far they moved", async () => {
    const scenario = await town({
      actors: [
        { id: "leaves", start: high(81.5), finish: high(150) },
        { id: "arrives", start: high(10), finish: high(78.5), stops: [{ at: high(78), duration: 1 }] },
        { id: "walks", type: "pedestrian", start: high(10), finish: high(78) },
      ],
    });
    const { vehicles, persons } = scenario.demand;
    expect(vehicles.map(({ routes }) => idsOf(scenario, routes[0].item.edges))).toEqual([["high.1"], ["high.0"]]);
    expect(idsOf(scenario, persons[0].stages[0].edges)).toEqual(["high.0", "high.0"]);
    const keys = ["actors[0].start", "actors[1].finish", "actors[1].stops[0].at", "actors[2].finish"];
    expect(scenario.warnings.map((warning) => warning.split(":")[0])).toEqual(keys);
    const mouth = pointOnLane(
      scenario.network.lanes[scenario.network.edges[vehicles[0].routes[0].item.edges[0]].lanes[0]],
      0,
    );
    expect(scenario.warnings[0]).toContain(`to distance ${(80 + mouth.x).toFixed(1)}`);
  });

  it.each(INSIDE)("puts a parked car, a trigger and a conflict at %s m", async (distance) => {
    const { script } = await town({
      rider: { route: ["high"] },
      traffic: { parked: [{ at: high(distance) }] },
      actors: [{ id: "car", route: ["mill"] }],
      triggers: [{ at: high(distance), do: [] }],
      conflicts: [{ actor: "car", at: high(distance), gap: 1 }],
    });
    const [{ pose, length }] = script.parked;
    expect(pose).toMatchObject({ x: expect.closeTo(distance - 80 + length / 2), heading: expect.closeTo(0) });
    const onLane = { x: expect.closeTo(distance - 80), y: expect.closeTo(-1.6) };
    expect([script.triggers.at(-1).when, script.conflicts[0]]).toMatchObject([onLane, onLane]);
  });
});

describe("a place as the debug layer writes it", () => {
  const roads = [{ ...ROADS[0], id: 1, lanes: 2, bikeLane: true }, ROADS[1]];

  it("leads a file back to the same spot, on every lane of a road and on no other", async () => {
    const { network } = await scenarioWith({ roads });
    const spots = [...network.lanes.entries()].flatMap(([index, lane]) =>
      [12.34, lane.length].map((position) => ({ lane, position, text: writtenPlace(network, index, position) })),
    );
    const named = spots.filter(({ text }) => text);
    expect(named).toEqual(spots.filter(({ lane }) => network.edges[lane.edge].kind === "road"));
    const { script } = await scenarioWith({ roads, triggers: named.map(({ text }) => ({ at: parse(text), do: [] })) });
    for (const [index, { lane, position }] of named.entries()) {
      const [wanted, found] = [pointOnLane(lane, position), script.triggers[index].when];
      expect(Math.hypot(found.x - wanted.x, found.y - wanted.y)).toBeLessThan(0.11);
    }
  });

  it("is offered for a lane's id", async () => {
    await expect(town({ rider: { start: { road: "high.1_2", distance: 32.5 } } })).rejects.toThrow(
      'is a lane; write { road: "high.1", distance: 32.5, lane: 0 }',
    );
  });
});
