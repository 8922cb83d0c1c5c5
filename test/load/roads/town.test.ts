import { beforeAll, describe, expect, it } from "vitest";
import { pointsOf } from "../../../src/load/roads/layout/curve.ts";
import { laneFinder } from "../../../src/model/network/lane-finder.ts";
import { permits, VehicleClass } from "../../../src/model/network/vehicle-class.ts";
import { load } from "../../support/scenarios.ts";
import { flawsOf } from "./support.ts";

describe("the town", () => {
  let town;
  beforeAll(async () => {
    town = await load("town");
  });

  it("is sound, and loads without a warning", () => {
    expect(town.warnings).toEqual([]);
    expect(flawsOf(town.network)).toEqual([]);
  });

  it.each(["passenger", "bicycle", "pedestrian"])("lets class %s reach every street from every other", (name) => {
    const { lanes, links } = town.network;
    const usable = links.filter(({ from, to }) =>
      [from, to].every((lane) => permits(lanes[lane].allow, VehicleClass[name])),
    );
    const steps = usable.map(({ from, to }) => [lanes[from].edge, lanes[to].edge]);
    const back = steps.map(([from, to]) => [to, from]);
    const reached = (moves) => {
      const seen = new Set([moves[0][0]]);
      for (const edge of seen) for (const [from, to] of moves) if (from === edge) seen.add(to);
      return seen.size;
    };
    const counts = (name === "pedestrian" ? [[...steps, ...back]] : [steps, back]).map(reached);
    expect(new Set(counts)).toEqual(new Set([new Set(steps.flat()).size]));
  });

  it("has no zebra whose end, where walkers wait, is on a vehicle's path", () => {
    const { network } = town;
    const isPath = (lane) => network.edges[lane.edge].kind === "internal";
    const zebras = network.lanes.filter((lane) => network.edges[lane.edge].kind === "crossing");
    const isInTheWay = ({ x, y }) => laneFinder(network).near(x, y, 0.6, isPath).length > 0;
    expect(zebras.filter(({ shape }) => pointsOf(shape).some(isInTheWay)).map(({ id }) => id)).toEqual([]);
  });

  it("starts the rider in a bike lane, with priority and no light for 150 m", () => {
    const { network, rider } = town;
    const hit = laneFinder(network).nearest(rider.start.x, rider.start.y);
    let lane = network.lanes[hit.lane];
    let ahead = lane.length - hit.position;
    while (ahead < 150) {
      expect(lane.allow).toBe(VehicleClass.bicycle);
      const link = lane.links.map((index) => network.links[index]).find(({ direction }) => direction === "s");
      expect(link).toMatchObject({ light: -1, yieldsTo: [] });
      lane = network.lanes[link.to];
      ahead += [...link.via, link.to].reduce((sum, next) => sum + network.lanes[next].length, 0);
    }
    expect(lane.allow).toBe(VehicleClass.bicycle);
  });
});
