import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import { LEVEL_GAP, laneFinder } from "../../model/network/lane-finder.ts";
import type { World } from "../world/world.ts";

/** Metres beside a lane's centre line within which it still carries whoever is on its level. */
const LANE_REACH = 6;
/** m/s, where the ground under a mover changes in a step, as off the side of a ramp. */
const SETTLING_SPEED = 3;
const PITCH_SECONDS = 0.15;

/** The height of a network that is flat, as most are. Nothing need be looked up there. */
const flatHeight = defineResource(({ scenario: { network } }: World): number | undefined => {
  const height = network.lanes[0].shape[2];
  return network.lanes.every(({ shape }) => shape.every((z, at) => at % 3 !== 2 || z === height)) ? height : undefined;
});

/** Keeps a free mover's height and pitch on the road under it, on its own level where one road bridges another. */
export function followGround(world: World, entity: Entity, dt: number): void {
  const { Pose } = world.components;
  const flat = flatHeight(world);
  if (flat !== undefined) {
    Pose.z[entity] = flat;
    return;
  }
  const finder = laneFinder(world.scenario.network);
  const [x, y, z] = [Pose.x[entity], Pose.y[entity], Pose.z[entity]];
  const carrier = finder.near(x, y, LANE_REACH).find((hit) => Math.abs(hit.z - z) < LEVEL_GAP);
  const ground = carrier ?? finder.nearest(x, y);
  if (!ground) return;
  const pitch = carrier ? carrier.pitch * Math.cos(Pose.heading[entity] - carrier.heading) : 0;
  Pose.z[entity] += clamp(ground.z - z, -SETTLING_SPEED * dt, SETTLING_SPEED * dt);
  Pose.pitch[entity] += (pitch - Pose.pitch[entity]) * Math.min(1, dt / PITCH_SECONDS);
}
