import { addComponent, query, removeComponent } from "bitecs";
import { Heed } from "../../../components/traffic.ts";
import { attach, defineResource, type Entity } from "../../base/ecs/world.ts";
import { Path } from "../../base/geometry/path.ts";
import { pointAlong, projectOnto } from "../../base/geometry/polyline.ts";
import { clamp, norm } from "../../base/geometry/scalar.ts";
import { randomStream } from "../../base/random.ts";
import type { VehicleType } from "../../model/demand/demand.ts";
import { drawColour } from "../../model/demand/draws.ts";
import { laneFinder } from "../../model/network/lane-finder.ts";
import { NONE } from "../../model/network/network.ts";
import { type PathActor, scriptOf } from "../../model/scenario/script.ts";
import { kindOf } from "../../model/vehicles/kinds.ts";
import { followGround } from "../bicycle/ground.ts";
import { axleDistance } from "../traffic/map/sweeps.ts";
import { direct } from "../traffic/orders/orders.ts";
import { rateUnder, speedUnder } from "../traffic/state/policy.ts";
import { endJourney, journeys, likedLateral } from "../walkers/journeys.ts";
import { riderOf, spawnRoadUser } from "../world/road-users.ts";
import type { World } from "../world/world.ts";
import { boxAt } from "./route/meeting.ts";

/** Metres that it stays short of others, and beside the rider. */
const BERTH = { ahead: 1, beside: 0.3 };
/** m/s at which it moves to a line that it is told. */
const SIDEWAYS = 2;
/** Metres between the points of a walker's way. */
const WALK_SPACING = 1;

export const followedPaths = defineResource((_: World) => new Map<Entity, Path>());

const entrances = defineResource((world: World) => ({
  waiting: new Set(scriptOf(world).pathActors),
  uses: new Map<string, number>(),
  random: randomStream(world.scenario.seed, "path actors"),
}));

function setOnPath(
  world: World,
  entity: Entity,
  points: { x: number; y: number }[],
  type: VehicleType,
  speed: number,
): void {
  const { PathFollower, FreeMover } = world.components;
  const { accel, decel, emergencyDecel } = type;
  const path = new Path(
    points.map(({ x }) => x),
    points.map(({ y }) => y),
  );
  followedPaths(world).set(entity, path);
  attach(world, entity, PathFollower, { along: 0, lateral: 0, speed, accel, decel, emergencyDecel });
  addComponent(world, entity, FreeMover);
}

/** Used again, an id gets the suffix `#2`, `#3`, … */
export function bringOn(world: World, { id, type, colour, points, speed, startSpeed, reacts }: PathActor): void {
  const { uses, random } = entrances(world);
  const use = (uses.get(id) ?? 0) + 1;
  uses.set(id, use);
  const name = use === 1 ? id : `${id}#${use}`;
  const entity = spawnRoadUser(world, { ...type, name, typeName: type.id, colour: colour ?? drawColour(type, random) });
  setOnPath(world, entity, points, type, speed);
  const { Motion, Pose } = world.components;
  Motion.speed[entity] = startSpeed;
  Pose.z[entity] = laneFinder(world.scenario.network).nearest(points[0].x, points[0].y)?.z ?? 0;
  direct(world, entity, { ignores: reacts ? 0 : Heed.rider });
  place(world, entity, 0);
}

export function bringOnDue(world: World): void {
  const { waiting } = entrances(world);
  for (const actor of waiting) if (actor.depart <= world.time + 1e-6 && waiting.delete(actor)) bringOn(world, actor);
}

/** Has a walker follow the rest of their walk as a path, on which their timing can be told. False for anyone else. */
export function takeOverWalker(world: World, entity: Entity): boolean {
  const { Pose, Journey, Walker, OnCarriageway, LanePlace } = world.components;
  const walk = journeys(world).get(entity);
  if (!walk) return false;
  const plans = walk.plans.slice(Journey.stage[entity]).filter(({ kind }) => kind === "walk");
  const points = [{ x: Pose.x[entity], y: Pose.y[entity] }];
  const [present] = walk.plans[Journey.stage[entity]].legs.slice(Journey.leg[entity]);
  const isWalking = plans[0] === walk.plans[Journey.stage[entity]];
  for (const leg of plans.flatMap(({ legs }, at) => legs.slice(at === 0 && isWalking ? Journey.leg[entity] : 0))) {
    const from = leg === present ? Math.max(leg.from, projectOnto(leg.line, points[0].x, points[0].y).along) : leg.from;
    for (let along = from + WALK_SPACING; along < leg.to + WALK_SPACING; along += WALK_SPACING) {
      const point = pointAlong(leg.line, Math.min(along, leg.to), likedLateral(world, leg, Walker.side[entity]));
      const last = points[points.length - 1];
      if (Math.hypot(point.x - last.x, point.y - last.y) > WALK_SPACING / 2) points.push(point);
    }
  }
  if (points.length < 2) return false;
  endJourney(world, entity, true);
  for (const component of [Walker, Journey, OnCarriageway]) removeComponent(world, entity, component);
  LanePlace.lane[entity] = NONE;
  setOnPath(world, entity, points, walk.report.departure.type, plans[0].pace);
  direct(world, entity, {});
  return true;
}

