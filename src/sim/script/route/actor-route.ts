import type { Entity } from "../../../base/ecs/world.ts";
import { Path } from "../../../base/geometry/path.ts";
import type { LaneIndex, Network } from "../../../model/network/network.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { axleDistance } from "../../traffic/map/sweeps.ts";
import { lanesAhead } from "../../traffic/orders.ts";
import type { World } from "../../world/world.ts";
import type { Mover, Sweeper } from "./meeting.ts";
import { SECOND_PASS_SLACK } from "./progress.ts";

/** The way that an actor is going to take. */
export interface ActorRoute extends Mover {
  lanes: LaneIndex[];
  /** For each of `lanes`, the metres along the path at which it begins and ends. */
  spans: [number, number][];
  /** In m/s, at the conflict's place. */
  speedLimit: number;
}

/** Metres. Points nearer to each other than this count as one. */
const SAME_POINT = 0.01;
/** Metres by which a pose may be ahead of or behind its lane. */
const LANE_OVERLAP = 5;

function pathAlong(network: Network, lanes: LaneIndex[]): Pick<ActorRoute, "path" | "spans"> {
  const [xs, ys]: number[][] = [[], []];
  const points = lanes.map((lane) => {
    const { shape } = network.lanes[lane];
    let first: number | undefined;
    for (let at = 0; at < shape.length; at += 3) {
      if (!(Math.hypot(shape[at] - xs[xs.length - 1], shape[at + 1] - ys[ys.length - 1]) < SAME_POINT)) {
        xs.push(shape[at]);
        ys.push(shape[at + 1]);
      }
      first ??= xs.length - 1;
    }
    return [first ?? 0, xs.length - 1];
  });
  const path = new Path(xs, ys);
  return { path, spans: points.map(([first, last]) => [path.along[first], path.along[last]]) };
}

function sizeOf({ components: { Body } }: World, vehicle: Entity): Omit<Sweeper, "path"> {
  return { length: Body.length[vehicle], width: Body.width[vehicle], base: axleDistance(Body.length[vehicle]) };
}

/** A built-in vehicle on its way for the next `metres` or more. Undefined for anyone else. */
export function routeAlong(
  world: World,
  vehicle: Entity,
  metres: number,
): (Sweeper & Pick<ActorRoute, "spans">) | undefined {
  const { network } = world.scenario;
  let covered = -world.components.LanePlace.position[vehicle];
  const lanes = lanesAhead(world, vehicle).filter((lane) => {
    const isWithin = covered < metres;
    covered += network.lanes[lane].length;
    return isWithin;
  });
  return lanes.length === 0 ? undefined : { ...pathAlong(network, lanes), ...sizeOf(world, vehicle) };
}

/** `known` itself for as long as the actor keeps to it. Undefined for what is not a built-in vehicle on the road. */
export function routeOf(
  world: World,
  actor: Entity,
  { x, y }: StagedConflict,
  known?: ActorRoute,
): ActorRoute | undefined {
  const { network } = world.scenario;
  const lanes = lanesAhead(world, actor);
  if (lanes.length === 0) return undefined;
  if (known && known.lanes.slice(-lanes.length).join() === lanes.join()) return known;
  const { path, spans } = pathAlong(network, lanes);
  const place = path.project(x, y, 0, path.length, SECOND_PASS_SLACK).along;
  const lane = lanes.at(spans.findIndex(([, end]) => end >= place)) as LaneIndex;
  return { path, spans, lanes, place, ...sizeOf(world, actor), speedLimit: network.lanes[lane].speed };
}

/** Metres along its route to the actor's front. Its lane says roughly where; its pose is as fresh as the rider's. */
export function placeOnRoute(world: World, actor: Entity, { path, lanes, spans }: ActorRoute): number {
  const { LanePlace, Pose } = world.components;
  const [from, to] = spans[lanes.lastIndexOf(LanePlace.lane[actor])] ?? [0, path.length];
  return path.project(Pose.x[actor], Pose.y[actor], from - LANE_OVERLAP, to + LANE_OVERLAP).along;
}
