import { randomStream } from "../../../base/random.ts";
import { drawColour } from "../../../model/demand/draws.ts";
import type { Scenario } from "../../../model/scenario/scenario.ts";
import { Shape, type ShapeName } from "../../../model/vehicles/kinds.ts";
import { describeFellow, fellowTypeOf } from "../fellow-types.ts";
import { numericId } from "../ids.ts";
import type { JunctionMessage } from "../messages.ts";
import { StateWriter } from "../server/states.ts";
import type { Identity, Rider, Sighting, Snapshot, Traffic, TrafficOptions } from "../server/traffic.ts";
import { type Domain, get, idsIn, subscriptionId, Variable } from "./commands.ts";
import { type EgoSetup, SumoRiders } from "./sumo-riders.ts";
import { SumoTriggers } from "./sumo-triggers.ts";
import { type Command, type Result, stepCommand, subscribeCommand, type Traci, TraciError } from "./wire.ts";

const V = Variable;
const PLACE = [V.position, V.angle, V.slope, V.speed, V.edge, V.lanePosition];
const WATCHED = { vehicle: [...PLACE, V.laneIndex, V.signals, V.stopState], person: [...PLACE, V.vehicle] };
const TYPE_FACTS = [V.vehicleClass, V.length, V.width, V.height];
const LIGHT = [V.lightState, V.phase, V.program, V.nextSwitch];
/** Seconds that SUMO runs at a time before serving begins. It hears nothing meanwhile. */
const WARM_UP_STRIDE = 10;

type Kind = keyof typeof WATCHED;

const numberIn = ({ values }: Result, variable: number): number => Number(values.get(variable) ?? 0);
const textIn = ({ values }: Result, variable: number): string => String(values.get(variable) ?? "");

function subscribe(domain: Domain, object: string, variables: readonly number[]): Command {
  return subscribeCommand(subscriptionId(domain), object, variables);
}

function resultsOf(results: readonly Result[], domain: Domain): Result[] {
  return results.filter(({ command }) => command === subscriptionId(domain));
}

export interface SumoTrafficOptions extends TrafficOptions {
  ego: EgoSetup;
  warn(message: string): void;
}

/** Traffic from a SUMO at the other end of `traci`. Subscriptions bring each step's state in one answer. */
export class SumoTraffic implements Traffic {
  private readonly riders: SumoRiders;
  private readonly triggers: SumoTriggers;
  private readonly writer: StateWriter;
  private readonly kinds: Kind[];
  private readonly identities = { vehicle: new Map<string, Identity>(), person: new Map<string, Identity>() };
  private time = 0;

  constructor(
    private readonly traci: Traci,
    private readonly scenario: Scenario,
    private readonly options: SumoTrafficOptions,
  ) {
    this.riders = new SumoRiders(traci, scenario.network, options.ego);
    this.triggers = new SumoTriggers(traci, scenario, options.warn);
    this.writer = new StateWriter(options.lonLat ? scenario.network.geo : undefined);
    this.kinds = options.walkers ? ["vehicle", "person"] : ["vehicle"];
  }

  async begin(): Promise<Snapshot> {
    const [clock, lights] = await this.ask([get("simulation", V.time), get("light", V.ids)]);
    const { startTime, interruption } = this.options;
    for (let time = numberIn(clock, V.time); time < startTime && !interruption?.aborted; time += WARM_UP_STRIDE) {
      await this.ask([stepCommand(Math.min(time + WARM_UP_STRIDE, startTime))]);
    }
    await this.riders.begin();
    const results = await this.ask([
      subscribe("simulation", "", [V.time]),
      ...idsIn(lights).map((light) => subscribe("light", light, LIGHT)),
    ]);
    return this.snapshotOf(results);
  }

  async step(riders: readonly Rider[]): Promise<Snapshot> {
    await this.riders.place(riders);
    const snapshot = await this.snapshotOf(await this.ask([stepCommand()]));
    await this.triggers.fire(riders, this.time);
    return snapshot;
  }

