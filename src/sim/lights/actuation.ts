import { greatest, max, sum } from "d3-array";
import { defineResource } from "../../base/ecs/world.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import { type LightIndex, NONE } from "../../model/network/network.ts";
import { isGreen, type LightProgram } from "../../model/network/traffic-light.ts";
import { occupantOf } from "../traffic/detectors.ts";
import type { World } from "../world/world.ts";
import { Cycle, type EndWindow } from "./coordination.ts";
import { delayHoldsGreen } from "./delay.ts";
import { heldUntil, type Loop, placeLoops } from "./loops.ts";
import { parameter } from "./parameters.ts";
import { defaultNextPhase, phaseMillis, toMillis } from "./plans.ts";

/** Milliseconds between two looks of a `delay_based` light. */
const DELAY_CHECK = 1000;
/** In the choice among next phases, a vehicle that has green counts for this many that wait. */
const RUNNING_BONUS = 10;

export function respondsToTraffic({ type }: LightProgram): boolean {
  return type === "actuated" || type === "delay_based";
}

/** What a program that responds to traffic knows and decides. Times are whole milliseconds. */
class Actuation {
  private readonly cycle: Cycle;
  private placed?: Loop[];
  private watchesAll?: boolean;
  private current = { phase: -1, start: -Infinity };
  private window: EndWindow = { notBefore: 0, notAfter: 0 };
  /** By signal, or infinity while it is not green. */
  private greenSince: number[] = [];
  private lastDelay = -Infinity;

  constructor(
    private readonly world: World,
    private readonly light: LightIndex,
    private readonly program: LightProgram,
  ) {
    this.cycle = new Cycle(program, this.now);
  }

  /** When a phase that began at `start` ends, as far as is known now. */
  endOf(phase: number, start: number): number {
    if (phase !== this.current.phase || start !== this.current.start) this.enter(phase, start);
    this.readLoops();
    const { notBefore, notAfter } = this.window;
    return notBefore === notAfter ? notBefore : clamp(Math.max(this.now, this.wantedUntil()), notBefore, notAfter);
  }

  /** When it next looks at the traffic. */
  nextLook(): number {
    const { notBefore, notAfter } = this.window;
    const soon = this.now + toMillis(this.world.scenario.trafficStep);
    if (this.program.type === "delay_based") return notBefore < notAfter ? this.now + DELAY_CHECK : Infinity;
    this.watchesAll ??= this.looksBeyondGreens();
    if (this.watchesAll) return soon;
    return notBefore < notAfter ? Math.max(soon, notBefore - this.memory) : Infinity;
  }

  /** Of several phases that may follow, the one that most traffic calls for, or else the first. */
  nextPhase(): number {
    const { phase } = this.current;
    const others = this.choices().filter((next) => next !== phase);
    return greatest(others, (next) => this.callsFor(next)) ?? defaultNextPhase(this.program, phase);
  }

  private get now(): number {
    return toMillis(this.world.time);
  }

  /** Placed on first use, since they need the traffic's map. */
  private get loops(): Loop[] {
    this.placed ??= this.program.type === "actuated" ? placeLoops(this.world, this.light, this.program) : [];
    return this.placed;
  }

  private choices(): number[] {
    const { next } = this.program.phases[this.current.phase];
    return this.program.type === "actuated" && next.length > 1 ? next : [];
  }

  /** Whether a vehicle that passes a loop outside its green can matter. */
  private looksBeyondGreens(): boolean {
    return this.program.phases.some(
      ({ next, minDuration, maxDuration }) =>
        next.length > 1 || (minDuration < maxDuration && this.memory > toMillis(minDuration)),
    );
  }

  /** For how long what a loop has seen can matter. */
  private get memory(): number {
    return (
      max(this.loops, ({ maxGap, jamThreshold }) => Math.max(maxGap, jamThreshold < Infinity ? jamThreshold : 0)) ?? 0
    );
  }

