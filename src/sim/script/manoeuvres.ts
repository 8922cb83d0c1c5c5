import type { Entity } from "../../base/ecs/world.ts";
import type { Action } from "../../model/scenario/script.ts";
import { direct, ordersOf, resumeVehicle, takesOrders } from "../traffic/orders/orders.ts";
import { journeys } from "../walkers/journeys.ts";
import type { World } from "../world/world.ts";
import { emitStimulus, ignore } from "./action-events.ts";
import { takeOverWalker } from "./path-actors.ts";
import { beginSwerve } from "./swerves.ts";

// The actions that change how a vehicle, an actor on a path or a pedestrian moves. Each returns why it had no effect, if so.

type Manoeuvre = Action & { kind: "stop" | "speed" | "resume" | "swerve" };
type Refusal = string | undefined;

/** m/s. A smaller change of speed is nothing to see. */
const NOTICEABLE = 0.3;

/** One that stands is kept standing, which gives the rider nothing to react to. */
function stop(world: World, entity: Entity): Refusal {
  const { stopped, toSpeed } = ordersOf(world, entity);
  const speed = world.components.Motion.speed[entity];
  if (stopped || (toSpeed === 0 && speed === 0)) return "it was stopped already";
  direct(world, entity, { stopped: 1 });
  if (speed >= NOTICEABLE) emitStimulus(world, entity, "stop");
  return undefined;
}

function changeSpeed(world: World, entity: Entity, { to, rate, written }: Manoeuvre & { kind: "speed" }): Refusal {
  const orders = ordersOf(world, entity);
  const change = Math.abs(to - world.components.Motion.speed[entity]);
  const isTold = orders.stopped ? to === 0 : orders.toSpeed === to && (orders.rate === rate || change < 1e-6);
  if (isTold) return to === 0 ? "it was stopped already" : "it had been told that speed already";
  direct(world, entity, { toSpeed: to, rate, stopped: 0 });
  if (to > 0) resumeVehicle(world, entity);
  // After a collision it stands for a while, whatever it is told.
  if (change >= NOTICEABLE && !orders.crashed) emitStimulus(world, entity, written);
  return undefined;
}

function resume(world: World, entity: Entity): Refusal {
  const { stopped, toSpeed } = ordersOf(world, entity);
  direct(world, entity, { stopped: 0, toSpeed: Number.NaN, rate: 0 });
  return resumeVehicle(world, entity) || stopped || toSpeed >= 0 ? undefined : "it was not stopped";
}

function swerve(world: World, entity: Entity, { by, seconds }: Manoeuvre & { kind: "swerve" }): Refusal {
  if (ordersOf(world, entity).crashed) return "it was in a collision";
  beginSwerve(world, entity, by, seconds);
  emitStimulus(world, entity, "swerve");
  return undefined;
}

function carryOut(world: World, entity: Entity | undefined, action: Manoeuvre): Refusal {
  if (entity === undefined) return "its vehicle was not on the road";
  if (action.kind === "swerve" && action.by === 0) return "it was by 0 m";
  if (journeys(world).has(entity)) {
    if (action.kind === "resume") return "it was not stopped";
    if (!takeOverWalker(world, entity)) return "it had nowhere left to walk";
  }
  if (!takesOrders(world, entity)) return "it is no vehicle of the traffic";
  if (action.kind === "speed") return changeSpeed(world, entity, action);
  if (action.kind === "swerve") return swerve(world, entity, action);
  return action.kind === "stop" ? stop(world, entity) : resume(world, entity);
}

export function manoeuvre(world: World, action: Manoeuvre): void {
  const entity = world.roadUsersByName.get(action.vehicle);
  const isOurs = world.settings.builtInTraffic || (entity !== undefined && takesOrders(world, entity));
  // An EVI resumes its own vehicles.
  if (!isOurs && action.kind === "resume") return;
  const refusal = isOurs ? carryOut(world, entity, action) : "it needs the built-in traffic";
  if (refusal) ignore(world, action.kind === "speed" ? action.written : action.kind, action.vehicle, refusal);
}
