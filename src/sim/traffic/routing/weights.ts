import { defineResource } from "../../../base/ecs/world.ts";
import { randomStream } from "../../../base/random.ts";
import type { VehicleType } from "../../../model/demand/demand.ts";
import type { Weigh } from "../../../model/demand/graph.ts";
import type { EdgeIndex } from "../../../model/network/network.ts";
import { type ClassMask, permits, VehicleClass } from "../../../model/network/vehicle-class.ts";
import type { World } from "../../world/world.ts";
import type { Tracks } from "../map/tracks.ts";
import { trafficOf } from "../state/traffic.ts";
import { roadRulesOf } from "./road-rules.ts";
import { travelTimesOf } from "./travel-times.ts";

/** Seconds that a closed road costs: more than any detour, so that it is taken only where there is none. */
const CLOSED = 1e9;
const NOWHERE: ReadonlySet<EdgeIndex> = new Set();

/** Apart from all other draws, so that rerouting leaves them as they were. */
export const routingRandom = defineResource((world: World) => randomStream(world.scenario.seed, "rerouting"));

/** Whether any link between two edges is open to a class now. */
export function leadsOn(tracks: Tracks, from: EdgeIndex, to: EdgeIndex, vehicleClass: ClassMask): boolean {
  const isWay = (link: number): boolean =>
    tracks.edge[tracks.to[link]] === to && permits(tracks.allow[link], vehicleClass);
  return tracks.lanesOfEdge[from].some((lane) => tracks.exits[lane].some(isWay));
}

/** What roads cost now: by their limits and closings, and for one who `knowsTraffic` by their recent speeds too. */
export function currentWeights(world: World, type: VehicleType, knowsTraffic: boolean, avoided = NOWHERE): Weigh {
  const { tracks } = trafficOf(world);
  const times = travelTimesOf(world);
  if (knowsTraffic) times.begin();
  const { restricted, signedLimits } = roadRulesOf(world);
  const vehicleClass = VehicleClass[type.vehicleClass];
  const topSpeed = Math.min(type.maxSpeed, type.desiredMaxSpeed);
  const spread = (world.scenario.control?.routing.randomFactor ?? 1) - 1;
  const random = routingRandom(world);
  const hasClosings = avoided.size + restricted.size > 0;
  const isClosed = (from: EdgeIndex, to: EdgeIndex): boolean =>
    avoided.has(to) || ((restricted.has(from) || restricted.has(to)) && !leadsOn(tracks, from, to, vehicleClass));
  return (from, to, usual) => {
    if (hasClosings && isClosed(from, to)) return usual + CLOSED;
    const free = Math.min(topSpeed, times.limit[to]);
    const speed = Math.min(signedLimits[to], knowsTraffic ? times.speedOn(to) : free);
    const seconds = speed < free - 1e-6 ? usual + times.length[to] * (1 / speed - 1 / free) : usual;
    return spread > 0 ? seconds * (1 + spread * random()) : seconds;
  };
}
