// Who has a rerouting device, and what it does before its vehicle enters.
import { min } from "d3-array";
import { defineResource } from "../../../base/ecs/world.ts";
import type { Departure, Route, VehicleDemand, VehicleType } from "../../../model/demand/demand.ts";
import type { Waypoint } from "../../../model/demand/router.ts";
import { type Guidance, WAYFINDING_DEFAULTS } from "../../../model/demand/wayfinding.ts";
import type { EdgeIndex } from "../../../model/network/network.ts";
import { worldRouter } from "../../world/router.ts";
import type { World } from "../../world/world.ts";
import { LanePlan, type PlannedStop } from "../state/lane-plan.ts";
import { trafficOf } from "../state/traffic.ts";
import { type Applicant, applicantFor, planStops } from "../trips/entry.ts";
import { currentWeights, routingRandom } from "./weights.ts";

/** SUMO begins to measure once it has a vehicle with a device, and reads single ones this many seconds early. */
const READ_AHEAD = 200;

const devices = defineResource(({ scenario }: World) => ({
  named: new Set(scenario.control?.routing.equipped),
  /** How many have had their turn, where devices are handed out in turn. */
  turns: 0,
}));

function getsDevice(world: World, name: string, settings: Guidance["settings"]): boolean {
  const state = devices(world);
  const probability = settings["device.rerouting.probability"];
  if (state.named.has(name)) return true;
  if (settings["has.rerouting.device"] >= 0) return settings["has.rerouting.device"] === 1;
  if (probability <= 0) return false;
  if (!world.scenario.control?.routing.isDeterministic) return routingRandom(world)() < probability;
  return (state.turns++ * probability + 1e-9) % 1 < probability;
}

/** Only the vehicles of SUMO files have any. As there, a trip has a device without being given one. */
export function guidanceFor(
  world: World,
  demand: VehicleDemand,
  name: string,
  type: VehicleType,
  route: Route,
): Guidance | undefined {
  const { control } = world.scenario;
  if (!control || !demand.wayfinding) return undefined;
  const settings = { ...WAYFINDING_DEFAULTS, ...control.routing.wayfinding, ...type.wayfinding, ...demand.wayfinding };
  const isEquipped = getsDevice(world, name, settings);
  const repeats = isEquipped || (route.needsRouting && settings["device.rerouting.probability"] < 0);
  const period = settings["device.rerouting.period"];
  return {
    settings,
    hasDevice: isEquipped || route.needsRouting,
    period: repeats && period > 0 ? period : Infinity,
    isRouted: route.needsRouting,
    via: route.needsRouting ? route.edges.slice(1, -1) : (route.via ?? []),
  };
}

/** From when speeds must be measured, or infinity; and whether anyone may look for a route again under way. */
export const routingNeeds = defineResource(({ scenario: { demand, control } }: World) => {
  const { vehicles, types } = demand;
  if (!control) return { measuresFrom: Infinity, repeats: false };
  const owners = [control.routing, ...vehicles, ...[...types.values()].flat().map(({ item }) => item)];
  const isSet = (key: keyof Guidance["settings"]): boolean =>
    owners.some(({ wayfinding }) => (wayfinding?.[key] ?? 0) > 0);
  const hasDevices =
    control.routing.equipped.length > 0 || isSet("has.rerouting.device") || isSet("device.rerouting.probability");
  const routed = vehicles.filter(({ wayfinding, routes }) => wayfinding && (hasDevices || routes[0].item.needsRouting));
  const measuresFrom = min(routed, ({ depart, repeat }) => (repeat ? depart : depart - READ_AHEAD)) ?? Infinity;
  return { measuresFrom, repeats: isSet("device.rerouting.period") };
});

/** The `via` edges and the stops that lie on a route from a leg on, in its order. */
export function waypointsAlong(
  edges: readonly EdgeIndex[],
  firstLeg: number,
  via: readonly EdgeIndex[],
  stops: readonly PlannedStop[],
): Waypoint[] {
  const found = stops.map(({ leg, endPos }): Waypoint & { leg: number } => ({
    leg,
    edge: edges[leg],
    position: endPos,
  }));
  let from = firstLeg;
  for (const edge of via) {
    const leg = edges.indexOf(edge, from);
    if (leg >= 0) found.push({ leg, edge });
    from = Math.max(from, leg);
  }
  return found.filter(({ leg }) => leg >= firstLeg).sort((a, b) => a.leg - b.leg);
}

/**
 * The application of one who waits to enter. A device routes it when it is due, unless it is a trip and so has just been
 * routed, and again after every `pre-period`.
 */
export function currentApplicant(world: World, departure: Departure, earlier: Applicant | undefined): Applicant {
  const traffic = trafficOf(world);
  const applicant = earlier ?? applicantFor(traffic, departure);
  const { guidance, type } = departure;
  if (!guidance?.hasDevice) return applicant;
  const routedAt = applicant.routedAt ?? (guidance.isRouted ? departure.depart : -Infinity);
  const period = guidance.settings["device.rerouting.pre-period"];
  if (routedAt > -Infinity && (period <= 0 || world.time < routedAt + period)) return applicant;
  const old = applicant.plan.edges;
  const last = old[old.length - 1];
  const middle = waypointsAlong(old, 0, guidance.via, applicant.stops);
  // A trip that ends behind where it starts goes round the block.
  const isRound = guidance.isRouted && middle.length === 0 && old.length > 1 && old[0] === last;
  const waypoints = [{ edge: old[0], position: 0 }, ...middle, { edge: last, position: isRound ? -1 : undefined }];
  const found = worldRouter(world).route(waypoints, type, currentWeights(world, type, true));
  const edges = found && old.length > 1 ? found : old;
  const stops = planStops(traffic, edges, applicant.stops);
  return { departure, stops, plan: new LanePlan(traffic.tracks, { ...departure, edges }, stops), routedAt: world.time };
}
