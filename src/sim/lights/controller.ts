import FlatQueue from "flatqueue";
import { LIGHT_MANUAL, LIGHT_OFF, NOT_HELD } from "../../../components/light.ts";
import { attach, defineResource, type Entity, spawn } from "../../base/ecs/world.ts";
import { TICK_SECONDS } from "../../base/time.ts";
import { type LightIndex, NONE } from "../../model/network/network.ts";
import type { LightProgram, TrafficLight } from "../../model/network/traffic-light.ts";
import { trafficBegin } from "../../model/scenario/scenario.ts";
import { crossingAt } from "../world/fixtures.ts";
import type { World } from "../world/world.ts";
import { actuationOf, respondsToTraffic } from "./actuation.ts";
import { armStatusAt, defaultNextPhase, phaseAt, phaseMillis, scheduleAt, statusLetter, toMillis } from "./plans.ts";
import { offLetters, settleGreens } from "./signals.ts";

/** Milliseconds. */
const SHORTEST_GREEN = 5000;

/** The lights by `Light.due`. An entry with another time than its light's is out of date. */
export const lightAgenda = defineResource((_: World) => new FlatQueue<Entity>());

/** Whether any light has changed since the traffic last looked. */
export const lightNews = defineResource((_: World) => ({ hasChanged: false }));

/** By the network's light index. They are made on first use. */
export const lightEntities = defineResource((world: World): Entity[] => {
  const { lights, links } = world.scenario.network;
  const entities = lights.map((_, index) => {
    const entity = spawn(world);
    const never = Number.NEGATIVE_INFINITY;
    const times = { phaseStart: never, nextSwitch: never, due: never, favouredUntil: never };
    attach(world, entity, world.components.Light, {
      index,
      program: LIGHT_OFF,
      phase: 0,
      favoured: 0,
      held: "",
      ...times,
    });
    resetLight(world, entity);
    return entity;
  });
  for (const { junction, light } of links) {
    if (light !== NONE) world.components.Crossing.light[crossingAt(junction)] = entities[light];
  }
  return entities;
});

/** The last millisecond of this tick. As in SUMO, a change shows in the step within which it falls. */
export function tickEnd(world: World): number {
  return toMillis(world.time + TICK_SECONDS) - 1;
}

function definitionOf(world: World, entity: Entity): TrafficLight {
  return world.scenario.network.lights[world.components.Light.index[entity]];
}

/** The program takes up where it would be had it run since the begin. */
export function selectProgram(world: World, entity: Entity, id: string): void {
  const { Light } = world.components;
  const { programs, arms } = definitionOf(world, entity);
  const at = programs.findIndex((program) => program.id === id && program.phases.length > 0);
  if (at < 0) {
    Light.program[entity] = id !== "off" && programs.length === 0 && arms.length > 0 ? LIGHT_MANUAL : LIGHT_OFF;
  } else if (at !== Light.program[entity]) {
    const begin = toMillis(trafficBegin(world.scenario));
    const { phase, start } = phaseAt(programs[at], begin, toMillis(world.time));
    Light.program[entity] = at;
    Light.phase[entity] = phase;
    // As in SUMO, a program that responds to traffic runs its first phase in full.
    Light.phaseStart[entity] = respondsToTraffic(programs[at]) ? Math.max(begin, start) : start;
  }
}

/** Back to what the scenario plans for this moment. */
export function resetLight(world: World, entity: Entity): void {
  const { Light } = world.components;
  const { program, schedule } = definitionOf(world, entity);
  const planned = schedule && scheduleAt(schedule, tickEnd(world));
  selectProgram(world, entity, planned?.program ?? program);
  Light.nextSwitch[entity] = planned?.next ?? Number.POSITIVE_INFINITY;
  Light.held[entity] = "";
  updateLight(world, entity);
}

