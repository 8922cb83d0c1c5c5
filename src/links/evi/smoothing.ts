import { attach, defineResource, type Entity } from "../../base/ecs/world.ts";
import { DEGREE, headingFromCompass, wrapAngle } from "../../base/geometry/angles.ts";
import {
  type PointOnLine,
  type Polyline,
  pointAlong,
  polylineLength,
  projectOnto,
} from "../../base/geometry/polyline.ts";
import { clamp, lerp } from "../../base/geometry/scalar.ts";
import { NONE } from "../../model/network/network.ts";
import { GRAVITY } from "../../model/vehicles/bicycle-parameters.ts";
import { kindOf } from "../../model/vehicles/kinds.ts";
import type { World } from "../../sim/world/world.ts";
import { coastedDistance } from "./coasting.ts";
import { LanePaths } from "./lane-paths.ts";
import { type PlacedState, type Position, signalsOf } from "./messages.ts";

/** Time constants in seconds: of blending a position, of turning, and of a cyclist's lean and steer. */
const BLEND_TIME = 0.25;
const TURN_TIME = 0.06;
const LEAN_TIME = 0.3;
/** In m/s: how fast an error across the path is taken up, as after one of SUMO's instant lane changes. */
const SIDEWAYS_SPEED = 3;
/** In m/s: by how much a standing fellow may hurry. A moving one may add half its speed. */
const HURRY_SPEED = 2;
/** Metres. A fellow further from its report than this and a second of its speed was teleported, and is put there. */
const TELEPORT_DISTANCE = 30;
/** Metres from the named lane beyond which the map is not the server's, or the fellow not on its lane. */
const ON_LANE_DISTANCE = 6;
/** Metres that a report must go back before the fellow follows, and the error at which it has arrived. */
const REVERSE_DISTANCE = 0.05;
/** In m/s². */
const HARDEST_BRAKING = -9;
const WHEELBASE_SHARE = 0.6;

const lanePaths = defineResource((world: World) => new LanePaths(world.scenario.network));

/** The path of each fellow's report, by entity. */
export const fellowPaths = defineResource((_: World): Polyline[] => []);

interface Glide {
  path: Polyline;
  along: number;
  lane: number;
  lateral: number;
  /** Metres of shape in a metre of the lane's stated length. */
  scale: number;
}

function trackOf(world: World, state: PlacedState, heading: number): Glide {
  const { x, y, height, edgeId, laneIndex } = state.position;
  const lane = lanePaths(world).laneAt(edgeId, laneIndex);
  if (lane !== NONE) {
    const { shape, length } = world.scenario.network.lanes[lane];
    const { along, lateral, distance, heading: direction } = projectOnto(shape, x, y);
    if (distance < ON_LANE_DISTANCE && Math.cos(direction - heading) > -0.5) {
      const path = lanePaths(world).pathFrom(lane, signalsOf(state));
      return { path, along, lane, lateral, scale: clamp(polylineLength(shape) / length, 0.5, 2) };
    }
  }
  const path = [x, y, height, x + Math.cos(heading), y + Math.sin(heading), height];
  return { path, along: 0, lane: NONE, lateral: 0, scale: 1 };
}

/** SUMO points a vehicle from where its back is on the lane to where its front is. */
function bodyDirection(path: Polyline, along: number, front: PointOnLine, length: number): number {
  const back = pointAlong(path, along - length);
  return Math.atan2(front.y - back.y, front.x - back.x);
}

function ahead(dx: number, dy: number, heading: number): number {
  return dx * Math.cos(heading) + dy * Math.sin(heading);
}

/** Expresses the shown pose relative to a new path, without moving it. */
function rebase(world: World, fellow: Entity, path: Polyline, reversing: boolean): void {
  const { Pose, Report, Smoothed } = world.components;
  const x = Pose.x[fellow] - Report.offsetX[fellow];
  const y = Pose.y[fellow] - Report.offsetY[fellow];
  let along = Report.along[fellow];
  let point = pointAlong(path, along);
  // A search near the report, because the nearest point of the whole path may lie beyond a hairpin.
  for (let round = reversing ? 0 : 3; round > 0; round--) {
    along += ahead(x - point.x, y - point.y, point.heading);
    point = pointAlong(path, along);
  }
  attach(world, fellow, Smoothed, { along, errorX: x - point.x, errorY: y - point.y, reversing: Number(reversing) });
}

