import { extent, mean } from "d3-array";
import { DEGREE } from "../base/geometry/angles.ts";
import type { Path } from "../base/geometry/path.ts";
import { clamp, lerp } from "../base/geometry/scalar.ts";
import type { SimulationEvent } from "../model/events.ts";
import type { Network } from "../model/network/network.ts";
import type { Walk } from "../model/walks/walk.ts";
import { askedSteering, curvaturePerSteering } from "./asked-steering.ts";
import { frontsApart, isPedestrian, type RiderState, type RiderTick } from "./moment.ts";
import { WalkFinder, wayTaken } from "./way-taken.ts";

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
/** Seconds by which the network and a busy page may shift one input against another. */
const JITTER = 0.25;
/** Shares of full travel; the speed lost within `BASELINE`, in m/s; and the handlebar's turn. */
const THRESHOLD = { brake: 0.1, easing: 0.25, steer: 0.25, speedLoss: 0.5, handlebar: 5 * DEGREE };
/** Radians. Nobody follows a bend evenly, least of all with keys, so there a swerve must turn the rider by this much. */
const UNSTEADY_TURN = 8 * DEGREE;
/** The rider's trace has a point every `spacing` metres, and so many before and after a response, within `seconds`. */
const TRACE = { spacing: 1, points: 20, seconds: 60 };

/** A value for each tick, by its index. */
type Channel = (at: number) => number;

/** Where a signal that rises up to the tick `passed` left its earlier course: the point furthest under the chord. */
function onset(ticks: RiderTick[], passed: number, stimulus: number, signal: Channel): number {
  const start = ticks.findIndex(({ time }) => time >= Math.max(stimulus, ticks[passed].time - LONGEST_RISE));
  const [from, to] = [ticks[start].time, ticks[passed].time];
  let [knee, deepest] = [from, 1e-6];
  for (let at = start; at <= passed; at++) {
    const depth = lerp(signal(start), signal(passed), (ticks[at].time - from) / (to - from)) - signal(at);
    if (depth > deepest) [knee, deepest] = [ticks[at].time, depth];
  }
  return knee - stimulus;
}

/** Null too for a rider who was braking already. */
function brakeReaction(ticks: RiderTick[], first: number, stimulus: number): number | null {
  const hasLever = ticks[first].controls?.brake !== undefined;
  // On foot, letting go of the forward key is what stops a person.
  const isOnFoot = isPedestrian(ticks[first].state);
  const signal: Channel = (at) => {
    const { controls, state } = ticks[at];
    return controls?.brake !== undefined
      ? controls.brake - (isOnFoot ? (controls.power ?? 0) : 0)
      : -Math.abs(state.speed);
  };
  const leastRise = hasLever ? THRESHOLD.easing : THRESHOLD.speedLoss;
  const isBraking = (at: number): boolean =>
    hasLever && !isOnFoot ? signal(at) >= THRESHOLD.brake : signal(at) - signal(at - first) >= leastRise;
  const passed = ticks.findIndex((_, at) => at >= first && isBraking(at));
  return passed > first ? onset(ticks, passed, stimulus, signal) : null;
}

/** Radians by which the spell of steering to one side around the tick `at` turns the rider off the road's way. */
function turnOfSpell(ticks: RiderTick[], departures: number[], at: number): number {
  const isOutside = (departure: number): boolean => departure * departures[at] <= 0;
  const from = departures.findLastIndex((departure, index) => index < at && isOutside(departure)) + 1;
  let turn = 0;
  for (let index = Math.max(from, 1); index < ticks.length && !isOutside(departures[index]); index++) {
    const { time, state } = ticks[index];
    turn +=
      Math.abs(departures[index] * curvaturePerSteering(ticks[index]) * state.speed) * (time - ticks[index - 1].time);
  }
  return turn;
}

/** Steering beyond all that the road asks for thereabouts. Null too for a rider who was swerving already. */
function steerReaction(
  ticks: RiderTick[],
  first: number,
  stimulus: number,
  wayOf: () => Path | undefined,
): number | null {
  const threshold = ticks[first].controls?.steer === undefined ? THRESHOLD.handlebar : THRESHOLD.steer;
  const steering = ticks.map(({ state, controls }) => controls?.steer ?? state.steer);
  const [least = 0, most = 0] = extent(steering);
  // Finding the way is dear, and whatever it is, too little has changed for a response.
  if (most - least < threshold) return null;
  const asked = askedSteering(wayOf(), ticks);
  const beyond = steering.map((steer, at) => steer - clamp(steer, asked[at].least, asked[at].most));
  const baseline = mean(beyond.slice(0, first + 1)) ?? 0;
  const departures = beyond.map((steer) => steer - baseline);
  const passed = departures.findIndex((departure, at) => {
    if (at < first || Math.abs(departure) < threshold) return false;
    // Holding still while the road bends away is no response.
    if (!steering.some((earlier, index) => index < at && Math.sign(departure) * (steering[at] - earlier) >= threshold))
      return false;
    const bend = Math.min(1, Math.max(-asked[at].least, asked[at].most) / threshold);
    return turnOfSpell(ticks, beyond, at) >= bend * UNSTEADY_TURN;
  });
  if (passed <= first) return null;
  const side = Math.sign(departures[passed]);
  return onset(ticks, passed, stimulus, (at) => side * (steering[at] - asked[at].usual));
}

