import { query } from "bitecs";
import { ease } from "../../src/view/easing.ts";
import { leanFor, turnCranks } from "../../src/view/users/rig.ts";
import { steerFor } from "../../src/view/users/sighting.ts";
import { defineRenderSystem, seenRider } from "../../src/view/world.ts";

/** m/s below which a foot goes to the ground. */
const STANDING = 0.25;

/** Turns cranks and handlebars and leans two-wheelers: as simulated where they are, else as their path demands. */
export const bicycleRig = defineRenderSystem(
  "bicycle-rig",
  (world) => {
    const { Rig, Motion, Steering, Travel, Body } = world.components;
    const { elapsed, newest } = world.feed.playback;
    const rider = seenRider(world);
    for (const entity of query(world, [Rig])) {
      const speed = Motion.speed[entity];
      const yawRate = Travel.yawRate[entity];
      // A real bicycle reports no power, so its rider is taken to pedal as others do.
      const knowsPower = entity === rider && world.scene.input !== "realBicycle";
      const isPedalling = knowsPower
        ? (newest?.power ?? 0) > 0.05
        : speed > STANDING && Motion.acceleration[entity] > -0.3;
      Rig.crankAngle[entity] = turnCranks(Rig.crankAngle[entity], speed, isPedalling, elapsed);
      Rig.steer[entity] = Steering.steer[entity] || steerFor(yawRate, speed, 0.6 * Body.length[entity]);
      Rig.lean[entity] = entity === rider ? Steering.lean[entity] : Steering.lean[entity] || leanFor(yawRate, speed);
      Rig.footDown[entity] = ease(Rig.footDown[entity], Math.abs(speed) < STANDING ? 1 : 0, elapsed, 0.15);
    }
  },
  { entities: (world) => query(world, [world.components.Rig]).length },
);
