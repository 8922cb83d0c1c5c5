import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { Path } from "../../../base/geometry/path.ts";
import type { Polyline } from "../../../base/geometry/polyline.ts";
import type { LaneIndex } from "../../../model/network/network.ts";
import { axleDistance } from "../../traffic/map/sweeps.ts";
import type { Track } from "../../traffic/map/tracks.ts";
import { lanesAhead } from "../../traffic/position/way-ahead.ts";
import { trafficOf } from "../../traffic/state/traffic.ts";
import type { World } from "../../world/world.ts";
import type { Sweeper } from "./meeting.ts";

/** Metres. Points nearer to each other than this count as one. */
const SAME_POINT = 0.01;

/** The lines joined up, and for each the metres along the path at which it begins and ends. */
function pathAlong(lines: readonly Polyline[]): { path: Path; spans: [number, number][] } {
  const [xs, ys]: number[][] = [[], []];
  const points = lines.map((line) => {
    let first: number | undefined;
    for (let at = 0; at < line.length; at += 3) {
      if (!(Math.hypot(line[at] - xs[xs.length - 1], line[at + 1] - ys[ys.length - 1]) < SAME_POINT)) {
        xs.push(line[at]);
        ys.push(line[at + 1]);
      }
      first ??= xs.length - 1;
    }
    return [first ?? 0, xs.length - 1];
  });
  const path = new Path(xs, ys);
  return { path, spans: points.map(([first, last]) => [path.along[first], path.along[last]]) };
}

/** The same few ways are asked for at look after look. So many are kept. */
const KEPT_PATHS = 500;
const lanePaths = defineResource((_: World) => new Map<string, ReturnType<typeof pathAlong>>());

function pathOfLanes(world: World, lanes: readonly LaneIndex[]): ReturnType<typeof pathAlong> {
  const known = lanePaths(world);
  if (known.size > KEPT_PATHS) known.clear();
  const key = lanes.join();
  const joined = known.get(key) ?? pathAlong(lanes.map((lane) => world.scenario.network.lanes[lane].shape));
  known.set(key, joined);
  return joined;
}

/** A built-in vehicle on its way for the next `metres` or more. Undefined for anyone else. */
export function routeAlong(
  world: World,
  vehicle: Entity,
  metres: number,
): (Sweeper & { spans: [number, number][] }) | undefined {
  const { Body, LanePlace } = world.components;
  const { network } = world.scenario;
  let covered = -LanePlace.position[vehicle];
  const lanes = lanesAhead(world, vehicle, metres).filter((lane) => {
    const isWithin = covered < metres;
    covered += network.lanes[lane].length;
    return isWithin;
  });
  if (lanes.length === 0) return undefined;
  const { path, spans } = pathOfLanes(world, lanes);
  const length = Body.length[vehicle];
  return { path, spans, length, width: Body.width[vehicle], base: axleDistance(length) };
}

/** The way that an actor is going to take. One that follows points has no tracks. */
export class ActorRoute {
  constructor(
    readonly path: Path,
    readonly legs: {
      track: Track;
      from: number;
      to: number /** Drawn metres per metre driven. */;
      scale: number;
    }[] = [],
  ) {}

  static along(world: World, way: readonly Track[]): ActorRoute {
    const { tracks } = trafficOf(world);
    const { path, spans } = pathAlong(way.map((track) => tracks.lines[track]));
    const legs = way.map((track, at) => ({
      track,
      from: spans[at][0],
      to: spans[at][1],
      scale: tracks.scale[track] || 1,
    }));
    return new ActorRoute(path, legs);
  }

  legAt(along: number): ActorRoute["legs"][number] | undefined {
    return this.legs.find(({ to }) => to >= along) ?? this.legs.at(-1);
  }

  /** What the odometer gains between two places on the path. A net may state another length than it draws. */
  driven(from: number, to: number): number {
    return this.legs.reduce(
      (sum, leg) => sum + Math.max(0, Math.min(to, leg.to) - Math.max(from, leg.from)) * (1 / leg.scale - 1),
      to - from,
    );
  }
}
