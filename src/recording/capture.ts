import { hasComponent, Not, query } from "bitecs";
import { realBicycle } from "../bicycle/real-bicycle.ts";
import { riderInbox } from "../bicycle/rider-inbox.ts";
import { defineResource, type Entity } from "../ecs/world.ts";
import { riderOf } from "../simulation/road-users.ts";
import { toTicks } from "../simulation/time.ts";
import type { World } from "../simulation/world.ts";
import type { RecordedInputs, RecordedUser, Role, Sample } from "./sample.ts";
import type { RecordingWriter } from "./writer.ts";

/** Set by the host before the first tick, if the run is recorded. */
export const recorder = defineResource((_: World): { writer?: RecordingWriter } => ({}));

const MAX_OUTSIDE_PERIOD = 10;

/** Ticks between two samples of everyone but the rider. Built-in traffic has true poses only on its own steps. */
export function othersPeriod({ scenario, settings }: World): number {
  const step = toTicks(scenario.trafficStep);
  return settings.builtInTraffic ? step : Math.min(step, MAX_OUTSIDE_PERIOD);
}

/** One literal, though it repeats the fields of a frame, so that all road users share one hidden class. */
export function captureUser(world: World, entity: Entity, role: Role = "traffic"): RecordedUser {
  const { RoadUser, Body, Pose, Motion, Steering, Lamps, LanePlace, Hidden } = world.components;
  return {
    serial: RoadUser.serial[entity],
    name: RoadUser.name[entity],
    typeName: RoadUser.typeName[entity],
    role,
    shape: RoadUser.shape[entity],
    colour: RoadUser.colour[entity],
    length: Body.length[entity],
    width: Body.width[entity],
    height: Body.height[entity],
    x: Pose.x[entity],
    y: Pose.y[entity],
    z: Pose.z[entity],
    heading: Pose.heading[entity],
    pitch: Pose.pitch[entity],
    speed: Motion.speed[entity],
    acceleration: Motion.acceleration[entity],
    steer: Steering.steer[entity],
    lean: Steering.lean[entity],
    signals: Lamps.signals[entity],
    lane: LanePlace.lane[entity],
    position: LanePlace.position[entity],
    lateral: LanePlace.lateral[entity],
    hidden: Number(hasComponent(world, entity, Hidden)),
  };
}

function captureOthers(world: World): RecordedUser[] {
  const { RoadUser, Rider, Leaving, Parked, Fellow, Robot, Remote } = world.components;
  const roles = new Map<Entity, Role>();
  for (const [component, role] of [
    [Parked, "parked"],
    [Fellow, "fellow"],
    [Robot, "robot"],
    [Remote, "robot"],
  ] as const) {
    for (const entity of query(world, [component])) roles.set(entity, role);
  }
  const others = query(world, [RoadUser, Not(Rider), Not(Leaving)]);
  return Array.from(others, (entity) => captureUser(world, entity, roles.get(entity)));
}

function captureInputs(world: World, rider: Entity): RecordedInputs {
  const { Controls } = world.components;
  const raw = riderInbox(world);
  return {
    rawPower: raw.power,
    rawBrake: raw.brake,
    rawSteer: raw.steer,
    power: Controls.power[rider],
    brake: Controls.brake[rider],
    steer: Controls.steer[rider],
  };
}

/** This tick. Its `signals` and `events` are the world's own, and change with the next. */
export function captureSample(world: World): Sample {
  const rider = riderOf(world);
  const readings = realBicycle(world).link?.readings;
  return {
    time: world.time,
    events: world.events,
    rider: rider === undefined ? undefined : captureUser(world, rider, "rider"),
    inputs: rider === undefined ? undefined : captureInputs(world, rider),
    readings: readings && Object.values(readings).some(({ length }) => length > 0) ? readings : undefined,
    others: world.tick % othersPeriod(world) === 0 ? captureOthers(world) : undefined,
    signals: world.signals.letters,
  };
}
