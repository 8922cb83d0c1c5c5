import { simulationSchemas } from "../../../components/simulation.ts";
import { type System, type SystemDefiner, systemDefiner } from "../../base/ecs/system.ts";
import { createEcsWorld, type EcsWorld, type Entity } from "../../base/ecs/world.ts";
import { toTicks } from "../../base/time.ts";
import type { SimulationEvent, Status } from "../../model/events.ts";
import { signalOffsets } from "../../model/network/traffic-light.ts";
import type { Scenario } from "../../model/scenario/scenario.ts";
import { fixtureCount, spawnFixtures } from "./fixtures.ts";

/** What a host decides before the first tick. Systems choose their periods from it. */
export interface Settings {
  /** Whether the scenario's rider is in the world. */
  rider: boolean;
  autopilot: boolean;
  /** False where an EVI or SUMO supplies vehicles, walkers and lights. */
  builtInTraffic: boolean;
  /** Whoever reads the poses or lamps of built-in traffic on its steps sets this, at the latest in its `start`. */
  posesWanted: boolean;
  /** Whether they are read between steps too. See `wantTickPoses`. */
  tickPosesWanted: boolean;
  /** Whether frames are published. */
  viewed: boolean;
}

/** Metres around a free mover or a focus within which poses are true on every tick, if that is wanted. */
export const NEAR_RANGE = 300;

export interface World extends EcsWorld<typeof simulationSchemas> {
  readonly scenario: Scenario;
  readonly settings: Settings;
  /** Ticks since the scenario's begin: 0 during the first, -1 before it. A warm-up counts ticks of its own. */
  tick: number;
  isWarmingUp: boolean;
  /** Seconds of simulation time. After a tick, the world is as it is at this time. */
  time: number;
  /** Signal `s` of light `l` shows the SUMO letter with the character code `letters[offsets[l] + s]`. */
  readonly signals: { readonly offsets: Int32Array; readonly letters: Uint8Array };
  /** What has happened in this tick. */
  readonly events: SimulationEvent[];
  /** How many of them the last tick ended with. Any after these came between ticks, and count for the next. */
  pastEvents: number;
  /** By the name that people see, such as "EVI". */
  readonly statuses: Map<string, Status>;
  readonly roadUsersByName: Map<string, Entity>;
  lastSerial: number;
  /** Where a view looks, while that is not at the rider. */
  focus?: { x: number; y: number };
  /** Set by an `end` event. The host then finishes the run. */
  ended: boolean;
}

export type SimulationSystem = System<World>;
export const defineSystem: SystemDefiner<World> = systemDefiner<World>();

const DEFAULT_SETTINGS: Settings = {
  rider: false,
  autopilot: false,
  builtInTraffic: true,
  posesWanted: false,
  tickPosesWanted: false,
  viewed: false,
};

/** Entities to keep room for: besides the demand, for each flow, and in all. */
const ROOM = { spare: 1024, flow: 1024, most: 1 << 17 };

function expectedEntities({ demand, network }: Scenario): number {
  const listed = [...demand.vehicles, ...demand.persons].reduce((sum, { repeat }) => sum + (repeat ? ROOM.flow : 1), 0);
  const random = demand.random.reduce((sum, { count }) => sum + count, 0);
  return Math.min(ROOM.most, ROOM.spare + listed + random + network.lights.length);
}

export function createSimulationWorld(scenario: Scenario, settings: Partial<Settings> = {}): World {
  const offsets = signalOffsets(scenario.network.lights);
  const posesWanted = settings.posesWanted ?? Boolean(settings.rider || settings.viewed);
  const context = {
    scenario,
    settings: { ...DEFAULT_SETTINGS, posesWanted, tickPosesWanted: posesWanted, ...settings },
    tick: -1,
    isWarmingUp: false,
    time: scenario.begin,
    signals: { offsets, letters: new Uint8Array(offsets[offsets.length - 1]).fill("O".charCodeAt(0)) },
    events: [],
    pastEvents: 0,
    statuses: new Map(),
    roadUsersByName: new Map(),
    lastSerial: 0,
    ended: false,
  };
  const world = createEcsWorld(simulationSchemas, context, fixtureCount(scenario) + expectedEntities(scenario));
  spawnFixtures(world, scenario);
  return world;
}

/** For whoever reads the poses of built-in traffic on any tick, or brings a free mover other than the rider. At the latest in its `start`. */
export function wantTickPoses({ settings }: World): void {
  settings.posesWanted = true;
  settings.tickPosesWanted = true;
}

export function emit(world: World, event: Omit<SimulationEvent, "time">): void {
  world.events.push({ ...event, time: world.time });
  if (event.type === "end") world.ended = true;
}

/**
 * Ticks after their move at which drivers choose their way, their lane, their acceleration and more of their route. No
 * one tick then carries the whole of a traffic step. All hold from the move on, so the poses shown in between are off by a
 * few millimetres at most.
 */
export const DECISION_DELAY = { way: 1, lane: 2, acceleration: 3, route: 4 };

/** The period of the built-in traffic's systems, which are idle without it. */
export function trafficPeriod(world: World): number {
  return world.settings.builtInTraffic ? toTicks(world.scenario.trafficStep) : 0;
}
