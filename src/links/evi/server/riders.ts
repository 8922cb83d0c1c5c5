import type { Bounds } from "../../../base/geometry/polyline.ts";
import { numericId } from "../ids.ts";
import { FellowType, flagList, isPlaced, type PlacedState, signalsOf, type VehicleCommand } from "../messages.ts";
import type { Identity, Rider } from "./traffic.ts";

const MAX_RIDERS = 128;
/** A relay speaks for several. */
export const MAX_RIDERS_PER_CLIENT = 16;
/** A rider of whom nothing is heard for this long has left. */
export const EXPIRY_MS = 10_000;
/** The same, if a newer connection has taken up its id. */
const REPLACED_MS = 1000;
/** Metres around the network within which a rider's position is believed. */
const MARGIN = 10_000;

interface Entry {
  client: string;
  identity: Identity;
  /** Missing until a position has come. */
  state?: PlacedState;
  joinedMs: number;
  heardMs: number;
}

/** Only what a client may say about itself is passed on to others. */
function cleaned(state: PlacedState): PlacedState {
  const { x, y, height, angle } = state.position;
  const place = { x, y, height, angle: ((angle % 360) + 360) % 360, slope: 0 };
  const signalSum = signalsOf(state) & 0x3fff;
  return {
    position: { ...place, roadId: 0, edgeId: "", laneIndex: 0, lanePosition: 0, lat: 0, lon: 0 },
    speed: Math.max(state.speed, 0),
    signals: flagList(signalSum),
    signalSum,
    stopStates: [],
    stopStateSum: 0,
  };
}

/** The egos of all clients. Each belongs to its connection, so no client can move or remove another's. */
export class Riders {
  private entries: Entry[] = [];
  private readonly names: Map<number, string>;

  constructor(
    egoNames: readonly string[],
    private readonly bounds: Bounds,
  ) {
    this.names = new Map(egoNames.map((name) => [numericId(name), name]));
  }

  /** Those that have a position, of the clients that `accept` takes. */
  placed(accept: (client: string) => boolean = () => true): Rider[] {
    return this.entries.flatMap(({ client, identity, state }) =>
      state && accept(client) ? [{ identity, state }] : [],
    );
  }

  /** Any order of commands is taken: a second register is an update, and a first update a register. */
  apply(client: string, { register, update, unregister }: VehicleCommand, nowMs: number): void {
    const command = register ?? update ?? unregister;
    const known = this.entries.find((entry) => entry.client === client && entry.identity.id === command?.id);
    const report = register ?? update;
    if (!report) {
      this.entries = this.entries.filter((entry) => entry !== known);
      return;
    }
    const entry = known ?? this.join(client, report.id, register?.type, nowMs);
    if (!entry) return;
    entry.heardMs = nowMs;
    if (isPlaced(report.state) && this.isNearNetwork(report.state)) entry.state = cleaned(report.state);
  }

  expire(nowMs: number): void {
    const isReplaced = (old: Entry): boolean =>
      this.entries.some(({ identity, joinedMs }) => identity.id === old.identity.id && joinedMs > old.heardMs);
    this.entries = this.entries.filter((entry) => {
      const silentMs = nowMs - entry.heardMs;
      return silentMs < REPLACED_MS || (silentMs < EXPIRY_MS && !isReplaced(entry));
    });
  }

  private isNearNetwork({ position: { x, y } }: PlacedState): boolean {
    const { minX, minY, maxX, maxY } = this.bounds;
    return x > minX - MARGIN && x < maxX + MARGIN && y > minY - MARGIN && y < maxY + MARGIN;
  }

  private join(client: string, id: number, type: number | undefined, nowMs: number): Entry | undefined {
    const own = this.entries.filter((entry) => entry.client === client);
    if (this.entries.length >= MAX_RIDERS || own.length >= MAX_RIDERS_PER_CLIENT) return undefined;
    const baseName = this.names.get(id) ?? `unknown-${id}`;
    let name = baseName;
    for (let n = 2; this.entries.some(({ identity }) => identity.name === name); n++) name = `${baseName}-${n}`;
    const isMotorised = type === FellowType.car || type === FellowType.truck;
    const identity = { name, id, type: isMotorised ? type : FellowType.bicycle };
    const entry = { client, identity, joinedMs: nowMs, heardMs: nowMs };
    this.entries.push(entry);
    return entry;
  }
}
