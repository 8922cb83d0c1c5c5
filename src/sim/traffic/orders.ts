import { hasComponent } from "bitecs";
import { Activity, Heed } from "../../../components/traffic.ts";
import { attach, type Entity } from "../../base/ecs/world.ts";
import { type LaneIndex, NONE } from "../../model/network/network.ts";
import type { World } from "../world/world.ts";
import type { Track } from "./map/tracks.ts";
import { chooseLink, itineraryOf } from "./position/way.ts";
import { NO_ORDERS, type OrderValues, policyUnder } from "./state/policy.ts";
import { type Traffic, trafficOf } from "./state/traffic.ts";

/** For one who is staged to meet the rider: it keeps its lane, goes first everywhere, and does not react. */
export const STAGED = { rank: 1, ignores: Heed.others | Heed.slowerTraffic };

const FIELDS = Object.keys(NO_ORDERS) as (keyof OrderValues)[];

/** Changes the given orders of a built-in vehicle and keeps its others. */
export function direct(world: World, entity: Entity, orders: Partial<OrderValues>): void {
  const { Orders, Policy, Sideways } = world.components;
  if (!hasComponent(world, entity, Orders)) attach(world, entity, Orders, NO_ORDERS);
  for (const [field, value] of Object.entries(orders)) Orders[field as keyof OrderValues][entity] = value;
  if (!isBuiltInVehicle(world, entity)) return;
  attach(world, entity, Policy, policyUnder(ordersOf(world, entity)));
  Sideways.busy[entity] = 1;
  trafficOf(world).awake.wake(entity);
}

export function ordersOf(world: World, entity: Entity): OrderValues {
  const { Orders } = world.components;
  if (!hasComponent(world, entity, Orders)) return NO_ORDERS;
  return Object.fromEntries(FIELDS.map((field) => [field, Orders[field][entity]])) as OrderValues;
}

export function isBuiltInVehicle(world: World, entity: Entity): boolean {
  return world.components.Drive.activity[entity] !== Activity.none;
}

/** Leaves everything to the driver again. */
export function release(world: World, entity: Entity): void {
  direct(world, entity, NO_ORDERS);
}

/** Stops it where it is in this tick, between two steps too. Its `Motion` follows in the next. */
export function stopDead(world: World, entity: Entity): void {
  const { Drive, Motion, Sideways, time } = trafficOf(world);
  const elapsed = world.time - time;
  const driven = (elapsed * (Drive.speed[entity] + Motion.speed[entity])) / 2;
  Drive.position[entity] += driven;
  Drive.odometer[entity] += driven;
  Sideways.offset[entity] += elapsed * Sideways.rate[entity];
  Sideways.tail[entity] += elapsed * Sideways.tailRate[entity];
  for (const rate of [Drive.speed, Drive.acceleration, Sideways.rate, Sideways.tailRate]) rate[entity] = 0;
}

/** Also sideways, as one does that manoeuvres at a standstill. */
export function isMoving({ components: { Drive, Sideways } }: World, entity: Entity): boolean {
  return Drive.speed[entity] > 0 || Sideways.rate[entity] !== 0 || Sideways.tailRate[entity] !== 0;
}

/** Ends the stop at which the vehicle stands. False if it stands at none. */
export function resumeVehicle(world: World, entity: Entity): boolean {
  if (world.components.Drive.activity[entity] !== Activity.dwelling) return false;
  world.components.Trip.leaveAt[entity] = world.time;
  return true;
}

/** What it has announced, then what its plan prefers. A lane change shows as the lane that it leads to. */
function tracksAhead(traffic: Traffic, vehicle: Entity): Track[] {
  const { Drive, Way, tracks, passages } = traffic;
  const { plan } = itineraryOf(traffic, vehicle);
  const path = Drive.track[vehicle] < tracks.laneCount ? [Drive.track[vehicle]] : [];
  for (let passage = Way.next[vehicle]; passage !== NONE; passage = passages.of.later[passage]) {
    path.push(passages.of.link[passage], tracks.to[passages.of.link[passage]]);
  }
  for (let leg = Way.lastLeg[vehicle]; leg < plan.edges.length - 1; leg++) {
    const lane = path[path.length - 1];
    const link = chooseLink(traffic, plan, leg, plan.costOfStaying(leg, lane) < Infinity ? lane : plan.goal(leg, lane));
    if (link === NONE) break;
    path.push(link, tracks.to[link]);
  }
  return path;
}

/** The lanes that it will drive, from the one it is on, internal lanes included. Later lane changes may alter them. */
export function lanesAhead(world: World, entity: Entity): LaneIndex[] {
  const { LanePlace } = world.components;
  if (!isBuiltInVehicle(world, entity)) return [];
  const traffic = trafficOf(world);
  const { tracks } = traffic;
  const lanes = tracksAhead(traffic, entity).flatMap((track) =>
    track < tracks.laneCount ? track : tracks.linkOf(track).via,
  );
  return lanes.slice(Math.max(0, lanes.indexOf(LanePlace.lane[entity])));
}
