import { defineResource } from "../../base/ecs/world.ts";
import type { LaneIndex, LightIndex } from "../../model/network/network.ts";
import type { LightPhase, LightProgram } from "../../model/network/traffic-light.ts";
import { isGreen } from "../../model/network/traffic-light.ts";
import { vehicleWithin } from "../traffic/detectors.ts";
import type { World } from "../world/world.ts";
import { delayHoldsGreen } from "./delay.ts";
import { parameter } from "./parameters.ts";
import { defaultNextPhase, toMillis } from "./plans.ts";
import { signalLinks } from "./signals.ts";

/** Metres that a car takes up in a queue. */
const QUEUE_SPACE = 7.5;
/** Longer than the gap between two queued cars, so that a standing queue is always seen. */
const LOOP_LENGTH = 3;
/** Seconds between two looks of a `delay_based` light. */
const DELAY_CHECK = 1;

interface Loop {
  lane: LaneIndex;
  position: number;
}

export function isActuated(program: LightProgram, phase: LightPhase): boolean {
  return phase.minDuration < phase.maxDuration && (program.type === "actuated" || program.type === "delay_based");
}

/** How long a green outlasts the latest reason for it. */
export function maxGapMillis(program: LightProgram): number {
  return toMillis(program.type === "delay_based" ? DELAY_CHECK : parameter(program, "max-gap"));
}

/** When a phase that began at `start` next looks at the traffic. */
export function nextLook(world: World, program: LightProgram, phase: LightPhase, start: number): number {
  if (program.type === "delay_based") return toMillis(world.time + DELAY_CHECK);
  const watchFrom = start + toMillis(phase.minDuration) - maxGapMillis(program);
  return Math.max(watchFrom, toMillis(world.time + world.scenario.trafficStep));
}

/** A loop on each lane that the phase serves in full, or failing any, on each that it serves in part. */
function placeLoops(world: World, light: LightIndex, program: LightProgram, phase: LightPhase): Loop[] {
  const { lanes, edges } = world.scenario.network;
  const controlled = signalLinks(world)[light].flat();
  const links = controlled.filter(({ from }) => edges[lanes[from].edge].kind === "road");
  const served = [...new Set(links.filter(({ signal }) => isGreen(phase.state[signal])).map(({ from }) => from))];
  const inFull = served.filter((lane) =>
    links.every(({ from, signal }) => from !== lane || isGreen(phase.state[signal])),
  );
  // No further back than the queue that the shortest green clears, or cars would be left between loop and line.
  const cleared = (phase.minDuration / parameter(program, "passing-time") + 0.5) * QUEUE_SPACE;
  return (inFull.length > 0 ? inFull : served).map((lane) => {
    const setBack = Math.min(parameter(program, "detector-gap") * lanes[lane].speed, cleared);
    return { lane, position: Math.max(0, lanes[lane].length - setBack) };
  });
}

const placedLoops = defineResource("placed-loops", (_: World) => new Map<LightPhase, Loop[]>());

function loopsOf(world: World, light: LightIndex, program: LightProgram, phase: LightPhase): Loop[] {
  const loops = placedLoops(world).get(phase) ?? placeLoops(world, light, program, phase);
  placedLoops(world).set(phase, loops);
  return loops;
}

export function hasReasonToStay(world: World, light: LightIndex, program: LightProgram, phase: LightPhase): boolean {
  if (program.type === "delay_based") return delayHoldsGreen(world, light, program, phase);
  const { network, trafficStep } = world.scenario;
  return loopsOf(world, light, program, phase).some(({ lane, position }) => {
    const passedInOneStep = network.lanes[lane].speed * trafficStep;
    return vehicleWithin(world, lane, position, position + Math.max(LOOP_LENGTH, passedInOneStep));
  });
}

/** Of several phases that may follow, an actuated light takes the first that leads to a green that someone waits for. */
export function chooseNextPhase(world: World, light: LightIndex, program: LightProgram, current: number): number {
  const { phases } = program;
  const isWanted = (candidate: number): boolean => {
    let at = candidate;
    for (let rest = phases.length; rest > 0 && !isActuated(program, phases[at]); rest--)
      at = defaultNextPhase(program, at);
    const loops = loopsOf(world, light, program, phases[at]);
    return loops.some(({ lane, position }) =>
      vehicleWithin(world, lane, position, world.scenario.network.lanes[lane].length),
    );
  };
  const { next } = phases[current];
  const wanted =
    program.type === "actuated" && next.length > 1 ? next.find((at) => phases[at] && isWanted(at)) : undefined;
  return wanted ?? defaultNextPhase(program, current);
}
