import { UNSET_FLOAT } from "../../../base/ecs/float.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
import { NONE } from "../../../model/network/network.ts";
import type { IntelligentDriver } from "../following/idm.ts";
import { COMFORT, LINE_HEADWAY, RESPONSE } from "../following/kinematics.ts";
import type { CarFollowingModel, Follower } from "../following/model.ts";
import { definePart } from "../state/traffic.ts";

/** The most by which a driver changes the acceleration, in m/s³, unless safety asks for more. */
export const JERK = 6;
/** The last metres up to one who stands are left to Krauss: the IDM may creep on for ever, and so never rest. */
const CLOSING_UP = 0.2;

/** An acceleration one step further on its way to `aim`. */
export function eased(acceleration: number, aim: number, step: number): number {
  return clamp(aim, acceleration - JERK * step, acceleration + JERK * step);
}

/**
 * Gathers what limits one driver's acceleration in one step. Each limit has a soft part, which anticipates and keeps the
 * ride smooth, and a hard part, which holds whatever the others do within their own decelerations.
 */
export class AccelerationLimits implements Follower {
  heldBy: Entity = NONE;
  speed = UNSET_FLOAT;
  /** m/s too fast that it will be by the time that its acceleration has turned into braking. */
  private surge = UNSET_FLOAT;
  decel = UNSET_FLOAT;
  comfort = UNSET_FLOAT;
  /** What `smoothly` eased toward. */
  aim = UNSET_FLOAT;
  private tau = UNSET_FLOAT;
  private soft = UNSET_FLOAT;
  private hard = UNSET_FLOAT;
  private idm: IntelligentDriver | undefined = undefined;
  readonly response: number;
  private readonly lineHeadway: number;

  constructor(
    private readonly step: number,
    private readonly following: CarFollowingModel,
  ) {
    this.response = Math.max(RESPONSE, step);
    this.lineHeadway = Math.max(LINE_HEADWAY, step);
  }

  /** m/s by which it could be faster at the next step and still be safe. */
  get reserve(): number {
    return this.hard * this.step;
  }

  begin(speed: number, acceleration: number, decel: number, tau: number): void {
    this.speed = speed;
    this.surge = acceleration > 0 ? (acceleration * (acceleration + COMFORT * decel)) / (2 * JERK) : 0;
    this.decel = decel;
    this.comfort = COMFORT * decel;
    this.tau = Math.max(tau, this.step);
    this.soft = Infinity;
    this.hard = Infinity;
    this.heldBy = NONE;
    this.idm = undefined;
  }

  /** Lets the Intelligent Driver Model say how fast to gain speed and how to follow. Lines and safety stay as they are. */
  useIdm(idm: IntelligentDriver): void {
    this.idm = idm;
    this.wish(Math.max(-this.comfort, idm.free), NONE);
  }

  cruise(desiredSpeed: number): void {
    this.wish(Math.max(-this.comfort, (desiredSpeed - this.speed) / this.response), NONE);
  }

  /** Arrives `distance` metres on at no more than `limit`. */
  slowTo(distance: number, limit: number): void {
    const { speed, comfort, response } = this;
    const room = Math.max(0, distance - 0.5 * limit * response);
    const envelope = Math.sqrt(limit * limit + 2 * comfort * room);
    const falling = room > 0 ? Math.min(comfort, Math.max(0, speed - limit) / response) : 0;
    this.wish(Math.max(-this.decel, (envelope - speed) / response - falling), NONE);
  }

  /** Aims to keep `gap` at 0 when standing, and never lets it fall below `-spare`. */
  follow(gap: number, spare: number, speed: number, acceleration: number, decel: number, leader: Entity): void {
    const { idm } = this;
    const wished =
      idm !== undefined && (speed > 0 || gap > CLOSING_UP)
        ? idm.acceleration(this, gap, speed, this.tau)
        : this.following.acceleration(this, gap, speed, acceleration, this.tau);
    this.wish(wished, leader);
    this.insist(gap + spare + (speed * speed) / (2 * Math.max(decel, this.decel)), leader);
  }

  /** Aims to stand `spare` metres before a line, and never crosses it. */
  stopBefore(distance: number, spare: number, cause: Entity): void {
    this.wish(
      this.following.acceleration(this, distance - spare, 0, 0, this.lineHeadway) - this.surge / this.response,
      cause,
    );
    this.insist(distance, cause);
  }

  /** Makes room out of courtesy: braking by no more than `most`, and with no promise. */
  easeBehind(gap: number, speed: number, most: number, leader: Entity): void {
    this.wish(Math.max(-most, this.following.acceleration(this, gap, speed, 0, this.tau)), leader);
  }

  /** Stays able to stop within `room` metres. */
  insist(room: number, cause: Entity): void {
    const { speed, decel, step } = this;
    let most = (this.following.safeSpeed(room - 0.5 * speed * step, 0, decel, step) - speed) / step;
    if (most < -decel) most = room > 0 ? Math.min(-decel, (-speed * speed) / (2 * room)) : most;
    if (most >= this.hard) return;
    this.hard = most;
    if (most < this.soft) this.heldBy = cause;
  }

  /** The acceleration of one who eases from the `previous` one toward what they wish. */
  smoothly(previous: number, accel: number, emergencyDecel: number): number {
    this.aim = Math.max(-this.decel, Math.min(accel, this.soft));
    return this.within(eased(this.speed > 0 ? previous : 0, this.aim, this.step), emergencyDecel);
  }

  /** The acceleration of one who is told a speed, to be reached at up to `accel` or `decel`, as far as the road allows it. */
  exactly(speed: number, accel: number, decel: number, emergencyDecel: number): number {
    const told = Math.max(-decel, Math.min(accel, (speed - this.speed) / this.step));
    const hardest = decel < Infinity ? Math.max(decel, emergencyDecel) : emergencyDecel;
    return this.within(Math.min(told, Math.max(-this.decel, this.soft)), hardest);
  }

  private within(acceleration: number, emergencyDecel: number): number {
    return Math.max(Math.min(acceleration, this.hard), -emergencyDecel, -this.speed / this.step);
  }

  private wish(acceleration: number, cause: Entity): void {
    if (acceleration >= this.soft) return;
    this.soft = acceleration;
    if (acceleration < this.hard) this.heldBy = cause;
  }
}

export const accelerationLimitsOf = definePart(({ step, following }) => new AccelerationLimits(step, following));