function place(world: World, entity: Entity, dt: number): void {
  const { Pose, Body, PathFollower, RoadUser } = world.components;
  const path = followedPaths(world).get(entity) as Path;
  const [length, width] = [Body.length[entity], Body.width[entity]];
  // A person turns within a step, not on a wheelbase.
  const base = kindOf(RoadUser.shape[entity]).isOnFoot ? 0.4 : axleDistance(length);
  const { x, y, cos, sin } = boxAt(
    { path, length, width, base },
    PathFollower.along[entity],
    PathFollower.lateral[entity],
  );
  Pose.x[entity] = x + (cos * length) / 2;
  Pose.y[entity] = y + (sin * length) / 2;
  Pose.heading[entity] = Math.atan2(sin, cos);
  followGround(world, entity, dt);
}

/** Those for whom it brakes. A person on foot heeds only the rider, as they squeeze between parked cars. */
function heeded(world: World, entity: Entity, reach: number): Entity[] {
  const { Pose, Body, RoadUser, Orders } = world.components;
  const rider = riderOf(world);
  const ignores = Orders.ignores[entity];
  if (ignores & Heed.others) return [];
  const others = kindOf(RoadUser.shape[entity]).isOnFoot
    ? rider === undefined
      ? []
      : [rider]
    : query(world, [RoadUser]);
  const isNear = (other: Entity): boolean =>
    norm(Pose.x[other] - Pose.x[entity], Pose.y[other] - Pose.y[entity]) < reach + Body.length[other];
  return Array.from(others).filter(
    (other) => other !== entity && !(other === rider && ignores & Heed.rider) && isNear(other),
  );
}

/** Metres that it can go before it has to stand: at the end of its path, or short of whoever is in its way. */
function roomAhead(world: World, entity: Entity, path: Path): number {
  const { Pose, Body, Motion, PathFollower } = world.components;
  const along = PathFollower.along[entity];
  const reach = 4 * Motion.speed[entity] + 5;
  let room = path.length - along;
  for (const other of heeded(world, entity, reach)) {
    const berth = other === riderOf(world) ? BERTH.beside : 0;
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      const back = share * Body.length[other];
      const x = Pose.x[other] - back * Math.cos(Pose.heading[other]);
      const y = Pose.y[other] - back * Math.sin(Pose.heading[other]);
      const at = path.project(x, y, along, along + reach);
      const isInTheWay =
        Math.abs(at.lateral - PathFollower.lateral[entity]) < (Body.width[entity] + Body.width[other]) / 2 + berth;
      if (isInTheWay && at.along > along && at.distance < Math.abs(at.lateral) + 0.5)
        room = Math.min(room, at.along - along - BERTH.ahead - Body.width[other] / 2);
    }
  }
  return Math.max(0, room);
}

export function followPath(world: World, entity: Entity, dt: number): void {
  const { Motion, PathFollower, Orders } = world.components;
  const path = followedPaths(world).get(entity) as Path;
  const speed = Motion.speed[entity];
  const ordered = speedUnder(Orders, entity);
  const rate = rateUnder(Orders, entity);
  const isAbrupt = Orders.stopped[entity] || Orders.crashed[entity];
  const braking = rate || (isAbrupt ? PathFollower.emergencyDecel[entity] : PathFollower.decel[entity]);
  const wanted = clamp(
    ordered >= 0 ? ordered : PathFollower.speed[entity],
    speed - braking * dt,
    speed + (rate || PathFollower.accel[entity]) * dt,
  );
  const safe = Math.sqrt(2 * PathFollower.decel[entity] * roomAhead(world, entity, path));
  const next = Math.max(0, Math.min(wanted, Math.max(safe, speed - PathFollower.emergencyDecel[entity] * dt)));
  Motion.speed[entity] = next;
  Motion.acceleration[entity] = (next - speed) / dt;
  PathFollower.along[entity] = Math.min(path.length, PathFollower.along[entity] + ((speed + next) * dt) / 2);
  const line = (Orders.lateral[entity] || 0) + Orders.swerve[entity];
  PathFollower.lateral[entity] += clamp(line - PathFollower.lateral[entity], -SIDEWAYS * dt, SIDEWAYS * dt);
  place(world, entity, dt);
}
