import { IDLE } from "../src/base/ecs/system.ts";
import { gapWatches } from "../src/sim/script/streams/gap-watch.ts";
import { streamsOf } from "../src/sim/script/streams/stream.ts";
import { riderOf } from "../src/sim/world/road-users.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Reports which gaps of a stream the rider lets go by, and which they take. */
export const gapWatching = defineSystem(
  "gap-watching",
  (world, dt) => {
    const rider = riderOf(world);
    if (rider !== undefined) for (const watch of gapWatches(world)) watch.look(rider, dt);
  },
  {
    period: (world) => (world.settings.rider && streamsOf(world).length > 0 ? 1 : IDLE),
    entities: (world) => streamsOf(world).length,
  },
);