/** As a device comes or goes, a speed takes a lever's place, or an angle a share's. The step between them is no response. */
function isReadAlike({ controls: a }: RiderTick, { controls: b }: RiderTick): boolean {
  return (a?.brake === undefined) === (b?.brake === undefined) && (a?.steer === undefined) === (b?.steer === undefined);
}

/** A stimulus, and the ride around it. */
interface Watched {
  event: SimulationEvent;
  /** For a cue: when the rider's page said that it gave it, and how long the brake took by that page's own clock. */
  shownAt?: number;
  secondsToBrake?: number;
  /** From the baseline to the end of the time for a response. */
  ticks: RiderTick[];
  isOver: boolean;
  /** Reaches further both ways, to tell which road the rider took. */
  trace: RiderState[];
  pointsAfter: number;
}

/** Times the rider's braking and steering after each stimulus. */
export class ReactionWatch {
  readonly reactions: Reaction[] = [];
  private readonly open: Watched[] = [];
  private recentTicks: RiderTick[] = [];
  private recentTrace: RiderState[] = [];

  private readonly walks: WalkFinder | undefined;

  constructor(
    private readonly network: Network | undefined,
    walk?: Walk,
  ) {
    this.walks = network && new WalkFinder(network, walk);
  }

  ride(tick: RiderTick): void {
    const before = this.recentTicks.at(-1);
    if (before && !isReadAlike(before, tick)) this.interrupt();
    const lastPoint = this.recentTrace.at(-1);
    const isNewPoint = !lastPoint || frontsApart(lastPoint, tick.state) >= TRACE.spacing;
    if (isNewPoint) this.recentTrace = [...this.recentTrace.slice(-TRACE.points), tick.state];
    this.recentTicks.push(tick);
    // In heaps, since dropping the oldest on every tick moves all the rest.
    if (this.recentTicks[0].time < tick.time - 2 * BASELINE) this.recentTicks = this.baselineOf(tick);
    for (const watched of this.open) {
      watched.isOver ||= tick.time > (watched.shownAt ?? watched.event.time) + RESPONSE_WINDOW;
      if (!watched.isOver) watched.ticks.push(tick);
      if (isNewPoint) watched.trace.push(tick.state);
      if (isNewPoint && watched.isOver) watched.pointsAfter++;
    }
    while (this.open[0]?.pointsAfter > TRACE.points || this.open[0]?.event.time < tick.time - TRACE.seconds) {
      this.settleOldest();
    }
  }

  stimulate(event: SimulationEvent): void {
    const ticks = this.baselineOf(event);
    this.open.push({ event, ticks, isOver: false, trace: [...this.recentTrace], pointsAfter: 0 });
  }

  /** A page's word of a cue takes the same way to the host as its inputs, so counting from it leaves the network out. */
  takeTiming(timing: SimulationEvent): void {
    const watched = this.open.findLast(({ event, isOver }) => event.text === timing.text && !isOver);
    if (watched && timing.other === "brake") watched.secondsToBrake ??= timing.value;
    if (watched && timing.type === "shown" && watched.shownAt === undefined)
      Object.assign(watched, { shownAt: timing.time, ticks: this.baselineOf(timing) });
  }

  /** What follows a collision, or a stop for a lost device, is no response. */
  interrupt(): void {
    for (const watched of this.open) watched.isOver = true;
    this.recentTicks = [];
  }

  /** The ride ends or starts over. */
  settle(): void {
    while (this.open.length > 0) this.settleOldest();
    this.recentTicks = [];
    this.recentTrace = [];
  }

  private baselineOf(event: { time: number }): RiderTick[] {
    return this.recentTicks.filter(({ time }) => time >= event.time - BASELINE - 1e-6);
  }

  private settleOldest(): void {
    const { event, ticks, trace, shownAt: from = event.time, secondsToBrake } = this.open.shift() as Watched;
    const { time, text = "", subject = null } = event;
    const first = ticks.findIndex((tick) => tick.time >= from);
    const isOnFoot = trace.length > 0 && isPedestrian(trace[0]);
    const wayOf = (): Path | undefined =>
      isOnFoot ? this.walks?.wayTaken(trace) : this.network && wayTaken(this.network, trace);
    const braking = first < 0 ? null : brakeReaction(ticks, first, from);
    // An earlier tap that was too light to count must not lend its time to a later pull.
    const isSamePull = braking !== null && secondsToBrake !== undefined && Math.abs(secondsToBrake - braking) < JITTER;
    const brakeReactionTime = isSamePull ? secondsToBrake : braking;
    const steerReactionTime = first < 0 ? null : steerReaction(ticks, first, from, wayOf);
    const both = [brakeReactionTime, steerReactionTime].filter((seconds) => seconds !== null);
    const reactionTime = both.length > 0 ? Math.min(...both) : null;
    this.reactions.push({ time, stimulus: text, actor: subject, reactionTime, brakeReactionTime, steerReactionTime });
  }
}
