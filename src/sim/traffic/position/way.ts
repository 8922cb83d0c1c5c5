import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { stoppingDistance } from "../following/kinematics.ts";
import { Duty } from "../map/gates.ts";
import { LEAD_IN, Size } from "../map/sweeps.ts";
import type { Track } from "../map/tracks.ts";
import type { Itinerary } from "../state/itinerary.ts";
import type { LanePlan } from "../state/lane-plan.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { Refusal } from "../state/refusal.ts";
import type { Traffic } from "../state/traffic.ts";

/** A vehicle announces the links that it will reach within this many seconds, plus so many metres. */
const NOTICE_SECONDS = 7;
const NOTICE_METRES = 15;
/** Metres beyond its own length that make a lane long enough to wait on, wherever its stop line is. */
const ROOMY = 8;
/** Metres that it stays short of the end of a wrong lane, so that it can still drive across. */
const CHANGE_ROOM = 12;
/** Metres short of its destination at which a vehicle has arrived. */
export const ARRIVED = 0.1;
/** Metres by which a rear lags behind its place on the path, since a body cuts across a bend. */
const LAG = { uTurn: 4, turn: 0.6, largeInTurn: 1.2 };

export function itineraryOf(traffic: Traffic, vehicle: Entity): Itinerary {
  return traffic.itineraries[vehicle] as Itinerary;
}

/** Metres that its vehicle's front is past the link's start; negative before it. */
export function progressOf({ passages, Drive }: Traffic, passage: Passage): number {
  return Drive.odometer[passages.of.vehicle[passage]] - passages.of.startAt[passage];
}

export function lagOn({ Driver, tracks }: Traffic, vehicle: Entity, link: Track): number {
  if (tracks.isUTurn[link]) return LAG.uTurn;
  if (!tracks.indicator[link]) return 0;
  return Driver.size[vehicle] === Size.large ? LAG.largeInTurn : LAG.turn;
}

/** Like `progressOf`, for the rear of a vehicle whose front is on the link or beyond. */
export function rearOf(traffic: Traffic, passage: Passage): number {
  const { Body, tracks, passages } = traffic;
  const link = passages.of.link[passage];
  const progress = progressOf(traffic, passage);
  const vehicle = passages.of.vehicle[passage];
  const lag = Math.min(lagOn(traffic, vehicle, link), progress / 2);
  return progress - Body.length[vehicle] * tracks.stretch[link] - lag;
}

/** Whether a vehicle on a lane has come onto it from the side, and not by the link that its tail is still on. */
export function hasJustChanged({ Drive, Way, Sideways, tracks, passages }: Traffic, vehicle: Entity): boolean {
  if (!Sideways.busy[vehicle] && Way.first[vehicle] === Way.next[vehicle]) return false;
  for (let passage = Way.first[vehicle]; passage !== Way.next[vehicle]; passage = passages.of.later[passage]) {
    if (tracks.to[passages.of.link[passage]] === Drive.track[vehicle]) return false;
  }
  return true;
}

export function isInJunction({ Drive, Way, tracks }: Traffic, vehicle: Entity): boolean {
  return Drive.track[vehicle] >= tracks.laneCount || Way.first[vehicle] !== Way.next[vehicle];
}

/** Whether its front has left a U-turn and its middle has not, so that the body still stands across the road. */
export function isTurningRound(traffic: Traffic, vehicle: Entity): boolean {
  const { Body, Way, tracks, passages } = traffic;
  const behind = Way.first[vehicle];
  if (behind === Way.next[vehicle]) return false;
  const link = passages.of.link[behind];
  return tracks.isUTurn[link] === 1 && progressOf(traffic, behind) < tracks.length[link] + Body.length[vehicle] / 2;
}

/** Whether a link's lane is so short that its sweep begins in the junction before. */
export function sweepsJunctionBefore({ tracks }: Traffic, link: Track): boolean {
  return tracks.length[tracks.from[link]] <= LEAD_IN;
}

function passageBefore({ Way, passages }: Traffic, passage: Passage): Passage {
  const { later, vehicle } = passages.of;
  let before = NONE;
  for (let other = Way.first[vehicle[passage]]; other !== passage; other = later[other]) before = other;
  return before;
}

/**
 * Whether the vehicle of `theirs` is behind that of `own` in one file that forks just before the junction. Their ways
 * through it then start on different lanes, but the one behind cannot get there first.
 */
