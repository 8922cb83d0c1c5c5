import { hasComponent } from "bitecs";
import { Signal } from "../../../../components/road-user.ts";
import { Activity, Manoeuvre, Ordered, Rest, Trait } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { dawdledSpeed } from "../following/dawdling.ts";
import { IntelligentDriver } from "../following/idm.ts";
import { rateUnder } from "../state/policy.ts";
import { definePart } from "../state/traffic.ts";
import { accelerationLimitsOf, eased } from "./acceleration-limits.ts";
import { lookAheadOf } from "./look-ahead.ts";
import { restingOf } from "./rest.ts";

/** m/s² of braking from which the brake lights show. */
const BRAKE_LIGHTS = 0.5;
/** A turn is indicated from so many metres, plus so many seconds, before it. */
const INDICATING = { metres: 25, seconds: 2 };
/** A sideways move of less than this many metres is not indicated. */
const SMALL_MOVE = 0.75;
/** The hardest braking short of an emergency in m/s², and the metres that it may take longer. */
const FIRM = { decel: 5.5, spare: 0.5 };

/** Chooses each vehicle's acceleration until the next step, and what its lamps show. */
export const driverOf = definePart((traffic) => {
  const { Policy, Motion, Lamps, Driver, Manner, Drive, Way, Sideways, Orders, world, tracks, passages } = traffic;
  const { restOf, isSteady } = restingOf(traffic);
  const limits = accelerationLimitsOf(traffic);
  const lookAhead = lookAheadOf(traffic);
  const idm = new IntelligentDriver();
  const keepsRight = tracks.inward > 0;
  const inwardIndicator = keepsRight ? Signal.leftIndicator : Signal.rightIndicator;
  const outwardIndicator = keepsRight ? Signal.rightIndicator : Signal.leftIndicator;

  function decide(vehicle: Entity): void {
    const acceleration = accelerationOf(vehicle);
    Drive.aim[vehicle] = limits.aim;
    accelerate(vehicle, acceleration);
    if (Drive.speed[vehicle] === 0 && acceleration === 0) Drive.rest[vehicle] = restOf(vehicle);
    else if (isSteady(vehicle, limits.reserve)) Drive.rest[vehicle] = Rest.steady;
  }

  /** For one who rests. */
  function ease(vehicle: Entity): void {
    accelerate(vehicle, eased(Drive.acceleration[vehicle], Drive.aim[vehicle], traffic.step));
  }

  function accelerate(vehicle: Entity, acceleration: number): void {
    Drive.acceleration[vehicle] = acceleration;
    Motion.acceleration[vehicle] = acceleration;
    if (world.settings.posesWanted) Lamps.signals[vehicle] = signalsOf(vehicle);
  }

  function cruise(vehicle: Entity, desired: number): void {
    if (Manner.traits[vehicle] & (Trait.dawdles | Trait.idm)) cruiseByModel(vehicle, desired);
    else limits.cruise(desired);
  }

  function cruiseByModel(vehicle: Entity, desired: number): void {
    const traits = Manner.traits[vehicle];
    const dawdles = traits & Trait.dawdles;
    limits.cruise(
      dawdles ? dawdledSpeed(desired, Manner.shortfall[vehicle], Manner.whim[vehicle], traffic.time) : desired,
    );
    if (traits & Trait.idm)
      limits.useIdm(
        idm.begin(limits.speed, desired, Driver.accel[vehicle], Manner.idmDelta[vehicle], Driver.minGap[vehicle]),
      );
  }

  function accelerationOf(vehicle: Entity): number {
    if (Drive.activity[vehicle] === Activity.dwelling) return 0;
    const orderedSpeed = traffic.orderedSpeed(vehicle);
    const isTimed = orderedSpeed >= 0;
    limits.begin(Drive.speed[vehicle], Drive.acceleration[vehicle], Driver.decel[vehicle], Driver.tau[vehicle]);
    const pace = Policy.ordered[vehicle] & Ordered.pace ? Orders.pace[vehicle] : 0;
    if (!isTimed) cruise(vehicle, pace || Drive.desiredSpeed[vehicle]);
    lookAhead.run(vehicle, isTimed, pace);
    Drive.heldBy[vehicle] = limits.heldBy;
    if (isTimed) {
      const rate = rateUnder(Orders, vehicle);
      return limits.exactly(
        orderedSpeed,
        rate || Driver.accel[vehicle],
        rate || Infinity,
        Driver.emergencyDecel[vehicle],
      );
    }
    const chosen = limits.smoothly(Drive.acceleration[vehicle], Driver.accel[vehicle], Driver.emergencyDecel[vehicle]);
    return chosen < -FIRM.decel && canBrakeFirmly(-chosen) ? -FIRM.decel : chosen;
  }

  /** At a low speed, a walker who turns up close ahead needs no emergency stop: the room that is kept to them covers the difference. */
  function canBrakeFirmly(needed: number): boolean {
    const { speed, heldBy } = limits;
    const further = (speed * speed * (1 / FIRM.decel - 1 / needed)) / 2;
    return further < FIRM.spare && heldBy !== NONE && hasComponent(world, heldBy, world.components.Walker);
  }

  function signalsOf(vehicle: Entity): number {
    if (Policy.ordered[vehicle] & Ordered.lamps) return Orders.signals[vehicle];
    if (Sideways.manoeuvre[vehicle] === Manoeuvre.backIn) return outwardIndicator;
    if (Drive.activity[vehicle] === Activity.dwelling) return Sideways.parking[vehicle] ? 0 : Signal.brake;
    const acceleration = Drive.acceleration[vehicle];
    const isBraking = acceleration < -BRAKE_LIGHTS || (acceleration <= 0 && Drive.speed[vehicle] < 1);
    return (isBraking ? Signal.brake : 0) | indicatorOf(vehicle);
  }

  function indicatorOf(vehicle: Entity): number {
    const wish = Sideways.wish[vehicle];
    if (wish !== NONE) return wish === tracks.inner[Drive.track[vehicle]] ? inwardIndicator : outwardIndicator;
    if (Sideways.busy[vehicle]) {
      const move = Sideways.target[vehicle] - Sideways.offset[vehicle];
      const isLarge =
        Math.abs(move) > SMALL_MOVE &&
        (Sideways.aside[vehicle] === 1 || Math.abs(Sideways.offset[vehicle]) > SMALL_MOVE);
      if (isLarge) return move > 0 ? inwardIndicator : outwardIndicator;
    }
    const next = Way.next[vehicle];
    if (next === NONE) return 0;
    const range = INDICATING.metres + INDICATING.seconds * Drive.speed[vehicle];
    return passages.of.startAt[next] - Drive.odometer[vehicle] < range ? tracks.indicator[passages.of.link[next]] : 0;
  }

  return { decide, ease };
});
