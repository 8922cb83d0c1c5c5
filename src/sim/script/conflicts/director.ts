import { query } from "bitecs";
import { Phase, Stimulus } from "../../../../components/script.ts";
import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { type StagedConflict, scriptOf } from "../../../model/scenario/script.ts";
import { LATEST_PASS, runSameWay } from "../../../model/scenario/staging-reach.ts";
import { direct, ordersOf, setStaged } from "../../traffic/orders/orders.ts";
import type { Reservation } from "../../traffic/state/reservations.ts";
import { riderOf } from "../../world/road-users.ts";
import type { World } from "../../world/world.ts";
import { emitStimulus } from "../action-events.ts";
import { OFF_COURSE, type Progress } from "../route/progress.ts";
import { triggerState } from "../triggers.ts";
import { type Actor, actorOf, placeOn } from "./actor.ts";
import { type Aim, arrivalAim, CrossingAim, passingAim } from "./aim.ts";
import { Entrant } from "./entrant.ts";
import { riderForecast, STANDING } from "./forecast.ts";
import { Lines } from "./lines.ts";
import { type Pacing, paceTo, paceToPass, runOf } from "./pacing.ts";
import { Referee, TIMING } from "./referee.ts";
import { aheadOfActor, canFallBack, haltOf, haveCollided, type Rider, riderHeadingFor, type Scene } from "./scene.ts";
import { isVisible } from "./sight.ts";
import { AT_PLACE, approachOf, PULLING_OUT, Stage } from "./stage.ts";
import { Standoff } from "./standoff.ts";
import { CREEPING, NEAR, Throttle } from "./throttle.ts";
import { cruisingPlan, nextSpeed, planAt, planFor } from "./timing.ts";

/** Seconds before the rider can be at the place from which its road is reserved. */
const RESERVING = 80;
/** Seconds after a meeting for which the rider's way is kept free at the most. */
const AFTERWARDS = 20;
/** Seconds by which one that passes from ahead may be off its time, which only moves the meeting along the road. */
const PASS_TIMING = 1;
/** Seconds before the meeting from which the actor only holds its speed. */
const LAST_MOMENT = 0.25;
/** Metres by which it is past the rider when it is let go, and beyond the place when it is in any case. */
const CLEAR_BY = 6;
const GIVEN_UP = 200;
/** Metres short of the place from which one that an action took over before the commit plays no part. */
const AWAY = 60;

/** Brings one conflict about: reserves its road, times the actor by the rider, commits it, and lets it go afterwards. */
class Director {
  /** While it needs one. */
  reservation: Reservation | undefined;
  private actor?: Actor;
  private riderPlace?: number;
  /** What it aims at, once committed. */
  private fixed?: Aim;
  private readonly referee: Referee;
  private readonly stage: Stage;
  private readonly crossing = new CrossingAim();
  private readonly standoff = new Standoff();
  private readonly lines: Lines;
  private readonly throttle: Throttle;
  private entrant: Entrant | undefined;

  constructor(
    private readonly world: World,
    readonly conflict: StagedConflict,
    readonly entity: Entity,
  ) {
    this.referee = new Referee(world, conflict);
    this.stage = new Stage(conflict);
    this.lines = new Lines(world, conflict);
    this.throttle = new Throttle(world, entity, this.lines);
    this.entrant = conflict.entrant && new Entrant(conflict, conflict.entrant.type, conflict.entrant.colour);
  }

  get phase(): Phase {
    return this.state.phase[this.entity];
  }

  private set phase(phase: Phase) {
    this.state.phase[this.entity] = phase;
  }

  private get state(): World["components"]["Staging"] {
    return this.world.components.Staging;
  }

