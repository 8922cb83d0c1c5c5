import { Signal } from "../../../components/road-user.ts";
import { Activity, Rest } from "../../../components/traffic.ts";
import { defineResource, type Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import type { World } from "../../simulation/world.ts";
import { type Traffic, trafficOf } from "../state/traffic.ts";
import { LookAhead } from "./look-ahead.ts";
import { Pedals } from "./pedals.ts";
import { isSteady, restOf } from "./rest.ts";

/** m/s² of braking from which the brake lights show. */
const BRAKE_LIGHTS = 0.5;
/** A turn is indicated from so many metres, plus so many seconds, before it. */
const INDICATING = { metres: 25, seconds: 2 };
/** A sideways move of less than this many metres is not indicated. */
const SMALL_MOVE = 0.75;

/** Chooses each vehicle's acceleration until the next step, and what its lamps show. */
export class Chauffeur {
  private readonly pedals: Pedals;
  private readonly lookAhead: LookAhead;
  private readonly inwardIndicator: number;
  private readonly outwardIndicator: number;

  constructor(private readonly traffic: Traffic) {
    this.pedals = new Pedals(traffic.step);
    this.lookAhead = new LookAhead(traffic, this.pedals);
    const keepsRight = traffic.tracks.inward > 0;
    this.inwardIndicator = keepsRight ? Signal.leftIndicator : Signal.rightIndicator;
    this.outwardIndicator = keepsRight ? Signal.rightIndicator : Signal.leftIndicator;
  }

  decide(vehicle: Entity): void {
    const { traffic } = this;
    const { Drive, Motion, Lamps } = traffic;
    const before = Drive.acceleration[vehicle];
    const acceleration = this.accelerationOf(vehicle);
    Drive.acceleration[vehicle] = acceleration;
    Motion.acceleration[vehicle] = acceleration;
    if (traffic.world.settings.posesWanted) Lamps.signals[vehicle] = this.signalsOf(vehicle);
    if (Drive.speed[vehicle] === 0 && acceleration === 0) Drive.rest[vehicle] = restOf(traffic, vehicle);
    else if (isSteady(traffic, vehicle, acceleration - before, this.pedals.reserve)) Drive.rest[vehicle] = Rest.steady;
  }

  private accelerationOf(vehicle: Entity): number {
    const { Drive, Driver, Directed } = this.traffic;
    const { pedals } = this;
    if (Drive.activity[vehicle] === Activity.dwelling) return 0;
    const orderedSpeed = Driver.directed[vehicle] ? Directed.speed[vehicle] : -1;
    const isTimed = orderedSpeed >= 0;
    pedals.begin(Drive.speed[vehicle], Drive.acceleration[vehicle], Driver.decel[vehicle], Driver.tau[vehicle]);
    if (!isTimed) pedals.cruise(Drive.desiredSpeed[vehicle]);
    this.lookAhead.run(vehicle, isTimed);
    Drive.heldBy[vehicle] = pedals.heldBy;
    if (isTimed) return pedals.exactly(orderedSpeed, Driver.accel[vehicle], Driver.emergencyDecel[vehicle]);
    return pedals.smoothly(Drive.acceleration[vehicle], Driver.accel[vehicle], Driver.emergencyDecel[vehicle]);
  }

  private signalsOf(vehicle: Entity): number {
    const { Drive, Driver, Directed, Sideways } = this.traffic;
    if (Driver.directed[vehicle] && Directed.signals[vehicle] >= 0) return Directed.signals[vehicle];
    if (Drive.activity[vehicle] === Activity.dwelling) return Sideways.parking[vehicle] ? 0 : Signal.brake;
    const acceleration = Drive.acceleration[vehicle];
    const isBraking = acceleration < -BRAKE_LIGHTS || (acceleration <= 0 && Drive.speed[vehicle] < 1);
    return (isBraking ? Signal.brake : 0) | this.indicatorOf(vehicle);
  }

  private indicatorOf(vehicle: Entity): number {
    const { Drive, Way, Sideways, tracks, passages } = this.traffic;
    const wish = Sideways.wish[vehicle];
    if (wish !== NONE)
      return wish === tracks.inner[Drive.track[vehicle]] ? this.inwardIndicator : this.outwardIndicator;
    if (Sideways.busy[vehicle]) {
      const move = Sideways.target[vehicle] - Sideways.offset[vehicle];
      const isLarge =
        Math.abs(move) > SMALL_MOVE &&
        (Sideways.aside[vehicle] === 1 || Math.abs(Sideways.offset[vehicle]) > SMALL_MOVE);
      if (isLarge) return move > 0 ? this.inwardIndicator : this.outwardIndicator;
    }
    const next = Way.next[vehicle];
    if (next === NONE) return 0;
    const range = INDICATING.metres + INDICATING.seconds * Drive.speed[vehicle];
    return passages.of.startAt[next] - Drive.odometer[vehicle] < range ? tracks.indicator[passages.of.link[next]] : 0;
  }
}

export const chauffeurOf = defineResource((world: World) => new Chauffeur(trafficOf(world)));