/** Puts a fellow where it is reported, as on its arrival. */
export function placeFellow(world: World, fellow: Entity, state: PlacedState, age: number): void {
  const { Pose, Motion } = world.components;
  const { x, y, height, angle, slope } = state.position;
  attach(world, fellow, Pose, { x, y, z: height, heading: headingFromCompass(angle), pitch: slope * DEGREE });
  Motion.speed[fellow] = Math.max(state.speed, 0);
  rebase(world, fellow, storeReport(world, fellow, state, { age, braking: 0, repeats: 0 }), false);
}

function storeReport(
  world: World,
  fellow: Entity,
  state: PlacedState,
  history: { age: number; braking: number; repeats: number },
): Polyline {
  const { Report, Body, LanePlace, Fellow } = world.components;
  const { x, y, height, angle, slope, lanePosition } = state.position;
  const heading = headingFromCompass(angle);
  const { path, along, lane, lateral, scale } = trackOf(world, state, heading);
  const point = pointAlong(path, along);
  Fellow.speed[fellow] = state.speed;
  attach(world, fellow, LanePlace, { lane, lateral, position: Number.isFinite(lanePosition) ? lanePosition : 0 });
  attach(world, fellow, Report, {
    ...history,
    x,
    y,
    pitch: slope * DEGREE,
    speed: history.repeats > 0 ? 0 : Math.max(state.speed, 0) * scale,
    scale,
    along,
    offsetX: x - point.x,
    offsetY: y - point.y,
    offsetZ: height - point.z,
    yaw: wrapAngle(heading - bodyDirection(path, along, point, Body.length[fellow])),
  });
  fellowPaths(world)[fellow] = path;
  return path;
}

function isReversing(world: World, fellow: Entity, { x, y, angle }: Position): boolean {
  const { Report, Smoothed, Pose } = world.components;
  const heading = headingFromCompass(angle);
  // Within a lane change SUMO keeps the lane position, which on a bend may lie a little further back.
  const [dx, dy] = [x - Report.x[fellow], y - Report.y[fellow]];
  if (ahead(dx, dy, heading) < -Math.max(REVERSE_DISTANCE, Math.hypot(dx, dy) / 2)) return true;
  return Smoothed.reversing[fellow] === 1 && ahead(x - Pose.x[fellow], y - Pose.y[fellow], heading) < -REVERSE_DISTANCE;
}

/** Takes a fellow's next report, asked for `age` seconds ago and `interval` seconds after the one before. */
export function reportFellow(world: World, fellow: Entity, state: PlacedState, age: number, interval: number): void {
  const { Pose, Report, Fellow } = world.components;
  const { x, y } = state.position;
  if (Math.hypot(x - Pose.x[fellow], y - Pose.y[fellow]) > TELEPORT_DISTANCE + Math.abs(state.speed)) {
    placeFellow(world, fellow, state, age);
    return;
  }
  // A relay repeats a rider's last update: once if the next is late, for ever if the rider has left.
  const isRepeat = state.speed > 0 && x === Report.x[fellow] && y === Report.y[fellow];
  if (isRepeat && Report.repeats[fellow]++ === 0) return;
  const braking = clamp((state.speed - Fellow.speed[fellow]) / interval, HARDEST_BRAKING, 0);
  const reversing = isReversing(world, fellow, state.position);
  rebase(world, fellow, storeReport(world, fellow, state, { age, braking, repeats: Number(isRepeat) }), reversing);
}

