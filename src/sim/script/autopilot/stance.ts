import type { Entity } from "../../../base/ecs/world.ts";
import { type Box, boxAhead } from "../../../base/geometry/box.ts";
import type { Path, PathPlace, PathPoint } from "../../../base/geometry/path.ts";
import type { Turning } from "../../../model/vehicles/kind.ts";
import { KINDS } from "../../../model/vehicles/kinds.ts";
import { roadUserBox } from "../../contact/outlines.ts";
import type { World } from "../../world/world.ts";
import { pivotOf } from "../route/course.ts";
import type { Progress } from "../route/progress.ts";
import type { Approach } from "./junctions.ts";
import type { Limit } from "./limits.ts";
import type { Neighbour } from "./neighbours.ts";

/** All that decides where the rider's body goes next. */
export interface Stance {
  path: Path;
  body: Box;
  /** The rear axle, and where it lies against the path. */
  rear: PathPoint & PathPlace;
  /** Metres from it to the front. */
  pivot: number;
  /** m/s. */
  speed: number;
  cruise: number;
  /** Of its track, in 1/m, and the seconds that a wish for another takes. */
  curvature: number;
  lag: number;
  turning: Turning;
}

/** The rider among whatever is near, at one look. */
export interface Surroundings {
  world: World;
  rider: Entity;
  stance: Stance;
  neighbours: readonly Neighbour[];
  /** Where it is going to slow down without stopping, which makes its turns tighter. */
  slowings: readonly Limit[];
}

export function rearAxleOf(world: World, rider: Entity, progress: Progress): Stance["rear"] {
  const { Pose } = world.components;
  const heading = Pose.heading[rider];
  const pivot = pivotOf(world.scenario.rider);
  const x = Pose.x[rider] - Math.cos(heading) * pivot;
  const y = Pose.y[rider] - Math.sin(heading) * pivot;
  const { along, lateral, distance } = progress.course.path.project(x, y, progress.along - 2 * pivot, progress.along);
  return { x, y, heading, along, lateral, distance };
}

export function stanceOf(
  world: World,
  rider: Entity,
  { progress, speed, cruise }: Approach,
  curvature: number,
): Stance {
  const { manner, turning } = KINDS[world.scenario.rider.vehicle].ridden;
  return {
    path: progress.course.path,
    body: roadUserBox(world, rider),
    rear: rearAxleOf(world, rider, progress),
    pivot: pivotOf(world.scenario.rider),
    speed,
    cruise,
    curvature,
    lag: manner.lag,
    turning,
  };
}

/** Standing, after it has gone straight back by so many metres. */
export function backedUp(stance: Stance, metres: number): Stance {
  const { path, body, rear } = stance;
  const [east, north] = [-body.cos * metres, -body.sin * metres];
  const [x, y] = [rear.x + east, rear.y + north];
  return {
    ...stance,
    body: boxAhead(body, -metres),
    rear: { x, y, heading: rear.heading, ...path.project(x, y, rear.along - metres - 1, rear.along) },
    speed: 0,
    curvature: 0,
  };
}
