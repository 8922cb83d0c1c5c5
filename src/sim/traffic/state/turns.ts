import type { Entity } from "../../../base/ecs/world.ts";

const BLOCK_BITS = 6;
/** So many entities in a row take their turns together, so that the memory of the others is not touched. */
export const BLOCK = 1 << BLOCK_BITS;

/** Work that a vehicle needs only now and then, spread evenly over the traffic steps. */
export class Turns {
  /** From one turn of a vehicle to its next: the power of two of steps that comes nearest to the interval asked for. */
  readonly seconds: number;
  private readonly mask: number;
  private readonly first: number;
  private readonly step: number;

  constructor(interval: number, { step, first }: { step: number; first: Entity }) {
    this.first = first;
    this.step = step;
    const steps = 1 << Math.max(0, Math.round(Math.log2(interval / step)));
    this.mask = steps - 1;
    this.seconds = steps * step;
  }

  /** From this turn to the vehicle's next. */
  secondsLeft(turn: number, vehicle: Entity): number {
    return this.seconds - this.phase(turn, vehicle) * this.step;
  }

  /** Longer turns fall on shorter ones. */
  isDue(turn: number, vehicle: Entity): boolean {
    return this.phase(turn, vehicle) === 0;
  }

  private phase(turn: number, vehicle: Entity): number {
    return (turn + ((vehicle - this.first) >> BLOCK_BITS)) & this.mask;
  }
}
