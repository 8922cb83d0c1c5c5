import type { LightPhase } from "../../model/network/traffic-light.ts";
import { isGreen } from "../../model/network/traffic-light.ts";
import type { XmlElement } from "./xml-element.ts";

/** A NEMA phase: one movement's green, and the seconds that clear the junction after it. */
interface Movement {
  green: LightPhase;
  yellow: number;
  red: number;
}

/** Whoever goes on a green with priority must be stopped before it becomes one that gives way. */
function ends(letter: string, next: string): boolean {
  return isGreen(letter) && (!isGreen(next) || (letter === "G" && next === "g"));
}

/** The movements that run together: those at one place in the two rings. An empty place takes its barrier's other one. */
function stagesOf(logic: XmlElement, movements: ReadonlyMap<string, Movement>): Movement[][] {
  const parameters = logic.parameters();
  const rings = ["ring1", "ring2"].map((name) => parameters.get(name)?.match(/\w+/g) ?? []);
  const places = Math.max(...rings.map((ring) => ring.length));
  const stages: Movement[][] = [];
  for (let place = 0; place < places; place++) {
    if (!rings.some((ring) => movements.has(ring[place]))) continue;
    stages.push(rings.flatMap((ring) => movements.get(ring[place]) ?? movements.get(ring[place ^ 1]) ?? []));
  }
  return stages.length > 0 ? stages : [...movements.values()].map((movement) => [movement]);
}

function lettersOf(stage: readonly Movement[]): string[] {
  return Array.from(stage[0].green.state, (own, signal) => {
    const letters = stage.map(({ green }) => green.state[signal]);
    return ["G", "g", "s"].find((letter) => letters.includes(letter)) ?? own;
  });
}

/** A dual-ring plan as actuated stages in a fixed order, each with its orange and its red. `greens` are by `phase` element. */
export function nemaPhases(logic: XmlElement, greens: readonly LightPhase[]): LightPhase[] {
  const movements = new Map<string, Movement>();
  for (const [index, phase] of logic.named("phase").entries()) {
    const movement = { green: greens[index], yellow: phase.time("yellow", 3), red: phase.time("red", 0) };
    movements.set(phase.text("name", `unnamed ${index}`), movement);
  }
  const stages = stagesOf(logic, movements);
  return stages.flatMap((stage, index) => {
    const [now, then] = [lettersOf(stage), lettersOf(stages[(index + 1) % stages.length])];
    const longest = (seconds: (movement: Movement) => number): number => Math.max(...stage.map(seconds));
    const clearing = (ending: string, duration: number): LightPhase[] => {
      const state = now.map((letter, signal) => (ends(letter, then[signal]) ? ending : letter)).join("");
      return duration > 0 ? [{ duration, state, minDuration: duration, maxDuration: duration, next: [] }] : [];
    };
    const [yellow, red] = [longest((each) => each.yellow), longest((each) => each.red)];
    const [minDuration, maxDuration] = [
      longest(({ green }) => green.minDuration),
      longest(({ green }) => green.maxDuration),
    ];
    return [
      { duration: minDuration, state: now.join(""), minDuration, maxDuration, next: [] },
      ...clearing("y", yellow),
      ...clearing("r", red),
    ];
  });
}
