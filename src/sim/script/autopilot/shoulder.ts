import type { Entity } from "../../../base/ecs/world.ts";
import { type Box, boxesOverlap, distanceToBox } from "../../../base/geometry/box.ts";
import { norm } from "../../../base/geometry/scalar.ts";
import { roadUserBox } from "../../contact/outlines.ts";
import { isBuiltInVehicle } from "../../traffic/state/traffic.ts";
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

/** The moments after one of the rider's own at which another is still too soon behind. */
const STEPS_OF_LEAD = LEAD / STEP;

/** Where a built-in vehicle will be at each of `MOMENTS`, on its lanes. Empty for one who never comes near `own`, and for anyone else. */
function forecast(world: World, entity: Entity, own: readonly Box[]): Box[] {
  const { Motion, LanePlace, Pose } = world.components;
  const speed = Motion.speed[entity];
  const route = routeAlong(world, entity, RANGE + FORESIGHT * speed);
  if (!route) return [];
  const { along } = route.path.project(Pose.x[entity], Pose.y[entity], 0, route.spans[0][1] + route.length);
  const acceleration = Math.min(Motion.acceleration[entity], 1);
  const lateral = LanePlace.lateral[entity];
  const fronts = MOMENTS.map((moment) => {
    const seconds = acceleration < 0 ? Math.min(moment, -speed / acceleration) : moment;
    return along + seconds * (speed + (acceleration * seconds) / 2);
  });
  const reach = norm(route.length, route.width / 2) + Math.abs(lateral);
  const comesNear = fronts.some((front, step) => {
    const { x, y } = route.path.at(front);
    for (let at = Math.max(0, step - STEPS_OF_LEAD); at <= step; at++)
      if (distanceToBox(own[at], x, y) < reach) return true;
    return false;
  });
  return comesNear ? fronts.map((front) => boxAt(route, front, lateral)) : [];
}

/** Before a turn or a change of lane it looks over its shoulder, and waits for whoever is about to drive through where it would be. */
export function shoulderLimits(world: World, rider: Entity, { progress, speed, others }: Approach): Limit[] {
  const { Body, Motion, Pose } = world.components;
  const { path } = progress.course;
  const pace = Math.max(speed, PULLING_AWAY);
  const rear = path.at(progress.along - Body.length[rider]);
  const cos = Math.cos(rear.heading);
  const sin = Math.sin(rear.heading);
  const veers = (moment: number): boolean => {
    const { x, y } = path.at(progress.along + pace * moment);
    return Math.abs((y - rear.y) * cos - (x - rear.x) * sin) > VEERING;
  };
  if (!MOMENTS.some(veers)) return [];
  const body = roadUserBox(world, rider);
  const coming = others.filter(
    (other) =>
      Motion.speed[other] >= STANDING &&
      norm(Pose.x[other] - body.x, Pose.y[other] - body.y) < RANGE &&
      isBuiltInVehicle(world, other) &&
      !isStaged(world, other),
  );
  if (coming.length === 0) return [];
  const self = {
    path,
    length: Body.length[rider],
    width: Body.width[rider] + 2 * MARGIN,
    base: pivotOf(world.scenario.rider),
  };
  const own = MOMENTS.map((moment) => boxAt(self, progress.along + pace * moment, progress.lateral));
  const limits: Limit[] = [];
  for (const other of coming) {
    const theirs = forecast(world, other, own);
    // Whoever would run into it where it is now has to brake anyway, and waiting would only keep it in their way.
    if (theirs.length === 0 || theirs.some((box) => boxesOverlap(box, body))) continue;
    const meets = own.some((box, step) =>
      theirs.slice(step, step + 1 + STEPS_OF_LEAD).some((other) => boxesOverlap(box, other)),
    );
    if (!meets) continue;
    const entry = own.findIndex((box) => theirs.some((other) => boxesOverlap(box, other)));
    limits.push({ distance: pace * MOMENTS[entry] - WAITING_GAP, speed: 0 });
  }
  return limits;
}
