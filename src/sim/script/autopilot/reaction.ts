import { scriptOf } from "../../../model/scenario/script.ts";
import type { World } from "../../world/world.ts";

/** m/s. Someone who all but stands has their hands on the brakes already. */
export const READY_SPEED = 1;

/** Whether it has had the time to react to what has been so since a moment. */
export function hasSunkIn(world: World, since: number): boolean {
  return world.time - since >= scriptOf(world).autopilot.reaction - 1e-6;
}

/** Remembers since when each danger has been seen, by `Neighbour.key`. */
export class Reactions {
  private seen = new Map<number, number>();

  get isEmpty(): boolean {
    return this.seen.size === 0;
  }

  /** Any other is forgotten. A new one counts as seen `since` the look was due, so that putting it off makes no reaction late. */
  see(keys: readonly number[], since: number): void {
    if (keys.length + this.seen.size > 0) this.seen = new Map(keys.map((key) => [key, this.seen.get(key) ?? since]));
  }

  hasReactedTo(world: World, key: number, speed: number): boolean {
    const since = this.seen.get(key);
    return since !== undefined && (speed < READY_SPEED || hasSunkIn(world, since));
  }
}
