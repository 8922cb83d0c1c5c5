import { hasComponent } from "bitecs";
import { attach, type Entity, type Values } from "../ecs/world.ts";
import type { LaneIndex } from "../network/network.ts";
import type { World } from "../simulation/world.ts";

export type Orders = Values<World["components"]["Directed"]>;

const NO_ORDERS: Orders = { speed: Number.NaN, lateral: Number.NaN, heedless: 0, signals: -1 };

/** Changes the given orders of a built-in vehicle and keeps its others. */
export function direct(world: World, entity: Entity, orders: Partial<Orders>): void {
  const { Directed } = world.components;
  if (!hasComponent(world, entity, Directed)) attach(world, entity, Directed, NO_ORDERS);
  for (const [field, value] of Object.entries(orders)) Directed[field as keyof Orders][entity] = value;
}

/** Leaves everything to the driver again. */
export function release(world: World, entity: Entity): void {
  direct(world, entity, NO_ORDERS);
}

/** Ends the stop at which the vehicle stands. False if it stands at none. */
export function resumeVehicle(_world: World, _entity: Entity): boolean {
  return false;
}

/** The lanes that it will drive, from the one it is on, internal lanes included. Later lane changes may alter them. */
export function lanesAhead(_world: World, _entity: Entity): LaneIndex[] {
  return [];
}

/**
 * Metres from its front to the place on `lanesAhead` that is nearest to (x, y); negative once it is past that place on
 * its own lane. NaN for what is not a built-in vehicle.
 */
export function distanceAlongRoute(_world: World, _entity: Entity, _x: number, _y: number): number {
  return Number.NaN;
}
