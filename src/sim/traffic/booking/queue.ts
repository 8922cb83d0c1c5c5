import { Activity, Pass } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { variant } from "../map/conflict-zones.ts";
import type { Track } from "../map/tracks.ts";
import { isInTheWay } from "../position/clearance.ts";
import { progressOf } from "../position/way.ts";
import { MarkKind } from "../state/marks.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { definePart } from "../state/traffic.ts";
import { closesCircle } from "./circles.ts";
import { secondStagesOf } from "./second-stage.ts";

export const queueOf = definePart((traffic) => {
  const { Body, Driver, Drive, Way, Request, Sideways, tracks, zones, order, passages, marks } = traffic;
  const { standingPlace } = secondStagesOf(traffic);

  /** Whether a vehicle on a lane has nothing to wait for before it is over the lane's end. */
  function willLeaveLane(vehicle: Entity): boolean {
    if (Drive.activity[vehicle] === Activity.dwelling) return false;
    const next = Way.next[vehicle];
    if (next === NONE) return Way.arriveAt[vehicle] < Infinity && Drive.speed[vehicle] > 1;
    return passages.of.grant[next] !== Grant.none;
  }

  /** One from the bike lane who stands in the box before a lane's cars, and may not yet go all the way. */
  function heldInBox(lane: Track): Entity {
    for (let mark = marks.firstOn(lane); mark; mark = mark.next) {
      const { kind, owner } = mark;
      if (kind !== MarkKind.vehicle || Sideways.pass[owner] !== Pass.inBox || Way.next[owner] === NONE) continue;
      if (passages.of.grant[Way.next[owner]] !== Grant.full) return owner;
    }
    return NONE;
  }

  /**
   * The most that a passage may be granted, given the vehicles ahead that come by the same lane. Tickets must be drawn in
   * the order of the queue, or a vehicle would hold a zone for one behind it. The one in the way is noted in `Request.foe`.
   */
  function grantInQueue(own: Passage): number {
    const { of, firstOn } = passages;
    const vehicle = of.vehicle[own];
    const link = of.link[own];
    const lane = tracks.from[link];
    const progress = progressOf(traffic, own);
    if (progress <= 0) {
      let leader = Drive.track[vehicle] === lane ? Drive.ahead[vehicle] : order.last[lane];
      while (leader !== NONE && !isInTheWay(traffic, vehicle, leader)) leader = Drive.ahead[leader];
      Request.foe[vehicle] = leader;
      if (leader !== NONE && !willLeaveLane(leader)) return Grant.none;
      const boxed = Driver.cyclist[vehicle] ? NONE : heldInBox(lane);
      if (boxed !== NONE) {
        Request.foe[vehicle] = boxed;
        return Grant.none;
      }
    }
    let most: number = Grant.full;
    for (let zone = zones.firstFork[link]; zone < zones.firstFoe[link]; zone++) {
      const sibling = zones.foe[zone];
      for (let theirs = firstOn[sibling]; theirs !== NONE; theirs = of.next[theirs]) {
        const other = of.vehicle[theirs];
        if (of.grant[theirs] === Grant.full || progressOf(traffic, theirs) <= progress) continue;
        // One who is held at an earlier junction may come by another road, and has no place in this queue yet.
        if (Way.gate[other] !== theirs || !isInTheWay(traffic, vehicle, other)) continue;
        // Nor has one who waits for this vehicle, whose route leads round a cluster and back here.
        if (own !== Way.gate[vehicle] && closesCircle(traffic, vehicle, other, 1)) continue;
        const exit = zones.exit[variant(zones.mirror[zone], Driver.size[other], Driver.size[vehicle])];
        if (of.grant[theirs] === Grant.partial && standingPlace(theirs) - Body.length[other] - 1 > exit) continue;
        Request.foe[vehicle] = other;
        if (of.grant[theirs] === Grant.none || sibling !== link) return Grant.none;
        most = Grant.partial;
      }
    }
    return most;
  }

  return { grantInQueue };
});