  private enter(phase: number, start: number): void {
    const { program } = this;
    const { state, minDuration, maxDuration } = program.phases[phase];
    this.current = { phase, start };
    this.lastDelay = -Infinity;
    this.greenSince = Array.from(state, (letter, signal) =>
      isGreen(letter) ? Math.min(start, this.greenSince[signal] ?? start) : Infinity,
    );
    let { notBefore, notAfter } = this.cycle.enter(phase, start);
    if (minDuration === maxDuration) notBefore = notAfter = start + phaseMillis(program.phases[phase]);
    const following = program.phases[this.greenFrom(defaultNextPhase(program, phase))].state;
    for (const [signal, since] of this.greenSince.entries()) {
      if (since === Infinity) continue;
      notAfter = Math.min(notAfter, since + toMillis(parameter(program, "linkMaxDur", signal)));
      if (isGreen(following[signal])) continue;
      notBefore = Math.max(notBefore, since + toMillis(parameter(program, "linkMinDur", signal)));
    }
    this.window = { notBefore, notAfter: Math.max(notBefore, notAfter) };
  }

  /** The green to which a phase leads, past orange and all-red. */
  private greenFrom(first: number): number {
    const { phases } = this.program;
    let phase = first;
    for (let rest = phases.length; rest > 0 && !/^[^yu]*g[^yu]*$/i.test(phases[phase].state); rest--) {
      phase = defaultNextPhase(this.program, phase);
    }
    return phase;
  }

  private readLoops(): void {
    const { world, now } = this;
    for (const loop of this.loops) {
      if (loop.serves[this.current.phase]) loop.lastServed = now;
      const occupant = occupantOf(world, loop);
      if (occupant !== loop.occupant) loop.occupiedSince = now;
      loop.occupant = occupant;
      if (occupant !== NONE) loop.lastDetection = now;
    }
  }

  /** Until when the traffic seen so far holds the current phase. */
  private wantedUntil(): number {
    const { world, program, now } = this;
    const { phase } = this.current;
    if (program.type === "delay_based") {
      if (delayHoldsGreen(world, this.light, program, program.phases[phase])) this.lastDelay = now;
      return this.lastDelay + DELAY_CHECK;
    }
    const choices = this.choices();
    if (choices.length === 0) {
      return Math.max(...this.loops.map((loop) => (loop.serves[phase] ? heldUntil(loop) : 0)));
    }
    const [own, others] = [this.callsFor(phase), this.callsFor(this.nextPhase())];
    return own >= others && (own > 0 || choices[0] === phase) ? Infinity : now;
  }

  private callsFor(candidate: number): number {
    const green = this.greenFrom(candidate);
    return sum(this.loops, (loop) => (loop.serves[green] ? this.callOf(loop) : 0));
  }

  /** One who has waited beyond `inactive-threshold` counts by the second. */
  private callOf(loop: Loop): number {
    const { world, now } = this;
    const isRecent = now < heldUntil(loop);
    if (loop.serves[this.current.phase]) return isRecent ? RUNNING_BONUS : 0;
    const { length } = world.scenario.network.lanes[loop.approach];
    const isCalled =
      isRecent ||
      loop.lastDetection > loop.lastServed ||
      occupantOf(world, {
        lane: loop.approach,
        from: length - (loop.to - loop.from),
        to: length,
        types: loop.types,
      }) !== NONE;
    const unserved = (now - loop.lastServed) / 1000;
    return Number(isCalled) * (unserved > parameter(this.program, "inactive-threshold") ? unserved : 1);
  }
}

const actuations = defineResource((_: World) => new Map<LightProgram, Actuation>());

export function actuationOf(world: World, light: LightIndex, program: LightProgram): Actuation {
  const actuation = actuations(world).get(program) ?? new Actuation(world, light, program);
  actuations(world).set(program, actuation);
  return actuation;
}
