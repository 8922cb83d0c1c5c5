import type { Measured } from "../../model/devices/report.ts";
import type { SimulationEvent } from "../../model/events.ts";
import type { Frame, FrameUser } from "../../model/frames/frame.ts";
import type { Head } from "../../model/frames/head.ts";

/** What moves a road user. Recordings store the position in this list: only append. */
export const ROLES = ["traffic", "rider", "parked", "fellow", "robot"] as const;
export type Role = (typeof ROLES)[number];

/** A road user at one moment. Units and meanings are those of the components of the same names. */
export interface RecordedUser extends FrameUser {
  name: string;
  typeName: string;
  role: Role;
  /** A position in the header's `lanes`, or -1. */
  lane: number;
  position: number;
  lateral: number;
  /** 1 while a program keeps it out of view. */
  hidden: number;
}

export type Identity = Pick<RecordedUser, "serial" | "name" | "typeName" | "role">;

export interface RecordedInputs {
  /** What the keys or the gamepad ask for. */
  rawPower: number;
  rawBrake: number;
  rawSteer: number;
  /** The rider's `Controls`: the same eased in, or what the autopilot asks for. */
  power: number;
  brake: number;
  steer: number;
}

/** One tick. */
export interface Sample {
  /** Seconds of simulation time. */
  time: number;
  rider?: RecordedUser;
  /** Present with the rider. */
  inputs?: RecordedInputs;
  /** Present while a view shows the ride to its rider. */
  head?: Head;
  /** What a lab's trainer, sensors and controllers last read, as far as it counted. */
  measured?: Measured;
  /** What a real bicycle's sensors sent in this tick, by sensor. */
  readings?: Record<string, readonly unknown[]>;
  /** Everyone but the rider, once in every `othersPeriod` of the header. */
  others?: RecordedUser[];
  /** The character code of each signal's letter, light after light as the header lists them. */
  signals: Uint8Array;
  displays?: Frame["displays"];
  events: readonly SimulationEvent[];
}
