import { query, removeEntity } from "bitecs";
import { defineSystem } from "../src/sim/world/world.ts";

/** The only place where entities are removed, so that no id is recycled while a system still holds it. */
export const despawn = defineSystem("despawn", (world) => {
  const { Leaving, RoadUser } = world.components;
  const leaving = query(world, [Leaving]);
  if (leaving.length === 0) return;
  for (const entity of Array.from(leaving)) {
    const name = RoadUser.name[entity];
    if (world.roadUsersByName.get(name) === entity) world.roadUsersByName.delete(name);
    removeEntity(world, entity);
  }
});