  run(entity: Entity, progress: Progress, dt: number): void {
    const { world, conflict } = this;
    this.riderPlace ??= placeOn(progress.course.path, conflict);
    const rider = riderHeadingFor(world, entity, progress, this.riderPlace);
    this.reservation = undefined;
    if (this.phase === Phase.over) {
      if (this.entrant?.leaveIfUnseen(world, rider)) this.entrant = undefined;
      if (rider.progress.along > rider.place + AT_PLACE) this.state.stimulus[this.entity] = Stimulus.given;
      this.lines.releaseIfDue();
      this.keepRidersWay(rider);
      return;
    }
    const isNear = riderForecast(world).soonestSecondsTo(rider.place) < RESERVING;
    const coming = isNear && this.entrant?.hasEntered === false ? this.entrant.approach(world, rider) : undefined;
    if (coming) this.entrant?.enterIfDue(world, rider);
    const actor = actorOf(world, conflict, this.actor);
    if (actor) this.direct({ rider, actor }, dt);
    else this.doWithoutActor(rider);
    this.actor = actor ?? this.actor;
    if ((this.phase as Phase) === Phase.over) this.keepRidersWay(rider);
    if (!isNear || (this.phase as Phase) === Phase.over) return;
    this.stage.reserve(world, rider, actor ? approachOf(conflict, actor, this.lines.isPulledOut) : coming);
    this.reservation = this.stage.reservation;
  }

  /** On every tick, so that a reaction time is not a step too short. One who is never seen gives no stimulus. */
  watchSight(rider: Entity): void {
    const { world, actor } = this;
    if (this.state.stimulus[this.entity] !== Stimulus.awaitsSight || !actor) return;
    const isOnRoad = world.roadUsersByName.get(this.conflict.actor) === actor.entity;
    if (isOnRoad && isVisible(world, rider, actor.entity)) this.stimulate(actor);
  }

  /** After the actor has gone, until the rider is through as well. */
  private keepRidersWay(rider: Rider): void {
    const { world, state, entity } = this;
    const isComing = rider.progress.along < rider.place + AT_PLACE && world.time < state.dueAt[entity] + AFTERWARDS;
    if (!this.fixed || this.conflict.kind === "clearance" || !isComing) return;
    this.stage.reserve(world, rider, undefined);
    this.reservation = this.stage.reservation;
  }

  private doWithoutActor({ progress, place }: Rider): void {
    const hasPassed = progress.along > place && progress.distance < OFF_COURSE;
    if (this.phase === Phase.clearing) this.phase = Phase.over;
    else if (hasPassed && this.entrant) this.miss("the actor could not be brought on out of sight");
    else if (this.actor || hasPassed) this.miss("the actor was not on the road");
  }

  private direct(scene: Scene, dt: number): void {
    const { world, fixed } = this;
    const { rider, actor } = scene;
    if (!this.actor) setStaged(world, actor.entity, true);
    const hasOwnSpeed = ordersOf(world, actor.entity).toSpeed >= 0;
    if (this.phase <= Phase.committed && hasOwnSpeed) this.handOver(scene);
    if (this.phase === Phase.overridden && !hasOwnSpeed && !fixed) this.takeBack();
    this.referee.watch(rider);
    if (this.phase === Phase.timing) this.time(scene, dt);
    if (this.phase === Phase.committed) this.carryOut(scene, dt);
    if (this.phase === Phase.overridden) this.lookOn(scene);
    if (this.phase === Phase.clearing) this.clear(scene);
    if (this.phase > Phase.timing && this.phase < Phase.over && this.conflict.kind === "clearance")
      this.lines.passing.steer(world, scene, dt);
  }

  private overtakes(scene: Scene): boolean {
    return this.conflict.kind === "clearance" && runSameWay(scene);
  }

  private aimAt(scene: Scene): Aim | undefined {
    const { world, conflict } = this;
    if (conflict.kind === "clearance") return passingAim(conflict, scene);
    if (conflict.kind === "timeToArrival") return arrivalAim(conflict, scene);
    return this.crossing.aim(
      conflict,
      scene,
      this.lines.line,
      riderForecast(world).secondsTo(scene.rider.place) < NEAR,
    );
  }

