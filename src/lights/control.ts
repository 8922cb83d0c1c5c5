import { NOT_HELD } from "../../components/light.ts";
import type { Entity } from "../ecs/world.ts";
import { type LightIndex, type Network, NONE } from "../network/network.ts";
import type { LightArm } from "../network/traffic-light.ts";
import type { World } from "../simulation/world.ts";
import { lightEntities, resetLight, selectProgram, updateLight } from "./controller.ts";
import { statusLetter } from "./plans.ts";

// Live control. A change shows at once. It has no effect where an EVI or SUMO supplies the lights.

const STATE_LETTERS = /^[GgyYrusoO]*$/;

/** By its own id, or by that of a junction that it controls. NONE if there is none. */
export function findLight({ lights, junctions, links }: Network, id: string): LightIndex {
  const named = lights.findIndex((light) => light.id === id);
  if (named >= 0) return named;
  const junction = junctions.find((candidate) => candidate.id === id);
  return junction?.links.map((link) => links[link].light).find((light) => light !== NONE) ?? NONE;
}

/** A light from SUMO has an arm for each edge that enters it and for each pedestrian crossing. */
export function armsOf({ lights, links, lanes, edges }: Network, light: LightIndex): LightArm[] {
  if (lights[light].arms.length > 0) return lights[light].arms;
  const arms = new Map<string, number[]>();
  for (const link of links.filter((candidate) => candidate.light === light)) {
    const from = edges[lanes[link.from].edge];
    const { id } = from.kind === "walkingArea" ? edges[lanes[link.to].edge] : from;
    arms.set(id, [...(arms.get(id) ?? []), link.signal]);
  }
  return [...arms].map(([name, signals]) => ({ name, signals }));
}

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
