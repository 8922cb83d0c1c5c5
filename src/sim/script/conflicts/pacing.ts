import type { Aim } from "./aim.ts";
import type { Forecast } from "./forecast.ts";
import type { Scene } from "./scene.ts";
import { LATEST_PASS } from "./stage.ts";
import { cruisingPlan, EASING, fulfils, HURRYING, type Plan, planFor, type Run } from "./timing.ts";

/** An aim, the seconds until the actor is to be there, and how it gets there. */
export interface Pacing {
  aim: Aim;
  seconds: number;
  plan: Plan;
}

/** m/s² beyond which an actor does not plan to brake. */
const GENTLE = 3.2;
/** Metres between the places at which a pass is tried, and by which it may come early. */
const SHIFT = { step: 4, earliest: -12 };
/** Seconds within which a pass is on time. Being off only moves it along the road. */
const PASS_SLACK = 0.3;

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

/**
 * For overtaking, where the speed matters and the place less: the nearest place at which the actor can be level at its
 * speed, no sooner than in `soonest` seconds.
 */
export function paceToPass(
  scene: Scene,
  aim: Aim,
  forecast: Forecast,
  soonest: number,
): Pacing & { isFeasible: boolean } {
  const at = (shift: number): Pacing & { isFeasible: boolean } => {
    const shifted = { ...aim, rider: aim.rider + shift, actor: aim.actor + shift };
    const seconds = forecast.secondsTo(shifted.rider);
    const run = runOf(scene, shifted);
    const plan = cruisingPlan(run, seconds);
    const runUp = Math.abs(run.meetingSpeed ** 2 - run.speed ** 2) / (2 * run.acceleration);
    const hasRoom = run.distance > 0 && (runUp < 1 || runUp < run.distance - run.steady / 2);
    return {
      aim: shifted,
      seconds,
      plan,
      isFeasible: hasRoom && seconds >= soonest && fulfils(plan, seconds, PASS_SLACK),
    };
  };
  const asked = at(0);
  if (asked.isFeasible || asked.seconds === Number.POSITIVE_INFINITY) return asked;
  let nearest = asked;
  for (let shift = SHIFT.step; shift <= LATEST_PASS; shift += SHIFT.step) {
    for (const tried of -shift >= SHIFT.earliest ? [at(shift), at(-shift)] : [at(shift)]) {
      if (tried.isFeasible) return tried;
      if (tried.aim.rider > nearest.aim.rider) nearest = tried;
    }
  }
  return nearest;
}