  private time(scene: Scene, dt: number): void {
    const { world, conflict } = this;
    const { rider, actor } = scene;
    const forecast = riderForecast(world);
    if (conflict.kind !== "clearance") this.lines.keepBesideRider(scene, this.stage.reservation.queued);
    const aim = this.aimAt(scene);
    this.standoff.watch(scene, dt);
    if (!aim) {
      if (forecast.secondsTo(rider.place) <= Math.max(conflict.commit, dt)) this.miss("their paths did not cross");
      else this.throttle.order(scene, 0, dt);
    } else if (this.overtakes(scene)) {
      this.timePass(scene, aim, dt);
    } else if (this.standoff.isStuck) {
      this.miss("each waited for the other");
    } else if (actor.along > aim.actor) {
      this.miss("the rider came too late");
    } else {
      const pacing = paceTo(scene, aim, forecast);
      // One who has only a few steps to go is committed as they set off.
      const isNear = Math.min(pacing.seconds, pacing.seconds + aim.lead) <= Math.max(conflict.commit, dt);
      const isDue = isNear && !this.throttle.waits(scene, pacing, dt);
      const late = pacing.plan.seconds - pacing.seconds;
      if (conflict.kind === "clearance" && !isDue) this.lines.pullOutIfDue(scene, pacing.seconds <= PULLING_OUT, dt);
      if (!isDue) this.approach(scene, pacing, dt);
      else if (Math.abs(late) <= (conflict.kind === "clearance" ? PASS_TIMING : TIMING)) this.commit(scene, pacing);
      else this.miss(haltOf(world, scene) ?? (late > 0 ? this.throttle.whyLate() : "the rider came too late"));
    }
  }

  /** It does not pull out until everyone between it and the rider has gone by, and the last of those who come the other way. */
  private timePass(scene: Scene, aim: Aim, dt: number): void {
    const { world, conflict } = this;
    const { queued, isOccupied } = this.stage.reservation;
    const isQueued = queued > 0 || isOccupied;
    const pacing = paceToPass(scene, aim, riderForecast(world), isQueued ? PULLING_OUT : 0);
    const isAhead = aheadOfActor(world, scene).along < 0;
    const isDue = pacing.seconds <= PULLING_OUT && !isQueued && !isAhead;
    if (pacing.isFeasible && pacing.seconds <= Math.max(conflict.commit, dt) && !isAhead) this.commit(scene, pacing);
    // To swing back in would be to hit a rider who has braked, so it passes here and now.
    else if (!isDue && this.lines.passing.hasBegun && !canFallBack(world, scene))
      this.commit(scene, { aim: { ...aim, actor: scene.actor.along }, seconds: 0 });
    else if (scene.rider.progress.along > aim.rider + LATEST_PASS)
      this.miss(haltOf(world, scene) ?? this.throttle.whyLate());
    else {
      this.lines.pullOutIfDue(scene, isDue, dt);
      this.approach(scene, pacing, dt);
    }
  }

  private approach(scene: Scene, pacing: Pacing, dt: number): void {
    const speed = this.throttle.approach(scene, pacing, dt);
    if (speed > STANDING && this.conflict.stimulus === "visible")
      this.state.stimulus[this.entity] ||= Stimulus.awaitsSight;
  }

  private commit(scene: Scene, { aim, seconds }: Omit<Pacing, "plan">): void {
    const { world, state, entity } = this;
    const { rider, actor } = scene;
    const halt = haltOf(world, scene);
    if (halt) {
      this.miss(halt);
      return;
    }
    this.fixed = aim;
    this.referee.noteCommit(rider);
    state.dueAt[entity] = world.time + seconds;
    this.phase = Phase.committed;
    if (this.conflict.stimulus === "commit") this.stimulate(actor);
    else state.stimulus[entity] ||= Stimulus.awaitsSight;
  }

  private stimulate(actor: Actor): void {
    this.state.stimulus[this.entity] = Stimulus.given;
    emitStimulus(this.world, actor.entity, this.conflict.id);
  }

  /** An action has set its speed, so it is left to that. */
  private handOver({ actor }: Scene): void {
    this.phase = Phase.overridden;
    this.referee.speedAtOverride = actor.speed;
    // Otherwise only the conditions without the action would have reaction times.
    const isUnderWay = actor.speed > STANDING && actor.place - actor.along < AWAY;
    if (isUnderWay && !this.fixed && this.conflict.stimulus === "commit") this.stimulate(actor);
    direct(this.world, actor.entity, { speed: Number.NaN });
  }

  private takeBack(): void {
    this.phase = Phase.timing;
    this.referee.speedAtOverride = undefined;
  }

