import { fixedStep } from "../../../systems/schedule.ts";
import { Runner, type Stopwatch } from "../../base/ecs/runner.ts";
import { TICK_SECONDS } from "../../base/time.ts";
import type { Scenario } from "../../model/scenario/scenario.ts";
import { spawnRider } from "../../sim/bicycle/spawn.ts";
import { createSimulationWorld, type Settings, type SimulationSystem, type World } from "../../sim/world/world.ts";

/** One world and its schedule. It knows no clock: whoever owns it calls `step`. */
export class Simulation {
  readonly world: World;
  private readonly runner: Runner<World>;

  constructor(scenario: Scenario, settings: Partial<Settings> = {}, schedule: readonly SimulationSystem[] = fixedStep) {
    this.world = createSimulationWorld(scenario, settings);
    this.runner = new Runner(this.world, schedule);
    if (this.world.settings.rider) spawnRider(this.world);
  }

  set stopwatch(stopwatch: Stopwatch | undefined) {
    this.runner.stopwatch = stopwatch;
  }

  /** Settings are final from here on. */
  start(): this {
    this.runner.start();
    return this;
  }

  step(): void {
    this.runner.run(this.world.tick + 1, TICK_SECONDS);
    this.world.pastEvents = this.world.events.length;
  }

  finish(): void {
    this.runner.finish();
  }
}
