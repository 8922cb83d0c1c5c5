import { IDLE } from "../../base/ecs/system.ts";
import { defineResource } from "../../base/ecs/world.ts";
import type { RoadUserDescription } from "../../model/scenario/script.ts";
import type { World } from "../../sim/world/world.ts";
import type { EviClient } from "./client.ts";

export const EVI_STATUS = "EVI";

/** What a host keeps for a whole ride, and hands to each of its worlds. */
export interface EviLink {
  client: EviClient;
  /** By fellow id. A type comes only with the register, which a world made by a reset has not seen. */
  descriptions: Map<number, RoadUserDescription>;
}

export const eviPort = defineResource((_: World): { link?: EviLink } => ({}));

/** The period of the EVI's systems, which are idle without a link. */
export function eviPeriod(world: World): number {
  return eviPort(world).link ? 1 : IDLE;
}

/** Gives the world's traffic and lights over to the EVI. Call it before the systems start. */
export function linkWorld(world: World, link: EviLink): void {
  eviPort(world).link = link;
  world.settings.builtInTraffic = false;
  world.statuses.set(EVI_STATUS, link.client.status);
}
