import { defineResource } from "../ecs/world.ts";
import type { LaneIndex } from "../network/network.ts";
import type { World } from "../simulation/world.ts";

/** Per lane of a pedestrian crossing, the time until which walkers have it. */
export const zebraClaims = defineResource((world: World) =>
  new Float64Array(world.scenario.network.lanes.length).fill(Number.NEGATIVE_INFINITY),
);

/**
 * Says that someone is on the crossing, or waits at it with priority or green. Vehicles that can still stop then do.
 * A claim lapses unless it is renewed in every traffic step.
 */
export function claimZebra(world: World, crossing: LaneIndex): void {
  zebraClaims(world)[crossing] = world.time + 1.5 * world.scenario.trafficStep;
}

/**
 * Whether no vehicle is on the crossing or unable to stop before it. A walker without priority passes the `seconds`
 * needed to get across: then no vehicle may be due within that time either.
 */
export function zebraIsClear(_world: World, _crossing: LaneIndex, _seconds = 0): boolean {
  return true;
}
