import type { RiderSetup } from "./rider.ts";

// A scenario's robots as plain data. Parts are named by type, and made from the registry when a world starts.

export type Properties = Record<string, unknown>;

export interface PartSetup {
  type: string;
  properties: Properties;
}

export type StreamSetup = { type: "socket"; port?: number } | { type: "file"; name: string };

export interface DeviceSetup extends PartSetup {
  /** ROBOT.COMPONENT. */
  name: string;
  kind: "sensor" | "actuator";
  /** Hertz. */
  frequency: number;
  mount: RobotPose;
  modifiers: PartSetup[];
  streams: StreamSetup[];
  /** Without a name, an overlay's services join those of its component. */
  overlays: (PartSetup & { name?: string })[];
}

export interface RobotSetup extends Omit<RiderSetup, "route" | "input" | "hud"> {
  isRider: boolean;
  /** The only node that simulates it, in a run of several. */
  node?: string;
  devices: DeviceSetup[];
}

/** The type names that plugins add. A scenario may use them, and its loader takes their properties on trust. */
export type PluginTypes = Record<"sensor" | "modifier" | "overlay", string[]>;

export interface RobotPose {
  x: number;
  y: number;
  z: number;
  yaw: number;
  pitch: number;
  roll: number;
}
