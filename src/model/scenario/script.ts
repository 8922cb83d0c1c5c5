import type { PersonDemand, VehicleDemand, VehicleType } from "../demand/demand.ts";
import type { LightIndex } from "../network/network.ts";
import type { ShapeName } from "../vehicles/kinds.ts";
import type { Cue, DetectionTask } from "./cues.ts";

// What a scenario stages, as plain data with every place resolved. Road users are named, because most come later.

export const WATCHED_EVENTS = ["collision", "bell", "conflict-missed"] as const;
export type WatchedEvent = (typeof WATCHED_EVENTS)[number];

/** A mask of every `Signal` flag. */
export const ALL_SIGNALS = 0xffff;

export type Action =
  /** It leaves `delay` seconds later, and no earlier than its own `depart`. */
  | { kind: "spawn"; who: VehicleDemand | PersonDemand | PathActor; delay: number }
  | { kind: "stop" | "resume"; vehicle: string }
  /** To `to` m/s at `rate` m/s². `written` is the key that asked for it. */
  | { kind: "speed"; vehicle: string; to: number; rate: number; written: "speed" | "stop" }
  /** `by` metres to its left. */
  | { kind: "swerve"; vehicle: string; by: number; seconds: number }
  /** A part that is not given goes dark. */
  | { kind: "display"; vehicle: string; band?: number; text?: string }
  /** Ends the lead gap of a stream. */
  | { kind: "beginList"; stream: string }
  | { kind: "stimulus"; text: string; from?: string }
  /** The `Signal` flags within `mask` become `flags`. */
  | { kind: "signals"; vehicle: string; mask: number; flags: number }
  /** Without a status, the whole light follows its plan again. */
  | { kind: "light"; light: LightIndex; arms: string[]; status?: number }
  | ({ kind: "cue" } & Cue)
  | { kind: "warn"; text: string; intensity: number; from?: string }
  | { kind: "mark" | "end"; text: string };

export interface Zone {
  x: number;
  y: number;
  radius: number;
}

export type Condition =
  /** Without `who` it watches the rider, and in a world without one every free mover. */
  | ({ kind: "place"; who?: string; secondsBefore?: number } & Zone)
  /** The rider is in the zone, at the end of the route. */
  | ({ kind: "finish" } & Zone)
  | { kind: "time"; time: number }
  | { kind: "after"; id: string }
  | { kind: "event"; event: WatchedEvent };

export interface Trigger {
  id: string;
  when: Condition;
  /** Seconds. */
  delay: number;
  actions: Action[];
}

export interface StagedConflict {
  id: string;
  actor: string;
  /** For an actor that is written in place, and so is brought on and taken off for this conflict alone. */
  entrant?: { type: VehicleType; colour?: number };
  x: number;
  y: number;
  /**
   * `gap`: seconds by which the actor is first. `clearance`: metres between the bodies. `timeToArrival`: seconds that the
   * rider is from the place when the actor's front is there.
   */
  kind: "gap" | "clearance" | "timeToArrival";
  value: number;
  /** Of the actor as they meet, in m/s. */
  speed?: number;
  /** Seconds before they meet. */
  commit: number;
  /** From when reaction times count. */
  stimulus: "commit" | "visible";
}

/** What a conflict may be off by and still be delivered: metres, seconds and m/s. */
export const TOLERANCE = { clearance: 0.05, gap: 0.15, timeToArrival: 0.1, speed: 0.3 };

/** An actor whose front follows points, on or off the lanes. */
export interface PathActor {
  id: string;
  type: VehicleType;
  colour?: number;
  points: { x: number; y: number }[];
  /** m/s. */
  speed: number;
  startSpeed: number;
  /** False if it does not brake for the rider. */
  reacts: boolean;
  /** Seconds of simulation time. */
  depart: number;
}

/** A flow that keeps listed gaps. */
export interface GapStream {
  /** Of its members. It has one route, and its `depart` is the first one's. */
  demand: VehicleDemand;
  /** m/s. */
  speed: number;
  /** Seconds from a rear to the next front: in turn, and before that until the list is begun. */
  gaps: number[];
  leadGap?: number;
}

/** Seconds by which a stream's gap may be off. */
export const GAP_TOLERANCE = 0.05;

export interface ParkedVehicle extends RoadUserDescription {
  /** The middle of the front. */
  pose: { x: number; y: number; z: number; heading: number; pitch: number };
  /** Whether it stands in a driving lane, where traffic has to see it. */
  obstructs: boolean;
}

export interface AutopilotSetup {
  /** m/s. Without one, what suits the vehicle. */
  speed?: number;
  /** Seconds. */
  reaction: number;
  /** Metres to the left of the usual line. */
  offset: number;
  /** Seconds: the shortest gap that it takes. */
  criticalGap?: number;
}

export interface Script {
  triggers: Trigger[];
  conflicts: StagedConflict[];
  parked: ParkedVehicle[];
  /** Those that no trigger spawns. */
  pathActors: PathActor[];
  streams: GapStream[];
  autopilot: AutopilotSetup;
  tasks: DetectionTask[];
  /** The cues' images and sounds in base64, by their paths as written. */
  media: Record<string, string>;
}

export function emptyScript(): Script {
  return {
    triggers: [],
    conflicts: [],
    parked: [],
    pathActors: [],
    streams: [],
    autopilot: { reaction: 1, offset: 0 },
    tasks: [],
    media: {},
  };
}

const NO_SCRIPT = emptyScript();

export function scriptOf({ scenario }: { scenario: { script?: Script } }): Script {
  return scenario.script ?? NO_SCRIPT;
}

export interface RoadUserDescription {
  name: string;
  typeName: string;
  shape: ShapeName;
  colour: number;
  length: number;
  width: number;
  height: number;
}

export function hasAction(run: { scenario: { script?: Script } }, ...kinds: Action["kind"][]): boolean {
  return scriptOf(run).triggers.some(({ actions }) => actions.some(({ kind }) => kinds.includes(kind)));
}

/** An event names a cue by its place in this list. */
export function cuesOf(run: { scenario: { script?: Script } }): Cue[] {
  return scriptOf(run).triggers.flatMap(({ actions }) => actions.filter((action) => action.kind === "cue"));
}

export function hasFinish(run: { scenario: { script?: Script } }): boolean {
  return scriptOf(run).triggers.some(({ when }) => when.kind === "finish");
}

/** Whether the scenario makes anything happen, beyond marking or ending the ride. */
export function stagesAnything(run: { scenario: { script?: Script } }): boolean {
  const { conflicts, streams, pathActors, triggers } = scriptOf(run);
  const acts = ({ actions }: Trigger): boolean => actions.some(({ kind }) => kind !== "end" && kind !== "mark");
  return conflicts.length + streams.length + pathActors.length > 0 || triggers.some(acts);
}
