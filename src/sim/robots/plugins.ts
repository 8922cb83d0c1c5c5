import * as z from "zod";
import { InputError } from "../../base/files/input-error.ts";
import { toTicks } from "../../base/time.ts";
import type { PluginTypes } from "../../model/scenario/robots.ts";
import { defineSystem, type SimulationSystem, type World, wantTickPoses } from "../world/world.ts";
import { devicePose } from "./devices/frame.ts";
import type { Forward } from "./devices/parts.ts";
import { builtInTypes, type Registry, registry } from "./devices/registry.ts";
import type { Plugin, PluginSystem } from "./plugin-api.ts";
import { serviceDesk } from "./services/desk.ts";
import { roadUserState, simulationState } from "./simulation-state.ts";

const ANY_PROPERTIES = z.record(z.string(), z.unknown());

function register(types: Registry, { sensors = {}, modifiers = {}, overlays = {} }: Plugin): void {
  const add = <Type>(known: Map<string, Type>, name: string, type: Type): void => {
    if (known.has(name)) throw new InputError(`a plugin adds the type "${name}", which there is already`);
    known.set(name, type);
  };
  for (const [name, read] of Object.entries(sensors)) {
    add(types.sensor, name, {
      properties: ANY_PROPERTIES,
      read: (world, { entity, robot, properties, random }) =>
        read({
          simulation: simulationState(world),
          properties,
          random,
          robot: roadUserState(world, robot),
          pose: devicePose(world, entity),
        }),
    });
  }
  for (const [name, modify] of Object.entries(modifiers)) {
    add(types.modifier, name, {
      properties: ANY_PROPERTIES,
      create: (world, properties, random) => (data) =>
        modify(data, { simulation: simulationState(world), properties, random }),
    });
  }
  for (const [name, services] of Object.entries(overlays)) {
    add(types.overlay, name, {
      properties: ANY_PROPERTIES,
      create: () => services as Record<string, Forward>,
      needs: () => [],
    });
  }
}

function systemOf({ name, period = 0, run }: PluginSystem): SimulationSystem {
  return defineSystem(name, (world, dt) => run(simulationState(world), dt), {
    period: () => Math.max(1, toTicks(period)),
  });
}

/** Plugins, checked against each other and against what is built in. */
export class Plugins {
  constructor(private readonly plugins: readonly Plugin[]) {
    const types = builtInTypes();
    for (const plugin of plugins) register(types, plugin);
  }

  /** For the loader. Undefined without plugins. */
  get types(): PluginTypes | undefined {
    const names = (key: "sensors" | "modifiers" | "overlays"): string[] =>
      this.plugins.flatMap((plugin) => Object.keys(plugin[key] ?? {}));
    if (this.plugins.length === 0) return undefined;
    return { sensor: names("sensors"), modifier: names("modifiers"), overlay: names("overlays") };
  }

  /** Systems that follow the same one keep the order in which they were given. */
  extend(schedule: readonly SimulationSystem[]): SimulationSystem[] {
    const extended = [...schedule];
    for (const system of this.plugins.flatMap(({ systems = [] }) => systems)) {
      const names = extended.map(({ name }) => name);
      const { after = "sensors" } = system;
      if (names.includes(system.name))
        throw new InputError(`a plugin adds the system "${system.name}", which there is already`);
      if (!names.includes(after)) {
        throw new InputError(`"${system.name}" is to follow "${after}", but the systems are ${names.join(", ")}`);
      }
      let at = names.indexOf(after) + 1;
      while (at < extended.length && !schedule.includes(extended[at])) at++;
      extended.splice(at, 0, systemOf(system));
    }
    return extended;
  }

  /** Call it before the world starts. */
  install(world: World): void {
    for (const plugin of this.plugins) register(registry(world), plugin);
    if (this.plugins.length === 0) return;
    wantTickPoses(world);
    serviceDesk(world).isOpen = true;
  }
}
