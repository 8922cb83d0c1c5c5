import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { arcCost, buildGraph, PathFinder } from "../../../src/model/demand/graph.ts";
import { Router } from "../../../src/model/demand/router.ts";
import { VehicleClass } from "../../../src/model/network/vehicle-class.ts";
import { generateNet, loadSumo } from "../../support/generated.ts";
import { describeWith } from "../../support/needs.ts";

it("finds the cheapest path or loop of any graph, before and after measuring landmarks", () => {
  const size = 9;
  const nodes = [...Array(size).keys()];
  const node = fc.nat(size - 1);
  const property = fc.property(
    fc.array(fc.tuple(node, node, fc.integer({ min: 1, max: 30 })), { maxLength: 30, size: "max" }),
    (arcs) => {
      const graph = buildGraph(
        nodes.map((from) => new Map(arcs.filter((arc) => arc[0] === from).map((arc) => arc.slice(1)))),
      );
      const least = nodes.map((from) => nodes.map((to) => arcCost(graph, from, to)));
      for (const via of nodes)
        for (const a of nodes)
          for (const b of nodes) least[a][b] = Math.min(least[a][b], least[a][via] + least[via][b]);
      const finder = new PathFinder(graph, [0, 4]);
      const costOf = (from, path) =>
        path?.reduce((sum, to, at) => sum + arcCost(graph, path[at - 1] ?? from, to), 0) ?? Infinity;
      expect(nodes.map((from) => nodes.map((to) => costOf(from, finder.path(from, to))))).toEqual(least);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

describeWith(["sumo"], "the router", () => {
  let net;
  beforeAll(() => {
    net = generateNet("--grid --grid.x-number 4 --grid.y-number 2 --grid.length 100 --no-turnarounds");
  });

  async function routerWith(change = (_laneOf) => {}) {
    const { network } = await loadSumo(net);
    const edge = (id) => network.edges.findIndex((candidate) => candidate.id === id);
    change((id) => network.lanes[network.edges[edge(id)].lanes[0]]);
    const router = new Router(network);
    return (ids, traveller) =>
      router
        .route(ids.split(" ").map(edge), traveller)
        ?.map((at) => network.edges[at].id)
        .join(" ");
  }
  const [car, direct, detour] = [{ vehicleClass: "passenger" }, "A0B0 B0C0 C0D0", "A0B0 B0B1 B1C1 C1C0 C0D0"];

  it("keeps each class off lanes that are closed to it", async () => {
    const route = await routerWith((lane) => Object.assign(lane("B0C0"), { allow: VehicleClass.bus }));
    expect(route("A0B0 C0D0", car)).toBe(detour);
    expect(route("A0B0 C0D0", { vehicleClass: "bus" })).toBe(direct);
    expect(route("A0B0 C0D0", { vehicleClass: "ignoring" })).toBe(direct);
    expect(route("A0B0 B0C0", car)).toBeUndefined();
    expect(route("B0C0 C0D0", car)).toBeUndefined();
  });

  it("takes a fast detour only with a vehicle that gains by it", async () => {
    const route = await routerWith((lane) => Object.assign(lane("B0C0"), { speed: 2 }));
    expect(route("A0B0 C0D0", car)).toBe(detour);
    expect(route("A0B0 C0D0", { vehicleClass: "bicycle", maxSpeed: 3 })).toBe(direct);
  });

  it("passes via edges", async () => {
    const route = await routerWith();
    expect(route("A0B0 B1C1 C0D0", car)).toBe(detour);
    expect(route("A0B0 A0B0", car)).toBe("A0B0");
  });
});
