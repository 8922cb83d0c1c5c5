import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
import { toTicks } from "../../../base/time.ts";
import type { EdgeIndex, Link } from "../../../model/network/network.ts";
import { hasFinish, scriptOf } from "../../../model/scenario/script.ts";
import { KINDS } from "../../../model/vehicles/kinds.ts";
import { fullCurvature } from "../../bicycle/drive.ts";
import { driveOf, type Wish } from "../../bicycle/handling.ts";
import { hasCrashedWith } from "../../collisions/crashes.ts";
import type { World } from "../../world/world.ts";
import { buildCourse, pivotOf } from "../route/course.ts";
import { courseFrom, OFF_COURSE, type Progress, routeProgress, Tracker } from "../route/progress.ts";
import { gapChoice } from "./gap-choice.ts";
import { type Approach, junctionLimits } from "./junctions.ts";
import { accelerationFor, bendLimits, type Limit } from "./limits.ts";
import { Lookout } from "./lookout.ts";
import { roadUsersAround } from "./obstacles.ts";
import { shoulderLimits } from "./shoulder.ts";
import { curvatureToFollow } from "./steering.ts";
import { edgeToJoin, wanderFrom } from "./wander.ts";

/** Ticks. It thinks on one that the traffic leaves free. */
const THINKING = { period: toTicks(0.1), delay: toTicks(0.05) };
/** Metres of course left at which a wandering rider picks more. */
const SHORT_COURSE = 200;
/** After a warning it slows to this share of its speed, for so many seconds. */
const CAUTION = { share: 0.35, seconds: 3, braking: 2.5 };
/** Below this speed, in m/s, for so many seconds it counts as wedged, and backs up for `backing` seconds. */
const WEDGED = { speed: 0.15, seconds: 2, backing: 1.5 };
/** Seconds for which it may be stuck after a collision with a vehicle, and for which it then backs out of its way. */
const MAKING_ROOM = { after: 8, backing: 4 };

/** Rides like a careful person: along the route, and without one or beyond it wherever the seed leads. */
class Pilot {
  /** When the rider was last warned, in seconds of simulation time. */
  warnedAt = Number.NEGATIVE_INFINITY;
  stoppedAt?: Link;
  private tracker?: Tracker;
  private limits: (Limit & { from: number })[] = [];
  private cruise = 0;
  /** Seconds for which it has tried in vain to move, and those for which it will still back up. */
  private wedgedFor = 0;
  private backing = 0;
  /** When it makes room after a collision, unless it has got away by then. */
  private makesRoomAt = Number.POSITIVE_INFINITY;
  /** What it expects its steering to have come to. The real curvature would mislead it: a bicycle first swings the other way. */
  private curvature = 0;
  private readonly lookout = new Lookout();

  /** What to ask of the bicycle or car in this tick. */
  ride(world: World, rider: Entity, dt: number): Wish {
    const { Motion } = world.components;
    if (world.tick % THINKING.period === THINKING.delay || world.tick === 0) this.think(world, rider);
    const progress = this.tracker?.progress(world, rider);
    if (!progress) return { curvature: 0, acceleration: -1 };
    const speed = Motion.speed[rider];
    const { manner } = KINDS[world.scenario.rider.vehicle].ridden;
    const asked = this.limits.map((limit) =>
      accelerationFor(speed, { speed: limit.speed, distance: limit.distance - (progress.along - limit.from) }),
    );
    const cruising = Math.max(-CAUTION.braking, accelerationFor(speed, { distance: 0, speed: this.wanted(world) }));
    const acceleration = Math.min(manner.pull, cruising, ...asked);
    if (this.backsUp(speed, acceleration > 0, dt)) return { curvature: 0, acceleration: -1, backs: true };
    return { curvature: this.steer(world, rider, progress, manner.lag, dt), acceleration };
  }

  /** Where it cannot get away, or stands too close to steer round something, it first backs up a little. */
  private backsUp(speed: number, wantsToGo: boolean, dt: number): boolean {
    const isStanding = Math.abs(speed) < WEDGED.speed;
    this.wedgedFor = isStanding && wantsToGo && this.backing <= 0 ? this.wedgedFor + dt : 0;
    if (this.wedgedFor > (this.lookout.isTooClose ? 0 : WEDGED.seconds)) this.backing = WEDGED.backing;
    else if (speed < 0 || isStanding) this.backing -= dt;
    return this.backing > 0;
  }

