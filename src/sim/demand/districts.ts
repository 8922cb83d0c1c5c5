import { defineResource } from "../../base/ecs/world.ts";
import type { Route, VehicleType } from "../../model/demand/demand.ts";
import { edgeIsOpen } from "../../model/demand/router.ts";
import { Spread } from "../../model/demand/spread.ts";
import type { EdgeIndex } from "../../model/network/network.ts";
import { VehicleClass } from "../../model/network/vehicle-class.ts";
import { worldRouter } from "../world/router.ts";
import type { World } from "../world/world.ts";

export const worldSpread = defineResource((_: World) => new Spread());

/** The first and the last edge of the fastest route from any of some edges to any of others. */
function fastestPair(
  world: World,
  origins: readonly EdgeIndex[],
  destinations: readonly EdgeIndex[],
  type: VehicleType,
): EdgeIndex[] | undefined {
  if (origins.length === 1 && destinations.length === 1) return [origins[0], destinations[0]];
  const { network } = world.scenario;
  const starts = origins
    .filter((edge) => edgeIsOpen(network, network.edges[edge], VehicleClass[type.vehicleClass]))
    .map((node) => {
      const { length, speed } = network.lanes[network.edges[node].lanes.at(-1) as number];
      return { node, cost: length / Math.max(0.1, Math.min(speed, type.maxSpeed, type.desiredMaxSpeed)) };
    });
  const goals = new Set(destinations);
  let pair: EdgeIndex[] | undefined;
  worldSpread(world).search(worldRouter(world).graphFor(type), starts, (edge, _, origin) => {
    if (goals.has(edge)) pair = [starts[origin].node, edge];
    return !pair;
  });
  return pair;
}

/** A trip's edges to pass. Of a district or a junction, that is the one that makes it fastest, as in SUMO. */
export function edgesToPass(world: World, { edges, choices }: Route, type: VehicleType): EdgeIndex[] | undefined {
  if (!choices) return edges;
  const passed: EdgeIndex[] = [];
  for (let at = 1; at < choices.length; at++) {
    const pair = fastestPair(world, at === 1 ? choices[0] : passed.slice(-1), choices[at], type);
    if (!pair) return undefined;
    passed.splice(at - 1, 1, ...pair);
  }
  return passed;
}
