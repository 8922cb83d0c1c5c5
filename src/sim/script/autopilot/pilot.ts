import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import type { PathPoint } from "../../../base/geometry/path.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
import { TICK_SECONDS, toTicks } from "../../../base/time.ts";
import type { EdgeIndex, Link } from "../../../model/network/network.ts";
import { cruiseOf } from "../../../model/scenario/rider.ts";
import { hasFinish, scriptOf, stagesAnything } from "../../../model/scenario/script.ts";
import { KINDS } from "../../../model/vehicles/kinds.ts";
import { fullCurvature } from "../../bicycle/drive.ts";
import type { Wish } from "../../bicycle/handling.ts";
import { lookAgainAt } from "../../collisions/vicinity.ts";
import type { World } from "../../world/world.ts";
import { buildCourse, type Course } from "../route/course.ts";
import { courseFrom, OFF_COURSE, type Progress, routeProgress, Tracker } from "../route/progress.ts";
import { Backing } from "./backing.ts";
import { Detour } from "./detour.ts";
import { gapChoice } from "./gap-choice.ts";
import { Guard } from "./guard.ts";
import { type Approach, junctionLimits } from "./junctions.ts";
import { KerbDrill } from "./kerbs.ts";
import { accelerationFor, bendLimits, type Limit, lookAhead } from "./limits.ts";
import { Lookout } from "./lookout.ts";
import { Neighbourhood } from "./neighbours.ts";
import { obstaclesAlong, roadUsersAround } from "./obstacles.ts";
import { Shortcut } from "./shortcut.ts";
import { shoulderLimits } from "./shoulder.ts";
import { rearAxleOf, stanceOf } from "./stance.ts";
import { curvatureToFollow } from "./steering.ts";
import { edgeToJoin, strollFrom, wanderFrom } from "./wander.ts";

/** Ticks between two looks, which fall on one that the traffic leaves free. At ease it looks less often, unless anything is staged. */
const LOOKING = { period: toTicks(0.1), atEase: toTicks(0.3), delay: toTicks(0.05) };
/** m/s: below which it waits, and above which it rides freely. */
const AT_EASE = { waiting: 0.01, riding: 2.5 };
/** Metres of course left at which a wandering rider picks more. */
const SHORT_COURSE = 200;
const SHORT_WALK = 6;
/** After a warning it slows to this share of its speed, for so many seconds. */
const CAUTION = { share: 0.35, seconds: 3, braking: 2.5 };
/** m/s. Below this it is not trying to get on, but moving up in a queue. */
const CRAWLING = 0.7;

/** Rides like a careful person: along the route, and without one or beyond it wherever the seed leads. */
class Pilot {
  /** When the rider was last warned, in seconds of simulation time. */
  warnedAt = Number.NEGATIVE_INFINITY;
  stoppedAt?: Link;
  private tracker?: Tracker;
  /** Taken up at the next look, since the limits of this one lie along the old course. */
  private nextCourse: Course | undefined;
  /** Of the last look, and the metres along the course from which they count. */
  private limits: Limit[] = [];
  private lookedFrom = 0;
  private looksAt = 0;
  /** Seconds by which it put off the last look, because it was at ease. */
  private putOff = 0;
  private cruise = 0;
  /** What it expects its steering to have come to. The real curvature would mislead it: a bicycle first swings the other way. */
  private curvature = 0;
  private readonly neighbourhood = new Neighbourhood();
  private readonly lookout = new Lookout();
  private readonly detour = new Detour();
  private readonly guard = new Guard();
  private readonly backing = new Backing();
  private readonly shortcut = new Shortcut();
  private readonly kerbDrill = new KerbDrill();

  /** What to ask of the bicycle or car in this tick. */
  ride(world: World, rider: Entity, dt: number): Wish {
    const { Motion } = world.components;
    if (world.tick >= this.looksAt) {
      this.think(world, rider);
      this.planNextLook(world, Motion.speed[rider]);
    }
    const progress = this.tracker?.progress(world, rider);
    if (!progress) return { curvature: 0, acceleration: -1 };
    const speed = Motion.speed[rider];
    const { manner, turning } = KINDS[world.scenario.rider.vehicle].ridden;
    const cruising = Math.max(-CAUTION.braking, accelerationFor(speed, { distance: 0, speed: this.wanted(world) }));
    let acceleration = Math.min(manner.pull, cruising);
    for (const limit of this.limits)
      acceleration = Math.min(acceleration, accelerationFor(speed, limit, progress.along - this.lookedFrom));
    const backs = this.backing.goesOn(speed, acceleration > 0, dt);
    const curvature = backs ? 0 : this.steer(world, rider, progress, manner.lag);
    const most = fullCurvature(turning, speed);
    this.curvature += ((clamp(curvature, -most, most) - this.curvature) * dt) / manner.lag;
    return { curvature, acceleration: backs ? -1 : acceleration, backs };
  }

  private planNextLook(world: World, speed: number): void {
    const { lookout, guard, detour, backing, limits } = this;
    const waits = Math.abs(speed) < AT_EASE.waiting && limits.some((limit) => accelerationFor(0, limit) <= 0);
    const ridesFreely = speed > AT_EASE.riding && !lookout.seesDanger && !guard.seesDanger;
    const isAtEase =
      (waits || ridesFreely) && detour.aim === 0 && detour.isClear && !backing.isUnderWay && !this.nextCourse;
    const wait = isAtEase && !stagesAnything(world) ? LOOKING.atEase : LOOKING.period;
    this.looksAt = world.tick + wait - ((world.tick + LOOKING.period - LOOKING.delay) % LOOKING.period);
    this.putOff = (wait - LOOKING.period) * TICK_SECONDS;
    lookAgainAt(world, this.looksAt);
  }

