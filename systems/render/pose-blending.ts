import { query } from "bitecs";
import type { Entity } from "../../src/base/ecs/world.ts";
import { wrapAngle } from "../../src/base/geometry/angles.ts";
import { blendUser } from "../../src/view/blending.ts";
import { ease } from "../../src/view/easing.ts";
import { countSeen, defineRenderSystem, seenRider, type ViewWorld } from "../../src/view/world.ts";

function blendRider(world: ViewWorld, rider: Entity): void {
  const pair = world.feed.playback.riderPair();
  const serial = world.components.Seen.serial[rider];
  const to = pair?.later.users.find((user) => user.serial === serial);
  if (!pair || !to) return;
  const from = pair.earlier.users.find((user) => user.serial === serial);
  blendUser(world, rider, from, to, pair.share, pair.later.time - pair.earlier.time);
}

/** Puts every road user where it is between two frames, and counts the way that it covers. */
export const poseBlending = defineRenderSystem(
  "pose-blending",
  (world) => {
    const { Seen, Pose, Motion, Travel } = world.components;
    const { playback } = world.feed;
    const pair = playback.pair();
    if (!pair) return;
    const { earlier, later, share } = pair;
    const { elapsed } = playback;
    const rider = seenRider(world);
    for (const entity of query(world, [Seen])) {
      const heading = Pose.heading[entity];
      const from = Seen.earlier[entity] < 0 ? undefined : earlier.users[Seen.earlier[entity]];
      blendUser(world, entity, from, later.users[Seen.later[entity]], share, later.time - earlier.time);
      if (entity === rider) blendRider(world, rider);
      if (Motion.speed[entity] !== 0) Travel.hasMoved[entity] = 1;
      if (elapsed <= 0) continue;
      Travel.distance[entity] += Motion.speed[entity] * elapsed;
      const yawRate = wrapAngle(Pose.heading[entity] - heading) / elapsed;
      Travel.yawRate[entity] = ease(Travel.yawRate[entity], yawRate, elapsed, 0.25);
    }
  },
  { entities: countSeen },
);
