import { Activity } from "../../../components/traffic.ts";
import type { Entity } from "../../base/ecs/world.ts";
import { type Box, boxDistance } from "../../base/geometry/box.ts";
import { LEVEL_GAP } from "../../model/network/lane-finder.ts";
import { roadUserBox } from "../contact/outlines.ts";
import { axleDistance } from "./map/sweeps.ts";
import { poserOf } from "./poses.ts";
import { ELBOW_ROOM } from "./sideways/drift.ts";
import type { Traffic } from "./state/traffic.ts";

/** m/s below which a vehicle moves sideways as much as on, and its tail may swing either way. */
const MANOEUVRING = 1;

function isBeside(body: Box, other: Box, room: number): boolean {
  const ahead = (other.x - body.x) * body.cos + (other.y - body.y) * body.sin;
  return Math.abs(ahead) < body.halfLength + other.halfLength && boxDistance(body, other) < room;
}

/**
 * Notes the manoeuvring vehicles that have a free mover close beside them. It goes by the bodies, since marks show only who is
 * beside the track that the front is on.
 */
export function noteCrowding(traffic: Traffic, movers: readonly Entity[]): void {
  const { Body, Drive, Sideways, world, awake, crowded } = traffic;
  const { z } = world.components.Pose;
  for (let at = 0; at < awake.count; at++) {
    const vehicle = awake.vehicles[at];
    if (!Sideways.busy[vehicle] || Drive.speed[vehicle] > MANOEUVRING || Drive.activity[vehicle] !== Activity.driving)
      continue;
    poserOf(traffic).pose(vehicle, 0);
    const body = roadUserBox(world, vehicle);
    // The rear has this far yet to follow the front.
    const lag =
      (Math.abs(Sideways.offset[vehicle] - Sideways.tail[vehicle]) * Body.length[vehicle]) /
      axleDistance(Body.length[vehicle]);
    const isClose = (mover: Entity): boolean =>
      Math.abs(z[mover] - z[vehicle]) < LEVEL_GAP && isBeside(body, roadUserBox(world, mover), ELBOW_ROOM + lag);
    if (movers.some(isClose)) crowded.add(vehicle);
  }
}
