import { hasComponent } from "bitecs";
import { Signal } from "../../components/road-user.ts";
import { dispatchNow } from "../demand/dispatch.ts";
import type { Entity } from "../ecs/world.ts";
import { releaseLight, setArmStatus } from "../lights/control.ts";
import { runWarnings } from "../simulation/run-warnings.ts";
import { emit, type World } from "../simulation/world.ts";
import { direct, resumeVehicle } from "../traffic/orders.ts";
import { riderPilot } from "./autopilot/pilot.ts";
import type { Action } from "./script.ts";

type ActionOf<Kind> = Action & { kind: Kind };

const DOORS = Signal.leftDoor | Signal.rightDoor;

function placeOf({ components: { Pose } }: World, entity: Entity): { x: number; y: number } {
  return { x: Pose.x[entity], y: Pose.y[entity] };
}

export function emitStimulus(world: World, entity: Entity, text: string): void {
  emit(world, { type: "stimulus", subject: world.components.RoadUser.name[entity], text, ...placeOf(world, entity) });
}

function onTheRoad(world: World, name: string): Entity | undefined {
  const entity = world.roadUsersByName.get(name);
  // Where an EVI supplies the traffic, it also runs the triggers.
  if (entity === undefined && world.settings.builtInTraffic) {
    runWarnings(world).add("An action was left out: its vehicle was not on the road", name);
  }
  return entity;
}

function setSignals(world: World, entity: Entity, { mask, flags }: ActionOf<"signals">): void {
  const { Lamps, Parked } = world.components;
  const before = Lamps.signals[entity];
  const signals = (before & ~mask) | flags;
  Lamps.signals[entity] = signals;
  if (!hasComponent(world, entity, Parked)) {
    const isDoorShut = (mask & ~DOORS) === 0 && (signals & ~Signal.brake) === 0;
    direct(world, entity, { signals: isDoorShut ? -1 : signals });
  }
  if (signals & ~before & DOORS) emitStimulus(world, entity, "door");
}

function warn(world: World, { text, intensity, from }: ActionOf<"warn">): void {
  const sender = from === undefined ? undefined : world.roadUsersByName.get(from);
  const place = sender === undefined ? {} : placeOf(world, sender);
  if (sender !== undefined) emit(world, { type: "wireless", subject: from, text, ...place });
  emit(world, { type: "warning", subject: from, text, value: intensity, ...place });
  emit(world, { type: "stimulus", subject: from, text: "warning", ...place });
  riderPilot(world).warnedAt = world.time;
}

function setLight(world: World, { light, arms, status }: ActionOf<"light">): void {
  if (status === undefined) releaseLight(world, light);
  else for (const arm of arms) setArmStatus(world, light, arm, status);
}

function directVehicle(world: World, action: ActionOf<"stop" | "resume" | "signals">): void {
  const entity = onTheRoad(world, action.vehicle);
  if (entity === undefined) return;
  if (action.kind === "signals") {
    setSignals(world, entity, action);
  } else if (action.kind === "stop") {
    direct(world, entity, { speed: 0 });
    emitStimulus(world, entity, "stop");
  } else {
    direct(world, entity, { speed: Number.NaN });
    resumeVehicle(world, entity);
  }
}

/** Does it now. A spawn's delay is up to the caller. */
export function runAction(world: World, action: Action): void {
  switch (action.kind) {
    case "spawn":
      if (world.settings.builtInTraffic) dispatchNow(world, action.who);
      break;
    case "light":
      setLight(world, action);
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
