import * as z from "zod";
import type { Entity } from "../ecs/world.ts";
import type { Network } from "../network/network.ts";
import { geoProjection } from "../network/projection.ts";
import type { Random } from "../simulation/random.ts";
import type { World } from "../simulation/world.ts";
import type { RobotPose } from "./frame.ts";
import type { ServiceCall, Services } from "./services/service.ts";
import type { DeviceSetup, Properties } from "./setup.ts";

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

export interface PartType<Settings = Properties> {
  /** Checks its properties and fills in their defaults. */
  properties: z.ZodType<Settings>;
  /** Why it cannot work on this map, if so. */
  objection?(network: Network, properties: Settings): string | undefined;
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

export const NO_PROPERTIES = z.strictObject({});

/** Each checks a type against its own properties, and hands it on as one of many. */
export const sensorType = <Settings>(type: SensorType<Settings>): SensorType => type as unknown as SensorType;
export const modifierType = <Settings>(type: ModifierType<Settings>): ModifierType => type as unknown as ModifierType;
export const overlayType = <Settings>(type: OverlayType<Settings>): OverlayType => type as unknown as OverlayType;

export function needsProjection({ geo }: Network): string | undefined {
  return geoProjection(geo) ? undefined : "needs a map that has a place on Earth: a SUMO net with a projection";
}
