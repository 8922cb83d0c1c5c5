import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import type { Track } from "../map/tracks.ts";
import { lagOn } from "../position/way.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { Refusal } from "../state/refusal.ts";
import { definePart } from "../state/traffic.ts";
import { hasRightOfWay, isClosed, mustStopAt } from "./lights.ts";

// What a driver expects of those ahead. Waiting until each of them is booked would halve the flow through close junctions.

/** Metres of road that must be free, or the m/s at which it must flow, to count on getting onto it. */
const OPEN_ROAD = 20;
const FLOWING = 3;

export const outlookOf = definePart((traffic) => {
  const { Body, Drive, Way, Request, tracks, zones, gates, order, passages } = traffic;

  /** Whether nothing suggests a wait at a link: no light, no sign, and nobody coming to whom it gives way. */
  function looksClear(link: Track): boolean {
    if (isClosed(traffic, link) || mustStopAt(traffic, link) || traffic.isWalkedOn(link)) return false;
    if (!gates.isMinor[link] || hasRightOfWay(traffic, link)) return true;
    for (let zone = zones.firstFoe[link]; zone < zones.end[link]; zone++) {
      const foe = zones.foe[zone];
      if (zones.yields[zone] && passages.firstOn[foe] !== NONE && !isClosed(traffic, foe)) return false;
    }
    return true;
  }

  function isLikelyThrough(vehicle: Entity, gate: Passage): boolean {
    const { link: links, later } = passages.of;
    let free = 0;
    for (let passage = gate; passage !== NONE && free < OPEN_ROAD; passage = later[passage]) {
      const link = links[passage];
      const isRefused = Request.refusal[vehicle] !== Refusal.none && Request.link[vehicle] === link;
      if (isRefused || !looksClear(link)) return false;
      const last = order.last[tracks.to[link]];
      if (last !== NONE)
        return Drive.speed[last] > FLOWING || free + Drive.position[last] - Body.length[last] > OPEN_ROAD;
      free += tracks.length[tracks.to[link]];
    }
    return true;
  }

  /** Whether a vehicle whose passage out of a lane is this one, if any, may yet have to wait with some of it on that lane. */
  function mayHaveToWait(vehicle: Entity, onward: Passage): boolean {
    const { grant, link, startAt } = passages.of;
    if (onward === NONE) return Way.arriveAt[vehicle] === Infinity;
    const gate = Way.gate[vehicle];
    if (gate === NONE) return false;
    const rearAt =
      startAt[gate] + gates.holdAt[link[gate]] - Body.length[vehicle] - lagOn(traffic, vehicle, link[onward]);
    if (grant[onward] === Grant.full && rearAt >= startAt[onward]) return false;
    // One who turns round comes back to the junction that the driver behind is about to enter.
    return tracks.isUTurn[link[onward]] === 1 || !isLikelyThrough(vehicle, gate);
  }

  return { mayHaveToWait };
});
