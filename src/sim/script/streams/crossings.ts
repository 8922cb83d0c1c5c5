import { defineResource } from "../../../base/ecs/world.ts";
import type { Path } from "../../../base/geometry/path.ts";
import { LEVEL_GAP, laneFinder } from "../../../model/network/lane-finder.ts";
import type { World } from "../../world/world.ts";
import type { Progress } from "../route/progress.ts";
import type { Stream } from "./stream.ts";

/** Where a course leads into the lane of a stream, to cross it or to join it. */
export interface Crossing {
  /** Metres along the course at which the rider's front gets to the stream's side. */
  enter: number;
  /** Metres along the stream's path. */
  spot: number;
}

/** Metres between two looks along a course. */
const STEP = 0.05;
/** Metres beyond a crossing's start at which it has been dealt with. */
const DEALT_WITH = 8;

/** Metres from a point within which a lane's centre line lies under it. */
const UNDERFOOT = 2;

const known = defineResource((_: World) => new WeakMap<Path, Map<Stream, Crossing[]>>());

/** Whether all the lanes there are on one level, as they are not under a bridge. */
function isLevel(world: World, x: number, y: number): boolean {
  const heights = laneFinder(world.scenario.network)
    .near(x, y, UNDERFOOT)
    .map(({ z }) => z);
  return Math.max(...heights) - Math.min(...heights) < LEVEL_GAP;
}

function crossingsOf(world: World, { way }: Stream, course: Path): Crossing[] {
  const crossings: Crossing[] = [];
  let wasOutside = false;
  for (let along = 0; along < course.length; ) {
    const { x, y } = course.at(along);
    const place = way.route.path.project(x, y);
    const outside = place.distance - way.reach;
    const isDriven = place.along > way.start && place.along < way.end;
    if (outside <= 0 && wasOutside && isDriven && isLevel(world, x, y))
      crossings.push({ enter: along, spot: place.along });
    wasOutside = outside > 0;
    along += Math.max(STEP, Math.abs(outside));
  }
  return crossings;
}

/** The one that the rider is coming to, or is in. */
export function nextCrossing(
  world: World,
  stream: Stream,
  { course: { path }, along }: Progress,
): Crossing | undefined {
  const byStream = known(world).get(path) ?? new Map<Stream, Crossing[]>();
  const crossings = byStream.get(stream) ?? crossingsOf(world, stream, path);
  known(world).set(path, byStream.set(stream, crossings));
  return crossings.find(({ enter }) => along < enter + DEALT_WITH);
}
