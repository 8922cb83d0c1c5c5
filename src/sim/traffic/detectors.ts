import { type LaneIndex, NONE } from "../../model/network/network.ts";
import type { World } from "../world/world.ts";
import { progressOf } from "./position/way.ts";
import { isOnTrack } from "./sideways/obstacles.ts";
import { MarkKind } from "./state/marks.ts";
import { trafficOf } from "./state/traffic.ts";

/** Whether any part of a vehicle or a free mover lies between two positions of a lane. */
export function vehicleWithin(world: World, lane: LaneIndex, statedFrom: number, statedTo: number): boolean {
  const traffic = trafficOf(world);
  const { Drive, Body, Sideways, tracks, order, marks, passages } = traffic;
  const from = statedFrom / tracks.stated[lane];
  const to = statedTo / tracks.stated[lane];
  for (let vehicle = order.last[lane]; vehicle !== NONE; vehicle = Drive.ahead[vehicle]) {
    const front = Drive.position[vehicle];
    if (front >= from && front - Body.length[vehicle] <= to && !Sideways.parking[vehicle]) return true;
  }
  for (const link of tracks.exits[lane]) {
    for (let passage = passages.firstOn[link]; passage !== NONE; passage = passages.of.next[passage]) {
      const progress = progressOf(traffic, passage);
      if (progress > 0 && tracks.length[lane] + progress - Body.length[passages.of.vehicle[passage]] <= to) return true;
    }
  }
  for (let mark = marks.firstOn(lane); mark; mark = mark.next) {
    if (mark.kind === MarkKind.mover && mark.front >= from && mark.rear <= to && isOnTrack(traffic, mark)) return true;
  }
  return false;
}
