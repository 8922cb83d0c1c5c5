import type { Entity } from "../../../base/ecs/world.ts";
import { scriptOf } from "../../../model/scenario/script.ts";
import type { World } from "../../world/world.ts";
import type { Progress } from "../route/progress.ts";
import type { Approach } from "./junctions.ts";
import { type Limit, lookAhead } from "./limits.ts";
import { blocks, isInSight, limitFor, type Obstacle, obstaclesAlong } from "./obstacles.ts";

/** Metres beside the body within which something is in the way, and those left when steering round it. */
const SIDE_MARGIN = 0.1;
const PASSING_MARGIN = 0.5;
const WIDEST_DETOUR = 4;
/** Seconds for which it waits behind someone who stands: on the open road, and where they may be queueing. */
const PATIENCE = { road: 8, queue: 120 };
/** Metres before a junction within which those who stand may be queueing. */
const QUEUE_LENGTH = 150;
/** m/s while it edges out from behind an obstacle. */
const EDGING_SPEED = 1.3;
/** Metres ahead that it needs for that, and by which it then aims beyond its line. */
const TURNING_ROOM = 2.7;
const OVERSTEER = 1.2;

/** Notices what is in the way, reacts to it as late as a person would, and finds a line round what stays there. */
export class Lookout {
  /** Metres to the left of the course at which to ride. */
  private shift = 0;
  /** The same, or further out while it has to get clear quickly. */
  aim = 0;
  /** Whether it would scrape what it is about to steer round. */
  isTooClose = false;
  /** By `Obstacle.key`, when each danger was first seen, and since when it has stood still. */
  private seen = new Map<number, number>();
  private still = new Map<number, number>();
  private avoided = new Set<number>();

  look(world: World, rider: Entity, { progress, speed, cruise, others }: Approach): Limit[] {
    const { Body } = world.components;
    const half = Body.width[rider] / 2;
    const length = Body.length[rider];
    const obstacles = obstaclesAlong(world, others, progress, lookAhead(cruise)).filter(({ far }) => far > -length - 1);
    const standing = obstacles.filter(({ forward, leftward }) => Math.hypot(forward, leftward) < 0.1);
    this.still = new Map(standing.map(({ key }) => [key, this.still.get(key) ?? world.time]));
    this.findLine(world, standing, progress, half, speed);

    const corridor = {
      right: this.shift - half - SIDE_MARGIN,
      left: this.shift + half + SIDE_MARGIN,
      length,
      speed: cruise,
    };
    // On its way to another line it sweeps all that lies between.
    const between = {
      ...corridor,
      right: Math.min(corridor.right, progress.lateral - half),
      left: Math.max(corridor.left, progress.lateral + half),
    };
    const dangers = obstacles.flatMap((obstacle) => {
      const isSwept = this.avoided.size > 0 && !this.avoided.has(obstacle.key) && !obstacle.isFixed;
      const limit = limitFor(obstacle, isSwept ? between : corridor, speed);
      return limit && isInSight(world, rider, obstacle) ? [{ key: obstacle.key, limit }] : [];
    });
    this.seen = new Map(dangers.map(({ key }) => [key, this.seen.get(key) ?? world.time]));
    const limits = dangers.filter(({ key }) => this.hasReactedTo(world, key, speed)).map(({ limit }) => limit);
    const present = { right: progress.lateral - half, left: progress.lateral + half };
    const notYetClear = standing.filter((obstacle) => this.avoided.has(obstacle.key) && blocks(obstacle, present));
    const isUrgent = notYetClear.some(({ near, far }) => far > 0 && near < 2 * TURNING_ROOM);
    this.aim = this.shift + (isUrgent ? Math.sign(this.shift) * OVERSTEER : 0);
    this.isTooClose = notYetClear.some(({ near, far }) => far > 0 && near < TURNING_ROOM);
    return [...limits, ...notYetClear.map(({ near }) => ({ distance: near - 3, speed: EDGING_SPEED }))];
  }

  /** Someone who stands has their hands on the brakes already. */
  private hasReactedTo(world: World, key: number, speed: number): boolean {
    const since = this.seen.get(key);
    return since !== undefined && (speed < 1 || world.time - since >= scriptOf(world).autopilot.reaction - 1e-6);
  }

  private staysThere(world: World, obstacle: Obstacle, { course, along }: Progress): boolean {
    const mayQueue = course.legs.some(
      ({ end, link }) => link && Math.abs(end - along - QUEUE_LENGTH / 2) < QUEUE_LENGTH / 2 + 20,
    );
    const stood = world.time - (this.still.get(obstacle.key) ?? world.time);
    return obstacle.isFixed || stood > (mayQueue && !obstacle.facesRider ? PATIENCE.queue : PATIENCE.road);
  }

  /** 1 for left: away from the kerb, or the shorter way round someone who has stopped facing the rider. */
  private sideToPass(world: World, standing: Obstacle[]): number {
    const across = standing.find(
      ({ key, isFixed, facesRider }) => !isFixed && facesRider && (this.avoided.has(key) || this.seen.has(key)),
    );
    if (across) return across.left < -across.right ? 1 : -1;
    return world.scenario.network.leftHand ? -1 : 1;
  }

  /** It only swerves where there is room to. */
  private findLine(world: World, standing: Obstacle[], progress: Progress, half: number, speed: number): void {
    const side = this.sideToPass(world, standing);
    const shiftFor = ({ left, right }: Obstacle): number => (side > 0 ? left : -right) + half + PASSING_MARGIN;
    const hasRoom = ({ near }: Obstacle): boolean => speed < 0.3 || near > 3 + 2.5 * speed;
    const avoided = standing.filter(
      (obstacle) =>
        this.avoided.has(obstacle.key) ||
        (this.hasReactedTo(world, obstacle.key, speed) &&
          this.staysThere(world, obstacle, progress) &&
          hasRoom(obstacle) &&
          shiftFor(obstacle) < WIDEST_DETOUR + half),
    );
    this.avoided = new Set(avoided.map(({ key }) => key));
    this.shift = side * Math.max(0, ...avoided.map(shiftFor));
  }
}
