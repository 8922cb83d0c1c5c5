import { query, removeComponent } from "bitecs";
import { attach, type Entity } from "../../base/ecs/world.ts";
import { DISPLAY_CHARACTERS, type Display } from "../../model/frames/frame.ts";
import type { World } from "./world.ts";

const NO_BAND = -1;

/** Replaces all that a vehicle shows: a part that is not given goes dark. */
export function setDisplay(world: World, entity: Entity, { band = NO_BAND, text = "" }: Display): void {
  const { Display } = world.components;
  if (band === NO_BAND && text === "") removeComponent(world, entity, Display);
  else attach(world, entity, Display, { band, text: [...text].slice(0, DISPLAY_CHARACTERS).join("") });
}

/** By the serial of their vehicle. */
export function litDisplays(world: World): Map<number, Display> {
  const { RoadUser, Display } = world.components;
  const displays = new Map<number, Display>();
  for (const entity of query(world, [Display])) {
    const band = Display.band[entity];
    displays.set(RoadUser.serial[entity], {
      band: band === NO_BAND ? undefined : band,
      text: Display.text[entity] || undefined,
    });
  }
  return displays;
}
