import { defineQuery } from "../src/base/ecs/queries.ts";
import { IDLE } from "../src/base/ecs/system.ts";
import { hasAction, scriptOf } from "../src/model/scenario/script.ts";
import { bringOnDue, followPath } from "../src/sim/script/path-actors.ts";
import { defineSystem, type World, wantTickPoses } from "../src/sim/world/world.ts";

const followers = defineQuery<World>(({ PathFollower }) => [PathFollower]);

function hasPathActors(world: World): boolean {
  const { pathActors, triggers } = scriptOf(world);
  const spawned = triggers.flatMap(({ actions }) => actions.filter((action) => action.kind === "spawn"));
  return pathActors.length > 0 || spawned.some(({ who }) => "points" in who);
}

function mayTakeOverWalkers(world: World): boolean {
  return scriptOf(world).conflicts.length > 0 || hasAction(world, "stop", "speed", "swerve");
}

/** Moves each actor that has a path along it, at the speed that it likes or is told. */
export const pathFollowing = defineSystem(
  "path-following",
  (world, dt) => {
    bringOnDue(world);
    for (const actor of followers(world)) followPath(world, actor, dt);
  },
  {
    start: (world) => {
      if (hasPathActors(world)) wantTickPoses(world);
      bringOnDue(world);
    },
    period: (world) => (hasPathActors(world) || mayTakeOverWalkers(world) ? 1 : IDLE),
    entities: (world) => followers(world).length,
  },
);
