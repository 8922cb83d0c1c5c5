import { setImmediate as yieldToSockets } from "node:timers/promises";
import { TICKS_PER_SECOND, toTicks } from "../../../../base/time.ts";
import type { Rider, Snapshot, Traffic, TrafficOptions } from "../../../../links/evi/server/traffic.ts";
import { WorldRiders } from "../../../../links/evi/server/world-riders.ts";
import { WorldView } from "../../../../links/evi/server/world-view.ts";
import type { Scenario } from "../../../../model/scenario/scenario.ts";
import { Simulation } from "../../../ride/simulation.ts";

/** Kerbside's own traffic, with each rider a free mover in it. */
export class BuiltInTraffic implements Traffic {
  readonly simulation: Simulation;
  private readonly riders: WorldRiders;
  private readonly view: WorldView;

  constructor(
    scenario: Scenario,
    private readonly options: TrafficOptions,
  ) {
    this.simulation = new Simulation(scenario, { posesWanted: true }).start();
    this.riders = new WorldRiders(this.simulation.world);
    this.view = new WorldView(this.simulation.world, options);
  }

  async begin(): Promise<Snapshot> {
    const { begin, trafficStep } = this.simulation.world.scenario;
    const { startTime, interruption } = this.options;
    const steps = Math.max(0, Math.round((startTime - begin) / trafficStep));
    // The first tick is at the scenario's begin, and sets the lights.
    const ticks = 1 + steps * toTicks(trafficStep);
    for (let tick = 0; tick < ticks && !interruption?.aborted; tick++) {
      this.simulation.step();
      if (tick % TICKS_PER_SECOND === 0) await yieldToSockets();
    }
    return this.view.snapshot([]);
  }

  async step(riders: readonly Rider[]): Promise<Snapshot> {
    // The reply that was just queued leaves first.
    await yieldToSockets();
    const { world } = this.simulation;
    this.riders.place(riders);
    const events = [];
    for (let tick = toTicks(world.scenario.trafficStep); tick > 0; tick--) {
      this.simulation.step();
      events.push(...world.events);
    }
    return this.view.snapshot(events);
  }
}
