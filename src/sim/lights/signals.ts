import { HELD_GREEN } from "../../../components/light.ts";
import { defineResource } from "../../base/ecs/world.ts";
import { type LightIndex, type Link, NONE } from "../../model/network/network.ts";
import { isGreen } from "../../model/network/traffic-light.ts";
import type { World } from "../world/world.ts";

/** Per light and signal, the links that it controls. */
export const signalLinks = defineResource(({ scenario: { network } }: World): Link[][][] => {
  const lights = network.lights.map(({ signalCount }) => Array.from({ length: signalCount }, (): Link[] => []));
  for (const link of network.links) if (link.light !== NONE) lights[link.light][link.signal]?.push(link);
  return lights;
});

/** What a light shows while it is off: `O` where traffic has priority, `o` where it gives way. */
export function offLetters(world: World, light: LightIndex): string[] {
  return signalLinks(world)[light].map((links) => (links.every(({ state }) => "OM".includes(state)) ? "O" : "o"));
}

/** Once a status has made any signal green, every green that gives way to another green becomes `g`. */
export function settleGreens(world: World, light: LightIndex, letters: string[]): string[] {
  if (!letters.includes(HELD_GREEN)) return letters;
  const { links } = world.scenario.network;
  const hasGreen = (foe: number): boolean => links[foe].light === light && isGreen(letters[links[foe].signal]);
  return signalLinks(world)[light].map((controlled, signal) => {
    if (!isGreen(letters[signal]) || letters[signal] === "g") return letters[signal];
    return controlled.some(({ yieldsTo }) => yieldsTo.some(hasGreen)) ? "g" : "G";
  });
}
