import type { Entity } from "../../ecs/world.ts";

/** Work that a vehicle needs only now and then, spread evenly over the traffic steps. */
export class Turns {
  /** From one turn of a vehicle to its next: the power of two of steps that comes nearest to the interval asked for. */
  readonly seconds: number;
  private readonly mask: number;

  constructor(interval: number, step: number) {
    const steps = 1 << Math.max(0, Math.round(Math.log2(interval / step)));
    this.mask = steps - 1;
    this.seconds = steps * step;
  }

  /** Entities take their turns in blocks, so that the others' memory is not touched. Longer turns fall on shorter ones. */
  isDue(turn: number, vehicle: Entity): boolean {
    return ((turn + (vehicle >> 4)) & this.mask) === 0;
  }
}
