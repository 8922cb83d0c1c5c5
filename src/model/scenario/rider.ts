import type { EdgeIndex, LaneIndex, Network } from "../network/network.ts";
import { type ClassMask, permits, VehicleClass, type VehicleClassName } from "../network/vehicle-class.ts";
import type { BicycleParameters } from "../vehicles/bicycle-parameters.ts";

export const RIDER_VEHICLES = ["bicycle", "bicycleWithMinimap", "bicycleInterface", "car"] as const;

export type RiderVehicle = (typeof RIDER_VEHICLES)[number];

export interface RiderSetup {
  /** Its id in outputs and at the EVI. */
  name: string;
  vehicle: RiderVehicle;
  bicycle: BicycleParameters;
  /** The middle of the front; `heading` in radians counter-clockwise from east; `speed` in m/s. */
  start: { x: number; y: number; z: number; heading: number; speed: number };
  /** Empty for a free ride. */
  route: EdgeIndex[];
}

export function riderClass(vehicle: RiderVehicle): VehicleClassName {
  return vehicle === "car" ? "passenger" : "bicycle";
}

export function classOf(vehicle: RiderVehicle): ClassMask {
  return VehicleClass[riderClass(vehicle)];
}

/** Metres. */
const KERB_DISTANCE = 0.9;

/** Metres to the left of a lane's centre line: a cyclist keeps to the kerb. */
export function ridingLine(network: Network, lane: LaneIndex, vehicle: RiderVehicle): number {
  if (vehicle === "car") return 0;
  return Math.max(0, network.lanes[lane].width / 2 - KERB_DISTANCE) * (network.leftHand ? 1 : -1);
}

export function outermostLane({ edges, lanes }: Network, edge: EdgeIndex, vehicle: RiderVehicle): LaneIndex {
  return edges[edge].lanes.find((lane) => permits(lanes[lane].allow, classOf(vehicle))) ?? edges[edge].lanes[0];
}
