// The EVI's messages as they are decoded: what was left off the wire is zero, empty or null.

export const FellowType = { undefined: 0, car: 1, truck: 2, bicycle: 3 } as const;

export interface Position {
  roadId: number;
  /** Metres from the start of the lane. */
  lanePosition: number;
  laneIndex: number;
  /** The middle of the front, in metres. */
  x: number;
  y: number;
  /** Compass degrees. */
  angle: number;
  height: number;
  /** Degrees. */
  slope: number;
  lat: number;
  lon: number;
  edgeId: string;
}

export interface State {
  /** Null in a door update. */
  position: Position | null;
  speed: number;
  signals: number[];
  signalSum: number;
  stopStates: number[];
  stopStateSum: number;
}

/** Kerbside's addition to a register, which other programs skip. */
export interface BodyMessage {
  /** A `Shape`. */
  shape: number;
  length: number;
  width: number;
  height: number;
  colour: number;
}

export interface VehicleCommand {
  register: { id: number; isEgo: boolean; state: State | null; type: number; body: BodyMessage | null } | null;
  unregister: { id: number; isEgo: boolean } | null;
  update: { id: number; state: State | null; isEgo: boolean } | null;
}

export interface JunctionMessage {
  id: number;
  signals: { index: number; state: number }[];
  phase: number;
  program: string;
  secondsToSwitch: number;
}

export interface VisualCommand {
  entityId: number;
  warning: { intensity: number; description: string } | null;
  wireless: {
    senderId: number;
    receiverId: string;
    location: { x: number; y: number; angle: number; lon: number; lat: number } | null;
  } | null;
}

export interface Envelope {
  id: number;
  vehicle: { time: number; commands: VehicleCommand[] } | null;
  lights: { time: number; junctions: JunctionMessage[] } | null;
  visual: { time: number; commands: VisualCommand[] } | null;
}

/** A message to be encoded, in which anything may be left out. */
export type Draft<Message> = Message extends (infer Item)[]
  ? Draft<Item>[]
  : Message extends object
    ? { [Field in keyof Message]?: Draft<Message[Field]> }
    : Message;

/** Beyond these a value is rubbish: metres from the origin, and m/s. */
const MAX_COORDINATE = 1e8;
const MAX_SPEED = 200;

export type PlacedState = State & { position: Position };

/** Whether a state has a position, and numbers that can be computed with. */
export function isPlaced(state: State | null): state is PlacedState {
  if (!state?.position) return false;
  const { x, y, height, angle, slope } = state.position;
  return (
    [x, y, height, angle, slope].every((value) => Math.abs(value) < MAX_COORDINATE) && Math.abs(state.speed) < MAX_SPEED
  );
}

export function signalsOf(state: State): number {
  return state.signals.reduce((sum, flag) => sum | flag, state.signalSum);
}

/** The set bits, in rising order. */
export function flagList(sum: number): number[] {
  const flags = [];
  for (let flag = 1; flag <= sum; flag *= 2) if (sum & flag) flags.push(flag);
  return flags;
}
