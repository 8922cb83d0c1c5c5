import { hasComponent } from "bitecs";
import { Activity, Heed, Rank } from "../../../../components/traffic.ts";
import { attach, type Entity } from "../../../base/ecs/world.ts";
import type { World } from "../../world/world.ts";
import { NO_ORDERS, type OrderValues, policyUnder } from "../state/policy.ts";
import { isBuiltInVehicle, trafficOf } from "../state/traffic.ts";

/** What one who is staged to meet the rider does without: it keeps its lane, and stops for no person and no signal. */
const STAGED_IGNORES = Heed.others | Heed.slowerTraffic | Heed.signals;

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

/** Makes it go first everywhere, or ends that. */
export function setStaged(world: World, entity: Entity, isStaged: boolean): void {
  const { ignores } = ordersOf(world, entity);
  if (isStaged) direct(world, entity, { rank: Rank.staged, ignores: ignores | STAGED_IGNORES });
  else direct(world, entity, { rank: Rank.ordinary, ignores: ignores & ~STAGED_IGNORES });
}

export function ordersOf(world: World, entity: Entity): OrderValues {
  const { Orders } = world.components;
  if (!hasComponent(world, entity, Orders)) return NO_ORDERS;
  return {
    speed: Orders.speed[entity],
    toSpeed: Orders.toSpeed[entity],
    rate: Orders.rate[entity],
    pace: Orders.pace[entity],
    holdAt: Orders.holdAt[entity],
    stopped: Orders.stopped[entity],
    crashed: Orders.crashed[entity],
    lateral: Orders.lateral[entity],
    steer: Orders.steer[entity],
    swerve: Orders.swerve[entity],
    rank: Orders.rank[entity],
    ignores: Orders.ignores[entity],
    signals: Orders.signals[entity],
  };
}

export function takesOrders(world: World, entity: Entity): boolean {
  return isBuiltInVehicle(world, entity) || hasComponent(world, entity, world.components.PathFollower);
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
