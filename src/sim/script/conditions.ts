import { Not, query } from "bitecs";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import type { Condition, Zone } from "../../model/scenario/script.ts";
import { riderOf } from "../world/road-users.ts";
import type { World } from "../world/world.ts";
import { OFF_COURSE, type Progress, routeProgress, SECOND_PASS_SLACK } from "./route/progress.ts";

/** Metres before the end of the route's last road within which the finish counts, so that a loop has to be ridden. */
const LAST_LEG_MARGIN = 20;

/** By zone, the metres along the rider's route at which it is passed. */
const passingPlaces = defineResource((_: World) => new Map<Zone, number>());

/** Who is looked at in this tick. */
export interface Watched {
  /** The rider, or in a world without one the free movers. */
  riders: readonly Entity[];
  progress?: Progress;
}

export function watchedIn(world: World): Watched {
  const { FreeMover, Parked, PathFollower } = world.components;
  const rider = riderOf(world);
  if (rider === undefined) return { riders: Array.from(query(world, [FreeMover, Not(Parked, PathFollower)])) };
  return { riders: [rider], progress: routeProgress(world, rider) };
}

function isWithin({ components: { Pose } }: World, entity: Entity | undefined, { x, y, radius }: Zone): boolean {
  return entity !== undefined && Math.hypot(Pose.x[entity] - x, Pose.y[entity] - y) <= radius;
}

function metresTo(world: World, zone: Zone, { course: { path }, along }: Progress): number {
  const places = passingPlaces(world);
  if (!places.has(zone)) places.set(zone, path.project(zone.x, zone.y, 0, path.length, SECOND_PASS_SLACK).along);
  return (places.get(zone) as number) - along;
}

function arrivesWithin(world: World, zone: Zone, seconds: number, { riders, progress }: Watched): boolean {
  if (!progress || progress.distance > OFF_COURSE) return false;
  const metres = metresTo(world, zone, progress);
  return metres > -zone.radius && metres <= seconds * Math.max(0, world.components.Motion.speed[riders[0]]);
}

/** Circles are wide enough for the whole street, so the run ends only once the rider is level with the finish. */
function hasFinished(world: World, zone: Zone, { riders, progress }: Watched): boolean {
  if (!progress || !isWithin(world, riders[0], zone)) return false;
  const { legs, path } = progress.course;
  const lastLeg = legs.at(-2)?.end ?? 0;
  if (progress.along < lastLeg - LAST_LEG_MARGIN) return false;
  const line = path.project(zone.x, zone.y, lastLeg).along;
  return progress.along >= Math.min(line, path.length - 2);
}

/** `happened` holds the ids of triggers and conflicts; `events` the kinds of event that there have been. */
export function holds(
  world: World,
  when: Condition,
  watched: Watched,
  { happened, events }: { happened: ReadonlySet<string>; events: ReadonlySet<string> },
): boolean {
  switch (when.kind) {
    case "time":
      return world.time >= when.time - 1e-6;
    case "after":
      return happened.has(when.id);
    case "event":
      return events.has(when.event);
    case "finish":
      return hasFinished(world, when, watched);
    case "place":
      if (when.who !== undefined) return isWithin(world, world.roadUsersByName.get(when.who), when);
      if (when.secondsBefore !== undefined) return arrivesWithin(world, when, when.secondsBefore, watched);
      return watched.riders.some((rider) => isWithin(world, rider, when));
  }
}
