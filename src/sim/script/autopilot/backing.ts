import { least } from "d3-array";
import type { Entity } from "../../../base/ecs/world.ts";
import { hasCrashedWith } from "../../collisions/crashes.ts";
import { standingStill, wallsAround } from "./neighbours.ts";
import type { Surroundings } from "./stance.ts";
import { freeRun, sweepBack } from "./sweep.ts";

/** Below this speed, in m/s, for so many seconds it counts as wedged, and backs up by so many metres. */
const WEDGED = { speed: 0.15, seconds: 2, metres: 1.3 };
/** Seconds for which it may be stuck after a collision with a vehicle, and metres by which it then backs out of its way. */
const MAKING_ROOM = { after: 8, metres: 4.3 };
/** Metres that it keeps from what is behind it, and that it needs to stop. */
const MARGIN = 0.15;
const STOPPING = 0.3;

/** How far it can back up, looking at no more than `metres`. Those who move may go on, or stop where they are. */
export function roomBehind({ world, rider, stance, neighbours }: Surroundings, metres: number): number {
  const reach = metres + STOPPING;
  const solids = [
    ...neighbours,
    ...neighbours.map(({ box }) => standingStill(box)),
    ...wallsAround(world, rider, reach),
  ];
  return Math.min(metres, freeRun(sweepBack(stance, reach), solids, MARGIN) - STOPPING);
}

/** Backs up where the rider cannot get away otherwise, as far as there is room. */
export class Backing {
  /** Metres still to go. */
  private left = 0;
  /** Seconds for which it has tried in vain to move, forwards or backwards. */
  private wedgedFor = 0;
  /** When it makes room after a collision, unless it has got away by then. */
  private makesRoomAt = Number.POSITIVE_INFINITY;
  /** The vehicle of that collision. */
  private touched: Entity | undefined;

  get isUnderWay(): boolean {
    return this.left > 0;
  }

  start(metres: number): void {
    if (this.left > 0) return;
    this.left = metres;
    this.wedgedFor = 0;
  }

  /** At each look. */
  watch(surroundings: Surroundings): void {
    if (this.wedgedFor > WEDGED.seconds) {
      this.left = this.left > 0 ? 0 : WEDGED.metres;
      this.wedgedFor = 0;
    }
    this.recoverFromCrash(surroundings);
    if (this.left <= 0) return;
    // It has to scrape along the one that it touches already.
    const neighbours = surroundings.neighbours.filter(({ entity }) => entity === undefined || entity !== this.touched);
    this.left = roomBehind({ ...surroundings, neighbours }, this.left);
  }

  /** On each tick: whether it is backing up. */
  goesOn(speed: number, wantsToGo: boolean, dt: number): boolean {
    this.left += Math.min(0, speed) * dt;
    const isInVain = Math.abs(speed) < WEDGED.speed && (wantsToGo || this.left > 0);
    this.wedgedFor = isInVain ? this.wedgedFor + dt : 0;
    return this.left > 0;
  }

  /** Otherwise each would wait for the other. */
  private recoverFromCrash({ world, rider, stance, neighbours }: Surroundings): void {
    const crashed = least(
      neighbours.filter(({ entity }) => entity !== undefined && hasCrashedWith(world, entity, rider)),
      ({ key }) => key,
    );
    if (this.left <= 0 && crashed) {
      this.touched = crashed.entity;
      this.makesRoomAt = Math.min(this.makesRoomAt, world.time + MAKING_ROOM.after);
    }
    const isUnderWay = stance.speed > WEDGED.speed;
    if (isUnderWay) this.touched = undefined;
    if (!isUnderWay && world.time < this.makesRoomAt) return;
    if (!isUnderWay) this.start(MAKING_ROOM.metres);
    this.makesRoomAt = Number.POSITIVE_INFINITY;
  }
}
