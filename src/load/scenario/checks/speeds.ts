import { type StagedConflict, TOLERANCE } from "../../../model/scenario/script.ts";
import { LATEST_PASS, runSameWay } from "../../../model/scenario/staging-reach.ts";
import { figure, type RiderParty, riderSecondsTo, type Scene, secondsFor } from "./scene.ts";

// Each check gives why an actor cannot be at a conflict in time or at its speed. They grant it the best that it can do.

/** Metres between the places at which a late pass is tried. */
const STEP = 2;
/** For bends and an unhurried start, by which the autopilot is later than reckoned: a factor, and seconds. */
const RIDER_DELAY = { factor: 1.05, seconds: 0.5 };

function overtakes({ rider, actor }: Scene, { kind, entrant }: StagedConflict): boolean {
  return kind === "clearance" && (entrant !== undefined || (actor !== undefined && runSameWay({ rider, actor })));
}

/** Metres by which a pass can be late and still come before the finish. */
export function latestPass({ place, finish }: RiderParty): number {
  return Math.max(0, Math.min(LATEST_PASS, finish - place));
}

export function wrongSpeed(scene: Scene, conflict: StagedConflict): string | undefined {
  const { rider, actor } = scene;
  const type = conflict.entrant?.type ?? (actor?.keepsToLanes ? actor.type : undefined);
  const { speed } = conflict;
  if (type && speed !== undefined && speed > type.maxSpeed + TOLERANCE.speed)
    return `asks for ${speed} m/s, but the type "${type.id}" has a maxSpeed of ${figure(type.maxSpeed, "m/s")}`;
  const passing = speed ?? type?.maxSpeed;
  if (passing === undefined || passing > rider.speed || !overtakes(scene, conflict)) return undefined;
  return `is an overtaking at ${figure(passing, "m/s")}, which is not above the autopilot's ${figure(rider.speed, "m/s")}`;
}

export function shortRunUp(scene: Scene, conflict: StagedConflict): string | undefined {
  const { rider, actor } = scene;
  const { speed, kind, value, actor: name } = conflict;
  if (actor?.departs === undefined) return undefined;
  const { startSpeed, topSpeed, type, departs } = actor;
  const runUp = actor.place - actor.start;
  const furthest = overtakes(scene, conflict) ? latestPass(rider) : 0;
  // A gap counts from when the tail has cleared the rider's path, somewhat beyond the place.
  const beyond = kind === "gap" && value > 0 ? type.length + rider.width : furthest;
  const lead = kind === "clearance" ? 0 : value;
  const due = (late: number): number => riderSecondsTo(rider, rider.place + late) - lead;
  // One that has to wait for the rider gains nothing by starting at speed.
  const rolling = startSpeed * (due(0) - departs) > 2 * runUp ? 0 : startSpeed;
  const needed = speed === undefined ? 0 : ((speed - TOLERANCE.speed) ** 2 - rolling ** 2) / (2 * type.accel);
  if (needed > Math.max(0, runUp + beyond)) {
    const lack = `"${name}" needs ${figure(needed, "m")} to reach ${speed} m/s, and starts ${figure(runUp, "m")} away`;
    return `has too little run-up: ${lack}; start it further back`;
  }
  const arrives = (late: number): number => departs + secondsFor(runUp + late, startSpeed, topSpeed, type.accel);
  for (let late = furthest; late >= 0; late -= STEP) {
    if (arrives(late) <= (due(late) + lead) * RIDER_DELAY.factor + RIDER_DELAY.seconds - lead) return undefined;
  }
  const lack = `"${name}" needs ${figure(arrives(0), "s")} to get there, and has ${figure(Math.max(0, due(0)), "s")}`;
  return `comes too soon: ${lack} at the autopilot's ${figure(rider.speed, "m/s")}; start it nearer, or the rider further back`;
}
