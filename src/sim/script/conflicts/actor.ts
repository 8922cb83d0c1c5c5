import type { Entity } from "../../../base/ecs/world.ts";
import { defaultVehicleType } from "../../../model/demand/vehicle-types.ts";
import type { World } from "../../world/world.ts";
import type { Aim, Scene } from "./aim.ts";
import { HURRYING, type Run } from "./timing.ts";

/** To be on time, an actor may drive at this multiple of the speed limit. */
const SPEEDING = 1.4;
/** Metres along its way within which it looks for the rider. */
const SIGHT = 120;
/** Metres beside its way within which the rider is on its road. */
const SAME_ROAD = 8;
/** m/s² and metres with which it comes up behind a rider in its way. */
const BRAKING_BEHIND = 3;
const GAP_BEHIND = 2;

export function laneLimit(world: World, actor: Entity): number {
  return world.scenario.network.lanes[world.components.LanePlace.lane[actor]].speed;
}

export function runOf(world: World, { actor }: Scene, aim: Aim): Run {
  const typeName = world.components.RoadUser.typeName[actor.entity];
  const type = world.scenario.demand.types.get(typeName)?.[0].item ?? defaultVehicleType("passenger");
  const fastest = Math.min(type.maxSpeed, SPEEDING * laneLimit(world, actor.entity));
  return {
    distance: aim.actor - actor.along,
    speed: actor.speed,
    meetingSpeed: aim.speed,
    steady: aim.steady,
    topSpeed: Math.max(fastest, HURRYING * aim.speed),
    acceleration: type.accel,
    braking: type.decel,
  };
}

/** The rider's front, seen from the actor's front along its way. */
export function aheadOfActor(
  world: World,
  { rider, actor }: Scene,
): { along: number; lateral: number; distance: number } {
  const { Pose } = world.components;
  const [from, to] = [actor.along - SIGHT, actor.along + SIGHT];
  const place = actor.path.project(Pose.x[rider.entity], Pose.y[rider.entity], from, to);
  return { ...place, along: place.along - actor.along };
}

export function comesFromBehind(world: World, scene: Scene): boolean {
  const { along, distance } = aheadOfActor(world, scene);
  const { heading } = scene.actor.path.at(scene.actor.along + along);
  return (
    along > 0 && distance < SAME_ROAD && Math.cos(world.components.Pose.heading[scene.rider.entity] - heading) > 0.7
  );
}

/** An actor heeds nobody, but it must not run down from behind a rider who is in its way. */
export function speedBehindRider(world: World, scene: Scene): number {
  const { rider, actor } = scene;
  const { Pose } = world.components;
  const ahead = aheadOfActor(world, scene);
  const isAligned = Math.cos(Pose.heading[rider.entity] - actor.path.at(actor.along + ahead.along).heading) > 0.95;
  const isInTheWay = Math.abs(ahead.lateral - actor.lateral) < (rider.width + actor.width) / 2;
  const gap = ahead.along - rider.length;
  if (gap < 0 || !isAligned || !isInTheWay || ahead.distance > Math.abs(ahead.lateral) + 1)
    return Number.POSITIVE_INFINITY;
  return Math.max(0, rider.speed) + Math.sqrt(2 * BRAKING_BEHIND * Math.max(0, gap - GAP_BEHIND));
}
