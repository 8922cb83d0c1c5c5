import { type Link, NONE } from "../../model/network/network.ts";
import { isGreen } from "../../model/network/traffic-light.ts";
import type { World } from "../world/world.ts";
import { lightEntities, updateLight } from "./controller.ts";
import { toMillis } from "./plans.ts";

/** Seconds for which a request lasts, unless it is renewed. */
const REQUEST = 2;

/**
 * Asks for green as a bus does: each light runs through its plan on the shortest greens, and stays in the phase that serves
 * these links. Where none serves them all, the earlier in the list win. Manual lights stay as they are.
 */
export function requestGreen(world: World, links: readonly Link[]): void {
  const { Light } = world.components;
  for (const light of new Set(links.map((link) => link.light))) {
    const entity = light === NONE ? undefined : lightEntities(world)[light];
    if (entity === undefined || Light.program[entity] < 0) continue;
    const { phases } = world.scenario.network.lights[light].programs[Light.program[entity]];
    const own = links.filter((link) => link.light === light);
    const worthOf = (phase: number): number =>
      own.reduce((worth, { signal }) => 2 * worth + Number(isGreen(phases[phase].state[signal])), 0);
    const inTurn = phases.map((_, later) => (Light.phase[entity] + later) % phases.length);
    const best = inTurn.reduce((chosen, phase) => (worthOf(phase) > worthOf(chosen) ? phase : chosen));
    if (worthOf(best) === 0) continue;
    const isPastItsEnd =
      Light.phase[entity] === Light.favoured[entity] && Light.favouredUntil[entity] > toMillis(world.time);
    // A phase that was held beyond its end ends from now, not back then.
    if (best !== Light.favoured[entity] && isPastItsEnd) Light.phaseStart[entity] = toMillis(world.time);
    Light.favoured[entity] = best;
    Light.favouredUntil[entity] = toMillis(world.time + REQUEST);
    updateLight(world, entity);
  }
}
