import { type Random, randomStream } from "../../../base/random.ts";
import type { VehicleDemand } from "../../../model/demand/demand.ts";
import { drawFrom } from "../../../model/demand/draws.ts";
import type { Scenario } from "../../../model/scenario/scenario.ts";
import { type Action, scriptOf, type Trigger } from "../../../model/scenario/script.ts";
import type { Rider } from "../server/traffic.ts";
import { addStop, addVehicle, set, Variable } from "./commands.ts";
import { type Command, type Traci, typed } from "./wire.ts";

function isSupported({ when, delay, actions }: Trigger): boolean {
  const isAboutVehicles = (action: Action): boolean =>
    action.kind === "spawn"
      ? "routes" in action.who && !action.who.repeat
      : action.kind === "resume" || action.kind === "signals";
  return when.kind === "place" && !when.who && !when.secondsBefore && delay === 0 && actions.every(isAboutVehicles);
}

function isReached({ when }: Trigger, { state: { position } }: Rider): boolean {
  return when.kind === "place" && Math.hypot(position.x - when.x, position.y - when.y) <= when.radius;
}

/** Carries out in SUMO what a VCE triggers file can ask for: spawn, resume and signals, once a rider is at a place. */
export class SumoTriggers {
  private waiting: Trigger[];
  private readonly random: Random;

  constructor(
    private readonly traci: Traci,
    private readonly scenario: Scenario,
    private readonly warn: (message: string) => void,
  ) {
    const { triggers } = scriptOf({ scenario });
    this.waiting = triggers.filter(isSupported);
    this.random = randomStream(scenario.seed, "SUMO triggers");
    const skipped = triggers.length - this.waiting.length;
    if (skipped > 0) warn(`${skipped} of the scenario's triggers work only with the built-in traffic`);
  }

  async fire(riders: readonly Rider[], time: number): Promise<void> {
    const reached = this.waiting.filter((trigger) => riders.some((rider) => isReached(trigger, rider)));
    this.waiting = this.waiting.filter((trigger) => !reached.includes(trigger));
    for (const { id, actions } of reached) {
      const commands = actions.flatMap((action) => this.commandsFor(action, time));
      if (commands.length === 0) continue;
      for (const { error } of await this.traci(commands)) if (error) this.warn(`trigger ${id}: SUMO says: ${error}`);
    }
  }

  private commandsFor(action: Action, time: number): Command[] {
    if (action.kind === "resume") return [set("vehicle", Variable.resume, action.vehicle, typed.compound())];
    if (action.kind === "signals") return [set("vehicle", Variable.signals, action.vehicle, typed.int(action.flags))];
    if (action.kind !== "spawn" || !("routes" in action.who)) return [];
    const leavesAt = Math.max(action.who.depart, time + action.delay);
    return this.spawn(action.who, leavesAt > time ? leavesAt : "now");
  }

  private spawn(who: VehicleDemand, depart: number | "now"): Command[] {
    const { edges, lanes } = this.scenario.network;
    const route = drawFrom(who.routes, this.random);
    const routeName = `${who.id}-trigger-route`;
    const stops = [...route.stops, ...who.stops].map(({ lane, ...stop }) =>
      addStop(who.id, { ...stop, edge: edges[lanes[lane].edge].id, laneIndex: lanes[lane].index }),
    );
    return [
      set("route", Variable.add, routeName, typed.texts(route.edges.map((edge) => edges[edge].id))),
      addVehicle(who.id, routeName, drawFrom(who.types, this.random).id, { ...who.ends, depart }),
      ...stops,
    ];
  }
}
