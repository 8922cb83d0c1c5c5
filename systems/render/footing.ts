import { query } from "bitecs";
import { kindOf } from "../../src/model/vehicles/kinds.ts";
import { cameraRig } from "../../src/view/camera/camera.ts";
import { ease } from "../../src/view/easing.ts";
import { defineRenderSystem, seenRider } from "../../src/view/world.ts";

/** Metres from the camera beyond which the height of a kerb cannot be seen. */
const RANGE = 70;

/** Keeps the rider, and cyclists and walkers nearby, on top of pavements. */
export const footing = defineRenderSystem("footing", (world, dt) => {
  const { Seen, Pose, Body, Travel } = world.components;
  const { origin } = world.stage;
  const eye = cameraRig(world).shot.position;
  const rider = seenRider(world);
  for (const entity of query(world, [Travel])) {
    const { isOnFoot, isCycle } = kindOf(Seen.shape[entity]);
    if (entity !== rider && !isOnFoot && !isCycle) continue;
    const x = Pose.x[entity] - (Math.cos(Pose.heading[entity]) * Body.length[entity]) / 2;
    const y = Pose.y[entity] - (Math.sin(Pose.heading[entity]) * Body.length[entity]) / 2;
    if (entity !== rider && Math.hypot(x - origin.x - eye.x, y - origin.y - eye.y) > RANGE) continue;
    Travel.lift[entity] = ease(Travel.lift[entity], world.surroundings.surfaceLift(x, y, Pose.z[entity]), dt, 0.07);
  }
});
