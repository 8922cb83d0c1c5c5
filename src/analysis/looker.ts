import { DEGREE, wrapAngle } from "../base/geometry/angles.ts";
import { boxCorners, distanceToBox } from "../base/geometry/box.ts";
import { clamp } from "../base/geometry/scalar.ts";
import { type Head, isOnSeat } from "../model/frames/head.ts";
import { KINDS, riddenKindOf } from "../model/vehicles/kinds.ts";
import type { Block } from "../sim/contact/sight.ts";
import type { Spot } from "../sim/contact/walls.ts";
import type { Direction, Gaze } from "./gaze.ts";
import type { UserState } from "./moment.ts";

/** By how much gaze may miss a body: a tracker's error, and the sharp part of the eye. */
const GAZE_MARGIN = 3 * DEGREE;
/** The same for a head alone. Eyes go further than a turned head: by half of its turn, up to a limit. */
const HEAD_MARGIN = 15 * DEGREE;
const EYES_LEAD = { share: 0.5, most: 35 * DEGREE };

/** Radians counter-clockwise from east, and up. */
interface Aim {
  bearing: number;
  elevation: number;
}

/** The rider's eyes at one tick. */
export interface Looker {
  eyes: Spot;
  /** Of the head, counter-clockwise from east. */
  heading: number;
  /** Absent where none was recorded, or the rider looked through a camera outside. */
  head?: Head;
  gaze?: Aim;
}

function turned(x: number, y: number, angle: number): [number, number] {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return [x * cos - y * sin, x * sin + y * cos];
}

function aimOf([ahead, left, up]: Direction, { pitch, roll }: Head, heading: number): Aim {
  const [across, rolledUp] = turned(left, up, -roll);
  const [forward, rise] = turned(ahead, rolledUp, pitch);
  return { bearing: heading + Math.atan2(across, forward), elevation: Math.atan2(rise, Math.hypot(forward, across)) };
}

export function lookerAt(time: number, rider: UserState, recorded: Head | undefined, gaze: Gaze): Looker {
  const head = recorded && isOnSeat(recorded) ? recorded : undefined;
  const { ahead, up } = head ?? KINDS[riddenKindOf(rider.shape)].ridden.eyes;
  const [east, north] = turned(ahead, head?.left ?? 0, rider.heading);
  const heading = rider.heading + (head?.yaw ?? 0);
  const direction = head && gaze.at(time, head);
  const eyes = { x: rider.x + east, y: rider.y + north, z: rider.z + up };
  return { eyes, heading, head, gaze: head && direction && aimOf(direction, head, heading) };
}

/** Whether a body lies within `margin` of a bearing. */
function liesAround({ eyes }: Looker, { box }: Block, bearing: number, margin: number): boolean {
  const middle = Math.atan2(box.y - eyes.y, box.x - eyes.x);
  const edges = boxCorners(box).map(([x, y]) => wrapAngle(Math.atan2(y - eyes.y, x - eyes.x) - middle));
  const aside = wrapAngle(bearing - middle);
  return aside > Math.min(...edges) - margin && aside < Math.max(...edges) + margin;
}

/** `ground` is the height on which the body stands. */
export function gazesAt(looker: Looker, body: Block, ground: number): boolean {
  const { eyes, gaze } = looker;
  if (!gaze || !liesAround(looker, body, gaze.bearing, GAZE_MARGIN)) return false;
  const distance = distanceToBox(body.box, eyes.x, eyes.y);
  const [lowest, highest] = [ground, body.top].map((z) => Math.atan2(z - eyes.z, distance));
  return gaze.elevation > lowest - GAZE_MARGIN && gaze.elevation < highest + GAZE_MARGIN;
}

export function faces(looker: Looker, body: Block): boolean {
  if (!looker.head) return false;
  const lead = clamp(looker.head.yaw * EYES_LEAD.share, -EYES_LEAD.most, EYES_LEAD.most);
  return liesAround(looker, body, looker.heading + lead / 2, HEAD_MARGIN + Math.abs(lead) / 2);
}

/** Whether a spot lies between the left and the right edge of the picture. */
export function isInPicture({ eyes, heading, head }: Looker, { x, y }: Spot): boolean {
  const [ahead, left] = turned(x - eyes.x, y - eyes.y, -heading);
  return head !== undefined && Math.abs(left) < ahead * head.side;
}
