import { hasComponent } from "bitecs";
import type { Entity } from "../../../base/ecs/world.ts";
import type { Path } from "../../../base/geometry/path.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { SPEEDING } from "../../../model/scenario/staging-reach.ts";
import { axleDistance } from "../../traffic/map/sweeps.ts";
import { itineraryOf } from "../../traffic/position/way.ts";
import { tracksAhead } from "../../traffic/position/way-ahead.ts";
import { isBuiltInVehicle, trafficOf } from "../../traffic/state/traffic.ts";
import type { World } from "../../world/world.ts";
import { followedPaths, takeOverWalker } from "../path-actors.ts";
import { ActorRoute } from "../route/actor-route.ts";
import type { Mover } from "../route/meeting.ts";
import { SECOND_PASS_SLACK } from "../route/progress.ts";

/** A conflict's actor as it is now, whether it drives in the traffic or follows a path. */
export interface Actor extends Mover {
  entity: Entity;
  route: ActorRoute;
  /** Metres along the path to its front, and to the left of it. */
  along: number;
  lateral: number;
  /** m/s: its own, what it would usually drive here and at the place, and the most that it may. */
  speed: number;
  usualSpeed: number;
  usualAtPlace: number;
  topSpeed: number;
  /** m/s². */
  acceleration: number;
  braking: number;
}

/** The share of the limit at which it makes an ordinary drive. */
const ORDINARY = 0.85;

/** Metres. One who stands at the place already is timed to have just set off. */
const FIRST_STEP = 0.05;

type Known = Pick<Actor, "route" | "place">;

export function placeOn(path: Path, { x, y }: StagedConflict): number {
  return path.project(x, y, 0, path.length, SECOND_PASS_SLACK).along;
}

function vehicleActor(world: World, entity: Entity, conflict: StagedConflict, known?: Known): Actor {
  const traffic = trafficOf(world);
  const { Body, Drive, Driver, Sideways, tracks } = traffic;
  const ahead = tracksAhead(traffic, entity);
  const isKnown = known?.route.legs.slice(-ahead.length).every(({ track }, at) => track === ahead[at]);
  const route =
    known && isKnown && known.route.legs.length >= ahead.length ? known.route : ActorRoute.along(world, ahead);
  const place = route === known?.route ? known.place : placeOn(route.path, conflict);
  const leg = route.legs[route.legs.length - ahead.length];
  const limit = tracks.speed[leg.track];
  return {
    length: Body.length[entity],
    width: Body.width[entity],
    base: axleDistance(Body.length[entity]),
    entity,
    route,
    path: route.path,
    place,
    along: leg.from + Drive.position[entity] * leg.scale,
    lateral: Sideways.offset[entity] * tracks.inward,
    speed: Drive.speed[entity],
    usualSpeed: ORDINARY * limit,
    usualAtPlace: Math.min(tracks.speed[route.legAt(place)?.track ?? leg.track], Driver.topSpeed[entity]),
    topSpeed: Math.min(itineraryOf(traffic, entity).departure.type.maxSpeed, SPEEDING * limit),
    acceleration: Driver.accel[entity],
    braking: Driver.decel[entity],
  };
}

function pathActor(world: World, entity: Entity, conflict: StagedConflict, known?: Known): Actor {
  const { Body, PathFollower, Motion } = world.components;
  const path = followedPaths(world).get(entity) as Path;
  const { route, place } =
    known?.route.path === path
      ? known
      : { route: new ActorRoute(path), place: Math.max(FIRST_STEP, placeOn(path, conflict)) };
  const speed = PathFollower.speed[entity];
  return {
    length: Body.length[entity],
    width: Body.width[entity],
    base: axleDistance(Body.length[entity]),
    entity,
    route,
    path,
    place,
    along: PathFollower.along[entity],
    lateral: PathFollower.lateral[entity],
    speed: Motion.speed[entity],
    usualSpeed: speed,
    usualAtPlace: speed,
    topSpeed: SPEEDING * speed,
    acceleration: PathFollower.accel[entity],
    braking: PathFollower.decel[entity],
  };
}

/** Undefined while it is not on the road. `known` is kept for as long as the actor keeps to it. */
export function actorOf(world: World, conflict: StagedConflict, known?: Known): Actor | undefined {
  const entity = world.roadUsersByName.get(conflict.actor);
  if (entity === undefined) return undefined;
  if (isBuiltInVehicle(world, entity)) return vehicleActor(world, entity, conflict, known);
  const hasPath = hasComponent(world, entity, world.components.PathFollower) || takeOverWalker(world, entity);
  return hasPath ? pathActor(world, entity, conflict, known) : undefined;
}
