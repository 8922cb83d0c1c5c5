import { beforeAll, expect, it } from "vitest";
import { polylineLength } from "../../../src/base/geometry/polyline.ts";
import { endOf, gapBetween } from "../../../src/load/roads/layout/curve.ts";
import { overrideCrossings } from "../../../src/load/roads/override-crossings.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { load } from "../../support/scenarios.ts";
import { drivenLinks, flawsOf, junctionOf, linkBetween, parseMap, yields } from "./support.ts";

function override(network, ...crossings) {
  const faults = [];
  return { network: overrideCrossings(network, parseMap({ crossings }).crossings, faults), faults };
}

describeWith(["shared"], "overrides on a SUMO junction", () => {
  let original;
  const withKeys = (keys) => {
    const { network, faults } = override(original, { junction: "C", ...keys });
    expect(faults).toEqual([]);
    // Under its own light, SUMO lets some links give way to each other.
    expect(flawsOf(network)).toEqual("lights" in keys || keys.isJunction ? [] : flawsOf(original));
    return network;
  };
  beforeAll(async () => {
    original = (await load(sharedPath("corpus/edge-cases/sidewalks-crossings/sidewalks-crossings.net.xml"))).network;
  });

  it("leave the imported network and its light plan alone", () => {
    const before = JSON.stringify(original);
    expect(withKeys({ radius: 15, keepStraightRatio: 1, uTurnForbidden: true }).lights).toEqual(original.lights);
    withKeys({ lights: true, invertPriority: true });
    expect(JSON.stringify(original)).toBe(before);
  });

  it("move the stop lines out, and the outline with them", () => {
    const network = withKeys({ radius: 18 });
    const junction = junctionOf(network, "C");
    for (const link of drivenLinks(network, "C")) {
      expect(gapBetween(endOf(network.lanes[link.from].shape), junction)).toBeCloseTo(18, 1);
    }
    expect(Math.max(...junction.shape)).toBeCloseTo(18, 0);
  });

  it("count no metre twice in a net without internal lanes", async () => {
    const bare = await load(sharedPath("corpus/edge-cases/no-internal-links/no-internal-links.net.xml"));
    const { network } = override(bare.network, { junction: "C", radius: 18 });
    const { from, via, to } = linkBetween(network, "WC", "CE");
    expect([from, ...via, to].reduce((sum, lane) => sum + network.lanes[lane].length, 0)).toBeCloseTo(200, 0);
  });

  it("lengthen a left turn that keeps straight", () => {
    const length = (network) =>
      linkBetween(network, "SC", "CW").via.reduce((sum, lane) => sum + polylineLength(network.lanes[lane].shape), 0);
    expect(length(withKeys({ keepStraightRatio: 1 }))).toBeGreaterThan(length(withKeys({ keepStraightRatio: 0 })) + 2);
  });

  it("remove the light and invert the priority", () => {
    const eastYields = (network) => yields(network, linkBetween(network, "EC", "CW"), linkBetween(network, "SC", "CN"));
    const plain = withKeys({ lights: false });
    expect(plain.lights).toEqual([]);
    expect([original, plain, withKeys({ lights: false, invertPriority: true })].map(eastYields)).toEqual([
      true,
      true,
      false,
    ]);
  });

  it("replace the light by an automatic, a manual or an always green one", () => {
    const [automatic] = withKeys({ lights: { green: 7 } }).lights;
    expect(automatic.programs[0].phases.map((phase) => phase.duration)).toEqual([7, 3, 2, 7, 3, 2]);
    const greens = (keys) =>
      withKeys(keys)
        .lights[0].arms.filter((arm) => arm.keyframes[0].status === 1)
        .map((arm) => arm.name);
    expect(greens({ lights: { manual: { NC: 1, west: 1 } } })).toEqual(["NC", "WC"]);
    expect(greens({ isJunction: true })).toHaveLength(4);
  });

  it("pick a junction by place, and report what cannot be picked", () => {
    expect(junctionOf(override(original, { at: [2, 1], radius: 12 }).network, "C").crossing.radius).toBe(12);
    const { faults } = override(original, { junction: "c" }, { at: [50, 50] }, { junction: "C", zebras: true });
    expect(faults.map((fault) => fault.path.slice(1))).toEqual([
      [0, "junction"],
      [1, "at"],
      [2, "zebras"],
    ]);
  });
});

describeWith(["shared"], "overrides on every junction of a real town", () => {
  it.each([{ invertPriority: true }, { lights: true, radius: 16, keepStraightRatio: 0.5 }])("%j", async (keys) => {
    const { network: town } = await load(sharedPath("corpus/vce-paderborn-north/paderborn-north.sumo.cfg"));
    const entries = town.junctions.map(({ id }) => ({ junction: id, uTurnForbidden: true, ...keys }));
    const { network, faults } = override(town, ...entries);
    expect(faults).toEqual([]);
    expect([town, network].map(({ links }) => links.some((link) => link.direction === "t"))).toEqual([true, false]);
    expect(flawsOf(network)).toEqual([]);
  });
});
