import { hasComponent } from "bitecs";
import { Signal } from "../../../components/road-user.ts";
import type { Entity } from "../../base/ecs/world.ts";
import type { Action } from "../../model/scenario/script.ts";
import { dispatchNow } from "../demand/dispatch.ts";
import { releaseLight, setArmStatus } from "../lights/control.ts";
import { lightEntities } from "../lights/controller.ts";
import { direct, ordersOf, resumeVehicle, takesOrders } from "../traffic/orders/orders.ts";
import { runWarnings } from "../world/run-warnings.ts";
import { emit, type World } from "../world/world.ts";
import { riderPilot } from "./autopilot/pilot.ts";
import { bringOn } from "./path-actors.ts";

type ActionOf<Kind> = Action & { kind: Kind };

const DOORS = Signal.leftDoor | Signal.rightDoor;
/** m/s, below which a stop is nothing to see. */
const STANDING = 0.3;

function placeOf({ components: { Pose } }: World, entity: Entity): { x: number; y: number } {
  return { x: Pose.x[entity], y: Pose.y[entity] };
}

export function emitStimulus(world: World, entity: Entity, text: string): void {
  emit(world, { type: "stimulus", subject: world.components.RoadUser.name[entity], text, ...placeOf(world, entity) });
}

/** Says in the events and at the end of the run that an action changed nothing. */
function ignore(world: World, action: string, subject: string, reason: string): void {
  emit(world, { type: "action-ignored", subject, text: `${action}: ${reason}` });
  runWarnings(world).add(`The action "${action}" had no effect: ${reason}`, subject);
}

function nameOf(action: ActionOf<"stop" | "resume" | "signals">): string {
  return action.kind === "signals" && (action.mask & ~DOORS) === 0 ? "door" : action.kind;
}

function setSignals(world: World, entity: Entity, action: ActionOf<"signals">): void {
  const { Lamps, Parked } = world.components;
  const { mask, flags, vehicle } = action;
  const before = Lamps.signals[entity];
  const signals = (before & ~mask) | flags;
  const [isDoor, isParked] = [nameOf(action) === "door", hasComponent(world, entity, Parked)];
  // Lamps that the driver happens to show are still taken out of their hands.
  if (signals === before && (isDoor || isParked || ordersOf(world, entity).signals === signals)) {
    const reason = isDoor ? `it was ${flags ? "open" : "shut"} already` : "they were set already";
    ignore(world, nameOf(action), vehicle, reason);
    return;
  }
  Lamps.signals[entity] = signals;
  if (!isParked) direct(world, entity, { signals: isDoor && (signals & ~Signal.brake) === 0 ? -1 : signals });
  if (signals & ~before & DOORS) emitStimulus(world, entity, "door");
}

/** One that stands is kept standing, which gives the rider nothing to react to. */
function stop(world: World, entity: Entity, vehicle: string): void {
  if (ordersOf(world, entity).stopped) {
    ignore(world, "stop", vehicle, "it was stopped already");
    return;
  }
  direct(world, entity, { stopped: 1 });
  if (world.components.Motion.speed[entity] >= STANDING) emitStimulus(world, entity, "stop");
}

function resume(world: World, entity: Entity, vehicle: string): void {
  const { stopped } = ordersOf(world, entity);
  direct(world, entity, { stopped: 0 });
  if (!resumeVehicle(world, entity) && !stopped) ignore(world, "resume", vehicle, "it was not stopped");
}

function directVehicle(world: World, action: ActionOf<"stop" | "resume" | "signals">): void {
  const { vehicle } = action;
  const entity = world.roadUsersByName.get(vehicle);
  const isParked = entity !== undefined && hasComponent(world, entity, world.components.Parked);
  if (!world.settings.builtInTraffic && !isParked && (entity === undefined || !takesOrders(world, entity))) return;
  if (entity === undefined) ignore(world, nameOf(action), vehicle, "its vehicle was not on the road");
  else if (action.kind === "signals" && (isParked || takesOrders(world, entity))) setSignals(world, entity, action);
  else if (!takesOrders(world, entity)) ignore(world, nameOf(action), vehicle, "it is no vehicle of the traffic");
  else if (action.kind === "stop") stop(world, entity, vehicle);
  else resume(world, entity, vehicle);
}

function warn(world: World, { text, intensity, from }: ActionOf<"warn">): void {
  const sender = from === undefined ? undefined : world.roadUsersByName.get(from);
  // The rider is warned all the same, so the stimulus stands.
  if (from !== undefined && sender === undefined && world.settings.builtInTraffic) {
    ignore(world, "wireless", from, "its sender was not on the road");
  }
  const place = sender === undefined ? {} : placeOf(world, sender);
  if (sender !== undefined) emit(world, { type: "wireless", subject: from, text, ...place });
  emit(world, { type: "warning", subject: from, text, value: intensity, ...place });
  emit(world, { type: "stimulus", subject: from, text: "warning", ...place });
  riderPilot(world).warnedAt = world.time;
}

function setLight(world: World, { light, arms, status }: ActionOf<"light">): void {
  const { Light } = world.components;
  const entity = lightEntities(world)[light];
  const [held, program] = [Light.held[entity], Light.program[entity]];
  if (status === undefined) releaseLight(world, light);
  else for (const arm of arms) setArmStatus(world, light, arm, status);
  if (Light.held[entity] !== held || Light.program[entity] !== program) return;
  const reason = status === undefined ? "it followed its plan already" : "it was held so already";
  ignore(world, "light", world.scenario.network.lights[light].id, reason);
}

/** A flow may begin with nobody. */
function spawn(world: World, { who }: ActionOf<"spawn">): void {
  if ("points" in who) bringOn(world, who);
  else if (dispatchNow(world, who) === undefined && !who.repeat) ignore(world, "spawn", who.id, "it could not set off");
}

/** Does it now. A spawn's delay is up to the caller. An EVI that supplies traffic and lights also runs their actions. */
export function runAction(world: World, action: Action): void {
  switch (action.kind) {
    case "spawn":
      if (world.settings.builtInTraffic || "points" in action.who) spawn(world, action);
      break;
    case "light":
      if (world.settings.builtInTraffic) setLight(world, action);
      break;
    case "warn":
      warn(world, action);
      break;
    case "mark":
    case "end":
      emit(world, { type: action.kind, text: action.text });
      break;
    default:
      directVehicle(world, action);
  }
}