/** When the current phase ends, as far as is known now. Orange and the red between two greens are never cut short. */
function phaseEnd(world: World, entity: Entity, program: LightProgram): number {
  const { Light } = world.components;
  const planned = plannedEnd(world, entity, program);
  if (Light.phase[entity] === Light.favoured[entity]) return Math.max(planned, Light.favouredUntil[entity]);
  const now = toMillis(world.time);
  const { state } = program.phases[Light.phase[entity]];
  if (Light.favouredUntil[entity] <= now || !/g/i.test(state) || /[yu]/i.test(state)) return planned;
  return Math.min(planned, Math.max(now, Light.phaseStart[entity] + SHORTEST_GREEN));
}

function plannedEnd(world: World, entity: Entity, program: LightProgram): number {
  const { Light } = world.components;
  const [phase, start] = [Light.phase[entity], Light.phaseStart[entity]];
  if (!respondsToTraffic(program)) return start + phaseMillis(program.phases[phase]);
  return actuationOf(world, Light.index[entity], program).endOf(phase, start);
}

/** Moves on to the phase of this tick, and returns when to look again. */
function runProgram(world: World, entity: Entity, program: LightProgram): number {
  const { Light } = world.components;
  const actuation = respondsToTraffic(program) ? actuationOf(world, Light.index[entity], program) : undefined;
  let end = phaseEnd(world, entity, program);
  while (end <= tickEnd(world)) {
    Light.phase[entity] = actuation?.nextPhase() ?? defaultNextPhase(program, Light.phase[entity]);
    Light.phaseStart[entity] = end;
    end = phaseEnd(world, entity, program);
  }
  return Math.min(end, actuation?.nextLook() ?? end);
}

function show(world: World, light: LightIndex, letters: readonly string[]): void {
  const { offsets, letters: shown } = world.signals;
  const news = lightNews(world);
  for (let signal = 0; signal < letters.length; signal++) {
    const code = letters[signal].charCodeAt(0);
    news.hasChanged ||= shown[offsets[light] + signal] !== code;
    shown[offsets[light] + signal] = code;
  }
}

/** What its plan shows now, and until when at least. */
function plannedLetters(world: World, entity: Entity): { letters: string[]; until: number } {
  const { Light } = world.components;
  const { programs, arms, signalCount } = definitionOf(world, entity);
  if (Light.program[entity] === LIGHT_OFF) return { letters: offLetters(world, Light.index[entity]), until: Infinity };
  if (Light.program[entity] === LIGHT_MANUAL) {
    const plan = { letters: new Array<string>(signalCount).fill("o"), until: Infinity };
    for (const arm of arms) {
      const { status, next } = armStatusAt(arm, tickEnd(world));
      for (const signal of arm.signals) plan.letters[signal] = statusLetter(status);
      plan.until = Math.min(plan.until, next);
    }
    return plan;
  }
  const program = programs[Light.program[entity]];
  const until = runProgram(world, entity, program);
  return {
    letters: [...program.phases[Light.phase[entity]].state.padEnd(signalCount, "r").slice(0, signalCount)],
    until,
  };
}

/** Brings one light to this tick, shows its state and enters its next change in the agenda. */
export function updateLight(world: World, entity: Entity): void {
  const { Light } = world.components;
  const { schedule } = definitionOf(world, entity);
  if (schedule && Light.nextSwitch[entity] <= tickEnd(world)) {
    const { program, next } = scheduleAt(schedule, tickEnd(world));
    if (program !== undefined) selectProgram(world, entity, program);
    Light.nextSwitch[entity] = next;
  }
  const { letters, until } = plannedLetters(world, entity);
  const held = Light.held[entity];
  for (let signal = 0; signal < held.length; signal++) if (held[signal] !== NOT_HELD) letters[signal] = held[signal];
  show(world, Light.index[entity], settleGreens(world, Light.index[entity], letters));
  const due = Math.min(until, Light.nextSwitch[entity]);
  if (due !== Light.due[entity] && due < Infinity) lightAgenda(world).push(entity, due);
  Light.due[entity] = due;
}
