import type { FrameUser } from "../frames/frame.ts";
import type { Prompt } from "../frames/messages.ts";
import type { Polyline } from "../geometry/polyline.ts";
import type { Outcome } from "../recording/records.ts";
import type { SimulationEvent, Status } from "../simulation/events.ts";

// What a study and its operator's page say to each other. Both come from one build, so this is no public format.

export const OPERATOR_PAGE = "/operator";
export const OPERATOR_SOCKET = "/operator-socket";
export const MAX_NOTE_LENGTH = 10_000;

export type Phase = "welcome" | "ready" | "riding" | "questions" | "finished";

export const COMMANDS = ["start", "pause", "resume", "finish", "redo", "abort", "quit"] as const;
export type Command = (typeof COMMANDS)[number];

export type OperatorMessage =
  /** `step` is that of the state on the page, so that a second click never acts on the next trial. */
  | { type: "command"; command: Command; step: string }
  | { type: "answer"; prompt: string; answers: Record<string, number> }
  | { type: "note"; text: string };

export interface StudyState {
  type: "state";
  study: string;
  participant: string;
  folder: string;
  step: string;
  phase: Phase;
  title: string;
  /** Those that can be given now. */
  commands: Command[];
  /** What the participant is shown. */
  prompt?: Prompt;
  trials: {
    number: number;
    condition: string;
    isOpen: boolean;
    isSkipped: boolean;
    attempts: (Outcome | "open")[];
  }[];
  notes: { label: string; text: string }[];
  statuses: Record<string, Status>;
  /** The latest of the present or last ride, in seconds from its start. */
  events: SimulationEvent[];
  fault?: string;
}

export interface StudyMap {
  type: "map";
  lanes: { shape: Polyline; width: number; onRoute: boolean; isFootway: boolean }[];
  junctions: Polyline[];
  buildings: Polyline[];
  start: { x: number; y: number };
}

export interface LiveRide {
  type: "live";
  /** Seconds from the start. */
  elapsed: number;
  /** The rider is the first. */
  users: Pick<FrameUser, "x" | "y" | "heading" | "length" | "width" | "speed">[];
}

export type StudyMessage = StudyState | StudyMap | LiveRide;
