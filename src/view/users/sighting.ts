import type { Vector3 } from "three";
import { Signal } from "../../../components/road-user.ts";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import { kindOf } from "../../model/vehicles/kinds.ts";
import type { ViewWorld } from "../world.ts";
import { type Appearance, switchesOf, varietyOf } from "./appearance.ts";
import type { Trail } from "./trail.ts";

/** The trails of the vehicles that bend, by serial. */
export const trails = defineResource((_: ViewWorld) => new Map<number, Trail>());

/** From this darkness on, lights are switched on. */
export const LIGHTING_UP = 0.25;
/** Metres within which a body out of sight may still throw its shadow or its light into the picture. */
const ALWAYS_DRAWN = 18;
const ENTITY_RANGE = 2 ** 24;

/** What the camera can see: a cone about its axis. */
export interface Sight {
  /** In world coordinates. */
  eye: Vector3;
  forward: Vector3;
  /** The cosine of the cone's half angle. */
  narrowness: number;
  /** Metres within which everyone counts, in the cone or not. */
  alwaysWithin?: number;
}

/** Calls `visit` for those in sight, nearest first, with the metres to the nearest they can be. */
export function forEachInSight(
  world: ViewWorld,
  entities: ArrayLike<Entity>,
  { eye, forward, narrowness, alwaysWithin = ALWAYS_DRAWN }: Sight,
  visit: (entity: Entity, range: number) => void,
): void {
  const { Pose, Body } = world.components;
  // Range and entity share one number, because a typed array sorts several times faster than a list of objects.
  const keys = new Float64Array(entities.length);
  let count = 0;
  for (let at = 0; at < entities.length; at++) {
    const entity = entities[at];
    const dx = Pose.x[entity] - eye.x;
    const dy = Pose.y[entity] - eye.y;
    const dz = Pose.z[entity] - eye.z;
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const reach = Body.length[entity] + 2;
    const isInCone = dx * forward.x + dy * forward.y + dz * forward.z + 2 * reach > distance * narrowness;
    const range = Math.max(0, distance - reach);
    if (isInCone || range < alwaysWithin) keys[count++] = Math.round(range * 4) * ENTITY_RANGE + entity;
  }
  for (const key of keys.subarray(0, count).sort()) visit(key % ENTITY_RANGE, Math.floor(key / ENTITY_RANGE) / 4);
}

/** Whether all of a road user lies behind the camera's back. */
export function isBehind({ x, y, z, heading, length, width }: Appearance, { forward, narrowness }: Sight): boolean {
  const front = x * forward.x + y * forward.y + z * forward.z;
  const rear = front - length * (Math.cos(heading) * forward.x + Math.sin(heading) * forward.y);
  return narrowness > 0 && Math.max(front, rear) < -width;
}

/** Built-in traffic does not steer: the angle of its wheels follows from how fast it turns. */
export function steerFor(yawRate: number, speed: number, wheelbase: number): number {
  return clamp(Math.atan((wheelbase * yawRate) / Math.max(speed, 1)), -0.6, 0.6);
}

export function appearanceOf(world: ViewWorld, entity: Entity, eye: Vector3, isOwn: boolean): Appearance {
  const { Seen, Pose, Body, Motion, Steering, Lamps, Travel, Doors, Display, Gait, Rig } = world.components;
  const shape = Seen.shape[entity];
  const serial = Seen.serial[entity];
  const speed = Motion.speed[entity];
  const occupants = Seen.occupants[entity];
  const isRigged = kindOf(shape).isSingleTrack;
  const isUnderWay = isOwn || Travel.hasMoved[entity] === 1 || (Lamps.signals[entity] & Signal.brake) > 0;
  const isDark = world.surroundings.darkness > LIGHTING_UP && isUnderWay && occupants > 0;
  const steer =
    Steering.steer[entity] || steerFor(Travel.yawRate[entity], speed, Math.min(0.6 * Body.length[entity], 6));
  return {
    serial,
    variety: varietyOf(serial),
    shape,
    colour: Seen.colour[entity],
    switches: switchesOf(Lamps.signals[entity], world.feed.playback.time + serial * 0.37, isDark),
    x: Pose.x[entity] - eye.x,
    y: Pose.y[entity] - eye.y,
    z: Pose.z[entity] + Travel.lift[entity] - eye.z,
    heading: Pose.heading[entity],
    pitch: Pose.pitch[entity],
    length: Body.length[entity],
    width: Body.width[entity],
    height: Body.height[entity],
    speed,
    distance: Travel.distance[entity],
    steer: isRigged ? Rig.steer[entity] : steer,
    lean: isRigged ? Rig.lean[entity] : 0,
    crankAngle: Rig.crankAngle[entity],
    footDown: Rig.footDown[entity],
    strides: Gait.strides[entity],
    gaze: Gait.gaze[entity],
    time: world.feed.playback.time,
    band: Display.band[entity],
    text: Display.text[entity],
    leftDoor: Doors.left[entity],
    rightDoor: Doors.right[entity],
    isDriven: occupants > 0 && (isUnderWay || Doors.left[entity] + Doors.right[entity] > 0),
    occupants,
    isOwn,
    isSeat: isOwn && isInSeat(world),
  };
}

export function isInSeat({ viewer, stage }: ViewWorld): boolean {
  return viewer.camera === "rider" || (stage.renderer.xr.isPresenting && viewer.camera !== "free");
}
