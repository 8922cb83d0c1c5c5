import { removeComponent } from "bitecs";
import { defineQuery } from "../../base/ecs/queries.ts";
import { attach, type Entity } from "../../base/ecs/world.ts";
import { DISPLAY_CHARACTERS, type Display, displayOf, NO_BAND } from "../../model/frames/frame.ts";
import type { World } from "./world.ts";

/** Replaces all that a vehicle shows: a part that is not given goes dark. */
export function setDisplay(world: World, entity: Entity, { band = NO_BAND, text = "" }: Display): void {
  const { Display } = world.components;
  if (band === NO_BAND && text === "") removeComponent(world, entity, Display);
  else attach(world, entity, Display, { band, text: [...text].slice(0, DISPLAY_CHARACTERS).join("") });
}

const litOf = defineQuery<World>(({ Display }) => [Display]);

/** By the serial of their vehicle. Undefined while none is lit. */
export function litDisplays(world: World): Map<number, Display> | undefined {
  const { RoadUser, Display } = world.components;
  const lit = litOf(world);
  if (lit.length === 0) return undefined;
  return new Map(
    Array.from(lit, (entity) => [RoadUser.serial[entity], displayOf(Display.band[entity], Display.text[entity])]),
  );
}
