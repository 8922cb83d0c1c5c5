import { Heed, Ordered, Steer, Trait } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
import { NONE } from "../../../model/network/network.ts";
import { axleDistance } from "../map/sweeps.ts";
import type { Track } from "../map/tracks.ts";
import { highSide, isCuttingIn, sideGap, strayOf } from "../position/clearance.ts";
import { usualOffset } from "../position/line.ts";
import { MarkKind } from "../state/marks.ts";
import { definePart } from "../state/traffic.ts";
import { Abreast } from "./beside.ts";
import { isBeingPassed } from "./obstacles.ts";

/** Sideways, in m/s². */
const ACCELERATION = 1.3;
/** Sideways speed in m/s: per m/s of forward speed, and at a standstill, where it stands for manoeuvring. */
const RATE = { perSpeed: 0.22, standing: 0.4 };
/** Metres from the target that count as being there. */
const SETTLED = 0.01;
/** Metres that it never moves closer than to a free mover beside it. */
export const ELBOW_ROOM = 0.6;
/** Seconds ahead within which a driver moves over for a rider in the lane beside. */
const COURTESY = 4;

/** For `Steer.parallel`: in one step the tail makes up this much for each part that it leaves. */
const TAIL_PULL = 2;

export const driftingOf = definePart((traffic) => {
  const { Orders, Policy, Body, Driver, Manner, Drive, Sideways, tracks, order, marks, crowded, step } = traffic;
  const there = new Abreast();

  /** The offset at which it leaves its clearance to someone beside the lane, if they are near, as far as the lane allows. */
  function offsetFor(
    vehicle: Entity,
    other: Entity,
    rearGap: number,
    frontGap: number,
    high: number,
    speed: number,
  ): number {
    const closing = Math.max(0, Drive.speed[vehicle] - speed);
    if (frontGap <= -Body.length[vehicle] - 1 || rearGap >= 3 + COURTESY * closing) return -Infinity;
    const half = Body.width[vehicle] / 2;
    const most = Math.max(0, tracks.width[Drive.track[vehicle]] / 2 - half - 0.1);
    return Math.min(most, high + sideGap(traffic, vehicle, other) + half);
  }

  function offsetForCyclists(vehicle: Entity, lane: Track): number {
    const { position, centre } = there.measure(traffic, vehicle, lane, false);
    let offset = -Infinity;
    for (let other = order.last[lane]; other !== NONE; other = Drive.ahead[other]) {
      if (!Driver.cyclist[other]) continue;
      const frontGap = Drive.position[other] - position;
      const high = highSide(traffic, other) - centre;
      offset = Math.max(
        offset,
        offsetFor(vehicle, other, frontGap - Body.length[other], frontGap, high, Drive.speed[other]),
      );
    }
    return offset;
  }

  /**
   * Where in its own lane a vehicle keeps: as usual, or as far from a rider beside the lane as the clearance asks. One with a
   * clearance of their own does the same for every cyclist.
   */
  function restingOffset(vehicle: Entity): number {
    const track = Drive.track[vehicle];
    const mindsOthers = marks.most[track] || Manner.traits[vehicle] & (Trait.ownLine | Trait.ownClearance);
    return mindsOthers ? offsetAmongOthers(vehicle, track) : usualOffset(traffic, vehicle, track);
  }

  function offsetAmongOthers(vehicle: Entity, track: Track): number {
    const position = Drive.position[vehicle];
    const traits = Manner.traits[vehicle];
    if (traits & Trait.ownLine && holdsLine(vehicle)) return Sideways.target[vehicle];
    let offset = usualOffset(traffic, vehicle, track);
    const mindsCyclists = traits & Trait.ownClearance && track < tracks.laneCount && !Driver.cyclist[vehicle];
    if ((!marks.most[track] && !mindsCyclists) || tracks.length[track] - position < 10) return offset;
    if (mindsCyclists && tracks.outer[track] !== NONE)
      offset = Math.max(offset, offsetForCyclists(vehicle, tracks.outer[track]));
    for (let mark = marks.firstOn(track); mark; mark = mark.next) {
      const isBeside = mark.kind === MarkKind.mover && mark.high < -tracks.width[track] / 2 + 0.1;
      if (!isBeside || !traffic.heedsMover(vehicle, mark.owner)) continue;
      const wanted = offsetFor(vehicle, mark.owner, mark.rear - position, mark.front - position, mark.high, mark.speed);
      offset = Math.max(offset, wanted);
    }
    return offset;
  }

  /** Nobody strays from their line while someone goes by. */
  function holdsLine(vehicle: Entity): boolean {
    return !Sideways.aside[vehicle] && isBeingPassed(traffic, vehicle);
  }

  /** Metres that it can move to one side before it crowds a free mover who is level with it. */
  function roomBeside(vehicle: Entity, side: number): number {
    const position = Drive.position[vehicle];
    const offset = Sideways.offset[vehicle];
    let room = Infinity;
    if (!(Policy.heeds[vehicle] & Heed.elbowRoom)) return room;
    if (crowded.size > 0 && crowded.has(vehicle)) return 0;
    for (let mark = marks.firstOn(Drive.track[vehicle]); mark; mark = mark.next) {
      if (mark.kind !== MarkKind.mover || mark.rear > position || mark.front < position - Body.length[vehicle] - 0.5)
        continue;
      const apart = side > 0 ? mark.low - offset : offset - mark.high;
      if (apart > 0) room = Math.min(room, Math.max(0, apart - Body.width[vehicle] / 2 - ELBOW_ROOM));
    }
    return room;
  }

  function easedRate(vehicle: Entity): number {
    if (isCuttingIn(traffic, vehicle)) return 0;
    const { offset, target, rate } = Sideways;
    const remaining = target[vehicle] - offset[vehicle];
    const distance = Math.abs(remaining);
    const mustMove = Sideways.aside[vehicle] === 1 || strayOf(traffic, vehicle) > 0.2;
    const most = Math.min(
      Manner.lateralSpeed[vehicle],
      RATE.perSpeed * Drive.speed[vehicle] + (mustMove ? RATE.standing : 0),
    );
    const free = Math.min(distance, roomBeside(vehicle, Math.sign(remaining)));
    const wanted = Math.sign(remaining) * Math.min(most, Math.sqrt(1.6 * ACCELERATION * free));
    const eased = clamp(wanted, rate[vehicle] - ACCELERATION * step, rate[vehicle] + ACCELERATION * step);
    return eased * remaining >= 0 && Math.abs(eased) * step > distance ? remaining / step : eased;
  }

  function steerOf(vehicle: Entity): Steer {
    return Orders.swerve[vehicle] === 0 ? Orders.steer[vehicle] : Steer.exact;
  }

  /** Sets the sideways rates that take the front to its target and let the rear axle trail after it. */
  function drift(vehicle: Entity): void {
    const { offset, tail, target, rate, tailRate } = Sideways;
    const speed = Drive.speed[vehicle];
    if (speed === 0 && Policy.ordered[vehicle] & Ordered.standstill) {
      rate[vehicle] = 0;
      tailRate[vehicle] = 0;
      return;
    }
    const steer = Policy.ordered[vehicle] & Ordered.line ? steerOf(vehicle) : Steer.eased;
    rate[vehicle] = steer === Steer.eased ? easedRate(vehicle) : (target[vehicle] - offset[vehicle]) / step;
    const pull =
      steer === Steer.parallel ? TAIL_PULL : (Math.max(speed, 2) * step) / axleDistance(Body.length[vehicle]);
    const lag = offset[vehicle] + rate[vehicle] * step - tail[vehicle];
    tailRate[vehicle] = (Math.abs(lag) < SETTLED ? lag : (lag * pull) / (1 + pull)) / step;
  }

  function isSettled(vehicle: Entity): boolean {
    const target = Sideways.target[vehicle];
    return Math.abs(Sideways.offset[vehicle] - target) + Math.abs(Sideways.tail[vehicle] - target) < 1e-9;
  }

  return { restingOffset, drift, isSettled };
});
