import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { lerp, norm } from "../../base/geometry/scalar.ts";
import { randomStream } from "../../base/random.ts";
import type { Departure, RandomTraffic, TripEnds, VehicleType } from "../../model/demand/demand.ts";
import { drawColour, drawFrom, drawSpeedFactor } from "../../model/demand/draws.ts";
import { pointOnLane } from "../../model/network/lane-finder.ts";
import type { EdgeIndex, Lane } from "../../model/network/network.ts";
import { VehicleClass, type VehicleClassName } from "../../model/network/vehicle-class.ts";
import { goesOnFoot } from "../../model/vehicles/class-traits.ts";
import { requestDeparture } from "../traffic/departures.ts";
import { trafficStatistics } from "../traffic/state/statistics.ts";
import { trafficOf } from "../traffic/state/traffic.ts";
import { extendRoute, legsUnplanned } from "../traffic/trips/extension.ts";
import { finishedWalks, requestWalk } from "../walkers/departures.ts";
import { riderOf } from "../world/road-users.ts";
import { runWarnings } from "../world/run-warnings.ts";
import { NEAR_RANGE, type World } from "../world/world.ts";
import { RandomRoutes } from "./random-routes.ts";

/** Metres around the rider within which nobody appears: at the start, and later. */
const CLEAR_AT_START = 20;
const OUT_OF_SIGHT = 200;
const PLACES_TRIED = 12;
/** Seconds between two vehicles that enter the map on the same road. */
const ENTRY_HEADWAY = 3;
const ROUTE_METRES = { least: 600, most: 2500 };
/** A route that would end in sight is made longer once this few of its edges are left to plan. */
const LAST_LEGS = 3;
/** A route is looked at on every n-th traffic step. */
const LOOK_PERIOD = 8;

/** How the names of random road users start. */
export const RANDOM_PREFIX = "random.";

interface Origin {
  edge: EdgeIndex;
  position: number;
}

/** Keeps each group of random traffic at its count. */
class RandomFleet {
  private readonly random;
  private readonly routes = new Map<VehicleClassName, RandomRoutes>();
  private readonly lastEntry = new Map<EdgeIndex, number>();
  /** The group of each departure that is waiting or under way. */
  private readonly groups = new Map<object, RandomTraffic>();
  private named = 0;
  private redrawn = { tick: 0, count: 0 };

  constructor(private readonly world: World) {
    this.random = randomStream(world.scenario.seed, "random traffic");
  }

  get isEmpty(): boolean {
    return this.groups.size === 0;
  }

  fill(): void {
    for (const group of this.world.scenario.demand.random) {
      for (let member = 0; member < group.count; member++) this.send(group, true);
    }
  }

  has(departure: Departure): boolean {
    return this.groups.has(departure);
  }

  replaceFinished(): void {
    if (this.isEmpty) return;
    for (const { departure } of [...trafficStatistics(this.world).finished, ...finishedWalks(this.world)]) {
      const group = this.groups.get(departure);
      if (group && this.groups.delete(departure)) this.send(group, false);
    }
  }

  /**
   * For one who finds no room. While roads are reserved it may not for long, and would then appear wherever the rider has
   * got to, so another place is drawn. False if it is to wait.
   */
  sendElsewhere(departure: Departure): boolean {
    const { world } = this;
    const group = this.groups.get(departure);
    if (!group || departure.ends.departPos === "base" || trafficOf(world).reservations.all.length === 0) return false;
    if (world.tick !== this.redrawn.tick) this.redrawn = { tick: world.tick, count: 0 };
    if (this.redrawn.count++ >= PLACES_TRIED * (world.tick === 0 ? group.count : 1)) return false;
    this.groups.delete(departure);
    this.send(group, world.tick === 0);
    return true;
  }

  extendRoutesInSight(): void {
    const { world } = this;
    const [traffic, rider] = [trafficOf(world), riderOf(world)];
    for (let vehicle = traffic.first + (traffic.turn % LOOK_PERIOD); vehicle < traffic.end; vehicle += LOOK_PERIOD) {
      const itinerary = traffic.itineraries[vehicle];
      if (!itinerary) continue;
      const legs = legsUnplanned(traffic, vehicle);
      if (legs < 1 || legs > LAST_LEGS || !this.groups.has(itinerary.departure)) continue;
      const edges = this.longerIfSeen(itinerary.departure.type, itinerary.plan.edges, rider);
      if (edges) extendRoute(traffic, vehicle, edges);
    }
  }