export function isBehindAtFork(traffic: Traffic, own: Passage, theirs: Passage): boolean {
  const { Body, tracks, passages } = traffic;
  const { link, vehicle } = passages.of;
  if (!sweepsJunctionBefore(traffic, link[own])) return false;
  const ownFork = passageBefore(traffic, own);
  const theirFork = passageBefore(traffic, theirs);
  if (ownFork === NONE || theirFork === NONE || tracks.from[link[ownFork]] !== tracks.from[link[theirFork]])
    return false;
  return progressOf(traffic, theirFork) < progressOf(traffic, ownFork) - Body.length[vehicle[own]];
}

/** The link that serves the route best. Among equals, the one to the emptiest lane. */
export function chooseLink({ tracks, order }: Traffic, plan: LanePlan, leg: number, lane: Track): Track {
  let best = NONE;
  let least = Infinity;
  for (let link = tracks.firstExit[lane]; link !== NONE; link = tracks.nextExit[link]) {
    const cost = plan.costOfLink(leg, link) + 0.002 * order.count[tracks.to[link]];
    if (cost >= least) continue;
    best = link;
    least = cost;
  }
  return best;
}

/**
 * Where to wait for a lane change that must be made before `end`, on a lane that starts at `startAt`. Those heading
 * inward wait further back, so that two who want each other's lane do not stand side by side.
 */
function waitingPosition(traffic: Traffic, vehicle: Entity, goal: Track, end: number, startAt: number): number {
  const { tracks, Body, Drive, Driver, Way } = traffic;
  const room = CHANGE_ROOM * (tracks.index[goal] > tracks.index[Way.lastLane[vehicle]] ? 2 : 1);
  const braking = stoppingDistance(Drive.speed[vehicle], Driver.decel[vehicle], traffic.step);
  const earliest = Math.max(Drive.odometer[vehicle] + braking - startAt, (end + Body.length[vehicle]) / 2);
  return Math.max(end - room, Math.min(end - 0.05, earliest));
}

/** Makes a lane the last of the way, and closes the way if it goes no further for now. */
function endWayOn(traffic: Traffic, vehicle: Entity, lane: Track, leg: number, startAt: number): void {
  const { Way, tracks } = traffic;
  const { plan, stops } = itineraryOf(traffic, vehicle);
  Way.lastLane[vehicle] = lane;
  Way.lastLeg[vehicle] = leg;
  Way.horizonAt[vehicle] = startAt + tracks.length[lane];
  let halt = Infinity;
  let arrival = Infinity;
  if (stops.length > 0 && stops[0].leg === leg) {
    const stop = stops[0];
    // Others may stand in the stopping place, so the change is made at its start.
    const changeBy = Math.min(stop.endPos, stop.startPos + traffic.Body.length[vehicle] + CHANGE_ROOM);
    halt = stop.lane === lane ? stop.endPos : waitingPosition(traffic, vehicle, stop.lane, changeBy, startAt);
  } else if (leg === plan.edges.length - 1) {
    arrival = Math.min(traffic.Trip.arrivalPos[vehicle], tracks.length[lane]);
  } else if (plan.costOfStaying(leg, lane) === Infinity) {
    halt = waitingPosition(traffic, vehicle, plan.goal(leg, lane), tracks.length[lane], startAt);
  }
  Way.haltAt[vehicle] = startAt + halt;
  Way.arriveAt[vehicle] = startAt + arrival;
  if (arrival < Infinity) traffic.Drive.settleAt[vehicle] = 0;
  Way.closed[vehicle] = halt < Infinity || arrival < Infinity ? 1 : 0;
}

/** Adds a passage to the end of the vehicle's chain. */
export function appendPassage({ passages, Way }: Traffic, vehicle: Entity, link: Track, startAt: number): Passage {
  const passage = passages.open(vehicle, link, startAt);
  if (Way.last[vehicle] === NONE) Way.first[vehicle] = passage;
  else passages.of.later[Way.last[vehicle]] = passage;
  Way.last[vehicle] = passage;
  return passage;
}

function announceNextLink(traffic: Traffic, vehicle: Entity): void {
  const { Way, tracks, gates, passages } = traffic;
  const leg = Way.lastLeg[vehicle];
  const link = chooseLink(traffic, itineraryOf(traffic, vehicle).plan, leg, Way.lastLane[vehicle]);
  const startAt = Way.horizonAt[vehicle];
  const passage = appendPassage(traffic, vehicle, link, startAt);
  if (Way.next[vehicle] === NONE) Way.next[vehicle] = passage;
  if (gates.duty[link] === Duty.none) passages.of.grant[passage] = Grant.full;
  else if (Way.gate[vehicle] === NONE) Way.gate[vehicle] = passage;
  endWayOn(traffic, vehicle, tracks.to[link], leg + 1, startAt + tracks.length[link]);
}

