import { wrapAngle } from "../base/geometry/angles.ts";
import { type Box, bodyBox } from "../base/geometry/box.ts";
import { lerp } from "../base/geometry/scalar.ts";
import type { RecordedUser } from "../links/recording/sample.ts";
import type { Measured } from "../model/devices/report.ts";
import type { SimulationEvent } from "../model/events.ts";
import { kindOf } from "../model/vehicles/kinds.ts";

/** As much of a road user as the measures need. */
export type UserState = Pick<
  RecordedUser,
  "name" | "typeName" | "shape" | "length" | "width" | "x" | "y" | "z" | "heading" | "pitch" | "speed" | "signals"
>;

export interface RiderState extends UserState {
  /** The handlebar's angle, in radians. */
  steer: number;
}

/** Each is absent where only the motion is known, as on a real bicycle. */
export interface Controls {
  power?: number;
  brake?: number;
  steer?: number;
}

/** The character code of a signal's letter, by its place as `signalOffsets` counts. */
export type SignalLetters = (signal: number) => number;

/** One tick of a ride: all that the measures are made from. */
export interface Moment {
  time: number;
  rider?: RiderState;
  controls?: Controls;
  /** Everyone else, on the ticks at which they were sampled. */
  others?: readonly UserState[];
  measured?: Measured;
  events: readonly SimulationEvent[];
  letterOf: SignalLetters;
}

export interface Timed<State = UserState> {
  time: number;
  state: State;
}

export interface RiderTick extends Timed<RiderState> {
  controls: Controls | undefined;
}

/** m/s, below which a road user stands. */
const STANDING = 0.3;
/** Metres by which a step may be longer than its speed explains. */
const JUMP = 2;
/** Metres, more than any open door sticks out. */
const DOOR_ROOM = 2;

export function bodyOf({ x, y, heading, length, width }: UserState): Box {
  return bodyBox(x, y, heading, length, width);
}

export function isStanding({ speed }: UserState): boolean {
  return Math.abs(speed) < STANDING;
}

export function isPedestrian({ shape }: UserState): boolean {
  return kindOf(shape).isOnFoot;
}

/** From 0, the same way, to π, opposite ways. */
export function angleBetween(a: { heading: number }, b: { heading: number }): number {
  return Math.abs(wrapAngle(a.heading - b.heading));
}

export function frontsApart(a: UserState, b: UserState): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/** Metres between two fronts beyond which the outlines, open doors included, cannot touch. */
export function touchingRange(a: UserState, b: UserState): number {
  return a.length + a.width + b.length + b.width + DOOR_ROOM;
}

/** Whether a road user was put somewhere else, rather than moved there. */
export function hasJumped(from: Timed, to: Timed): boolean {
  const reach = Math.max(Math.abs(from.state.speed), Math.abs(to.state.speed)) * (to.time - from.time);
  return frontsApart(from.state, to.state) > reach + JUMP;
}

/** Written out: a spread copy is slow to make, and has a hidden class of its own that slows every measure. */
export function copyOf({
  name,
  typeName,
  shape,
  length,
  width,
  x,
  y,
  z,
  heading,
  pitch,
  speed,
  signals,
}: UserState): UserState {
  return { name, typeName, shape, length, width, x, y, z, heading, pitch, speed, signals };
}

/** The state at a time between two samples. Doors and lamps change with the later one. */
export function stateAt(time: number, { state: from, time: start }: Timed, { state: to, time: end }: Timed): UserState {
  if (time >= end) return to;
  const share = (time - start) / (end - start);
  return {
    name: from.name,
    typeName: from.typeName,
    shape: from.shape,
    length: from.length,
    width: from.width,
    x: lerp(from.x, to.x, share),
    y: lerp(from.y, to.y, share),
    z: lerp(from.z, to.z, share),
    heading: from.heading + wrapAngle(to.heading - from.heading) * share,
    pitch: from.pitch,
    speed: lerp(from.speed, to.speed, share),
    signals: from.signals,
  };
}
