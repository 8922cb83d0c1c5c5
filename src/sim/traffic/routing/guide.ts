import { Activity } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import type { Rerouter } from "../../../model/demand/control.ts";
import type { EdgeIndex } from "../../../model/network/network.ts";
import { itineraryOf } from "../position/way.ts";
import { definePart } from "../state/traffic.ts";
import { divert } from "./diversions.ts";
import { Navigator } from "./navigator.ts";
import { findsItsAreaFull, parkElsewhere } from "./parking-search.ts";
import { roadRulesOf } from "./road-rules.ts";
import { routingRandom } from "./weights.ts";

/** Seconds between two searches of one who has found no other place to park. */
const PARKING_RETRY = 5;
/** Metres before its lane's end within which a device no longer sends a vehicle over to another lane. */
const TOO_LATE_TO_CHANGE = 40;
const NO_REROUTERS: readonly Rerouter[] = [];

/** What is kept of a vehicle from step to step. */
interface Guided {
  navigator: Navigator;
  /** The rerouters of its edge that may yet act on it. */
  rerouters: readonly Rerouter[];
  /** The permissions of the tracks that its lanes were last checked against. */
  permissions: Int32Array;
  searchAt: number;
  parkingAt: number;
}

/** Changes the routes of vehicles under way: for rerouters, for closed lanes, and by their own devices. */
export const guideOf = definePart((traffic) => {
  const { world, Drive, Way, TripLog, tracks } = traffic;
  const { rerouters = [], routing } = world.scenario.control ?? {};
  const { closable } = roadRulesOf(world);
  const random = routingRandom(world);
  const byVehicle: (Guided | undefined)[] = [];
  const byEdge = new Map<EdgeIndex, Rerouter[]>();
  for (const rerouter of rerouters) {
    for (const edge of new Set(rerouter.edges)) byEdge.set(edge, [...(byEdge.get(edge) ?? []), rerouter]);
  }

  function nextSearch({ itinerary }: Navigator): number {
    const period = itinerary.departure.guidance?.period ?? Infinity;
    return routing?.isSynchronized ? (Math.floor(world.time / period) + 1) * period : world.time + period;
  }

  function guidedOf(vehicle: Entity): Guided {
    const itinerary = itineraryOf(traffic, vehicle);
    const known = byVehicle[vehicle];
    if (known?.navigator.itinerary === itinerary) return known;
    const navigator = new Navigator(traffic, vehicle, itinerary);
    const { permissions } = itinerary.plan;
    const guided = { navigator, rerouters: NO_REROUTERS, permissions, searchAt: nextSearch(navigator), parkingAt: 0 };
    byVehicle[vehicle] = guided;
    return guided;
  }

  /** What a scenario stages is left to the scenario. */
  function reroutersFor({ edge, itinerary: { departure } }: Navigator): readonly Rerouter[] {
    const concerns = ({ types, probability }: Rerouter): boolean =>
      !departure.isScripted && (types?.includes(departure.type.id) ?? true) && random() < probability;
    return byEdge.get(edge)?.filter(concerns) ?? NO_REROUTERS;
  }

  /** True once the rerouter is done with it. An area may fill up until the vehicle is there. */
  function apply(guided: Guided, { diversions, timeThreshold }: Rerouter): boolean {
    const { navigator } = guided;
    const now = world.time + 1e-6;
    const diversion = diversions.find(({ begin, end }) => begin <= now && now < end);
    if (!diversion || TripLog.waitingTime[navigator.vehicle] < timeThreshold) return false;
    if (diversion.parking.length === 0) {
      divert(navigator, diversion);
      return true;
    }
    if (now >= guided.parkingAt && findsItsAreaFull(navigator, diversion.parking)) {
      const { stops } = navigator.itinerary;
      parkElsewhere(navigator, diversion.parking);
      guided.parkingAt = now + (stops === navigator.itinerary.stops ? PARKING_RETRY : 0);
    }
    return false;
  }

  function heedRerouters(guided: Guided): void {
    if (guided.rerouters.length > 0) guided.rerouters = guided.rerouters.filter((rerouter) => !apply(guided, rerouter));
  }

  function searchAgain(navigator: Navigator): void {
    const { vehicle } = navigator;
    const edges = navigator.search([navigator.origin(), ...navigator.waypoints()]);
    if (!edges) return;
    const lane = Drive.track[vehicle];
    const isAtTheEnd =
      navigator.forkLeg() === Way.leg[vehicle] && tracks.length[lane] - Drive.position[vehicle] < TOO_LATE_TO_CHANGE;
    if (!isAtTheEnd || tracks.exits[lane].some((link) => tracks.edge[tracks.to[link]] === edges[1]))
      navigator.take(edges);
  }

  function guide(vehicle: Entity): void {
    const guided = guidedOf(vehicle);
    const { navigator } = guided;
    if (!navigator.isFree) return;
    while (navigator.advance()) {
      guided.rerouters = reroutersFor(navigator);
      heedRerouters(guided);
    }
    heedRerouters(guided);
    if (world.time + 1e-6 >= guided.searchAt) {
      searchAgain(navigator);
      guided.searchAt = nextSearch(navigator);
    }
    if (guided.permissions === tracks.allow) return;
    guided.permissions = tracks.allow;
    if (navigator.itinerary.plan.edges.some((edge, leg) => leg >= Way.leg[vehicle] && closable.has(edge)))
      navigator.replan();
  }

  function guideAll(): void {
    for (let vehicle = traffic.first; vehicle < traffic.end; vehicle++) {
      if (Drive.activity[vehicle] !== Activity.none) guide(vehicle);
    }
  }

  return { guideAll };
});
