import { hasComponent } from "bitecs";
import type { Entity } from "../../base/ecs/world.ts";
import { wrapAngle } from "../../base/geometry/angles.ts";
import { activeMoversOf } from "../world/road-users.ts";
import { trafficPeriod, type World } from "../world/world.ts";
import { checkProgress } from "./decide.ts";
import { finishedWalks } from "./departures.ts";
import { endJourney, journeys } from "./journeys.ts";

const LONGEST_DECISION_TICKS = 10;

/** Ticks between two decisions of a walker: a whole part of the traffic step, and short however long that is. */
export function decisionPeriod(world: World): number {
  const traffic = trafficPeriod(world);
  let period = Math.min(traffic, LONGEST_DECISION_TICKS);
  while (period > 1 && traffic % period !== 0) period--;
  return period;
}

/** Whether anything needs poses between two decisions. */
export function isWatched(world: World): boolean {
  return world.settings.viewed || world.focus !== undefined || activeMoversOf(world).length > 0;
}

/** Carries out the latest decision. */
export function advanceWalker({ components: { Walker } }: World, walker: Entity, seconds: number): void {
  Walker.x[walker] += Walker.velocityX[walker] * seconds;
  Walker.y[walker] += Walker.velocityY[walker] * seconds;
  Walker.heading[walker] = wrapAngle(Walker.heading[walker] + Walker.turnRate[walker] * seconds);
}

/** Sets the pose to where they are `seconds` after their latest decision. */
export function poseWalker({ components: { Walker, Pose, Body } }: World, walker: Entity, seconds: number): void {
  const heading = wrapAngle(Walker.heading[walker] + Walker.turnRate[walker] * seconds);
  const toFront = Body.length[walker] / 2;
  Pose.x[walker] = Walker.x[walker] + Walker.velocityX[walker] * seconds + toFront * Math.cos(heading);
  Pose.y[walker] = Walker.y[walker] + Walker.velocityY[walker] * seconds + toFront * Math.sin(heading);
  Pose.heading[walker] = heading;
}

/** Starts this traffic step's list of finished walks with those who have arrived or whom something else removed. */
export function collectFinished(world: World): void {
  const { Walker, Leaving } = world.components;
  finishedWalks(world).length = 0;
  journeys(world).forEach((journey, walker) => {
    if (hasComponent(world, walker, Walker) && !hasComponent(world, walker, Leaving))
      checkProgress(world, walker, journey);
    else endJourney(world, walker, true);
  });
}
