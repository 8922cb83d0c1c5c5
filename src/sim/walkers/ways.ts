import { defineResource } from "../../base/ecs/world.ts";
import { laneFinder } from "../../model/network/lane-finder.ts";
import { Footways } from "../../model/walks/footways.ts";
import { knownLegs } from "../../model/walks/legs.ts";
import type { World } from "../world/world.ts";

export const footways = defineResource((world: World) => new Footways(world.scenario.network));

/** Builds the indexes that the first route would otherwise have to. */
export function prepareFootways(world: World): void {
  knownLegs(footways(world));
  laneFinder(world.scenario.network);
}
