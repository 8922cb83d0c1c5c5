import type { Entity } from "../../../base/ecs/world.ts";
import type { Random } from "../../../base/random.ts";
import type { PartType } from "../../../model/robots/part-types.ts";
import type { DeviceSetup, Properties, RobotPose } from "../../../model/scenario/robots.ts";
import type { World } from "../../world/world.ts";
import type { ServiceCall, Services } from "./service.ts";

/** One reading of a sensor, or one command to an actuator. */
export type Data = Record<string, unknown>;

/** What a sensor or an actuator has beside its components. */
export interface Device<Settings = Properties> {
  readonly entity: Entity;
  readonly robot: Entity;
  readonly setup: DeviceSetup;
  /** Its pose when the run began. */
  readonly origin: RobotPose;
  readonly random: Random;
  readonly modifiers: ((data: Data) => Data)[];
  properties: Settings;
  /** A sensor's latest reading. */
  reading?: Data;
  /** The newest command on an actuator's streams, until it next acts. */
  command?: Data;
  /** The asynchronous call that it is working on. */
  call?: ServiceCall;
}

export interface SensorType<Settings = Properties> extends PartType<Settings> {
  read(world: World, device: Device<Settings>): Data;
}

export interface ActuatorType extends PartType {
  /** Throws a `ZodError` for a command that it cannot take. */
  obey(world: World, device: Device, command: Data): void;
  services(world: World, device: Device): Services;
}

export interface ModifierType<Settings = Properties> extends PartType<Settings> {
  /** On an actuator, a change of coordinates works the other way: from the client's to the world's. */
  create(world: World, properties: Settings, random: Random, kind: DeviceSetup["kind"]): (data: Data) => Data;
}

/** Turns a call into one of the wrapped component's: its name, then its arguments. */
export type Forward = (...args: unknown[]) => [service: string, ...args: unknown[]];

export interface OverlayType<Settings = Properties> extends PartType<Settings> {
  create(properties: Settings): Record<string, Forward>;
  /** The services that the wrapped component must have. */
  needs(properties: Settings): string[];
}

/** Each checks a type against its own properties, and hands it on as one of many. */
export const sensorType = <Settings>(type: SensorType<Settings>): SensorType => type as unknown as SensorType;
export const modifierType = <Settings>(type: ModifierType<Settings>): ModifierType => type as unknown as ModifierType;
export const overlayType = <Settings>(type: OverlayType<Settings>): OverlayType => type as unknown as OverlayType;
