import { query } from "bitecs";
import { kindOf } from "../../src/model/vehicles/kinds.ts";
import { trails } from "../../src/view/users/sighting.ts";
import { Trail } from "../../src/view/users/trail.ts";
import { defineRenderSystem } from "../../src/view/world.ts";

/** Remembers the way that each vehicle that bends has come. */
export const trailing = defineRenderSystem(
  "trailing",
  (world) => {
    const { Seen, Pose, Body } = world.components;
    const known = trails(world);
    for (const serial of known.keys()) {
      if (world.feed.playback.jumped || !world.entitiesBySerial.has(serial)) known.delete(serial);
    }
    for (const entity of query(world, [Seen])) {
      if (!kindOf(Seen.shape[entity]).isArticulated) continue;
      const trail = known.get(Seen.serial[entity]) ?? new Trail();
      known.set(Seen.serial[entity], trail);
      const [x, y, z] = [Pose.x[entity], Pose.y[entity], Pose.z[entity]];
      trail.follow({ x, y, z, heading: Pose.heading[entity], pitch: Pose.pitch[entity] }, Body.length[entity]);
    }
  },
  { entities: (world) => trails(world).size },
);
