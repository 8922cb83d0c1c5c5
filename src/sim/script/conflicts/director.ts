import { query } from "bitecs";
import { Phase } from "../../../../components/script.ts";
import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { type StagedConflict, scriptOf } from "../../../model/scenario/script.ts";
import { hasCrashedWith } from "../../collisions/crashes.ts";
import { direct, ordersOf, resumeVehicle, STAGED } from "../../traffic/orders.ts";
import { emit, type World } from "../../world/world.ts";
import { emitStimulus } from "../actions.ts";
import { type ActorRoute, placeOnRoute, routeOf } from "../route/actor-route.ts";
import { pivotOf } from "../route/course.ts";
import { OFF_COURSE, type Progress, SECOND_PASS_SLACK } from "../route/progress.ts";
import { triggerState } from "../triggers.ts";
import { aheadOfActor, comesFromBehind, laneLimit, runOf, speedBehindRider } from "./actor.ts";
import { type Aim, CrossingAim, lineBesideRider, passingAim, passingLine, runSameWay, type Scene } from "./aim.ts";
import { nextSpeed, planFor, type Run, secondsFor } from "./timing.ts";

/** Seconds by which a meeting may be off and still count. A pass only moves along the road, so it may be off by more. */
const TOLERANCE = { gap: 0.1, clearance: 1 };
/** Seconds before the meeting from which the rider's line counts, and from which the actor only holds its speed. */
const NEAR = 8;
const LAST_MOMENT = 0.25;
/** Metres. */
const CLOSE = 15;
const PULL_OUT_RANGE = 60;
const CLEAR_BY = 6;
/** m/s. An actor that would have to creep waits instead. */
const CREEPING = 1;
const STANDING = 0.05;
/** An actor that is slower than ordered by so many m/s, for so long in all, has something in its way. */
const HELD_UP = { by: 0.1, seconds: 0.3 };

/** Seconds for which a rider who is gaining speed is expected to go on doing so. */
const GAINING = 6;

/** The share of the time at their present speed that the rider may need. Setting off early costs the actor nothing. */
function haste({ components: { Motion } }: World, { rider }: Scene): number {
  const gain = Math.max(0, Motion.acceleration[rider.entity]) * GAINING;
  return rider.speed > CREEPING ? rider.speed / (rider.speed + Math.min(gain, rider.speed / 2)) : 1;
}

/** Why the actor stands whatever it is told, if it does. */
function haltOf(world: World, { actor }: Scene): string | undefined {
  const { stopped, crashed } = ordersOf(world, actor.entity);
  if (crashed) return "the actor was in a collision";
  return stopped ? "the actor was stopped" : undefined;
}

/** Brings one conflict about: times the actor by the rider, commits it, and lets it go afterwards. */
class Director {
  private route?: ActorRoute;
  private riderPlace?: number;
  /** Once committed: what it aims at. */
  private fixed?: Aim;
  private readonly crossing = new CrossingAim();

  constructor(
    readonly conflict: StagedConflict,
    readonly entity: Entity,
    private readonly state: World["components"]["Staging"],
  ) {}

  run(world: World, rider: Entity, progress: Progress, dt: number): void {
    const { x, y } = this.conflict;
    const { path } = progress.course;
    this.riderPlace ??= path.project(x, y, 0, path.length, SECOND_PASS_SLACK).along;
    const scene = this.sceneOf(world, rider, progress, this.riderPlace);
    if (!scene) {
      const hasPassed = progress.along > this.riderPlace && progress.distance < OFF_COURSE;
      if (this.state.phase[this.entity] === Phase.clearing) this.state.phase[this.entity] = Phase.over;
      else if (this.route || hasPassed) this.miss(world, "the actor was not on the road");
      return;
    }
    if (this.state.phase[this.entity] === Phase.timing) this.time(world, scene, dt);
    if (this.state.phase[this.entity] === Phase.committed) this.carryOut(world, scene, dt);
    if (this.state.phase[this.entity] === Phase.clearing) this.clear(world, scene);
    if (this.state.phase[this.entity] !== Phase.over && this.conflict.kind === "clearance")
      this.keepClearance(world, scene);
  }

