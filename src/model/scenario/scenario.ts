import type { FileSource } from "../../base/files/file-source.ts";
import type { TrafficControl } from "../demand/control.ts";
import type { Demand } from "../demand/demand.ts";
import type { Network } from "../network/network.ts";
import type { Scenery } from "../network/scenery.ts";
import type { Section, Street } from "../network/streets.ts";
import type { EquipmentName } from "../vehicles/equipment.ts";
import type { RiderSetup } from "./rider.ts";
import type { PluginTypes, RobotSetup } from "./robots.ts";
import type { Script } from "./script.ts";
import type { Weather } from "./weather.ts";

/** What holds where neither the files nor the options say anything. */
export const DEFAULTS = { riderName: "ego-vehicle", trafficStep: 0.1, timeOfDay: 12, passingClearance: 1.5 };
export const DEFAULT_EVI = { address: "127.0.0.1", port: 12346 };

/** Seconds. */
export const LONGEST_WARM_UP = 86_400;

/** When the traffic and its lights set off. */
export function trafficBegin({ begin, warmUp = 0 }: Scenario): number {
  return begin - warmUp;
}

/** Orders each series as a row, from 0, of a balanced Latin square. The seed draws which combination is which in it. */
export interface SeriesOrder {
  seed: number;
  row: number;
}

/** The conflicts that one `series` has made, in the order met. */
export interface Series {
  id: string;
  conflicts: { id: string; factors: Record<string, string | number | boolean> }[];
}

/** By name, what the options of a SUMO configuration came to that name environment variables: a value, or files. */
export type ExpandedOptions = Record<string, string | string[]>;

export type DrivingSide = "left" | "right";

/** The `.net.xml` and the `.poly.xml` of an OpenStreetMap file. */
export interface ConvertedTown {
  net: Uint8Array;
  shapes: Uint8Array;
}

/** Without a side, traffic keeps right. */
export type OsmConverter = (files: FileSource, path: string, side?: DrivingSide) => Promise<ConvertedTown>;

export interface LoadRequest {
  files: FileSource;
  /** The scenario file, SUMO configuration, net or OpenStreetMap file. */
  entry: string;
  /** Each of these goes before what the files say. */
  seed?: number;
  parameters?: Record<string, string>;
  vehicle?: EquipmentName;
  egoName?: string;
  begin?: number;
  end?: number;
  /** Whole seconds. With "auto", a SUMO configuration gets as many as fill its town. */
  warmUp?: number | "auto";
  trafficStep?: number;
  routeFiles?: string[];
  drivingSide?: DrivingSide;
  /** They stand in for the environment where a packed scenario is loaded. */
  expandedOptions?: ExpandedOptions;
  /** Without it, the order of a series is drawn from the seed. */
  seriesOrder?: SeriesOrder;
  /** The sensors and actuators that a program adds to the built-in ones. */
  pluginTypes?: PluginTypes;
  /** Only a host that can run SUMO's programs has one. */
  convertOsm?: OsmConverter;
  /** Gives an equal network that is in use already, if there is one, so that all that was derived from it is reused. */
  shareNetwork?: (network: Network) => Network;
}

/** Everything that a run starts from. Immutable: any number of simulations may share one. */
export interface Scenario {
  name: string;
  description?: string;
  seed: number;
  /** Seconds of simulation time. Without an end, a run with no rider lasts until its traffic has gone. */
  begin: number;
  end?: number;
  /** Whole seconds for which the traffic has run by `begin`. */
  warmUp?: number;
  /** Seconds between two decisions of the traffic: a whole number of ticks. */
  trafficStep: number;
  network: Network;
  /** Nobody said which side traffic keeps to, and the map does not. */
  isSideAssumed?: boolean;
  scenery: Scenery;
  /** The roads that a scenario file draws, or on a SUMO map those that its sections lie on. */
  streets?: Street[];
  sections?: Section[];
  demand: Demand;
  /** Only on a map from SUMO files. */
  control?: TrafficControl;
  rider: RiderSetup;
  /** Triggers, conflicts and whatever else is staged. */
  script?: Script;
  series?: Series[];
  robots?: RobotSetup[];
  /** Hours, 0 to 24. */
  timeOfDay: number;
  weather?: Weather;
  /** Metres that a car leaves beside a cyclist when it passes. */
  passingClearance: number;
  /** Links that the scenario asks for. Options go before them. */
  links: { evi?: { address: string; port: number }; bicyclePort?: number };
  /** The values in force. */
  parameters: Record<string, string | number | boolean>;
  expandedOptions?: ExpandedOptions;
  warnings: string[];
  /** How it was loaded, and every file that was read: enough to load it again somewhere else. */
  origin: { request: LoadRequest; paths: string[] };
}
