import { hasComponent, Not } from "bitecs";
import { roadUserSchemas } from "../../../components/road-user.ts";
import { defineQuery } from "../../base/ecs/queries.ts";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { toTicks } from "../../base/time.ts";
import { labDevices } from "../../sim/bicycle/lab-devices.ts";
import { realBicycle } from "../../sim/bicycle/real-bicycle.ts";
import { riderInbox } from "../../sim/bicycle/rider-inbox.ts";
import { litDisplays } from "../../sim/world/display.ts";
import { fixtureCount } from "../../sim/world/fixtures.ts";
import { riderOf } from "../../sim/world/road-users.ts";
import type { World } from "../../sim/world/world.ts";
import type { Crowd } from "./crowd.ts";
import { USER_LAYOUT } from "./layouts.ts";
import type { Identity, RecordedInputs, RecordedUser, Role } from "./sample.ts";
import type { CapturedSample } from "./sample-codec.ts";
import type { RecordingWriter } from "./writer.ts";

/** Set by the host before the first tick, if the run is recorded. */
export const recorder = defineResource("recorder", (_: World): { writer?: RecordingWriter } => ({}));

const MAX_OUTSIDE_PERIOD = 10;

/** Ticks between two samples of everyone but the rider. Built-in traffic has true poses only on its own steps. */
export function othersPeriod({ scenario, settings }: World): number {
  const step = toTicks(scenario.trafficStep);
  return settings.builtInTraffic ? step : Math.min(step, MAX_OUTSIDE_PERIOD);
}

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

function roleOf(world: World, entity: Entity): Role {
  const { Parked, Fellow, Robot, Remote } = world.components;
  if (hasComponent(world, entity, Robot) || hasComponent(world, entity, Remote)) return "robot";
  if (hasComponent(world, entity, Fellow)) return "fellow";
  return hasComponent(world, entity, Parked) ? "parked" : "traffic";
}

function identityOf(world: World, entity: Entity): Identity {
  const { serial, name, typeName } = world.components.RoadUser;
  return { serial: serial[entity], name: name[entity], typeName: typeName[entity], role: roleOf(world, entity) };
}

const everyoneElse = defineQuery<World>("recorded", ({ RoadUser, Rider, Leaving }) => [
  RoadUser,
  Not(Rider),
  Not(Leaving),
]);
const theHidden = defineQuery<World>("recorded as hidden", ({ Hidden }) => [Hidden]);

const scratch = defineResource("recording-scratch", (_: World) => ({
  rows: new Int32Array(0),
  columns: new Float64Array(0),
}));

const RECORDED = ["RoadUser", "Body", "Pose", "Motion", "Steering", "Lamps", "LanePlace"] as const;
/** The component that holds each number of `USER_LAYOUT`. There is none for `hidden`, which is a tag. */
const SOURCES = USER_LAYOUT.names.map((name) => RECORDED.find((store) => name in roadUserSchemas[store]));

/** A row is an entity, so that each column is one copy of a component's array. */
function captureOthers(world: World): Crowd {
  const { RoadUser } = world.components;
  // The map's fixtures come first, and may outnumber the road users many times.
  const first = fixtureCount(world.scenario);
  const others = everyoneElse(world);
  let height = 1;
  for (let at = 0; at < others.length; at++) height = Math.max(height, others[at] - first + 1);
  const room = scratch(world);
  if (room.rows.length < height) {
    room.rows = new Int32Array(2 * height);
    room.columns = new Float64Array(2 * height * SOURCES.length);
  }
  const { rows, columns } = room;
  for (let at = 0; at < others.length; at++) rows[at] = others[at] - first;
  SOURCES.forEach((source, field) => {
    const top = field * height;
    if (source) {
      const store: Record<string, unknown> = world.components[source];
      columns.set((store[USER_LAYOUT.names[field]] as Float64Array).subarray(first, first + height), top);
      return;
    }
    columns.fill(0, top, top + height);
    for (const entity of theHidden(world)) if (entity - first < height) columns[top + entity - first] = 1;
  });
  return {
    rows: rows.subarray(0, others.length),
    serials: RoadUser.serial.subarray(first),
    columns,
    height,
    identityOf: (row) => identityOf(world, first + row),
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

/** This tick. Its `others`, `signals` and `events` are the world's own, and change with the next. */
export function captureSample(world: World): CapturedSample {
  const rider = riderOf(world);
  const readings = realBicycle(world).link?.readings;
  return {
    time: world.time,
    events: world.events,
    rider: rider === undefined ? undefined : captureUser(world, rider, "rider"),
    inputs: rider === undefined ? undefined : captureInputs(world, rider),
    head: rider === undefined ? undefined : riderInbox(world).head,
    measured: labDevices(world).taken,
    readings: readings && Object.values(readings).some(({ length }) => length > 0) ? readings : undefined,
    others: world.tick % othersPeriod(world) === 0 ? captureOthers(world) : undefined,
    signals: world.signals.letters,
    displays: litDisplays(world),
  };
}
