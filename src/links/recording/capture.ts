import { hasComponent } from "bitecs";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { toTicks } from "../../base/time.ts";
import { labDevices } from "../../sim/bicycle/lab-devices.ts";
import { realBicycle } from "../../sim/bicycle/real-bicycle.ts";
import { riderInbox } from "../../sim/bicycle/rider-inbox.ts";
import { litDisplays } from "../../sim/world/display.ts";
import { riderOf } from "../../sim/world/road-users.ts";
import type { World } from "../../sim/world/world.ts";
import type { RecordedInputs, RecordedUser } from "./sample.ts";
import type { CapturedSample } from "./sample-codec.ts";
import { crowdsOf } from "./world-crowd.ts";
import type { RecordingWriter } from "./writer.ts";

/** Set by the host before the first tick, if the run is recorded. */
export const recorder = defineResource((_: World): { writer?: RecordingWriter } => ({}));

const MAX_OUTSIDE_PERIOD = 10;

/** Ticks between two samples of everyone but the rider. Built-in traffic has true poses only on its own steps. */
export function othersPeriod({ scenario, settings }: World): number {
  const step = toTicks(scenario.trafficStep);
  return settings.builtInTraffic ? step : Math.min(step, MAX_OUTSIDE_PERIOD);
}

export function captureUser(world: World, entity: Entity): RecordedUser {
  const { RoadUser, Body, Pose, Motion, Steering, Lamps, LanePlace, Hidden } = world.components;
  return {
    serial: RoadUser.serial[entity],
    name: RoadUser.name[entity],
    typeName: RoadUser.typeName[entity],
    role: "traffic",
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

export function captureInputs(world: World, rider: Entity): RecordedInputs {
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

/** This tick. Its road users, `signals` and `events` are the world's own, and change with the next. */
export function captureSample(world: World): CapturedSample {
  const rider = riderOf(world);
  const readings = realBicycle(world).link?.readings;
  return {
    time: world.time,
    events: world.events,
    rider: rider === undefined ? undefined : crowdsOf(world).rider.gather(),
    inputs: rider === undefined ? undefined : captureInputs(world, rider),
    head: rider === undefined ? undefined : riderInbox(world).head,
    measured: labDevices(world).taken,
    readings: readings && Object.values(readings).some(({ length }) => length > 0) ? readings : undefined,
    others: world.tick % othersPeriod(world) === 0 ? crowdsOf(world).others.gather() : undefined,
    signals: world.signals.letters,
    displays: litDisplays(world),
  };
}
