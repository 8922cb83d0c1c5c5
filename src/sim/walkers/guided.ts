// Walks whose person has more to do afterwards. Each ends in a wait without end, until the caller says what is next.

import type { PersonStage } from "../../model/demand/demand.ts";
import { inOneShape } from "../../model/walks/legs.ts";
import { removeRoadUser } from "../world/road-users.ts";
import type { World } from "../world/world.ts";
import type { WalkerDeparture } from "./departures.ts";
import { journeys, planStages, starting, type WalkPlan, walkPlanOf } from "./journeys.ts";

/** The first stage begins at `departure.departPos`, on the first of its edges. Undefined if one has no footway. */
export function guide(
  world: World,
  departure: WalkerDeparture & { stages: readonly PersonStage[] },
  before: WalkPlan | undefined,
  insistsAt: number,
): WalkPlan | undefined {
  const plans = planStages(world, departure);
  if (!plans) return undefined;
  const last = plans[plans.length - 1];
  const leg = last.legs[last.legs.length - 1];
  const standing = {
    ways: last.ways.slice(-1),
    legs: [inOneShape({ ...leg, from: leg.to })],
    departPos: last.arrivalPos,
  };
  plans.push({ ...last, ...standing, kind: "wait", until: Infinity });
  const walker = before?.walker;
  const report = { departure, depart: world.time, stages: [], removed: false };
  const walk = walkPlanOf(report, plans, walker, insistsAt);
  if (walker === undefined) {
    if (before) dismiss(world, before);
    starting(world).push(walk);
    return walk;
  }
  const { Journey, Walker } = world.components;
  Journey.stage[walker] = 0;
  Journey.leg[walker] = 0;
  Journey.stageStart[walker] = world.time;
  Walker.coasting[walker] = 0;
  journeys(world).set(walker, walk);
  return walk;
}

export function hasArrived({ report, plans }: WalkPlan): boolean {
  return report.stages.length === plans.length - 1;
}

/** Whether something else has removed the walker, or taken them over. */
export function isLost(world: World, walk: WalkPlan): boolean {
  return walk.walker !== undefined && journeys(world).get(walk.walker) !== walk;
}

/** Takes the walker out of the world, with no report. */
export function dismiss(world: World, walk: WalkPlan): void {
  if (walk.walker === undefined) starting(world).splice(starting(world).indexOf(walk), 1);
  else if (!isLost(world, walk)) {
    journeys(world).delete(walk.walker);
    removeRoadUser(world, walk.walker);
  }
}
