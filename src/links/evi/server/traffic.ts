import type { BodyMessage, Draft, JunctionMessage, PlacedState, State } from "../messages.ts";

/** What stays the same about a road user for as long as it lives. */
export interface Identity {
  name: string;
  /** The number that clients know it by, unless they have met that number before. */
  id: number;
  /** A `FellowType`. */
  type: number;
  body?: BodyMessage;
}

export interface Sighting {
  identity: Identity;
  state: Draft<State> & { position: { x: number; y: number } };
}

export interface Rider extends Sighting {
  state: PlacedState;
}

/** The traffic after one step, without the riders. */
export interface Snapshot {
  fellows: Sighting[];
  junctions: JunctionMessage[];
  warnings: { intensity: number; description: string }[];
}

export interface TrafficOptions {
  /** The simulation time, in seconds, at which serving begins, unless the scenario begins later. */
  startTime: number;
  /** Cuts the run up to `startTime` short. */
  interruption?: AbortSignal;
  /** Whether pedestrians are fellows too. Only Kerbside's client can tell them from cars. */
  walkers: boolean;
  lonLat: boolean;
}

/** What moves the fellows of a server: the built-in traffic, or SUMO. */
export interface Traffic {
  /** Runs up to the time at which serving begins. */
  begin(): Promise<Snapshot>;
  /** Puts these riders, and no others, into the traffic and runs one step. */
  step(riders: readonly Rider[]): Promise<Snapshot>;
}