  private longerIfSeen(
    type: VehicleType,
    edges: readonly EdgeIndex[],
    rider: Entity | undefined,
  ): EdgeIndex[] | undefined {
    if (rider === undefined) return undefined;
    const { Pose } = this.world.components;
    const last = edges[edges.length - 1];
    const { shape } = this.laneOf(last);
    if (norm(shape[shape.length - 3] - Pose.x[rider], shape[shape.length - 2] - Pose.y[rider]) > NEAR_RANGE)
      return undefined;
    const routes = this.routesFor(type);
    return routes.leadsOn(last) ? routes.draw(edges, ROUTE_METRES.least, this.random) : undefined;
  }

  private send(group: RandomTraffic, atStart: boolean): void {
    const { world, random } = this;
    const type = drawFrom(group.types, random);
    const routes = this.routesFor(type);
    const origin = this.drawOrigin(routes, atStart, !goesOnFoot(VehicleClass[type.vehicleClass]));
    if (!origin) {
      runWarnings(world).add(`Random traffic was left out: no road allows class ${type.vehicleClass}`);
      return;
    }
    const metres = lerp(ROUTE_METRES.least, ROUTE_METRES.most, random());
    const common = {
      name: `${RANDOM_PREFIX}${type.shape}.${this.named++}`,
      depart: world.time,
      type,
      speedFactor: drawSpeedFactor(type, random),
      colour: drawColour(type, random),
    };
    if (goesOnFoot(VehicleClass[type.vehicleClass])) {
      const walk = {
        ...common,
        departPos: origin.position,
        stages: [{ kind: "stroll", edge: origin.edge, metres: metres / 3 } as const],
      };
      this.groups.set(walk, group);
      requestWalk(world, walk);
      return;
    }
    const departPos =
      origin.position === 0 ? "base" : atStart && !this.isNearRider(origin) ? "random_free" : origin.position;
    const ends: TripEnds = { departLane: "best", departPos, departSpeed: "max" };
    const drawn = routes.draw([origin.edge], metres, random);
    const departure = { ...common, edges: this.longerIfSeen(type, drawn, riderOf(world)) ?? drawn, stops: [], ends };
    this.groups.set(departure, group);
    requestDeparture(world, departure);
  }

  private routesFor({ vehicleClass }: VehicleType): RandomRoutes {
    const routes =
      this.routes.get(vehicleClass) ?? new RandomRoutes(this.world.scenario.network, VehicleClass[vehicleClass]);
    this.routes.set(vehicleClass, routes);
    return routes;
  }

  /** Anywhere at the start. Later at the rim of the map if there is room, and as far out of sight as can be found. */
  private drawOrigin(routes: RandomRoutes, atStart: boolean, drives: boolean): Origin | undefined {
    const { random, world } = this;
    if (!routes.drawEdge) return undefined;
    let [best, furthest]: [Origin | undefined, number] = [undefined, -1];
    for (let tried = 0; tried < PLACES_TRIED && furthest < (atStart ? CLEAR_AT_START : OUT_OF_SIGHT); tried++) {
      const entry = !atStart && drives && tried < PLACES_TRIED / 2 ? routes.drawEntry?.(random) : undefined;
      if (entry !== undefined && world.time < (this.lastEntry.get(entry) ?? -Infinity) + ENTRY_HEADWAY) continue;
      const edge = entry ?? routes.drawEdge(random);
      const origin = { edge, position: entry === undefined ? random() * routes.lengthOf(edge) : 0 };
      const distance = this.distanceFromRider(origin);
      if (distance > furthest) [best, furthest] = [origin, distance];
    }
    if (best?.position === 0) this.lastEntry.set(best.edge, world.time);
    return best;
  }

  /** Whether some other place on the origin's edge might be too near. */
  private isNearRider(origin: Origin): boolean {
    return this.distanceFromRider(origin) < this.laneOf(origin.edge).length + CLEAR_AT_START;
  }

  private distanceFromRider(origin: Origin): number {
    const rider = riderOf(this.world);
    if (rider === undefined) return Number.POSITIVE_INFINITY;
    const { Pose } = this.world.components;
    const { x, y } = pointOnLane(this.laneOf(origin.edge), origin.position);
    return Math.hypot(x - Pose.x[rider], y - Pose.y[rider]);
  }

  private laneOf(edge: EdgeIndex): Lane {
    const { lanes, edges } = this.world.scenario.network;
    return lanes[edges[edge].lanes[0]];
  }
}

export const randomFleet = defineResource((world: World) => new RandomFleet(world));