  /** An overridden conflict takes place as the rider gets there, unless the actor is nowhere near. */
  private lookOn(scene: Scene): void {
    const { rider, actor } = scene;
    if (haveCollided(this.world, scene)) this.meet();
    else if (rider.progress.along < rider.place) return;
    else if (!this.fixed && actor.place - actor.along > AWAY) this.miss("an action kept the actor away");
    else this.meet();
  }

  private carryOut(scene: Scene, dt: number): void {
    const { world } = this;
    const { actor } = scene;
    const fixed = this.fixed as Aim;
    const run = runOf(scene, fixed);
    const seconds = this.state.dueAt[this.entity] - world.time;
    const isPass = this.conflict.kind === "clearance";
    const late = -seconds + Math.min(0, run.distance) / Math.max(actor.speed, CREEPING);
    const hasArrived = isPass ? aheadOfActor(world, scene).along <= 0 : run.distance <= 0;
    // A collision stops the actor short of its aim, but they have met.
    if (haveCollided(this.world, scene)) this.meet();
    else if (!isPass && late > TIMING) this.miss(haltOf(world, scene) ?? "the actor was held up");
    else if (hasArrived) this.arrive(scene, late);
    else if (isPass && (haltOf(world, scene) || actor.along - actor.place > GIVEN_UP)) this.giveUpPass(scene);
    else if (isPass)
      this.throttle.order(scene, run.distance > 0 ? nextSpeed(cruisingPlan(run, seconds), dt) : fixed.speed, dt);
    else
      this.throttle.order(
        scene,
        seconds < LAST_MOMENT ? nextSpeed(planAt(run, actor.speed), dt) : nextSpeed(planFor(run, seconds), dt),
        dt,
      );
  }

  /** One who outruns the actor after the commit has had the conflict that was asked for, with this as its result. */
  private giveUpPass(scene: Scene): void {
    const halt = haltOf(this.world, scene);
    if (this.referee.hasEvaded && !halt) this.meet();
    else this.miss(halt ?? "the actor was held up");
  }

  private arrive(scene: Scene, late: number): void {
    this.meet();
    this.referee.judgeArrival(scene.actor.speed, late);
  }

  private meet(): void {
    this.phase = Phase.clearing;
    triggerState(this.world).happened.add(this.conflict.id);
    this.referee.report("conflict");
  }

  /** It holds its speed and line until it is well past, and so does the traffic until the rider is. */
  private clear(scene: Scene): void {
    const { world, fixed } = this;
    const { rider, actor } = scene;
    const isPass = this.conflict.kind === "clearance";
    const passed = isPass ? -aheadOfActor(world, scene).along : actor.along - (fixed?.actor ?? actor.place);
    const isPassing = isPass && (actor.speed > rider.speed || !runSameWay(scene));
    const isTakenOver = ordersOf(world, actor.entity).toSpeed >= 0 && !isPassing;
    const isHalted = actor.speed < STANDING && haltOf(world, scene) !== undefined;
    const isGivenUp = isHalted || isTakenOver || !fixed || actor.along - actor.place > GIVEN_UP;
    if (isPass)
      this.referee.judgeClearance(this.lines.passing.least, isGivenUp || passed > actor.length + rider.length);
    if (isGivenUp || passed > actor.length + rider.length + CLEAR_BY) this.letGo();
  }

  private miss(reason: string): void {
    this.referee.report("conflict-missed", reason);
    this.state.stimulus[this.entity] = Stimulus.given;
    this.letGo(riderOf(this.world));
  }

  private letGo(rider?: Entity): void {
    const { world } = this;
    this.phase = Phase.over;
    const actor = world.roadUsersByName.get(this.conflict.actor);
    if (actor === undefined) return;
    setStaged(world, actor, false);
    direct(world, actor, { speed: Number.NaN });
    this.lines.release(rider);
  }
}

/** What each conflict keeps beside its `Staging`: routes, their overlaps, and its stretches of road. */
export const directors = defineResource((world: World) => {
  const { Staging } = world.components;
  const { conflicts } = scriptOf(world);
  return Array.from(
    query(world, [Staging]),
    (entity) => new Director(world, conflicts[Staging.conflict[entity]], entity),
  );
});
