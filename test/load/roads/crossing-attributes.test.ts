import { describe, expect, it } from "vitest";
import { pathOf } from "../../../src/load/roads/crossing/paths.ts";
import { aheadOf, endOf, gapBetween } from "../../../src/load/roads/layout/curve.ts";
import { build, drivenLinks, edgeIdOf, flawsOf, junctionOf, STARS, star, tryBuild, turn, yields } from "./support.ts";

const ORIGIN = { x: 0, y: 0, z: 0 };

describe.each([3, 4, 5])("a crossing of %i arms", (arms) => {
  const names = Object.keys(STARS[arms]);
  const zebras = (network) => network.edges.filter((edge) => edge.kind === "crossing");
  const statesOf = (network, arm) =>
    drivenLinks(network, "x")
      .filter((link) => edgeIdOf(network, link.from) === `-${arm}.0`)
      .map((link) => link.state);

  it("links every arm to every arm, soundly", () => {
    const network = build(star(arms, {}, { lanes: 2, bikeLane: true, parking: true }));
    for (const from of names) for (const to of names) expect(turn(network, from, to)).toBeDefined();
    expect(flawsOf(network)).toEqual([]);
  });

  it.each([12, 25])("has its stop lines at a radius of %i m", (radius) => {
    const network = build(star(arms, { radius }));
    for (const link of drivenLinks(network, "x")) {
      const stopLine = endOf(network.lanes[link.from].shape);
      expect(aheadOf(stopLine, ORIGIN)).toBeCloseTo(radius, 1);
    }
    expect(junctionOf(network, "x").crossing.radius).toBe(radius);
  });

  it("warns of a radius at which the roads would overlap", () => {
    const { map, warnings } = tryBuild(star(arms, { radius: 2 }));
    expect(warnings).toEqual([expect.stringContaining("too small")]);
    expect(flawsOf(map.network)).toEqual([]);
  });

  it("keeps all lights green when it is a junction", () => {
    const network = build(star(arms, { isJunction: true, lights: { green: 10 } }));
    expect(network.lights[0].programs).toEqual([]);
    expect(network.lights[0].arms.map((arm) => arm.keyframes)).toEqual(names.map(() => [{ time: 0, status: 1 }]));
    expect(junctionOf(network, "x").crossing.isJunction).toBe(true);
    expect(flawsOf(network)).toEqual([]);
  });

  it("has a U-turn on each arm unless they are forbidden", () => {
    const uTurns = (keys) => drivenLinks(build(star(arms, keys)), "x").filter((link) => link.direction === "t");
    expect(uTurns({})).toHaveLength(arms);
    expect(uTurns({ uTurnForbidden: true })).toEqual([]);
  });

  it.each(["right", "left"])("goes straight before turning across oncoming lanes, keeping %s", (drivingSide) => {
    const [across, along] = drivingSide === "right" ? ["a", "b"] : ["b", "a"];
    const straightFor = (keepStraightRatio, to) => {
      const network = build(star(arms, { radius: 20, keepStraightRatio }, {}, { drivingSide }));
      const link = turn(network, "c", to);
      const start = endOf(network.lanes[link.from].shape);
      const onLine = pathOf(network, link).filter((point) => gapBetween(start, point) - aheadOf(start, point) < 1e-6);
      return gapBetween(start, onLine.at(-1));
    };
    for (const ratio of [0, 0.5, 1]) expect(straightFor(ratio, across)).toBeCloseTo(20 * ratio, 1);
    expect(straightFor(1, along)).toBeCloseTo(0);
  });

  it.each([
    ["right", false, true],
    ["right", true, false],
    ["left", false, false],
    ["left", true, true],
  ])("between equals, keeping %s and inverted %s, yields to the right: %s", (drivingSide, invertPriority, toRight) => {
    const network = build(star(arms, { invertPriority }, {}, { drivingSide }));
    const [fromWest, fromSouth] = [turn(network, "a", "b"), turn(network, "c", "b")];
    expect([yields(network, fromWest, fromSouth), yields(network, fromSouth, fromWest)]).toEqual([toRight, !toRight]);
  });

  it.each([false, true])("has a priority road, inverted %s", (invertPriority) => {
    const network = build(star(arms, { priorityRoads: ["a", "b"], invertPriority }));
    const [main, side] = [turn(network, "a", "b"), turn(network, "c", "b")];
    expect([yields(network, main, side), yields(network, side, main)]).toEqual([invertPriority, !invertPriority]);
    expect((invertPriority ? main : side).state).toBe("m");
    expect(flawsOf(network)).toEqual([]);
  });

  it.each([false, true])("makes a turn across oncoming traffic wait for it, inverted %s", (invertPriority) => {
    const network = build(star(arms, { invertPriority }));
    expect(yields(network, turn(network, "b", "c"), turn(network, "a", "b"))).toBe(true);
  });

  it("makes side roads stop, or all roads", () => {
    const network = build(star(arms, { rightOfWay: "stop" }));
    expect(new Set(statesOf(network, "c"))).toEqual(new Set("s"));
    expect(turn(network, "a", "b").state).toBe("M");
    const allWay = build(star(arms, { rightOfWay: "allWayStop" }));
    expect(new Set(names.flatMap((arm) => statesOf(allWay, arm)))).toEqual(new Set("w"));
  });

  it("makes a turning car wait for the bike lane beside it", () => {
    const network = build(star(arms, { priorityRoads: ["a", "b"] }, { bikeLane: true }));
    const from = (lane, direction) =>
      drivenLinks(network, "x").find((link) => network.lanes[link.from].id === lane && link.direction === direction);
    expect(yields(network, from("-a.0_2", "r"), from("-a.0_1", "s"))).toBe(true);
    expect(from("-a.0_1", "s").state).toBe("M");
  });

  it("has zebras where asked, to which vehicles give way", () => {
    expect(zebras(build(star(arms)))).toHaveLength(arms);
    expect(zebras(build(star(arms, { zebras: false })))).toEqual([]);
    const network = build(star(arms, { zebras: ["south"] }));
    expect(zebras(network).map((edge) => edge.crosses.map((road) => network.edges[road].id))).toEqual([
      ["c.0", "-c.0"],
    ]);
    const onto = network.links.find((link) => link.to === zebras(network)[0].lanes[0]);
    expect(yields(network, turn(network, "a", "c"), onto)).toBe(true);
    expect(yields(network, turn(network, "a", "b"), onto)).toBe(false);
  });

  it("gives each group of roads green, orange and red in turn", () => {
    const network = build(star(arms, { lights: { green: 10, orange: 2, red: 1, timingScale: 2 } }));
    const [{ programs, arms: roads, signalCount }] = network.lights;
    const { phases } = programs[0];
    const showing = (state, letters) =>
      roads.filter((arm) => arm.signals.every((signal) => letters.includes(state[signal]))).map((arm) => arm.name[0]);
    const groups = { 3: ["ab", "c"], 4: ["ab", "cd"], 5: ["ab", "ce", "d"] }[arms];
    expect(phases.map((phase) => phase.duration)).toEqual(groups.flatMap(() => [20, 4, 2]));
    expect(phases.map(({ state }) => showing(state, "Gg").join(""))).toEqual(groups.flatMap((ids) => [ids, "", ""]));
    expect(phases.map(({ state }) => showing(state, "y").join(""))).toEqual(groups.flatMap((ids) => ["", ids, ""]));
    for (let signal = 0; signal < signalCount; signal++) {
      expect(phases.some(({ state }) => "Gg".includes(state[signal]))).toBe(true);
    }
  });

  it("takes manual lights as constants and keyframes, with red for the rest", () => {
    const keyframes = [
      { time: 0, status: 0.5 },
      { time: 9, status: 1 },
    ];
    const [light] = build(star(arms, { lights: { manual: { "a.west": 1, c: keyframes } } })).lights;
    expect(light.arms.slice(0, 3).map(({ name, keyframes: frames }) => [name, frames])).toEqual([
      ["a.west", [{ time: 0, status: 1 }]],
      ["b.east", [{ time: 0, status: 0 }]],
      ["c.south", keyframes],
    ]);
    expect(light.arms.flatMap((arm) => arm.signals)).toHaveLength(light.signalCount);
  });
});
