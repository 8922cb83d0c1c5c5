import type { Entity } from "../../../base/ecs/world.ts";
import type { World } from "../../world/world.ts";
import type { Progress } from "../route/progress.ts";
import type { Detour } from "./detour.ts";
import type { Approach } from "./junctions.ts";
import type { Limit } from "./limits.ts";
import { stands } from "./neighbours.ts";
import { blocks, facesRider, isInSight, limitFor, type Obstacle } from "./obstacles.ts";
import { Reactions } from "./reaction.ts";
import type { Stance } from "./stance.ts";

/** Metres beside the body within which something is in the way. */
const SIDE_MARGIN = 0.1;
/** Seconds for which it waits: behind someone who stands, on the open road and in what may be a queue; and for a crowd. */
const PATIENCE = { road: 8, queue: 120, crowd: 20 };
/** Metres before a junction within which those who stand may be queueing. */
const QUEUE_LENGTH = 150;
/** m/s while it edges out from behind an obstacle, from so many metres before it. */
const EDGING = { speed: 1.3, metres: 3 };
/** m/s. */
const STANDING = 0.3;

function mayQueue({ course, along }: Progress): boolean {
  return course.legs.some(({ end, link }) => link && Math.abs(end - along - QUEUE_LENGTH / 2) < QUEUE_LENGTH / 2 + 20);
}

/** Notices what is in the way, reacts to it as late as a person would, and decides what not to wait for any longer. */
export class Lookout {
  private readonly reactions = new Reactions();
  private avoided = new Set<number>();
  /** When it last rode faster than it edges. */
  private rodeAt = Number.NaN;

  get seesDanger(): boolean {
    return !this.reactions.isEmpty;
  }

  /** What to steer round, and how slowly. `blockers` are the keys of whatever else holds it up. */
  pickAvoided(
    world: World,
    stance: Stance,
    progress: Progress,
    obstacles: readonly Obstacle[],
    blockers: ReadonlySet<number>,
  ): { avoided: Obstacle[]; edging: Limit[] } {
    const { speed, body, rear } = stance;
    if (speed > 1.5 * EDGING.speed || Number.isNaN(this.rodeAt)) this.rodeAt = world.time;
    const isInCrowd = world.time - this.rodeAt > PATIENCE.crowd;
    const avoided = obstacles.filter((obstacle) => {
      const { neighbour, near, far } = obstacle;
      const { key } = neighbour;
      const isMilling = isInCrowd && neighbour.isOnFoot && !neighbour.isScripted && near < 2 * EDGING.metres;
      if (!stands(neighbour) && !isMilling) return false;
      if (this.avoided.has(key)) return far > -2 * body.halfLength - 1 || blockers.has(key);
      const holdsUp = blockers.has(key) || this.reactions.hasReactedTo(world, key, speed);
      const hasRoom = speed < STANDING || near > 3 + 2.5 * speed;
      return holdsUp && hasRoom && (isMilling || this.staysThere(world, obstacle, stance, progress));
    });
    this.avoided = new Set(avoided.map(({ neighbour }) => neighbour.key));
    const present = {
      right: Math.min(progress.lateral, rear.lateral) - body.halfWidth,
      left: Math.max(progress.lateral, rear.lateral) + body.halfWidth,
    };
    const edging = avoided
      .filter((obstacle) => blocks(obstacle, present) || !stands(obstacle.neighbour))
      .map(({ near }) => ({ distance: near - EDGING.metres, speed: EDGING.speed }));
    return { avoided, edging };
  }

  /** `dueAt` is when this look was due. */
  limits(
    world: World,
    rider: Entity,
    { progress, speed, cruise }: Approach,
    obstacles: readonly Obstacle[],
    { aim, isClear }: Pick<Detour, "aim" | "isClear">,
    dueAt: number,
  ): Limit[] {
    const { Body } = world.components;
    const [half, length] = [Body.width[rider] / 2, Body.length[rider]];
    const corridor = { right: aim - half - SIDE_MARGIN, left: aim + half + SIDE_MARGIN, length, speed: cruise };
    // On its way to another line it sweeps all that lies between.
    const between = {
      right: Math.min(corridor.right, progress.lateral - half),
      left: Math.max(corridor.left, progress.lateral + half),
      length,
      speed: cruise,
    };
    const dangers: { key: number; limit: Limit; isAvoided: boolean }[] = [];
    for (const obstacle of obstacles) {
      const { neighbour, far } = obstacle;
      const isAvoided = this.avoided.has(neighbour.key);
      if (far <= -length - 1 || (isAvoided && isClear)) continue;
      const isSwept = this.avoided.size > 0 && !stands(neighbour);
      const limit = limitFor(obstacle, isSwept || isAvoided ? between : corridor, speed);
      if (limit && isInSight(world, rider, neighbour)) dangers.push({ key: neighbour.key, limit, isAvoided });
    }
    this.reactions.see(
      dangers.map(({ key }) => key),
      dueAt,
    );
    return dangers
      .filter(({ key, isAvoided }) => isAvoided || this.reactions.hasReactedTo(world, key, speed))
      .map(({ limit }) => limit);
  }

  /** Only a vehicle ahead that is going its way can be the end of a queue. */
  private staysThere(
    world: World,
    { neighbour, near, isAligned }: Obstacle,
    { body }: Stance,
    progress: Progress,
  ): boolean {
    const isQueueing =
      !neighbour.isOnFoot && near > 0 && isAligned && !facesRider(neighbour, body) && mayQueue(progress);
    return neighbour.isFixed || world.time - neighbour.standsSince > (isQueueing ? PATIENCE.queue : PATIENCE.road);
  }
}
