import { query } from "bitecs";
import { cameraRig, sightOf } from "../../src/view/camera/camera.ts";
import { rushOf } from "../../src/view/opening/opening.ts";
import { appearanceOf, forEachInSight, isBehind, trails } from "../../src/view/users/sighting.ts";
import { crowdOf } from "../../src/view/users/stage-crowd.ts";
import { countSeen, defineRenderSystem, seenRider } from "../../src/view/world.ts";

/** Keeps the instanced meshes filled with the road users in sight. */
export const vehicleInstances = defineRenderSystem(
  "vehicle-instances",
  (world) => {
    const crowd = crowdOf(world);
    const sight = sightOf(world);
    const rider = seenRider(world);
    const ways = trails(world);
    crowd.inHeadset = world.stage.renderer.xr.isPresenting;
    crowd.begin(cameraRig(world).shot.position, world.stage.renderer.info.render.triangles);
    if (rider !== undefined) {
      const own = appearanceOf(world, rider, sight.eye, true);
      crowd.put(own, Math.hypot(own.x, own.y, own.z));
    }
    forEachInSight(world, query(world, [world.components.Seen]), sight, (entity, range) => {
      if (entity === rider) return;
      const user = appearanceOf(world, entity, sight.eye, false);
      crowd.put(user, range, ways.get(user.serial), isBehind(user, sight));
    });
    if (world.feed.isShown) crowd.buildAhead(rushOf(world)?.ms ?? 0);
    crowd.end();
  },
  { entities: countSeen, finish: (world) => crowdOf(world).dispose() },
);
