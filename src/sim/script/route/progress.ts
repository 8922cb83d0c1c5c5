import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import type { PathPlace } from "../../../base/geometry/path.ts";
import { TICKS_PER_SECOND } from "../../../base/time.ts";
import { laneFinder } from "../../../model/network/lane-finder.ts";
import type { EdgeIndex } from "../../../model/network/network.ts";
import { permits } from "../../../model/network/vehicle-class.ts";
import { classOf, outermostLane } from "../../../model/scenario/rider.ts";
import { scriptOf } from "../../../model/scenario/script.ts";
import type { World } from "../../world/world.ts";
import { buildCourse, type Course } from "./course.ts";
import { courseOnFoot } from "./on-foot.ts";

/** Where on a course the rider's front is. */
export interface Progress extends PathPlace {
  course: Course;
}

/** Metres. Further from the course than this, the rider has left it and is looked for all along it. */
export const OFF_COURSE = 15;
/** The same for one on foot, who may cut across the road to a later part of their walk. */
const OFF_WALK = 4;
/** Metres by which a later part of a course must be nearer to count, where it passes a place twice. */
export const SECOND_PASS_SLACK = 1;
/** Metres along the course that a rider may have moved since the last look. */
const SEARCH_REACH = 12;

/** The course along `route` for a rider who is now at (x, y), on its first edge. */
export function courseFrom(world: World, route: readonly EdgeIndex[], x: number, y: number): Course {
  const { network, rider } = world.scenario;
  const hit = laneFinder(network)
    .near(x, y, OFF_COURSE, (lane) => lane.edge === route[0] && permits(lane.allow, classOf(rider.vehicle)))
    .at(0);
  const lane = hit?.lane ?? outermostLane(network, route[0], rider.vehicle);
  return buildCourse(network, route, lane, { vehicle: rider.vehicle, offset: scriptOf(world).autopilot.offset });
}

function progressOn(course: Course, { along, lateral, distance }: PathPlace): Progress {
  return { course, along, lateral, distance };
}

/** Follows a moving point along a course. */
export class Tracker {
  private tick = Number.NaN;
  private place: Progress;

  constructor(course: Course, x: number, y: number) {
    this.place = progressOn(course, course.path.project(x, y, 0, course.path.length, SECOND_PASS_SLACK));
  }

  progress(world: World, entity: Entity): Progress {
    if (this.tick === world.tick) return this.place;
    const { Pose } = world.components;
    const { course, along } = this.place;
    const x = Pose.x[entity];
    const y = Pose.y[entity];
    let place = course.path.project(x, y, along - SEARCH_REACH, along + SEARCH_REACH);
    const isNewSecond = Math.floor(world.tick / TICKS_PER_SECOND) !== Math.floor(this.tick / TICKS_PER_SECOND);
    const astray = course.kerbs ? OFF_WALK : OFF_COURSE;
    if (place.distance > astray && (isNewSecond || this.place.distance <= astray)) {
      place = course.path.project(x, y, 0, course.path.length, SECOND_PASS_SLACK);
    }
    this.tick = world.tick;
    this.place = progressOn(course, place);
    return this.place;
  }
}

const routeTracker = defineResource((world: World): Tracker | undefined => {
  const { route, start, walk } = world.scenario.rider;
  if (walk) return new Tracker(courseOnFoot(world, walk), start.x, start.y);
  return route.length > 0 ? new Tracker(courseFrom(world, route, start.x, start.y), start.x, start.y) : undefined;
});

/** Undefined for a rider without a route. */
export function routeProgress(world: World, rider: Entity): Progress | undefined {
  return routeTracker(world)?.progress(world, rider);
}
