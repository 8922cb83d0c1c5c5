import { Activity, Manoeuvre } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import type { Box } from "../../../base/geometry/box.ts";
import { Point } from "../map/shapes.ts";
import { axleDistance } from "../map/sweeps.ts";
import { MarkKind } from "../state/marks.ts";
import { definePart } from "../state/traffic.ts";
import { pathAcross, STRIDE, type Stance, stanceAt, stridesTo, swingsAcross } from "./path.ts";

/** In m/s: on the way into a place, past it, back into it, and at the start of the way out. */
export const PARKING_SPEED = { forward: 4, past: 2.5, back: 1.4, out: 1.5 };
/** m/s gained for each metre of the way out, and the m/s² of the slow moves. */
const PICKING_UP = 0.7;
const EASING = 1.2;
/** Metres that one who backs in keeps from a rider or a walker. */
const ELBOW_ROOM = 0.3;

/** One vehicle's path. It starts at the offset `from`, and at the odometer reading `startAt`. */
interface Move {
  path: Stance[];
  from: number;
  run: number;
  startAt: number;
  swings: boolean;
  /** For backing in, which is the way out in reverse: the strides that are left, once it has drawn past, and its m/s. */
  strides?: number;
  speed: number;
}

/** Steers vehicles into parking places and out of them. They move sideways only as their wheels take them. */
export const manoeuvresOf = definePart((traffic) => {
  const { Body, Drive, Way, Sideways, tracks, marks, awake, step } = traffic;
  const moves = new Map<Entity, Move>();

  /** From where it is to the offset `to`, within `run` metres. */
  function begin(vehicle: Entity, kind: Manoeuvre, to: number, run: number, isTight: boolean): void {
    const offset = Sideways.offset[vehicle];
    const [from, across] = kind === Manoeuvre.backIn ? [to, offset - to] : [offset, to - offset];
    const path = pathAcross(Body.length[vehicle], across, run, isTight);
    const swings = swingsAcross(Body.width[vehicle], across, isTight);
    moves.set(vehicle, { path, from, run, startAt: Drive.odometer[vehicle], swings, speed: 0 });
    Sideways.manoeuvre[vehicle] = kind;
    Sideways.target[vehicle] = to;
    Sideways.busy[vehicle] = 1;
    awake.wake(vehicle);
  }

  function end(vehicle: Entity): void {
    moves.delete(vehicle);
    Sideways.manoeuvre[vehicle] = Manoeuvre.none;
    Sideways.overrun[vehicle] = 0;
    Sideways.overrunRate[vehicle] = 0;
  }

  function headFor(vehicle: Entity, { from }: Move, { across, yaw }: Stance): void {
    const tail = from + across - axleDistance(Body.length[vehicle]) * Math.tan(yaw);
    Sideways.rate[vehicle] = (from + across - Sideways.offset[vehicle]) / step;
    Sideways.tailRate[vehicle] = (tail - Sideways.tail[vehicle]) / step;
  }

  function isSomeoneInTheWay(vehicle: Entity, { from, path, run }: Move): boolean {
    const [position, reach] = [Drive.position[vehicle], Body.width[vehicle] / 2 + ELBOW_ROOM];
    for (let mark = marks.firstOn(Drive.track[vehicle]); mark; mark = mark.next) {
      const isLevel = mark.front > position - Body.length[vehicle] && mark.rear < position + run;
      const isAcross = mark.high > from - reach && mark.low < from + path[path.length - 1].across + reach;
      if (mark.kind === MarkKind.mover && isLevel && isAcross) return true;
    }
    return false;
  }

  /** The metres to roll in this step, with `rest` to go. */
  function roll(vehicle: Entity, move: Move, rest: number, most: number): number {
    const wished = isSomeoneInTheWay(vehicle, move) ? 0 : Math.min(most, Math.sqrt(2 * EASING * rest));
    move.speed = Math.max(move.speed - 3 * EASING * step, Math.min(wished, move.speed + EASING * step));
    return Math.min(rest, move.speed * step);
  }

  /** False once it is in its place. */
  function backIn(vehicle: Entity, move: Move): boolean {
    const overrun = Sideways.overrun[vehicle];
    if (move.strides === undefined && overrun < move.run - 0.001) {
      Sideways.overrunRate[vehicle] = roll(vehicle, move, move.run - overrun, PARKING_SPEED.past) / step;
      headFor(vehicle, move, move.path[move.path.length - 1]);
      return true;
    }
    if (move.strides === undefined) [move.strides, move.speed] = [move.path.length - 1, 0];
    if (move.strides < 1e-6) return false;
    move.strides -= roll(vehicle, move, move.strides * STRIDE, PARKING_SPEED.back) / STRIDE;
    const stance = stanceAt(move.path, move.strides);
    Sideways.overrunRate[vehicle] = (stance.along - overrun) / step;
    headFor(vehicle, move, stance);
    return true;
  }

  function driveOn(vehicle: Entity, move: Move): boolean {
    const along = Drive.odometer[vehicle] - move.startAt;
    const speed = Drive.speed[vehicle];
    const isOut = Sideways.manoeuvre[vehicle] === Manoeuvre.out;
    const isHalted = isOut
      ? speed === 0 && Way.haltAt[vehicle] - Drive.odometer[vehicle] < 0.5
      : Drive.activity[vehicle] === Activity.dwelling;
    // On the way in it holds its line until it has come to rest.
    if (isHalted || along >= move.run + (isOut ? 0 : 1)) return false;
    const next = along + step * Math.max(0, speed + 0.5 * Drive.acceleration[vehicle] * step);
    headFor(vehicle, move, stanceAt(move.path, stridesTo(move.path, next)));
    return true;
  }

  /** Sets its rates for this step. False if it is done, and left to steer as usual. */
  function proceed(vehicle: Entity): boolean {
    const move = moves.get(vehicle) as Move;
    const goesOn = Sideways.manoeuvre[vehicle] === Manoeuvre.backIn ? backIn(vehicle, move) : driveOn(vehicle, move);
    if (!goesOn) end(vehicle);
    return goesOn;
  }

  /** The most m/s along the lane of one who drives in or out. */
  function speedOf(vehicle: Entity): number {
    const { swings, startAt } = moves.get(vehicle) as Move;
    if (Sideways.manoeuvre[vehicle] !== Manoeuvre.out) return swings ? PARKING_SPEED.back : PARKING_SPEED.forward;
    return PARKING_SPEED.out + PICKING_UP * (Drive.odometer[vehicle] - startAt);
  }

  /** Keeps others off the road that one who backs in uses ahead of their place. */
  function mark(vehicle: Entity): void {
    const ahead = marks.add(Drive.track[vehicle], MarkKind.vehicle, vehicle);
    ahead.rear = Drive.position[vehicle] - Body.length[vehicle];
    ahead.front = Drive.position[vehicle] + (moves.get(vehicle) as Move).run;
    ahead.low = -Body.width[vehicle] / 2;
    ahead.high = Body.width[vehicle] / 2;
    ahead.speed = 0;
  }

  /** The ground of the whole manoeuvre. */
  function groundOf(vehicle: Entity): Box {
    const { path, from, run, startAt } = moves.get(vehicle) as Move;
    const [track, across] = [Drive.track[vehicle], path[path.length - 1].across];
    const halfLength = (run + Body.length[vehicle]) / 2;
    const middle =
      (Drive.position[vehicle] - Drive.odometer[vehicle] + startAt + run - halfLength) * tracks.scale[track];
    const [here, onward] = [new Point(), new Point()];
    tracks.shapes.locate(track, middle, here);
    tracks.shapes.locate(track, middle + 1, onward);
    const [cos, sin, left] = [onward.x - here.x, onward.y - here.y, (from + across / 2) * tracks.inward];
    const halfWidth = (Math.abs(across) + Body.width[vehicle]) / 2;
    return { x: here.x - sin * left, y: here.y + cos * left, cos, sin, halfLength, halfWidth };
  }

  return { begin, end, proceed, speedOf, mark, groundOf };
});
