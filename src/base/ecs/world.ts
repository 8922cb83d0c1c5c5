import { addComponent, addEntity, createWorld } from "bitecs";
import { createStores, growStores, type Schemas, type Stores } from "./stores.ts";

/** bitECS recycles these at once. Whatever outlives a tick refers to a road user by its serial or its name. */
export type Entity = number;

export interface EcsWorld<All extends Schemas = Schemas> {
  readonly components: Stores<All>;
  /** The length of every array in `components`. */
  capacity: number;
  /** In the order in which they were defined. */
  readonly resources: ({ state: unknown } | undefined)[];
}

/** Room that is never used costs no memory. Code runs slower once the stores have had to grow. */
export function createEcsWorld<All extends Schemas, Context extends object>(
  schemas: All,
  context: Context,
  capacity = 256,
): EcsWorld<All> & Context {
  const components = createStores(schemas, capacity);
  return createWorld({ ...context, components, capacity, resources: [] });
}

/** May replace the arrays of every store: never hold one across a call. */
export function spawn(world: EcsWorld): Entity {
  const entity = addEntity(world);
  if (entity >= world.capacity) {
    world.capacity *= 2;
    growStores(world.components, world.capacity);
  }
  return entity;
}

type Columns = Record<string, { [entity: number]: number | string }>;
export type Values<C> = { [Field in keyof C]: C[Field] extends string[] ? string : number };

/** One assignment for all kinds of array would take V8's slowest path, and twice as long. */
function write(column: Columns[string], entity: Entity, value: number | string): void {
  if (column instanceof Float64Array) column[entity] = value as number;
  else if (column instanceof Float32Array) column[entity] = value as number;
  else if (column instanceof Int32Array) column[entity] = value as number;
  else if (column instanceof Uint8Array) column[entity] = value as number;
  else column[entity] = value;
}

/** Adds a component. It takes every field, because a recycled entity still holds its predecessor's data. */
export function attach<C extends Columns>(world: EcsWorld, entity: Entity, component: C, values: Values<C>): void {
  addComponent(world, entity, component);
  for (const field in values) write(component[field], entity, values[field]);
}

let resourceCount = 0;

/**
 * State that belongs to a world but to no entity, such as an index or a queue. The returned getter makes it on first
 * use, once per world.
 */
export function defineResource<World extends EcsWorld, State>(
  create: (world: World) => State,
): (world: World) => State {
  const slot = resourceCount++;
  return (world) => {
    world.resources[slot] ??= { state: create(world) };
    return world.resources[slot].state as State;
  };
}