  private wanted(world: World): number {
    const since = world.time - this.warnedAt - scriptOf(world).autopilot.reaction;
    return since >= 0 && since < CAUTION.seconds ? this.cruise * CAUTION.share : this.cruise;
  }

  private steer(world: World, rider: Entity, progress: Progress, lag: number): number {
    const { Pose, Motion } = world.components;
    const { along, lateral } = rearAxleOf(world, rider, progress);
    const heading = Pose.heading[rider];
    const speed = Motion.speed[rider];
    const tracking = { along, error: lateral - this.detour.aim, heading, speed, curvature: this.curvature };
    return curvatureToFollow(progress.course.path, tracking, lag);
  }

  private think(world: World, rider: Entity): void {
    const { network, rider: setup } = world.scenario;
    const progress = this.findWay(world, rider);
    if (!progress) return;
    const { course, along } = progress;
    const { manner } = KINDS[setup.vehicle].ridden;
    const leg = course.legs.find(({ end }) => end > along) ?? course.legs[course.legs.length - 1];
    const cruise = scriptOf(world).autopilot.speed ?? cruiseOf(setup) ?? network.lanes[leg.lane].speed;
    const approach = {
      progress,
      speed: world.components.Motion.speed[rider],
      cruise,
      others: gapChoice(world).withoutStream(rider, roadUsersAround(world, rider)),
    };
    this.cruise = cruise;
    const bends = bendLimits(course.path, along, cruise, manner.sideways);
    this.limits = [
      ...bends,
      ...junctionLimits(world, approach, this),
      ...gapChoice(world).limits(rider, approach),
      ...(course.kerbs ? this.kerbDrill.limits(world, approach) : shoulderLimits(world, rider, approach)),
      ...this.keepClear(world, rider, approach, bends),
      ...(hasFinish(world) ? [] : [{ distance: course.path.length - along - 1, speed: 0 }]),
    ];
    this.lookedFrom = along;
  }

  /** Picks its line among whatever is near, and gives the limits that keep it from touching any of that. */
  private keepClear(world: World, rider: Entity, approach: Approach, bends: Limit[]): Limit[] {
    const { lookout, detour, guard, backing } = this;
    const range = lookAhead(approach.cruise);
    const neighbours = this.neighbourhood.look(world, rider, approach.others, range);
    const obstacles = obstaclesAlong(world, neighbours, approach.progress, range);
    const stance = stanceOf(world, rider, approach, this.curvature);
    const { avoided, edging } = lookout.pickAvoided(world, stance, approach.progress, obstacles, guard.blockers);
    const surroundings = { world, rider, stance, neighbours, slowings: [...bends, ...edging] };
    const roomWanted = detour.plan(surroundings, avoided);
    if (roomWanted > 0) backing.start(roomWanted);
    backing.watch(surroundings);
    // Objects that leave no way round are meant to close the road, and a shortcut on foot would leave out a kerb.
    const isClosed = !detour.isClear && avoided.some(({ neighbour }) => neighbour.entity === undefined);
    const mayCut = !isClosed && !approach.progress.course.kerbs;
    const isTrying = mayCut && (detour.findsNoWay || Math.abs(approach.speed) > CRAWLING);
    this.nextCourse = this.shortcut.find(
      surroundings,
      approach.progress,
      isTrying ? LOOKING.period * TICK_SECONDS + this.putOff : 0,
    );
    return [
      ...edging,
      ...lookout.limits(world, rider, approach, obstacles, detour, world.time - this.putOff),
      ...guard.limits(surroundings, detour.aim, world.time - this.putOff),
    ];
  }

  private findWay(world: World, rider: Entity): Progress | undefined {
    const { Pose } = world.components;
    const pose = { x: Pose.x[rider], y: Pose.y[rider], heading: Pose.heading[rider] };
    const onRoute = routeProgress(world, rider);
    if (onRoute && (hasFinish(world) || (!this.tracker && onRoute.distance < OFF_COURSE))) {
      this.tracker ??= new Tracker(onRoute.course, pose.x, pose.y);
    } else if (!this.tracker || this.tracker.progress(world, rider).distance > OFF_COURSE) {
      const course = courseToJoin(world, pose);
      if (!course) return undefined;
      this.tracker = new Tracker(course, pose.x, pose.y);
    }
    if (this.nextCourse) {
      this.tracker = new Tracker(this.nextCourse, pose.x, pose.y);
      this.nextCourse = undefined;
      this.detour.aim = 0;
    }
    if (!hasFinish(world)) this.tracker = extended(world, this.tracker.progress(world, rider), pose) ?? this.tracker;
    return this.tracker.progress(world, rider);
  }
}

export const riderPilot = defineResource((_: World) => new Pilot());

function courseToJoin(world: World, pose: PathPoint): Course | undefined {
  if (KINDS[world.scenario.rider.vehicle].isOnFoot) return strollFrom(world, pose);
  const edge = edgeToJoin(world, pose);
  return edge === undefined ? undefined : courseFrom(world, [edge], pose.x, pose.y);
}

/** A course that goes on further, if this one nears its end. It keeps the road before, so that the line stays as it is. */
function extended(world: World, { course, along }: Progress, pose: PathPoint): Tracker | undefined {
  const { path, legs } = course;
  if (course.kerbs) {
    const stroll =
      path.length - along < SHORT_WALK &&
      course.kerbs.every(({ acrossAt }) => acrossAt < along) &&
      strollFrom(world, pose);
    return stroll ? new Tracker(stroll, pose.x, pose.y) : undefined;
  }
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
