import type { Entity } from "../../../base/ecs/world.ts";
import { SAME_ROAD } from "../../../model/scenario/staging-reach.ts";
import { hasCrashedWith } from "../../collisions/crashes.ts";
import { ordersOf } from "../../traffic/orders/orders.ts";
import type { World } from "../../world/world.ts";
import { pivotOf } from "../route/course.ts";
import type { Mover } from "../route/meeting.ts";
import type { Progress } from "../route/progress.ts";
import type { Actor } from "./actor.ts";
import { STANDING } from "./forecast.ts";

export interface Rider extends Mover {
  entity: Entity;
  speed: number;
  progress: Progress;
}

/** The two who are to meet, as they are now. */
export interface Scene {
  rider: Rider;
  actor: Actor;
}

/** Metres along its way within which it looks for the rider. */
const SIGHT = 320;
/** m/s² and metres with which it comes up behind a rider in its way. */
const BRAKING_BEHIND = 3;
const GAP_BEHIND = 2;
/** m/s² from which a rider does more than coast. */
const RIDER_BRAKING = 1;

/** The rider's front, seen from the actor's front along its way. */
export function aheadOfActor(
  world: World,
  { rider, actor }: { rider: Rider; actor: Pick<Actor, "path" | "along"> },
): { along: number; lateral: number; distance: number } {
  const { Pose } = world.components;
  const place = actor.path.project(
    Pose.x[rider.entity],
    Pose.y[rider.entity],
    actor.along - SIGHT,
    actor.along + SIGHT,
  );
  place.along -= actor.along;
  return place;
}

export function comesFromBehind(world: World, scene: { rider: Rider; actor: Pick<Actor, "path" | "along"> }): boolean {
  const { along, distance } = aheadOfActor(world, scene);
  const { heading } = scene.actor.path.at(scene.actor.along + along);
  return (
    along > 0 && distance < SAME_ROAD && Math.cos(world.components.Pose.heading[scene.rider.entity] - heading) > 0.7
  );
}

/** Whether it can slow down in time to stay behind the rider. One who brakes may be going to stop. */
export function canFallBack(world: World, scene: Scene): boolean {
  const { rider, actor } = scene;
  const settled = world.components.Motion.acceleration[rider.entity] < -RIDER_BRAKING ? 0 : rider.speed;
  const brakingDistance = (speed: number): number => Math.max(0, speed - settled) ** 2 / (2 * BRAKING_BEHIND);
  const room = aheadOfActor(world, scene).along - rider.length - GAP_BEHIND;
  return room > Math.max(0, brakingDistance(actor.speed) - brakingDistance(rider.speed));
}

/** An actor heeds nobody, but it stays `headway` seconds behind a rider who is in its way. */
export function speedBehindRider(world: World, scene: Scene, headway: number): number {
  const { rider, actor } = scene;
  const { Pose } = world.components;
  const ahead = aheadOfActor(world, scene);
  const isAligned = Math.cos(Pose.heading[rider.entity] - actor.path.at(actor.along + ahead.along).heading) > 0.95;
  const isInTheWay = Math.abs(ahead.lateral - actor.lateral) < (rider.width + actor.width) / 2;
  const gap = ahead.along - rider.length;
  if (gap < 0 || !isAligned || !isInTheWay || ahead.distance > Math.abs(ahead.lateral) + 1)
    return Number.POSITIVE_INFINITY;
  return (
    Math.max(0, rider.speed) + Math.sqrt(2 * BRAKING_BEHIND * Math.max(0, gap - GAP_BEHIND - headway * rider.speed))
  );
}

/** `place` is in metres along their course. */
export function riderHeadingFor(world: World, entity: Entity, progress: Progress, place: number): Rider {
  const { Body, Motion } = world.components;
  const [length, width, base] = [Body.length[entity], Body.width[entity], pivotOf(world.scenario.rider)];
  return { entity, path: progress.course.path, place, progress, speed: Motion.speed[entity], length, width, base };
}

export function haveCollided(world: World, { rider, actor }: Scene): boolean {
  return hasCrashedWith(world, actor.entity, rider.entity);
}

/** Why the actor stands whatever it is told, if it does. */
export function haltOf(world: World, { actor }: Scene): string | undefined {
  const { stopped, crashed } = ordersOf(world, actor.entity);
  if (crashed) return "the actor was in a collision";
  if (actor.speed < STANDING && actor.along >= actor.path.length - 0.1) return "the actor's path ended";
  return stopped ? "the actor was stopped" : undefined;
}
