import { EARLIEST_PASS, HURRYING, LATEST_PASS } from "../../../model/scenario/staging-reach.ts";
import type { Aim } from "./aim.ts";
import type { Forecast } from "./forecast.ts";
import type { Scene } from "./scene.ts";
import {
  briskly,
  cruisingPlan,
  EASING,
  fulfils,
  type Plan,
  planAt,
  planFor,
  presentTarget,
  type Run,
  solve,
} from "./timing.ts";

/** An aim, the seconds until the actor is to be there, and how it gets there. */
export interface Pacing {
  aim: Aim;
  seconds: number;
  plan: Plan;
}

type PassPacing = Pacing & { isFeasible: boolean };

/** m/s² beyond which an actor does not plan to brake. */
const GENTLE = 3.2;
/** Metres from its place at which a pass is tried. */
const SHIFTS = Array.from({ length: (EARLIEST_PASS + LATEST_PASS) / 4 + 1 }, (_, step) => 4 * step - EARLIEST_PASS);
/** Seconds within which a pass is on time. Being off only moves it along the road. */
const PASS_SLACK = 0.3;
/** Metres by which a pass is moved rather than lose 1 m/s, which a lorry is slow to make up, or use all its power. */
const COST = { ofSlowing: 8, ofHaste: 12 };
/** Seconds before the pass from which that counts. */
const FINAL_RUN = 14;

export function gentleBraking({ braking }: Scene["actor"]): number {
  return Math.min(braking, GENTLE);
}

export function runOf({ actor }: Scene, aim: Aim): Run {
  return {
    distance: actor.route.driven(actor.along, aim.actor),
    speed: actor.speed,
    meetingSpeed: aim.speed,
    steady: aim.steady,
    topSpeed: Math.max(actor.topSpeed, HURRYING * aim.speed),
    acceleration: actor.acceleration,
    braking: gentleBraking(actor),
    easing: Math.min(EASING, 0.6 * actor.acceleration),
  };
}

/** For a meeting that has to be at its place, and on time. */
export function paceTo(scene: Scene, aim: Aim, forecast: Forecast): Pacing {
  const seconds = forecast.secondsTo(aim.rider) - aim.lead;
  return { aim, seconds, plan: planFor(runOf(scene, aim), seconds) };
}

function shiftedBy(aim: Aim, metres: number): Aim {
  return { ...aim, rider: aim.rider + metres, actor: aim.actor + metres };
}

/** Metres beyond the place at which it draws level if it takes up its speed at once. With a slow rider little else will do. */
function shiftIfPrompt(scene: Scene, aim: Aim, forecast: Forecast): number {
  const lateBy = (shift: number): number => {
    const shifted = shiftedBy(aim, shift);
    const run = runOf(scene, shifted);
    return run.distance > 0 ? planAt(run, aim.speed).seconds - forecast.usualSecondsTo(shifted.rider) : Infinity;
  };
  return solve(lateBy, 0, -EARLIEST_PASS, LATEST_PASS);
}

/**
 * For overtaking, where the speed matters and the place less: the nearest place at which the actor can be level at its
 * speed, no sooner than in `soonest` seconds.
 */
export function paceToPass(scene: Scene, aim: Aim, forecast: Forecast, soonest: number): PassPacing {
  const at = (shift: number, isBrisk = false): PassPacing => {
    const shifted = shiftedBy(aim, shift);
    const seconds = forecast.usualSecondsTo(shifted.rider);
    const run = isBrisk ? briskly(runOf(scene, shifted)) : runOf(scene, shifted);
    const plan = cruisingPlan(run, seconds);
    const runUp = Math.abs(run.meetingSpeed ** 2 - run.speed ** 2) / (2 * run.acceleration);
    const hasRoom = run.distance > 0 && (runUp < 1 || runUp < run.distance - run.steady / 2);
    const isFeasible = hasRoom && seconds >= soonest && fulfils(plan, seconds, PASS_SLACK);
    return { aim: shifted, seconds, plan, isFeasible };
  };
  const asked = at(0);
  const momentum = asked.seconds < FINAL_RUN ? COST.ofSlowing : 0;
  const costOf = ({ plan, isFeasible }: PassPacing): number =>
    isFeasible ? momentum * Math.max(0, Math.min(scene.actor.speed, aim.speed) - presentTarget(plan) - 0.5) : Infinity;
  if (costOf(asked) === 0 || asked.seconds === Infinity) return asked;
  let [best, leastCost] = [at(LATEST_PASS), Infinity];
  const shifts = [shiftIfPrompt(scene, aim, forecast), ...SHIFTS];
  for (const isBrisk of momentum > 0 ? [false, true] : [false]) {
    for (const shift of shifts) {
      const least = Math.abs(shift) + (isBrisk ? COST.ofHaste : 0);
      if (least >= leastCost) continue;
      const tried = at(shift, isBrisk);
      if (least + costOf(tried) < leastCost) [best, leastCost] = [tried, least + costOf(tried)];
    }
  }
  return best;
}
