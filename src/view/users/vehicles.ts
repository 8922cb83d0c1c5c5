import { Euler, Matrix4, Vector3 } from "three";
import type { Appearance } from "./appearance.ts";
import type { Batches } from "./batches.ts";
import { COCKPIT, DIAL, needleAngle, SPEEDOMETER, STEERING_HUB, STEERING_WHEEL } from "./cockpit-models.ts";
import { BLOCK } from "./distant-models.ts";
import { putDriver } from "./driver.ts";
import { Switch } from "./finishes.ts";
import { CARGO_BODY, DOOR_LEAF, LEAF } from "./heavy-models.ts";
import { JOINT_GAP, type Section } from "./layout.ts";
import { type Placing, place, type Size } from "./placing.ts";
import { SIDES } from "./sculpt.ts";
import type { Trail } from "./trail.ts";
import { CLOSE_WHEEL, WHEEL } from "./wheel-models.ts";

/** Radians. */
const DOOR_SWING = 1.15;
/** Turns of the steering wheel for one of the road wheels. */
const STEERING_RATIO = 12;
const DARK_GREY = 0x232528;
const CARGO_WHITE = 0xe0e1de;

const matrix = new Matrix4();

/** The pose of a straight vehicle that would have this section where it is. */
export function sectionPlacing(user: Placing, { guides }: Section, trail: Trail | undefined): Placing {
  if (!guides || !trail) return user;
  const [nose, front, rear] = [trail.at(0), trail.at(guides[0]), trail.at(guides[1])];
  const along = new Vector3().subVectors(front as Vector3, rear as Vector3).normalize();
  return {
    x: user.x + front.x - nose.x + along.x * guides[0],
    y: user.y + front.y - nose.y + along.y * guides[0],
    z: user.z + front.z - nose.z + along.z * guides[0],
    heading: Math.atan2(along.y, along.x),
    pitch: Math.asin(along.z),
  };
}

/** A section that is turned round has its left on the vehicle's right, and shows no head lamps. */
function sectionSwitches(switches: number, { reversed, isFollowed }: Section): number {
  if (isFollowed) return switches & ~(Switch.tail | Switch.brake | Switch.reverse);
  if (!reversed) return switches;
  const swapped = (switches & Switch.left ? Switch.right : 0) | (switches & Switch.right ? Switch.left : 0);
  return (switches & ~(Switch.head | Switch.left | Switch.right)) | swapped;
}

/** Valid until the next call of anything here. */
export function placeSection(placing: Placing, section: Section, user: Appearance, size: Size): Matrix4 {
  const { span, reversed, heightShare = 1 } = section;
  const turned = reversed ? -1 : 1;
  const [scaleX, scaleY] = [(span[1] - span[0]) / size.length, user.width / size.width];
  const scaleZ = (user.height * heightShare) / size.height;
  return place(matrix, placing, span[reversed ? 1 : 0], scaleX * turned, scaleY * turned, scaleZ);
}

const UNIT: Size = { length: 1, width: 1, height: 1 };

export function putDistantSection(batches: Batches, user: Appearance, section: Section, placing: Placing): void {
  const { model } = section;
  const colour = model === CARGO_BODY ? CARGO_WHITE : user.colour;
  batches.put(
    model.distant,
    placeSection(placing, section, user, UNIT),
    colour,
    sectionSwitches(user.switches, section),
  );
}

function putWheels(batches: Batches, user: Appearance, section: Section, placing: Placing, isClose: boolean): void {
  const { model, span, heightShare = 1 } = section;
  const stretch = (span[1] - span[0]) / model.length;
  const axles = section.axles ?? model.axles.map((axle) => span[0] + axle * stretch);
  const squash = (user.height * heightShare) / model.height;
  // A wheel must fit its arch, whichever way the body has shrunk.
  const radius = model.wheelRadius * Math.min(squash, model.axles.length > 0 ? stretch * 1.1 : 1);
  const tyre = Math.min(0.66 * radius, user.width / 4);
  const body = place(new Matrix4(), placing);
  for (const [index, axle] of axles.entries()) {
    const steer = index === 0 && model.steers ? user.steer : 0;
    for (const side of SIDES) {
      matrix.makeRotationFromEuler(
        new Euler(0, (side * user.distance) / radius, side > 0 ? steer : steer + Math.PI, "ZYX"),
      );
      matrix
        .scale(new Vector3(radius, tyre, radius))
        .setPosition(-axle, (side * (user.width - tyre - 0.02)) / 2, radius);
      batches.put(isClose ? CLOSE_WHEEL : WHEEL, matrix.premultiply(body), 0);
    }
  }
}

