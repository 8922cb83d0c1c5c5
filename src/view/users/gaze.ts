import { MathUtils } from "three";
import type { PointOnLine } from "../../base/geometry/polyline.ts";
import { lerp } from "../../base/geometry/scalar.ts";
import { LEVEL_GAP, laneFinder, pointOnLane } from "../../model/network/lane-finder.ts";
import type { Lane, Network } from "../../model/network/network.ts";
import { VehicleClass } from "../../model/network/vehicle-class.ts";
import type { Pace } from "./gait.ts";

// Where people on foot look. It follows from the moment alone, so a replay agrees with the ride, and it is continuous in
// time, place and speed, so no head jerks.

const { smoothstep } = MathUtils;
/** Metres from a lane's edge within which people mind it: fully, and at all. */
const KERB = { near: 2.5, far: 4 };
/** Metres from a lane's centre line within which its edge is looked for. */
const SEARCHED = KERB.far + 3;
/** Radians to each side: of a look along the road, and of an idle glance. */
const LOOK = 1.25;
const GLANCE = 0.55;

const carriesVehicles = ({ allow }: Lane): boolean =>
  (allow & ~(VehicleClass.pedestrian | VehicleClass.wheelchair)) !== 0;

/** From 0 to 1: how much someone minds the traffic, by standing at a lane or walking into one. A runner does not. */
export function warinessOf(
  network: Network,
  { x, y, z, heading }: Omit<PointOnLine, "pitch">,
  { vigour, run }: Pace,
): number {
  let most = 0;
  for (const hit of laneFinder(network).near(x, y, SEARCHED, carriesVehicles)) {
    const lane = network.lanes[hit.lane];
    const middle = pointOnLane(lane, hit.position);
    if (Math.abs(middle.z - z) > LEVEL_GAP) continue;
    const ahead = (middle.x - x) * Math.cos(heading) + (middle.y - y) * Math.sin(heading);
    const across = Math.abs(Math.sin(heading - middle.heading));
    const isEntering = smoothstep(ahead, 0, 1) * smoothstep(across, 0.35, 0.7);
    const isNear = 1 - smoothstep(hit.distance - lane.width / 2, KERB.near, KERB.far);
    most = Math.max(most, isNear * lerp(1, isEntering, vigour));
  }
  return most * (1 - run);
}

/** Radians to the left, at a `time` in seconds. The wary look left and right in turn, and dwell on each side. */
export function gazeAt(time: number, variety: number, wariness: number, { vigour, run }: Pace): number {
  const own = time * (0.9 + (variety % 16) / 80) + (variety % 97);
  const look = LOOK * Math.tanh(2.2 * Math.sin(1.6 * own));
  const glance = GLANCE * Math.tanh(3 * Math.sin(0.7 * own) ** 3 * Math.sin(0.23 * own)) * lerp(1, 0.5, vigour);
  return lerp(glance * (1 - run), look, wariness);
}
