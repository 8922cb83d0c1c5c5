import { mean } from "d3-array";
import { DEGREE } from "../geometry/angles.ts";
import { lerp } from "../geometry/scalar.ts";
import type { SimulationEvent } from "../simulation/events.ts";
import type { RiderState, Timed } from "./moment.ts";

export interface Reaction {
  time: number;
  /** What was staged, and by whom. */
  stimulus: string;
  actor: string | null;
  /** Seconds. */
  reactionTime: number | null;
  brakeReactionTime: number | null;
  steerReactionTime: number | null;
}

/** Seconds after a stimulus in which a response counts, and before it that give the baseline. */
const RESPONSE_WINDOW = 5;
const BASELINE = 0.5;
/** Seconds before a threshold is passed in which the response may have begun. */
const LONGEST_RISE = 1;
/** Shares of full travel; the speed lost within `BASELINE`, in m/s; and the handlebar's turn. */
const THRESHOLD = { brake: 0.1, steer: 0.25, speedLoss: 0.5, handlebar: 5 * DEGREE };

type Tick = Timed<RiderState>;
type Channel = (state: RiderState) => number;

/** Where a signal that rises up to the tick `passed` left its earlier course: the point furthest under the chord. */
function onset(ticks: Tick[], passed: Tick, stimulus: number, signal: Channel): number {
  const rise = ticks.filter(
    ({ time }) => time >= Math.max(stimulus, passed.time - LONGEST_RISE) && time <= passed.time,
  );
  const [start] = rise;
  let [knee, deepest] = [start.time, 1e-6];
  for (const { time, state } of rise) {
    const chord = lerp(signal(start.state), signal(passed.state), (time - start.time) / (passed.time - start.time));
    if (chord - signal(state) > deepest) [knee, deepest] = [time, chord - signal(state)];
  }
  return knee - stimulus;
}

/** Null too for a rider who was braking already. */
function brakeReaction(ticks: Tick[], first: number, stimulus: number): number | null {
  const hasLever = ticks[first].state.controls !== undefined;
  const signal: Channel = (state) => state.controls?.brake ?? -Math.abs(state.speed);
  const isBraking = ({ state }: Tick, at: number): boolean =>
    hasLever
      ? signal(state) >= THRESHOLD.brake
      : signal(state) - signal(ticks[at - first].state) >= THRESHOLD.speedLoss;
  const passed = ticks.find((tick, at) => at >= first && isBraking(tick, at));
  return passed && passed !== ticks[first] ? onset(ticks, passed, stimulus, signal) : null;
}

function steerReaction(ticks: Tick[], first: number, stimulus: number): number | null {
  const steering: Channel = (state) => state.controls?.steer ?? state.steer;
  const threshold = ticks[first].state.controls ? THRESHOLD.steer : THRESHOLD.handlebar;
  const baseline = mean(ticks.slice(0, first + 1), ({ state }) => steering(state)) ?? 0;
  const passed = ticks.find(({ state }, at) => at >= first && Math.abs(steering(state) - baseline) >= threshold);
  if (!passed || passed === ticks[first]) return null;
  const side = Math.sign(steering(passed.state) - baseline);
  return onset(ticks, passed, stimulus, (state) => side * steering(state));
}

/** Times the rider's braking and steering after each stimulus. */
export class ReactionWatch {
  readonly reactions: Reaction[] = [];
  private readonly open: SimulationEvent[] = [];
  private ticks: Tick[] = [];

  ride(tick: Tick): void {
    while (this.open.length > 0 && tick.time > this.open[0].time + RESPONSE_WINDOW) this.settleOldest();
    this.ticks.push(tick);
    const keepFrom = (this.open[0]?.time ?? tick.time) - BASELINE - 1e-6;
    while (this.ticks[0].time < keepFrom) this.ticks.shift();
  }

  stimulate(event: SimulationEvent): void {
    this.open.push(event);
  }

  /** What follows is no response: the ride ends, starts over, or has met with a collision. */
  interrupt(): void {
    while (this.open.length > 0) this.settleOldest();
    this.ticks = [];
  }

  private settleOldest(): void {
    const { time, text = "", subject = null } = this.open.shift() as SimulationEvent;
    const ticks = this.ticks.filter((tick) => tick.time >= time - BASELINE - 1e-6);
    const first = ticks.findIndex((tick) => tick.time >= time);
    const brakeReactionTime = first < 0 ? null : brakeReaction(ticks, first, time);
    const steerReactionTime = first < 0 ? null : steerReaction(ticks, first, time);
    const both = [brakeReactionTime, steerReactionTime].filter((seconds) => seconds !== null);
    const reactionTime = both.length > 0 ? Math.min(...both) : null;
    this.reactions.push({ time, stimulus: text, actor: subject, reactionTime, brakeReactionTime, steerReactionTime });
  }
}
