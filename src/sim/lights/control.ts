import { NOT_HELD } from "../../../components/light.ts";
import type { Entity } from "../../base/ecs/world.ts";
import { armsOf } from "../../model/network/light-arms.ts";
import type { LightIndex } from "../../model/network/network.ts";
import type { World } from "../world/world.ts";
import { lightEntities, resetLight, selectProgram, updateLight } from "./controller.ts";
import { statusLetter } from "./plans.ts";

// Live control. A change shows at once. It has no effect where an EVI or SUMO supplies the lights.

const STATE_LETTERS = /^[GgyYrusoO]*$/;

function change(world: World, light: LightIndex, apply: (entity: Entity) => void): void {
  if (!world.settings.builtInTraffic) return;
  const entity = lightEntities(world)[light];
  apply(entity);
  updateLight(world, entity);
}

/** Holds one arm at a status: 0 or less red, 1 or more green, orange between. The others go on as planned. */
export function setArmStatus(world: World, light: LightIndex, armName: string, status: number): void {
  const { id, signalCount } = world.scenario.network.lights[light];
  const arms = armsOf(world.scenario.network, light);
  const signals = arms.filter(({ name }) => name === armName).flatMap((arm) => arm.signals);
  if (!arms.some(({ name }) => name === armName)) {
    throw new Error(`Light "${id}" has no road "${armName}". It has: ${arms.map(({ name }) => name).join(", ")}`);
  }
  change(world, light, (entity) => {
    const { Light } = world.components;
    const held = [...Light.held[entity].padEnd(signalCount, NOT_HELD)];
    Light.held[entity] = held
      .map((letter, signal) => (signals.includes(signal) ? statusLetter(status) : letter))
      .join("");
  });
}

/** Holds every signal at one of SUMO's letters. */
export function setLightState(world: World, light: LightIndex, state: string): void {
  const { id, signalCount } = world.scenario.network.lights[light];
  if (state.length !== signalCount || !STATE_LETTERS.test(state)) {
    throw new Error(`Light "${id}" takes ${signalCount} of the letters GgyYrusoO, not "${state}"`);
  }
  change(world, light, (entity) => {
    world.components.Light.held[entity] = state;
  });
}

/** Runs another of its programs, or "off", until the next switch of its schedule. */
export function switchProgram(world: World, light: LightIndex, program: string): void {
  const { id, programs } = world.scenario.network.lights[light];
  const known = [...programs.map((candidate) => candidate.id), "off"];
  if (!known.includes(program))
    throw new Error(`Light "${id}" has no program "${program}". It has: ${known.join(", ")}`);
  change(world, light, (entity) => {
    world.components.Light.held[entity] = "";
    selectProgram(world, entity, program);
  });
}

/** Undoes all live control. */
export function releaseLight(world: World, light: LightIndex): void {
  change(world, light, (entity) => resetLight(world, entity));
}
