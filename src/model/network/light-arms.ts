import { type LightIndex, type Network, NONE } from "./network.ts";
import type { LightArm } from "./traffic-light.ts";

/** By its own id, or by that of a junction that it controls. NONE if there is none. */
export function findLight({ lights, junctions, links }: Network, id: string): LightIndex {
  const named = lights.findIndex((light) => light.id === id);
  if (named >= 0) return named;
  const junction = junctions.find((candidate) => candidate.id === id);
  return junction?.links.map((link) => links[link].light).find((light) => light !== NONE) ?? NONE;
}

/** A light from SUMO has an arm for each edge that enters it and for each pedestrian crossing. */
export function armsOf({ lights, links, lanes, edges }: Network, light: LightIndex): LightArm[] {
  if (lights[light].arms.length > 0) return lights[light].arms;
  const arms = new Map<string, number[]>();
  for (const link of links.filter((candidate) => candidate.light === light)) {
    const from = edges[lanes[link.from].edge];
    const { id } = from.kind === "walkingArea" ? edges[lanes[link.to].edge] : from;
    arms.set(id, [...(arms.get(id) ?? []), link.signal]);
  }
  return [...arms].map(([name, signals]) => ({ name, signals }));
}