function putSwungDoors(batches: Batches, user: Appearance, section: Section, placing: Placing): void {
  const { model, span } = section;
  if (!model.doors) return;
  const stretch = (span[1] - span[0]) / model.length;
  const size = new Vector3(stretch, user.width / model.width, user.height / model.height);
  for (const side of SIDES) {
    const open = side > 0 ? user.leftDoor : user.rightDoor;
    if (open === 0) continue;
    const hinge = new Vector3(-model.doors.hinge * stretch, (side * user.width) / 2, 0);
    const swing = new Matrix4().makeRotationZ(-side * open * DOOR_SWING).setPosition(hinge);
    place(matrix, placing).multiply(swing).multiply(new Matrix4().makeTranslation(hinge.negate())).scale(size);
    batches.put(side > 0 ? model.doors.left : model.doors.right, matrix, user.colour, Switch.hollow);
  }
}

/** `body` is the section's matrix. The leaves of a door part and slide along the outside. */
function putSlidingDoors(batches: Batches, user: Appearance, { model, reversed }: Section, body: Matrix4): void {
  for (const middle of model.slidingDoors ?? []) {
    for (const side of SIDES) {
      const open = side > 0 !== Boolean(reversed) ? user.leftDoor : user.rightDoor;
      for (const way of SIDES) {
        const along = way * LEAF.breadth * (0.5 + 0.9 * open) - middle;
        matrix.makeTranslation(along, side * (model.width / 2 + 0.01 + 0.02 * open), 0);
        batches.put(DOOR_LEAF, matrix.premultiply(body), 0, user.switches);
      }
    }
  }
}

/** A dark block under or between sections. */
function putLink(batches: Batches, user: Appearance, section: Section, placing: Placing): void {
  const { span, bellows, frameEnd } = section;
  const raised = (share: number): Placing => ({ ...placing, z: placing.z + share * user.height });
  if (bellows) {
    place(matrix, raised(0.1), span[1] - 0.1, JOINT_GAP + 0.7, user.width * 0.9, user.height * 0.76);
    batches.put(BLOCK, matrix, DARK_GREY);
  }
  if (frameEnd) {
    place(matrix, raised(0.11), span[1], frameEnd - span[1], user.width * 0.72, user.height * 0.17);
    batches.put(BLOCK, matrix, DARK_GREY);
  }
}

/** `driverSide` is 1 where drivers sit on the left. It is given for a close look, which shows the inside. */
export function putSection(
  batches: Batches,
  user: Appearance,
  section: Section,
  placing: Placing,
  driverSide?: number,
): void {
  const { model } = section;
  const close = driverSide && model.close;
  const doorways = (user.leftDoor > 0 ? Switch.leftDoorway : 0) | (user.rightDoor > 0 ? Switch.rightDoorway : 0);
  const switches = sectionSwitches(user.switches, section) | doorways;
  const body = placeSection(placing, section, user, model).clone();
  batches.put(model, body, user.colour, close ? Switch.unseen : switches);
  if (close) batches.put(close, body, user.colour, switches | Switch.hollow);
  if (close && model.driver && user.isDriven && !section.reversed) {
    const [x, y, z] = model.driver;
    putDriver(batches, body.clone().multiply(matrix.makeTranslation(x, y * driverSide, z)), user.variety);
  }
  putWheels(batches, user, section, placing, Boolean(driverSide));
  if (doorways) putSwungDoors(batches, user, section, placing);
  putSlidingDoors(batches, user, section, body);
  putLink(batches, user, section, placing);
}

/** What the driver sees of the rider's own car. */
export function putCockpit(batches: Batches, user: Appearance, section: Section, leftHand: boolean): void {
  const body = placeSection(user, section, user, section.model).clone();
  batches.put(COCKPIT, body, user.colour);
  const [x, y, z] = STEERING_HUB;
  const hub = body.multiply(matrix.makeTranslation(x, leftHand ? -y : y, z));
  matrix.makeRotationFromEuler(new Euler(-user.steer * STEERING_RATIO, 0.35, 0, "ZYX"));
  batches.put(STEERING_WHEEL, matrix.premultiply(hub), 0);
  const dial = hub.multiply(matrix.makeTranslation(...DIAL));
  batches.put(SPEEDOMETER, dial, 0, user.switches);
  matrix.makeRotationX(needleAngle(user.speed)).scale(new Vector3(0.01, 0.004, 0.048));
  batches.put(BLOCK, matrix.premultiply(dial), 0xff4020);
}