/** Moves along the path: as the report coasts, plus a share of the gap to it, and never backwards. Returns m/s. */
function advanceAlong({ components: { Report, Smoothed } }: World, fellow: Entity, dt: number): number {
  const speed = Report.speed[fellow];
  const before = coastedDistance(speed, Report.braking[fellow], Report.age[fellow]);
  Report.age[fellow] += dt;
  const coasting = (coastedDistance(speed, Report.braking[fellow], Report.age[fellow]) - before) / dt;
  const gap = Report.along[fellow] + before - Smoothed.along[fellow];
  const shownSpeed = Math.max(0, coasting + Math.min(gap / BLEND_TIME, HURRY_SPEED + speed / 2));
  Smoothed.along[fellow] += shownSpeed * dt;
  // Blending is no real motion, so sensors and outputs get the report's speed, except while the fellow waits for it.
  return Math.min(coasting, 2 * shownSpeed);
}

function blendError({ components: { Smoothed } }: World, fellow: Entity, dt: number): void {
  const error = Math.hypot(Smoothed.errorX[fellow], Smoothed.errorY[fellow]);
  const kept = 1 - dt * Math.min(1 / BLEND_TIME, Math.max(SIDEWAYS_SPEED / error, 0.5));
  Smoothed.errorX[fellow] *= kept;
  Smoothed.errorY[fellow] *= kept;
}

function steerAndLean(world: World, fellow: Entity, yawRate: number, dt: number): void {
  const { Steering, Motion, Body, RoadUser } = world.components;
  const speed = Motion.speed[fellow];
  const steer = Math.atan((WHEELBASE_SHARE * Body.length[fellow] * yawRate) / Math.max(speed, 1));
  const leans = kindOf(RoadUser.shape[fellow]).isSingleTrack;
  const lean = leans ? clamp(Math.atan((speed * yawRate) / GRAVITY), -0.5, 0.5) : 0;
  Steering.steer[fellow] = lerp(Steering.steer[fellow], steer, dt / LEAN_TIME);
  Steering.lean[fellow] = lerp(Steering.lean[fellow], lean, dt / LEAN_TIME);
}

/** Moves a fellow on by `dt` seconds, towards where its latest report would be by now. */
export function moveFellow(world: World, fellow: Entity, path: Polyline, dt: number): void {
  const { Pose, Motion, Body, Report, Smoothed } = world.components;
  const speed = advanceAlong(world, fellow, dt) / Report.scale[fellow];
  blendError(world, fellow, dt);
  const along = Smoothed.along[fellow];
  const point = pointAlong(path, along);
  const direction = bodyDirection(path, along, point, Body.length[fellow]) + Report.yaw[fellow];
  const turn = (wrapAngle(direction - Pose.heading[fellow]) * dt) / TURN_TIME;
  const heading = wrapAngle(Pose.heading[fellow] + turn);
  const x = point.x + Report.offsetX[fellow] + Smoothed.errorX[fellow];
  const y = point.y + Report.offsetY[fellow] + Smoothed.errorY[fellow];
  // Blending must not pull it backwards either: that part of the error waits until the fellow has driven on.
  const held = Smoothed.reversing[fellow] ? 0 : Math.max(0, ahead(Pose.x[fellow] - x, Pose.y[fellow] - y, heading));
  Smoothed.errorX[fellow] += held * Math.cos(heading);
  Smoothed.errorY[fellow] += held * Math.sin(heading);
  Pose.x[fellow] = x + held * Math.cos(heading);
  Pose.y[fellow] = y + held * Math.sin(heading);
  Pose.z[fellow] = lerp(Pose.z[fellow], point.z + Report.offsetZ[fellow], dt / TURN_TIME);
  Pose.heading[fellow] = heading;
  Pose.pitch[fellow] = lerp(Pose.pitch[fellow], Report.pitch[fellow], dt / TURN_TIME);
  Motion.acceleration[fellow] = lerp(Motion.acceleration[fellow], (speed - Motion.speed[fellow]) / dt, dt / BLEND_TIME);
  Motion.speed[fellow] = speed;
  steerAndLean(world, fellow, turn / dt, dt);
}
