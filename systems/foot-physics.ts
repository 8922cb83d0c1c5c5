import { defineQuery } from "../src/base/ecs/queries.ts";
import { roll } from "../src/sim/bicycle/rolling.ts";
import { fullTurnRate, nextWalkingSpeed } from "../src/sim/bicycle/walking.ts";
import { periodWith } from "../src/sim/world/road-users.ts";
import { defineSystem, type World } from "../src/sim/world/world.ts";

const ridersOnFoot = defineQuery<World>(({ OnFoot, Controls }) => [OnFoot, Controls]);

/** Moves a rider who is on foot: at the speed asked for, and turning about their own middle. */
export const footPhysics = defineSystem(
  "foot-physics",
  (world, dt) => {
    const { OnFoot, Body, Controls, Motion } = world.components;
    const { power, brake, steer } = Controls;
    for (const person of ridersOnFoot(world)) {
      const speed = nextWalkingSpeed(OnFoot.pace[person], Motion.speed[person], power[person], brake[person], dt);
      roll(world, person, Body.length[person] / 2, speed, steer[person] * fullTurnRate(speed) * dt, dt);
    }
  },
  { period: (world) => periodWith(world, world.components.OnFoot), entities: () => 1 },
);
