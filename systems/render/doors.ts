import { query } from "bitecs";
import { defineResource, type Entity } from "../../src/base/ecs/world.ts";
import { DoorRule, SHUT, SWING_TIME, swung } from "../../src/model/frames/doors.ts";
import type { DoorOpening } from "../../src/model/frames/frame.ts";
import { countSeen, defineRenderSystem, type ViewWorld } from "../../src/view/world.ts";

const doorRule = defineResource(({ scene }: ViewWorld) => new DoorRule(scene));

function swungOn(world: ViewWorld, entity: Entity): DoorOpening {
  const { Doors, Lamps, Motion, Pose, Seen } = world.components;
  const { elapsed, jumped } = world.feed.playback;
  const open = doorRule(world).openDoors({
    shape: Seen.shape[entity],
    signals: Lamps.signals[entity],
    speed: Motion.speed[entity],
    x: Pose.x[entity],
    y: Pose.y[entity],
  });
  return swung({ left: Doors.left[entity], right: Doors.right[entity] }, open, jumped ? SWING_TIME : elapsed);
}

/** Swings each door towards open or shut. In a replay, puts it where the frame says. */
export const doors = defineRenderSystem(
  "doors",
  (world) => {
    const { Doors, Seen } = world.components;
    const said = world.feed.playback.pair()?.later.doors;
    for (const entity of query(world, [Doors])) {
      const { left, right } = said ? (said.get(Seen.serial[entity]) ?? SHUT) : swungOn(world, entity);
      Doors.left[entity] = left;
      Doors.right[entity] = right;
    }
  },
  { entities: countSeen },
);