  /** For commands that must succeed. */
  private async ask(commands: Command[]): Promise<Result[]> {
    const answers = commands.length > 0 ? await this.traci(commands) : [];
    const refusal = answers.find(({ error }) => error);
    if (refusal) throw new TraciError(`SUMO says: ${refusal.error}`);
    return answers.flatMap(({ results }) => results);
  }

  private async snapshotOf(results: Result[]): Promise<Snapshot> {
    this.time = numberIn(resultsOf(results, "simulation")[0], V.time);
    const fellows = [];
    for (const kind of this.kinds) fellows.push(await this.sightings(kind, resultsOf(results, kind)));
    const junctions = resultsOf(results, "light").map((light) => this.junctionOf(light));
    return { fellows: fellows.flat(), junctions, warnings: [] };
  }

  private junctionOf(light: Result): JunctionMessage {
    return this.writer.junction(light.object, textIn(light, V.lightState), {
      phase: numberIn(light, V.phase),
      program: textIn(light, V.program),
      secondsToSwitch: numberIn(light, V.nextSwitch) - this.time,
    });
  }

  private async sightings(kind: Kind, results: Result[]): Promise<Sighting[]> {
    const identities = this.identities[kind];
    const watched = new Map(results.map((result) => [result.object, result]));
    // Asked for each time: SUMO drops a subscription to the list of persons.
    const [list] = await this.ask([get(kind, V.ids)]);
    // A teleporting vehicle is watched but not listed; one that has arrived is neither.
    const listed = idsIn(list).filter((name) => kind === "person" || !this.riders.isRider(name));
    for (const name of identities.keys()) if (!watched.has(name)) identities.delete(name);
    const newcomers = listed.filter((name) => !identities.has(name));
    for (const result of await this.ask(newcomers.map((name) => subscribe(kind, name, WATCHED[kind])))) {
      watched.set(result.object, result);
    }
    await this.identify(kind, newcomers);
    return listed.flatMap((name) => {
      const [identity, result] = [identities.get(name), watched.get(name)];
      return identity && result && !textIn(result, V.vehicle) ? [{ identity, state: this.stateOf(result) }] : [];
    });
  }

  private stateOf(result: Result): Sighting["state"] {
    const [x, y, height] = result.values.get(V.position) as number[];
    return this.writer.state({
      x,
      y,
      height,
      angle: numberIn(result, V.angle),
      slope: numberIn(result, V.slope),
      speed: numberIn(result, V.speed),
      edgeId: textIn(result, V.edge),
      // A parked vehicle has no lane, and SUMO gives a large negative number.
      laneIndex: Math.max(0, numberIn(result, V.laneIndex)),
      lanePosition: Math.max(0, numberIn(result, V.lanePosition)),
      signals: numberIn(result, V.signals),
      stopState: numberIn(result, V.stopState),
    });
  }

  private async identify(kind: Kind, names: string[]): Promise<void> {
    const typeNames = (await this.ask(names.map((name) => get(kind, V.type, name)))).map((type) =>
      textIn(type, V.type),
    );
    const facts = await this.ask(typeNames.flatMap((type) => TYPE_FACTS.map((fact) => get("vehicleType", fact, type))));
    for (const [index, name] of names.entries()) {
      const [vehicleClass, length, width, height] = facts.slice(
        index * TYPE_FACTS.length,
        (index + 1) * TYPE_FACTS.length,
      );
      const id = numericId(name);
      const type = kind === "person" ? 0 : fellowTypeOf(textIn(vehicleClass, V.vehicleClass));
      const size = {
        length: numberIn(length, V.length),
        width: numberIn(width, V.width),
        height: numberIn(height, V.height),
      };
      const { shape, colour } = this.looksOf(name, typeNames[index]) ?? describeFellow(id, type);
      const body = { ...size, colour, shape: Shape[kind === "person" ? "pedestrian" : shape] };
      this.identities[kind].set(name, { name, id, type, body });
    }
  }

  /** SUMO names a type that it has changed for one vehicle TYPE@VEHICLE. */
  private looksOf(name: string, typeName: string): { shape: ShapeName; colour: number } | undefined {
    const type = this.scenario.demand.types.get(typeName.split("@")[0])?.[0]?.item;
    return type && { shape: type.shape, colour: drawColour(type, randomStream(this.scenario.seed, name)) };
  }
}
