import { Euler, Group, type PerspectiveCamera, Quaternion, Vector2, Vector3 } from "three";
import { defineResource } from "../../base/ecs/world.ts";
import { DEGREE } from "../../base/geometry/angles.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import { KINDS, type RiddenKind, riddenKindOf } from "../../model/vehicles/kinds.ts";
import { DRIVER_OFFSET } from "../users/car-models.ts";
import type { Placing } from "../users/placing.ts";
import type { Sight } from "../users/sighting.ts";
import type { Viewer } from "../viewer.ts";
import { seenRider, type ViewWorld } from "../world.ts";

/** What the cameras follow: the rider, or its starting place while there is none. In the stage's coordinates. */
export interface Subject extends Placing {
  lean: number;
  length: number;
  vehicle: RiddenKind;
}

/** Where a camera is and how it is turned: radians counter-clockwise from east, up, and to the left. */
export interface Shot {
  position: Vector3;
  heading: number;
  pitch: number;
  roll: number;
  /** How far the picture is slid down without tilting it, as the tangent of an angle. */
  shift: number;
  near: number;
}

/** The camera hangs in `mount`, so that a headset can move it from there. */
export const cameraRig = defineResource((world: ViewWorld) => {
  const mount = new Group().add(world.stage.camera);
  world.stage.scene.add(mount);
  return {
    mount,
    shot: orbitShot(new Vector3(), 0, 0, 1),
    /** Radians: the eased heading of the chase camera and the eased turn of the head. */
    heading: world.scene.start.heading,
    shoulderCheck: 0,
    /** When the host was last told where the free camera looks, while that is in use. */
    focusSentAt: undefined as number | undefined,
  };
});

export function subjectOf(world: ViewWorld): Subject {
  const { Pose, Body, Seen, Rig, Travel } = world.components;
  const { origin } = world.stage;
  const rider = seenRider(world);
  if (rider === undefined) {
    const { x, y, z, heading } = world.scene.start;
    return {
      x: x - origin.x,
      y: y - origin.y,
      z,
      heading,
      pitch: 0,
      lean: 0,
      length: 1.7,
      vehicle: world.scene.vehicle,
    };
  }
  const vehicle = riddenKindOf(Seen.shape[rider]);
  return {
    x: Pose.x[rider] - origin.x,
    y: Pose.y[rider] - origin.y,
    z: Pose.z[rider] + Travel.lift[rider],
    heading: Pose.heading[rider],
    pitch: Pose.pitch[rider],
    lean: KINDS[vehicle].isSingleTrack ? Rig.lean[rider] : 0,
    length: Body.length[rider],
    vehicle,
  };
}

/** Metres ahead of, left of and above the subject's pose. */
export function besideSubject(subject: Subject, ahead: number, left: number, up: number): Vector3 {
  return new Vector3(ahead, left, up)
    .applyEuler(new Euler(-subject.lean, -subject.pitch, subject.heading, "ZYX"))
    .add(subject);
}

/** Metres from the middle of the front to the eyes. A driver sits towards the middle of the road. */
export function eyesOn(vehicle: RiddenKind, leftHand: boolean): { ahead: number; left: number; up: number } {
  const { eyes, isEnclosed } = KINDS[vehicle].ridden;
  return { ...eyes, left: isEnclosed ? (leftHand ? -DRIVER_OFFSET : DRIVER_OFFSET) : 0 };
}

/** On two wheels the picture slides far enough to take in the handlebar. */
export function seatShift({ vehicle }: Subject, turn: number): number {
  return KINDS[vehicle].isSingleTrack ? 0.27 * Math.max(0, Math.cos(turn / 2)) : 0.1;
}

/** From the seat, with the head turned `turn` to the left. Turning far, the head also moves out past the shoulder. */
export function seatShot(subject: Subject, leftHand: boolean, turn: number, tilt: number): Shot {
  const { ahead, left, up } = eyesOn(subject.vehicle, leftHand);
  const sway = 0.14 * Math.sin(turn / 2);
  return {
    position: besideSubject(subject, ahead, left + sway, up),
    heading: subject.heading + turn,
    pitch: subject.pitch * Math.cos(turn) + tilt,
    // People keep their head nearly upright, and a rolling horizon makes them sick.
    roll: subject.lean * 0.2 * Math.cos(turn),
    shift: seatShift(subject, turn),
    near: 0.15,
  };
}

/** From `distance` metres away, looking at a target. */
export function orbitShot(target: Vector3, heading: number, pitch: number, distance: number): Shot {
  const down = clamp(pitch, -Math.PI / 2, -0.02);
  const forward = new Vector3(Math.cos(heading) * Math.cos(down), Math.sin(heading) * Math.cos(down), Math.sin(down));
  const position = target.clone().addScaledVector(forward, -distance);
  return { position, heading, pitch: down, roll: 0, shift: 0, near: clamp(distance / 15, 0.2, 20) };
}

/** Turns three.js's camera, which looks along -z with y up, to look along x with z up. */
export const LOOK_EAST = new Quaternion().setFromEuler(new Euler(Math.PI / 2, 0, -Math.PI / 2, "ZYX"));

export function aimMount(mount: Group, { position, heading, pitch, roll }: Shot): void {
  mount.position.copy(position);
  mount.quaternion.setFromEuler(new Euler(-roll, -pitch, heading, "ZYX")).multiply(LOOK_EAST);
}

/**
 * Sliding the picture, where others would tilt the camera, keeps the horizon straight across the screens of a rig.
 * `fieldOfView` is in degrees across the longer side.
 */
export function setLens(camera: PerspectiveCamera, size: Vector2, fieldOfView: number, shift: number): void {
  const halfHeight = Math.tan((fieldOfView * DEGREE) / 2) / Math.max(1, size.x / size.y);
  camera.fov = (2 * Math.atan(halfHeight)) / DEGREE;
  const slide = Math.min(shift / halfHeight, 0.42) / 2;
  camera.setViewOffset(size.x, size.y, 0, slide * size.y, size.x, size.y);
}

/** Degrees across the longer side. A wide lens suits the seat, but distorts a view from outside. */
export function fieldOfViewOf({ camera, sideYaw, fieldOfView }: Viewer): number {
  return camera === "rider" || sideYaw !== undefined ? fieldOfView : Math.min(fieldOfView, 80);
}

export function sightOf(world: ViewWorld): Sight {
  const { viewer, stage } = world;
  const { position, heading, pitch, roll, shift } = cameraRig(world).shot;
  const yaw = (viewer.sideYaw ?? 0) * DEGREE;
  const corner = Math.atan(Math.SQRT2 * Math.tan((fieldOfViewOf(viewer) * DEGREE) / 2) + shift);
  return {
    eye: new Vector3(stage.origin.x, stage.origin.y, 0).add(position),
    forward: new Vector3(Math.cos(yaw), -Math.sin(yaw), 0).applyEuler(new Euler(-roll, -pitch, heading, "ZYX")),
    narrowness: stage.renderer.xr.isPresenting ? -1 : Math.cos(corner),
  };
}

export function pictureSize({ stage }: ViewWorld): Vector2 {
  return stage.renderer.getSize(new Vector2());
}
