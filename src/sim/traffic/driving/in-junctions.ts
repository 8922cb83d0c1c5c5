import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { isStalled, latestTime } from "../booking/timing.ts";
import { COMFORT, stoppingDistance } from "../following/kinematics.ts";
import { variant } from "../map/conflict-zones.ts";
import type { Track } from "../map/tracks.ts";
import { isInTheWay } from "../position/clearance.ts";
import { progressOf, rearOf } from "../position/way.ts";
import type { Passage } from "../state/passages.ts";
import { definePart } from "../state/traffic.ts";
import { accelerationLimitsOf } from "./acceleration-limits.ts";
import { LINE_SPARE, leadersOf } from "./leaders.ts";

// In this file a link starts `toLink` metres ahead of the vehicle's front.

export const junctionHeedingOf = definePart((traffic) => {
  const { Crossing, following, Body, Driver, Drive, Sideways, tracks, zones, gates, passages, zebraClaims, step } =
    traffic;
  const { followVehicle, closeUpTo } = leadersOf(traffic);
  const limits = accelerationLimitsOf(traffic);

  /** Follows those who have left the same lane, for as long as their bodies are in the way of this link. */
  function heedForks(own: Passage, toLink: number): void {
    const { of, firstOn } = passages;
    const vehicle = of.vehicle[own];
    const link = of.link[own];
    for (let zone = zones.firstFork[link]; zone < zones.firstFoe[link]; zone++) {
      const sibling = zones.foe[zone];
      for (let theirs = firstOn[sibling]; theirs !== NONE && of.entered[theirs]; theirs = of.next[theirs]) {
        const other = of.vehicle[theirs];
        const progress = Drive.odometer[other] - of.startAt[theirs];
        if (progress <= 0 || toLink + progress <= 0 || other === vehicle) continue;
        const exit = zones.exit[variant(zones.mirror[zone], Driver.size[other], Driver.size[vehicle])];
        if (progress - Body.length[other] > exit || !isInTheWay(traffic, vehicle, other)) continue;
        // Along the kerb of a bend the way is shorter than on the centre line.
        const shortening = Math.max(Math.abs(Sideways.offset[vehicle]), Math.abs(Sideways.offset[other]));
        // Where the two ways part, the other may have come further round than this one will have.
        const detour = exit - zones.exit[variant(zone, Driver.size[vehicle], Driver.size[other])];
        const rear = rearOf(traffic, theirs) - Math.min(Math.min(1, shortening) + Math.max(0, detour), progress / 2);
        // The tail of one who turns round hardly gets on, however fast their front is.
        if (tracks.isUTurn[sibling] && sibling !== link) closeUpTo(vehicle, other, toLink + rear);
        else followVehicle(vehicle, other, toLink + rear);
      }
    }
  }

  /** Follows the tails that hang back onto a lane whose exit the vehicle has not chosen. */
  function heedTails(vehicle: Entity, lane: Track, toLink: number): void {
    const { of, firstOn } = passages;
    for (let link = tracks.firstExit[lane]; link !== NONE; link = tracks.nextExit[link]) {
      for (let theirs = firstOn[link]; theirs !== NONE && of.entered[theirs]; theirs = of.next[theirs]) {
        const other = of.vehicle[theirs];
        const progress = progressOf(traffic, theirs);
        if (progress <= 0 || other === vehicle || !isInTheWay(traffic, vehicle, other)) continue;
        followVehicle(vehicle, other, toLink + rearOf(traffic, theirs));
      }
    }
  }

  function ticketFor(passage: Passage, enter: number): number {
    const { ticket, lateTicket, link } = passages.of;
    if (enter === Infinity) return 0;
    return enter < gates.waitAt[link[passage]] ? ticket[passage] : lateTicket[passage];
  }

  /** Stays out of a zone, `toZone` metres ahead, that another vehicle has `toClear` metres to go to leave. */
  function waitFor(own: Passage, theirs: Passage, toZone: number, toClear: number): void {
    const { vehicle: vehicles, link: links } = passages.of;
    const vehicle = vehicles[own];
    const other = vehicles[theirs];
    const link = links[own];
    const foe = links[theirs];
    if (tracks.merge(link, foe)) {
      const otherRear = progressOf(traffic, theirs) - Body.length[other] - tracks.length[foe];
      const gap = otherRear - (progressOf(traffic, own) - tracks.length[link]);
      const free = gap - Driver.minGap[vehicle];
      const isAhead =
        free > 0.5 * limits.speed &&
        following.safeSpeed(free, Drive.speed[other], Driver.decel[vehicle], 0.3) > limits.speed;
      if (free > toZone || (isAhead && !isStalled(traffic, other))) {
        followVehicle(vehicle, other, gap);
        return;
      }
    }
    const untilClear = latestTime(traffic, other, foe, toClear);
    const braking = stoppingDistance(limits.speed, COMFORT * Driver.decel[vehicle], step);
    const gaining = 0.5 * Math.max(0, Drive.acceleration[vehicle]) * untilClear;
    const leavesInTime = !isStalled(traffic, other) && braking + (limits.speed + gaining) * untilClear <= toZone;
    if (leavesInTime) limits.insist(toZone, other);
    else limits.stopBefore(toZone, LINE_SPARE, other);
  }

  /** Lets all lower tickets through each zone first. This, not the timing of the booking, is what keeps bodies apart. */
  function heedZones(own: Passage, toLink: number): void {
    const { of, firstOn, booked } = passages;
    const foes = zones.foe;
    const vehicle = of.vehicle[own];
    const link = of.link[own];
    const size = Driver.size[vehicle];
    let watchful = 0;
    const isAlone = Crossing.booked[tracks.crossing[link]] === 1;
    for (let zone = zones.firstFoe[link], end = isAlone ? 0 : zones.end[link]; zone < end; zone++) {
      if (booked[foes[zone]] === 0) continue;
      for (let theirs = firstOn[foes[zone]]; theirs !== NONE; theirs = of.next[theirs]) {
        const other = of.vehicle[theirs];
        if (of.ticket[theirs] === 0 || other === vehicle) continue;
        const span = variant(zone, size, Driver.size[other]);
        const otherSpan = variant(zones.mirror[zone], Driver.size[other], size);
        const otherTicket = ticketFor(theirs, zones.enter[otherSpan]);
        if (otherTicket === 0 || otherTicket >= ticketFor(own, zones.enter[span])) continue;
        const toClear = zones.exit[otherSpan] + Body.length[other] - progressOf(traffic, theirs);
        if (toClear <= 0 || -toLink - Body.length[vehicle] > zones.exit[span]) continue;
        watchful = 1;
        waitFor(own, theirs, toLink + Math.max(zones.enter[span], gates.holdAt[link]), toClear);
      }
    }
    of.watchful[own] = watchful;
  }

  /** Stops before a pedestrian crossing that was claimed after the booking, if it still can. */
  function heedZebras(own: Passage, toLink: number): void {
    const { time } = traffic;
    const link = passages.of.link[own];
    const decel = Driver.decel[passages.of.vehicle[own]];
    for (const { index, enter } of zones.zebras[link]) {
      const distance = toLink + Math.max(enter, gates.holdAt[link]);
      if (zebraClaims[index] > time && limits.speed * limits.speed <= 2.2 * decel * (distance + 0.05)) {
        limits.stopBefore(distance, LINE_SPARE, NONE);
      }
    }
  }

  return { heedForks, heedTails, heedZones, heedZebras };
});
