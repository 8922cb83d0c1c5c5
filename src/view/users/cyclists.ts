import { Matrix4, Vector3 } from "three";
import type { Appearance } from "./appearance.ts";
import type { Batches, Model } from "./batches.ts";
import {
  BICYCLE,
  BICYCLE_FORK,
  BICYCLE_FRAME,
  MOTORCYCLE,
  MOTORCYCLE_BODY,
  OWN_FORK,
  SPOKED_WHEEL,
} from "./cycle-models.ts";
import { BLOCK } from "./distant-models.ts";
import { putFigure, putLimb } from "./figure.ts";
import { jacketOf, outfitOf } from "./outfit.ts";
import { ANKLE_HEIGHT } from "./people-models.ts";
import { place } from "./placing.ts";
import { type Point, SIDES } from "./sculpt.ts";
import { WHEEL } from "./wheel-models.ts";

const OWN_JACKET = 0x27607f;
const DARK_GREY = 0x2a2c30;

const vector = ([x, y, z]: Point, side = 1): Vector3 => new Vector3(x, y * side, z);

/** The frame of a two-wheeler's model: at its true size, leaning about the line on which it rolls. */
function leaningFrame(user: Appearance, model: { length: number; width: number; height: number }): Matrix4 {
  return place(new Matrix4(), user)
    .multiply(new Matrix4().makeRotationX(-user.lean))
    .scale(new Vector3(user.length / model.length, user.width / model.width, user.height / model.height));
}

/** Turns the fork about the steering axis. */
function steeringMatrix(steer: number): Matrix4 {
  const crown = vector(BICYCLE.crown);
  return new Matrix4()
    .makeRotationAxis(vector(BICYCLE.headTop).sub(crown).normalize(), steer)
    .setPosition(crown)
    .multiply(new Matrix4().makeTranslation(crown.negate()));
}

/** The axle of the left (1) or right (-1) pedal. */
function pedalAt(crankAngle: number, side: number): Vector3 {
  const reach = -side * BICYCLE.crank;
  return vector(BICYCLE.bottomBracket).add(
    new Vector3(reach * Math.cos(crankAngle), 0.13 * side, -reach * Math.sin(crankAngle)),
  );
}

function putWheel(batches: Batches, model: Model, frame: Matrix4, hub: Point, turn: number, size?: Vector3): void {
  const wheel = new Matrix4().makeRotationY(turn).setPosition(...hub);
  batches.put(model, (size ? wheel.scale(size) : wheel).premultiply(frame), 0);
}

/** The pedals stay level as the cranks turn. Returns where the ankles are on them. */
function putCranks(batches: Batches, frame: Matrix4, crankAngle: number): Vector3[] {
  return SIDES.map((side) => {
    const pedal = pedalAt(crankAngle, side);
    const axle = vector(BICYCLE.bottomBracket).setY(0.07 * side);
    putLimb(batches, frame, axle, pedal.clone().setY(0.08 * side), 0.014, 0xa9adb3);
    const plate = new Matrix4().makeScale(0.08, 0.1, 0.02).setPosition(pedal.x + 0.04, pedal.y, pedal.z - 0.01);
    batches.put(BLOCK, plate.premultiply(frame), DARK_GREY);
    return pedal.add(new Vector3(-0.09, 0, ANKLE_HEIGHT + 0.01));
  });
}

/** `hidesHead` is for a rider whose eyes may move about inside it. */
export function putCyclist(batches: Batches, user: Appearance, hidesHead: boolean): void {
  const frame = leaningFrame(user, BICYCLE);
  const steering = steeringMatrix(user.steer);
  const fork = frame.clone().multiply(steering);
  const turn = user.distance / ((BICYCLE.wheelRadius * user.length) / BICYCLE.length);
  batches.put(BICYCLE_FRAME, frame, user.colour, user.switches);
  batches.put(user.isOwn ? OWN_FORK : BICYCLE_FORK, fork, user.colour, user.switches);
  // From the saddle, only a broad tyre shows beside the stem.
  putWheel(batches, SPOKED_WHEEL, fork, BICYCLE.frontHub, turn, new Vector3(1, user.isSeat ? 1.5 : 1, 1));
  putWheel(batches, SPOKED_WHEEL, frame, BICYCLE.rearHub, turn);
  const ankles = putCranks(batches, frame, user.crankAngle);
  ankles[1].lerp(new Vector3(-1.02, -0.27, ANKLE_HEIGHT + 0.01), user.footDown);
  const wrists = SIDES.map((side) =>
    vector(BICYCLE.grip, side)
      .add(new Vector3(-0.09, 0, 0.028))
      .applyMatrix4(steering),
  );
  // The camera sits further back than real eyes would, to have the handlebar in view. The body makes way for it.
  const hips = vector(BICYCLE.saddle).add(
    new Vector3(user.isSeat ? -0.23 : 0.1 * user.footDown, 0, 0.06 - 0.06 * user.footDown),
  );
  const jacket = user.isOwn ? OWN_JACKET : jacketOf(user.variety);
  const outfit = outfitOf(user.isOwn ? 0 : user.variety, jacket, user.isOwn || user.variety % 3 > 0);
  const without = { hands: user.isOwn, head: user.isSeat && hidesHead };
  if (user.isSeat) hips.z -= 0.07;
  putFigure(batches, frame, { hips, stoop: user.isSeat ? -0.04 : 0.5, ankles, wrists }, { ...outfit, without });
}

export function putMotorcyclist(batches: Batches, user: Appearance): void {
  const { wheelRadius, frontHub, rearHub, saddle, peg, grip } = MOTORCYCLE;
  const frame = leaningFrame(user, MOTORCYCLE);
  batches.put(MOTORCYCLE_BODY, frame, user.colour, user.switches);
  for (const hub of [frontHub, rearHub]) {
    putWheel(batches, WHEEL, frame, hub, user.distance / wheelRadius, new Vector3(wheelRadius, 0.14, wheelRadius));
  }
  const ankles = SIDES.map((side) =>
    vector(peg, side).lerp(new Vector3(-1.2, 0.32 * side, ANKLE_HEIGHT), user.footDown),
  );
  const wrists = SIDES.map((side) => vector(grip, side).add(new Vector3(-0.07, 0, 0.02)));
  const posture = { hips: vector(saddle).setZ(0.86), stoop: 0.45, ankles, wrists };
  putFigure(batches, frame, posture, { ...outfitOf(user.variety, DARK_GREY), without: { hands: false, head: true } });
}
