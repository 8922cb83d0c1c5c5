import { commitRemovals, type QueryTerm, query } from "bitecs";
import { defineResource, type EcsWorld, type Entity } from "./world.ts";

/**
 * A query for code that runs on every tick. bitECS builds and hashes a text to find one again, which costs more than
 * most such systems' work; the list that it keeps up to date is always the same array.
 */
export function defineQuery<World extends EcsWorld>(
  termsOf: (components: World["components"]) => QueryTerm[],
): (world: World) => readonly Entity[] {
  const listOf = defineResource((world: World) => query(world, termsOf(world.components)));
  return (world) => {
    commitRemovals(world);
    return listOf(world) as readonly Entity[];
  };
}
