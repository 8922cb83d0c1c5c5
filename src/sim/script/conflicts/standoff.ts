import { STANDING } from "./forecast.ts";
import type { Scene } from "./scene.ts";

/** An actor is in the rider's way within so many metres ahead of them, if it leaves them less room than so many. */
const IN_THE_WAY = { ahead: 25, room: 0.3 };
/** Seconds. */
const PATIENCE = 5;

function isInRidersWay({ rider, actor }: Scene): boolean {
  const { x, y } = actor.path.at(actor.along, actor.lateral);
  const { along, lateral } = rider.progress;
  const front = rider.path.project(x, y, along, along + IN_THE_WAY.ahead);
  const isAhead = front.along > along && front.distance < Math.abs(front.lateral) + 1;
  return isAhead && Math.abs(front.lateral - lateral) < (rider.width + actor.width) / 2 + IN_THE_WAY.room;
}

/** An actor waits for a rider who stops. If it has come to rest in their way, they may well be waiting for it. */
export class Standoff {
  private hasSetOff = false;
  private seconds = 0;

  watch(scene: Scene, dt: number): void {
    const { rider, actor } = scene;
    this.hasSetOff ||= actor.speed > 1;
    const bothStand = Math.max(actor.speed, rider.speed) < STANDING;
    this.seconds = this.hasSetOff && bothStand && isInRidersWay(scene) ? this.seconds + dt : 0;
  }

  get isStuck(): boolean {
    return this.seconds > PATIENCE;
  }
}
