import { observe, onAdd, query, removeEntity } from "bitecs";
import { defineResource } from "../src/base/ecs/world.ts";
import { defineSystem, type World } from "../src/sim/world/world.ts";

/** Whether anyone may be leaving. A query costs microseconds even when it finds nobody, as on most ticks. */
const exits = defineResource((world: World) => {
  const state = { isDue: true };
  observe(world, onAdd(world.components.Leaving), () => {
    state.isDue = true;
  });
  return state;
});

/** The only place where entities are removed, so that no id is recycled while a system still holds it. */
export const despawn = defineSystem("despawn", (world) => {
  const { Leaving, RoadUser } = world.components;
  const state = exits(world);
  if (!state.isDue) return;
  state.isDue = false;
  for (const entity of Array.from(query(world, [Leaving]))) {
    const name = RoadUser.name[entity];
    if (world.roadUsersByName.get(name) === entity) world.roadUsersByName.delete(name);
    removeEntity(world, entity);
  }
});