  private sceneOf(world: World, rider: Entity, progress: Progress, place: number): Scene | undefined {
    const { Body, Motion, LanePlace } = world.components;
    const entity = world.roadUsersByName.get(this.conflict.actor);
    const route = entity === undefined ? undefined : routeOf(world, entity, this.conflict, this.route);
    if (entity === undefined || !route) return undefined;
    this.route = route;
    const size = { length: Body.length[rider], width: Body.width[rider], base: pivotOf(world.scenario.rider) };
    return {
      rider: { entity: rider, path: progress.course.path, place, progress, speed: Motion.speed[rider], ...size },
      actor: {
        ...route,
        entity,
        speed: Motion.speed[entity],
        lateral: LanePlace.lateral[entity],
        along: placeOnRoute(world, entity, route),
      },
    };
  }

  private time(world: World, scene: Scene, dt: number): void {
    const { conflict } = this;
    const { rider, actor } = scene;
    const isComing = rider.speed > STANDING && rider.progress.distance < OFF_COURSE;
    const secondsTo = (place: number): number => (isComing ? (place - rider.progress.along) / rider.speed : Infinity);
    if (conflict.kind === "gap") this.keepBesideRider(world, scene);
    const aim =
      conflict.kind === "gap"
        ? this.crossing.aim(conflict, scene, this.state.lateral[this.entity], secondsTo(rider.place) < NEAR)
        : passingAim(conflict, scene);
    const riderSeconds = secondsTo(aim?.rider ?? rider.place);
    const seconds = riderSeconds - (aim?.lead ?? 0);
    const isDue = Math.min(seconds, riderSeconds) <= Math.max(conflict.commit, dt);
    if (!aim) {
      if (isDue) this.miss(world, "their paths did not cross");
      else direct(world, actor.entity, { speed: 0 });
    } else if (actor.along > aim.actor) {
      this.miss(world, "the rider came too late");
    } else if (isDue) {
      this.commit(world, scene, aim, seconds);
    } else {
      this.approach(world, scene, runOf(world, scene, aim), seconds, dt);
    }
  }

  /** With no bike lane, one that turns across the rider has to overtake them, and keeps that line through the turn. */
  private keepBesideRider(world: World, scene: Scene): void {
    const { actor } = scene;
    const line = lineBesideRider(world, scene);
    if (line === 0 && this.state.lateral[this.entity] === 0) return;
    this.state.lateral[this.entity] = line;
    if (actor.speed > STANDING) direct(world, actor.entity, { lateral: line });
  }

  /**
   * It stands until it has just the time for an ordinary drive there, so that the rider never sees it dawdle. Behind them
   * it is not seen, and keeps up in case they speed up.
   */
  private approach(world: World, scene: Scene, run: Run, seconds: number, dt: number): void {
    const { actor } = scene;
    const gentle = { ...run, acceleration: 0.7 * run.acceleration };
    const usualSeconds = secondsFor(gentle, Math.max(run.meetingSpeed, 0.85 * laneLimit(world, actor.entity)));
    const plan = planFor(run, seconds);
    // One that has just entered from a standstill has driven for a step before it got any order.
    const stands = actor.speed < STANDING + (this.state.speed[this.entity] === 0 ? run.acceleration * dt : 0);
    const waits =
      stands && !comesFromBehind(world, scene)
        ? seconds * haste(world, scene) > usualSeconds + dt
        : plan.cruise < CREEPING && seconds > NEAR;
    if (!waits && stands) resumeVehicle(world, actor.entity);
    const speed = waits ? Math.max(0, actor.speed - run.braking * dt) : nextSpeed(run, plan, dt);
    if (actor.speed < this.state.speed[this.entity] - HELD_UP.by) this.state.heldUpFor[this.entity] += dt;
    this.state.speed[this.entity] = Math.min(speed, speedBehindRider(world, scene));
    direct(world, actor.entity, { speed: this.state.speed[this.entity], ...STAGED });
  }