  /** Otherwise each would wait for the other. */
  private recoverFromCrash(world: World, rider: Entity, { speed, others }: Approach): void {
    if (this.backing <= 0 && others.some((other) => hasCrashedWith(world, other, rider))) {
      this.makesRoomAt = Math.min(this.makesRoomAt, world.time + MAKING_ROOM.after);
    }
    const isUnderWay = speed > WEDGED.speed;
    if (!isUnderWay && world.time < this.makesRoomAt) return;
    if (!isUnderWay) this.backing = MAKING_ROOM.backing;
    this.makesRoomAt = Number.POSITIVE_INFINITY;
  }

  private wanted(world: World): number {
    const since = world.time - this.warnedAt - scriptOf(world).autopilot.reaction;
    return since >= 0 && since < CAUTION.seconds ? this.cruise * CAUTION.share : this.cruise;
  }

  private steer(world: World, rider: Entity, { course, along }: Progress, lag: number, dt: number): number {
    const { Pose, Motion } = world.components;
    const [heading, speed] = [Pose.heading[rider], Motion.speed[rider]];
    const rearToFront = pivotOf(world.scenario.rider);
    const [x, y] = [Pose.x[rider] - Math.cos(heading) * rearToFront, Pose.y[rider] - Math.sin(heading) * rearToFront];
    const rear = course.path.project(x, y, along - 2 * rearToFront, along);
    const error = rear.lateral - this.lookout.aim;
    const tracking = { along: rear.along, error, heading, speed, curvature: this.curvature };
    const wanted = curvatureToFollow(course.path, tracking, lag);
    const most = fullCurvature(driveOf(world, rider), speed);
    this.curvature += ((clamp(wanted, -most, most) - this.curvature) * dt) / lag;
    return wanted;
  }

  private think(world: World, rider: Entity): void {
    const { network, rider: setup } = world.scenario;
    const progress = this.findWay(world, rider);
    if (!progress) return;
    const { course, along } = progress;
    const { manner } = KINDS[setup.vehicle].ridden;
    const leg = course.legs.find(({ end }) => end > along) ?? course.legs[course.legs.length - 1];
    const cruise = scriptOf(world).autopilot.speed ?? manner.cruise ?? network.lanes[leg.lane].speed;
    const approach = {
      progress,
      speed: world.components.Motion.speed[rider],
      cruise,
      others: gapChoice(world).withoutStream(rider, roadUsersAround(world, rider)),
    };
    this.cruise = cruise;
    this.recoverFromCrash(world, rider, approach);
    this.limits = [
      ...bendLimits(course.path, along, cruise, manner.sideways),
      ...junctionLimits(world, approach, this),
      ...gapChoice(world).limits(rider, approach),
      ...shoulderLimits(world, rider, approach),
      ...this.lookout.look(world, rider, approach),
      ...(hasFinish(world) ? [] : [{ distance: course.path.length - along - 1, speed: 0 }]),
    ].map((limit) => ({ ...limit, from: along }));
  }

  private findWay(world: World, rider: Entity): Progress | undefined {
    const { Pose } = world.components;
    const pose = { x: Pose.x[rider], y: Pose.y[rider], heading: Pose.heading[rider] };
    const onRoute = routeProgress(world, rider);
    if (onRoute && (hasFinish(world) || (!this.tracker && onRoute.distance < OFF_COURSE))) {
      this.tracker ??= new Tracker(onRoute.course, pose.x, pose.y);
    } else if (!this.tracker || this.tracker.progress(world, rider).distance > OFF_COURSE) {
      const edge = edgeToJoin(world, pose);
      if (edge === undefined) return undefined;
      this.tracker = new Tracker(courseFrom(world, [edge], pose.x, pose.y), pose.x, pose.y);
    }
    if (!hasFinish(world)) this.tracker = extended(world, this.tracker.progress(world, rider), pose) ?? this.tracker;
    return this.tracker.progress(world, rider);
  }
}

export const riderPilot = defineResource("rider-pilot", (_: World) => new Pilot());

/** A course that goes on further, if this one nears its end. It keeps the road before, so that the line stays as it is. */
function extended(world: World, { course, along }: Progress, pose: { x: number; y: number }): Tracker | undefined {
  const { path, legs } = course;
  if (path.length - along > SHORT_COURSE) return undefined;
  const further = wanderFrom(world, legs[legs.length - 1].edge);
  if (further.length === 0) return undefined;
  const kept = legs.slice(
    Math.max(
      0,
      legs.findLastIndex(({ end }) => end < along),
    ),
  );
  const route: EdgeIndex[] = [...kept.map(({ edge }) => edge), ...further];
  const { network, rider } = world.scenario;
  const longer = buildCourse(network, route, kept[0].lane, { vehicle: rider.vehicle, ...scriptOf(world).autopilot });
  return new Tracker(longer, pose.x, pose.y);
}