/** The odometer reading up to which the way must be known. */
export function noticeUpTo({ Drive, Driver, gates }: Traffic, vehicle: Entity): number {
  const speed = Drive.speed[vehicle];
  const seconds = Math.max(NOTICE_SECONDS, speed / Driver.decel[vehicle] + 2);
  return Drive.odometer[vehicle] + speed * seconds + NOTICE_METRES + gates.mostSetback;
}

/** Announces links until the way is long enough, and ends on a lane that the vehicle could wait on. */
export function extendWay(traffic: Traffic, vehicle: Entity): void {
  const { Way, Body, tracks } = traffic;
  const neededAt = noticeUpTo(traffic, vehicle);
  while (!Way.closed[vehicle]) {
    const isCramped = Way.next[vehicle] !== NONE && tracks.length[Way.lastLane[vehicle]] < Body.length[vehicle] + ROOMY;
    if (Way.horizonAt[vehicle] >= neededAt && !isCramped) return;
    announceNextLink(traffic, vehicle);
  }
}

/** Gives up what it has announced, and plans again from the lane that it is on. The tail keeps its passages. */
export function restartWay(traffic: Traffic, vehicle: Entity): void {
  const { Way, Drive, Request, passages } = traffic;
  const { later } = passages.of;
  let kept = NONE;
  for (let passage = Way.first[vehicle]; passage !== Way.next[vehicle]; passage = later[passage]) kept = passage;
  for (let passage = Way.next[vehicle]; passage !== NONE; ) passage = passages.close(passage);
  if (kept === NONE) Way.first[vehicle] = NONE;
  else later[kept] = NONE;
  Way.last[vehicle] = kept;
  Way.next[vehicle] = NONE;
  Way.gate[vehicle] = NONE;
  Way.clearedTo[vehicle] = 0;
  Request.refusal[vehicle] = Refusal.none;
  Request.fullLane[vehicle] = NONE;
  traffic.LaneNeed.lane[vehicle] = NONE;
  Drive.settleAt[vehicle] = 0;
  traffic.awake.wake(vehicle);
  endWayOn(traffic, vehicle, Drive.track[vehicle], Way.leg[vehicle], Drive.odometer[vehicle] - Drive.position[vehicle]);
  extendWay(traffic, vehicle);
}

/** The same from the end of a leg that it has announced. Its bookings up to there stay. */
export function restartWayFrom(traffic: Traffic, vehicle: Entity, leg: number): void {
  const { Way, Drive, tracks, passages } = traffic;
  const { later, link, startAt } = passages.of;
  if (leg === Way.leg[vehicle]) {
    restartWay(traffic, vehicle);
    return;
  }
  let kept = Way.next[vehicle];
  for (let at = Way.leg[vehicle] + 1; at < leg; at++) kept = later[kept];
  for (let passage = later[kept]; passage !== NONE; passage = passages.close(passage)) {
    if (Way.gate[vehicle] === passage) Way.gate[vehicle] = NONE;
  }
  later[kept] = NONE;
  Way.last[vehicle] = kept;
  traffic.Request.fullLane[vehicle] = NONE;
  traffic.LaneNeed.lane[vehicle] = NONE;
  Drive.settleAt[vehicle] = 0;
  traffic.awake.wake(vehicle);
  endWayOn(traffic, vehicle, tracks.to[link[kept]], leg, startAt[kept] + tracks.length[link[kept]]);
  extendWay(traffic, vehicle);
}

/** Closes the passages that the tail has left. Returns the odometer reading at which it will leave the next. */
function releasePassed(traffic: Traffic, vehicle: Entity): number {
  const { Way, Drive, Body, gates, passages } = traffic;
  while (Way.first[vehicle] !== Way.next[vehicle]) {
    const passage = Way.first[vehicle];
    const leftAt = passages.of.startAt[passage] + gates.releaseAt[passages.of.link[passage]] + Body.length[vehicle];
    if (Drive.odometer[vehicle] < leftAt) return leftAt;
    Way.first[vehicle] = passages.close(passage);
  }
  if (Way.first[vehicle] === NONE) Way.last[vehicle] = NONE;
  return Infinity;
}

/** Notes how far it can drive before it leaves its track or a junction, or arrives. */
export function noteSettling(traffic: Traffic, vehicle: Entity): void {
  const { Drive, Way, tracks, gates } = traffic;
  const trackEndAt = Drive.odometer[vehicle] + tracks.length[Drive.track[vehicle]] - Drive.position[vehicle];
  Drive.settleAt[vehicle] = Math.min(
    trackEndAt - 1e-6,
    Way.arriveAt[vehicle] - ARRIVED - gates.sweptEnd[Drive.track[vehicle]],
    releasePassed(traffic, vehicle),
  );
}