  private commit(world: World, scene: Scene, aim: Aim, seconds: number): void {
    const late = planFor(runOf(world, scene, aim), seconds).seconds - seconds;
    const halt = haltOf(world, scene);
    if (halt || Math.abs(late) > TOLERANCE[this.conflict.kind]) {
      const whyLate =
        this.state.heldUpFor[this.entity] > HELD_UP.seconds ? "the actor was held up" : "the rider came too soon";
      this.miss(world, halt ?? (late > 0 ? whyLate : "the rider came too late"));
      return;
    }
    this.fixed = aim;
    this.state.dueAt[this.entity] = world.time + seconds;
    this.state.phase[this.entity] = Phase.committed;
    emitStimulus(world, scene.actor.entity, this.conflict.id);
  }

  private carryOut(world: World, scene: Scene, dt: number): void {
    const { actor } = scene;
    const fixed = this.fixed as Aim;
    const run = runOf(world, scene, fixed);
    const seconds = this.state.dueAt[this.entity] - world.time;
    const late = -seconds + Math.min(0, run.distance) / Math.max(actor.speed, CREEPING);
    // A collision stops the actor short of its aim, but they have met.
    const haveCollided = hasCrashedWith(world, actor.entity, scene.rider.entity);
    if (late > TOLERANCE[this.conflict.kind] && !haveCollided) {
      this.miss(world, haltOf(world, scene) ?? "the actor was held up");
    } else if (run.distance <= 0 || haveCollided) {
      this.state.phase[this.entity] = Phase.clearing;
      triggerState(world).happened.add(this.conflict.id);
      this.report(world, "conflict");
    } else {
      const speed = seconds < LAST_MOMENT ? actor.speed : nextSpeed(run, planFor(run, seconds), dt);
      direct(world, actor.entity, { speed: Math.min(speed, speedBehindRider(world, scene)), ...STAGED });
    }
  }

  /** It holds its speed and line until it is well past. */
  private clear(world: World, scene: Scene): void {
    const { rider, actor } = scene;
    const isOvertaking = this.conflict.kind === "clearance" && runSameWay(scene);
    const passed = isOvertaking ? -aheadOfActor(world, scene).along : actor.along - (this.fixed as Aim).actor;
    const isHalted = actor.speed < STANDING && haltOf(world, scene) !== undefined;
    const isGivenUp = isHalted || actor.along - actor.place > 3 * PULL_OUT_RANGE;
    if (passed > actor.length + rider.length + CLEAR_BY || isGivenUp) this.letGo(world);
  }

  /** Beside the rider it gives way to a wobble, but does not follow one that leads away. */
  private keepClearance(world: World, scene: Scene): void {
    const { rider, actor } = scene;
    const ahead = aheadOfActor(world, scene);
    const isOnItsWay =
      actor.speed > STANDING && actor.place - actor.along < Math.max(PULL_OUT_RANGE, NEAR * actor.speed);
    if (!isOnItsWay && !(ahead.along > 0 && ahead.along < PULL_OUT_RANGE && actor.speed > STANDING)) return;
    const isClose = Math.abs(ahead.along) < CLOSE && ahead.distance < CLOSE;
    const { lateral, side } = passingLine(world, this.conflict, scene, isClose);
    const isAlongside = isClose && ahead.along < rider.length;
    this.state.lateral[this.entity] = isAlongside
      ? side * Math.max(side * lateral, side * this.state.lateral[this.entity])
      : lateral;
    direct(world, actor.entity, { lateral: this.state.lateral[this.entity] });
  }

  private miss(world: World, reason: string): void {
    this.report(world, "conflict-missed", reason);
    this.letGo(world);
  }

  private report(world: World, type: "conflict" | "conflict-missed", reason?: string): void {
    const { id, actor, x, y } = this.conflict;
    const text = reason ? `${id}: ${reason}` : id;
    emit(world, { type, subject: actor, other: world.scenario.rider.name, text, x, y });
  }

  private letGo(world: World): void {
    this.state.phase[this.entity] = Phase.over;
    const actor = world.roadUsersByName.get(this.conflict.actor);
    if (actor !== undefined) direct(world, actor, { speed: Number.NaN, lateral: Number.NaN, rank: 0, ignores: 0 });
  }
}

/** What each conflict keeps beside its `Staging`: routes and their overlaps. */
export const directors = defineResource("directors", (world: World) => {
  const { Staging } = world.components;
  const { conflicts } = scriptOf(world);
  return Array.from(
    query(world, [Staging]),
    (entity) => new Director(conflicts[Staging.conflict[entity]], entity, Staging),
  );
});
