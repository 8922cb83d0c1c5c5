import type { Entity } from "../../../base/ecs/world.ts";
import { type Box, boxesOverlap } from "../../../base/geometry/box.ts";
import { NONE } from "../../../model/network/network.ts";
import { roadUserBox } from "../../contact/outlines.ts";
import type { World } from "../../world/world.ts";
import { routeAlong } from "../route/actor-route.ts";
import { pivotOf } from "../route/course.ts";
import { boxAt } from "../route/meeting.ts";
import type { Approach } from "./junctions.ts";
import type { Limit } from "./limits.ts";
import { isStaged } from "./obstacles.ts";

/** Seconds that it looks ahead, and between two moments that it compares. */
const FORESIGHT = 4;
const STEP = 0.25;
/** Metres by which its course must leave the straight line for it to look round. */
const VEERING = 0.7;
/** Metres: whom it looks at, what it keeps clear around itself, and how far short of their path it waits. */
const RANGE = 45;
const MARGIN = 0.3;
const WAITING_GAP = 0.7;
/** m/s. */
const STANDING = 0.3;
const PULLING_AWAY = 2;
/** Seconds by which it would be through before they come. */
const LEAD = 0.5;

const MOMENTS = Array.from({ length: FORESIGHT / STEP + 1 }, (_, step) => step * STEP);

/** Where a built-in vehicle will be at each of `MOMENTS`, on its lanes. Empty for anyone else. */
function forecast(world: World, entity: Entity): Box[] {
  const { Motion, LanePlace, Pose } = world.components;
  const route = routeAlong(world, entity, RANGE + FORESIGHT * Motion.speed[entity]);
  if (!route) return [];
  const { along } = route.path.project(Pose.x[entity], Pose.y[entity], 0, route.spans[0][1] + route.length);
  const [speed, acceleration] = [Motion.speed[entity], Math.min(Motion.acceleration[entity], 1)];
  return MOMENTS.map((moment) => {
    const seconds = acceleration < 0 ? Math.min(moment, -speed / acceleration) : moment;
    return boxAt(route, along + seconds * (speed + (acceleration * seconds) / 2), LanePlace.lateral[entity]);
  });
}

/** Before a turn or a change of lane it looks over its shoulder, and waits for whoever is about to drive through where it would be. */
export function shoulderLimits(world: World, rider: Entity, { progress, speed, others }: Approach): Limit[] {
  const { Body, Motion, LanePlace, Pose } = world.components;
  const { path } = progress.course;
  const pace = Math.max(speed, PULLING_AWAY);
  const rear = path.at(progress.along - Body.length[rider]);
  const veers = (moment: number): boolean => {
    const { x, y } = path.at(progress.along + pace * moment);
    return Math.abs((y - rear.y) * Math.cos(rear.heading) - (x - rear.x) * Math.sin(rear.heading)) > VEERING;
  };
  if (!MOMENTS.some(veers)) return [];
  const size = {
    length: Body.length[rider],
    width: Body.width[rider] + 2 * MARGIN,
    base: pivotOf(world.scenario.rider),
  };
  const own = MOMENTS.map((moment) => boxAt({ path, ...size }, progress.along + pace * moment, progress.lateral));
  const body = roadUserBox(world, rider);
  return others.flatMap((other): Limit[] => {
    const isNear = Math.hypot(Pose.x[other] - body.x, Pose.y[other] - body.y) < RANGE;
    if (!isNear || Motion.speed[other] < STANDING || LanePlace.lane[other] === NONE || isStaged(world, other))
      return [];
    const theirs = forecast(world, other);
    // Whoever would run into it where it is now has to brake anyway, and waiting would only keep it in their way.
    if (theirs.some((box) => boxesOverlap(box, body))) return [];
    const meets = own.some((box, step) =>
      theirs.slice(step, step + 1 + LEAD / STEP).some((other) => boxesOverlap(box, other)),
    );
    if (!meets) return [];
    const entry = own.findIndex((box) => theirs.some((other) => boxesOverlap(box, other)));
    return [{ distance: pace * MOMENTS[entry] - WAITING_GAP, speed: 0 }];
  });
}
