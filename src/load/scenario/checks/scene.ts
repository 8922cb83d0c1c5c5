import type { Path } from "../../../base/geometry/path.ts";
import type { VehicleType } from "../../../model/demand/demand.ts";
import type { Lane, Network } from "../../../model/network/network.ts";
import type { RouteLine } from "../file/route-line.ts";

/** Someone who is to be at a conflict. Distances are metres along `path`. */
export interface Party {
  path: Path;
  start: number;
  finish: number;
  place: number;
  width: number;
  /** m/s. */
  startSpeed: number;
}

export interface RiderParty extends Party, RouteLine {
  /** The autopilot's, in m/s and m/s². */
  speed: number;
  acceleration: number;
  /** Metres to the left of `path` at the place. */
  lateral: number;
}

export interface ActorParty extends Party {
  type: VehicleType;
  /** m/s: the most at which it may hurry there. */
  topSpeed: number;
  keepsToLanes: boolean;
  /** Seconds into the run at which it sets off from `start`. Unknown where a trigger or an earlier conflict decides. */
  departs?: number;
}

/** A conflict as it can be foreseen from the file. */
export interface Scene {
  network: Network;
  rider: RiderParty;
  /** Unknown for one that is written in place, and for a walker, whose way is found during the run. */
  actor?: ActorParty;
}

export function legAt({ legs }: RouteLine, along: number): number {
  return Math.max(
    0,
    legs.findLastIndex(({ from }) => from <= along),
  );
}

export function laneAt(network: Network, line: RouteLine, along: number): Lane {
  return network.lanes[line.legs[legAt(line, along)].lane];
}

/** Seconds for a distance, speeding up as soon as may be. */
export function secondsFor(metres: number, from: number, top: number, acceleration: number): number {
  const start = Math.min(from, top);
  const speedingUp = Math.max(0, Math.min(metres, (top * top - start * start) / (2 * acceleration)));
  const reached = Math.sqrt(start * start + 2 * acceleration * speedingUp);
  return (reached - start) / acceleration + Math.max(0, metres - speedingUp) / top;
}

/** For the autopilot, with nothing in its way. */
export function riderSecondsTo({ start, startSpeed, speed, acceleration }: RiderParty, along: number): number {
  return secondsFor(along - start, startSpeed, speed, acceleration);
}

export function figure(value: number, unit: string): string {
  return `${Number(value.toFixed(Math.abs(value) < 20 ? 1 : 0))} ${unit}`;
}
