import { Activity, Heed, Pass } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { heedingDistance } from "../following/kinematics.ts";
import { Duty } from "../map/gates.ts";
import { isCuttingIn, strayOf } from "../position/clearance.ts";
import { itineraryOf, progressOf } from "../position/way.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { Refusal } from "../state/refusal.ts";
import { definePart } from "../state/traffic.ts";
import { clusterPatience } from "./clusters.ts";
import { grantsOf } from "./grants.ts";
import { isClosed, Letter, mustStopAt } from "./lights.ts";
import { queueOf } from "./queue.ts";
import { rightOfWayOf } from "./right-of-way.ts";
import { roomOf } from "./room.ts";
import { secondStagesOf } from "./second-stage.ts";
import { turnTakingOf } from "./turn-taking.ts";

/** Metres from which a driver on a minor road sees enough of the major one to ask. */
const VISIBILITY = 15;
/** Metres from the line within which standing counts as having stopped at it. */
const AT_LINE = 2;
/** What `Request.waited` is raised to for one who must go before all others, such as one caught inside by the light. */
export const FIRST_IN_LINE = 1000;
/** Seconds of waiting at green that count as having missed it. */
export const MISSED_GREEN = 8;
/** Below this speed, in m/s, a refusal keeps a vehicle waiting. */
export const CRAWLING = 0.5;
/** Metres beside its place within which a vehicle is inside the sweep of its link. */
const IN_LANE = 0.6;

export const requestsOf = definePart((traffic) => {
  const { Policy, Body, Driver, Drive, Way, Request, Sideways } = traffic;
  const { tracks, zones, gates, passages, zebraClaims, step } = traffic;
  const { distanceToGate, grant } = grantsOf(traffic);
  const { rivalBeyond } = turnTakingOf(traffic);
  const { grantInQueue } = queueOf(traffic);
  const { hasRoomToWait, refusalAtSecondLine } = secondStagesOf(traffic);
  const { refusalByFoes } = rightOfWayOf(traffic);
  const { noteNoRoom, hasRoomBehind, wouldSwingIntoQueue, chainedTo, singleTrackIsFree } = roomOf(traffic);

  function isZebraClaimed(passage: Passage, until: number): boolean {
    const progress = progressOf(traffic, passage);
    for (const { index, enter } of zones.zebras[passages.of.link[passage]]) {
      const isAhead = progress < Math.max(enter, 0) + 0.1 && enter < until;
      if (isAhead && zebraClaims[index] > traffic.time) return true;
    }
    return false;
  }

  function meetsOncoming(passage: Passage): boolean {
    const vehicle = passages.of.vehicle[passage];
    const link = passages.of.link[passage];
    const lane = tracks.to[link];
    // One who turns back onto its own track meets only itself.
    if (tracks.twin[lane] === tracks.from[link]) return false;
    const { plan } = itineraryOf(traffic, vehicle);
    const leg = plan.edges.indexOf(tracks.edge[lane], Way.leg[vehicle] + 1);
    const isOnIt = tracks.twin[tracks.from[link]] !== NONE;
    return !singleTrackIsFree(plan, leg, lane, 0, isOnIt ? Infinity : Request.waited[vehicle]);
  }

  function meetsRival(passage: Passage): boolean {
    const rival = rivalBeyond(passage);
    if (rival !== NONE) Request.foe[passages.of.vehicle[passage]] = rival;
    return rival !== NONE;
  }

  /** Why a passage cannot be granted to this extent, if it cannot. Lights and signs are not looked at. */
  function refusalOf(passage: Passage, extent: number): number {
    const link = passages.of.link[passage];
    if (grantInQueue(passage) < extent) return Refusal.queue;
    const needsRoom = gates.duty[link] === Duty.keepClear && !Request.squeezes[passages.of.vehicle[passage]];
    if (needsRoom && !hasRoomBehind(passage)) return Refusal.noRoom;
    if (tracks.twin[tracks.to[link]] !== NONE && meetsOncoming(passage)) return Refusal.singleTrack;
    if (traffic.overlays[tracks.to[link]] !== undefined && meetsRival(passage)) return Refusal.overlay;
    if (tracks.isUTurn[link] && wouldSwingIntoQueue(passage)) return Refusal.blocked;
    const until = extent === Grant.full ? Infinity : gates.waitAt[link];
    if (traffic.isWalkedOn(link) && isZebraClaimed(passage, until)) return Refusal.zebra;
    const from = passages.of.grant[passage] === Grant.partial ? gates.waitAt[link] : -Infinity;
    return refusalByFoes(passage, from, until);
  }

  function isOutOfLane(vehicle: Entity, distance: number): boolean {
    if (!Sideways.busy[vehicle] || !(Policy.heeds[vehicle] & Heed.laneAtJunctions)) return false;
    if (Sideways.pass[vehicle] === Pass.overdue) return true;
    if (isCuttingIn(traffic, vehicle) || Sideways.manoeuvre[vehicle]) return false;
    const astray = strayOf(traffic, vehicle) - IN_LANE;
    return astray > 0 && distance < astray * (3 + 0.8 * Drive.speed[vehicle]) + 1;
  }

  /** Whether it stands for one who is cutting in ahead and is not booked yet. Its own booking would lock the two. */
  function isCutOff(vehicle: Entity): boolean {
    const other = Drive.heldBy[vehicle];
    if (Drive.speed[vehicle] > 0 || other === NONE || Drive.activity[other] !== Activity.driving) return false;
    return (
      isCuttingIn(traffic, other) &&
      Way.gate[other] !== NONE &&
      Way.gate[other] === Way.next[other] &&
      Drive.heldBy[other] !== vehicle
    );
  }

  /** Why the vehicle may not even ask at its gate, if it may not. */
  function refusalAtLine(vehicle: Entity, gate: Passage, distance: number): number {
    const link = passages.of.link[gate];
    if (passages.of.grant[gate] === Grant.partial) return refusalAtSecondLine(gate);
    if (traffic.distanceToHold(vehicle) < distance + 1) return Refusal.reserved;
    if (isCutOff(vehicle)) return Refusal.queue;
    if (!(Policy.heeds[vehicle] & Heed.signals)) return Refusal.none;
    if (isClosed(traffic, link) && distance > -0.5) return Refusal.light;
    if (mustStopAt(traffic, link) && (Drive.speed[vehicle] > 0 || distance > AT_LINE)) return Refusal.stopSign;
    return isOutOfLane(vehicle, distance) ? Refusal.changingLanes : Refusal.none;
  }

  /** The passage after `passage` in the cluster that is booked from `gate` on, or NONE. */
  function nextInCluster(gate: Passage, passage: Passage): Passage {
    const { link, later, vehicle } = passages.of;
    const next = chainedTo(passage);
    const waited = Request.waited[vehicle[gate]];
    if (next === NONE || waited === 0 || !isClosed(traffic, link[next])) return next;
    let signalled = NONE;
    for (let before = gate; before !== next; before = later[before]) {
      if (tracks.signal[link[before]] !== NONE) signalled = link[before];
    }
    return waited > clusterPatience(tracks, signalled, link[next]) ? NONE : next;
  }

  /** Whether a vehicle that waits inside the junction of `passage` has left the one before. */
  function canWaitInside(passage: Passage, before: Passage): boolean {
    const { link, startAt, vehicle, grant: granted } = passages.of;
    const waitAt = gates.waitAt[link[passage]];
    if (waitAt === Infinity || granted[passage] !== Grant.none) return false;
    if (before === NONE) return true;
    return (
      startAt[passage] + waitAt - Body.length[vehicle[passage]] > startAt[before] + gates.clearAt[link[before]] + 0.5
    );
  }

  function grantUpTo(gate: Passage, last: Passage, extent: number): void {
    const { later, grant: granted } = passages.of;
    for (let passage = gate; passage !== last; passage = later[passage]) {
      if (granted[passage] !== Grant.full) grant(passage, Grant.full);
    }
    grant(last, extent);
  }

  function bookFirstStage(gate: Passage, passage: Passage): number {
    const refusal = hasRoomToWait(passage) ? refusalOf(passage, Grant.partial) : Refusal.queue;
    if (refusal !== Refusal.none) return refusal;
    grantUpTo(gate, passage, Grant.partial);
    Request.waited[passages.of.vehicle[passage]] = 0;
    return refusal;
  }

  /** Books the gate and all that is chained to it, or as far as a place to wait, or nothing. */
  function bookCluster(vehicle: Entity, gate: Passage): number {
    let before = NONE;
    for (let passage = gate; passage !== NONE; passage = nextInCluster(gate, passage)) {
      const link = passages.of.link[passage];
      Request.link[vehicle] = link;
      const isLater = passage !== gate;
      if (isLater && traffic.distanceToHold(vehicle) < distanceToGate(passage) + 1) return Refusal.reserved;
      const heedsSignals = isLater && Policy.heeds[vehicle] & Heed.signals;
      if (heedsSignals && isClosed(traffic, link)) return Refusal.light;
      // A stop sign inside a cluster is obeyed before the cluster.
      if (heedsSignals && mustStopAt(traffic, link) && Drive.speed[vehicle] > 0) return Refusal.stopSign;
      if (tracks.secondStage[link] !== NONE && passages.of.grant[passage] === Grant.none)
        return bookFirstStage(gate, passage);
      const refusal = refusalOf(passage, Grant.full);
      if (refusal !== Refusal.none) {
        const foe = Request.foe[vehicle];
        if (refusal === Refusal.noRoom) noteNoRoom(vehicle, link);
        const mayEnter = refusal !== Refusal.noRoom && canWaitInside(passage, before);
        if (mayEnter && refusalOf(passage, Grant.partial) === Refusal.none) {
          grantUpTo(gate, passage, Grant.partial);
        }
        Request.foe[vehicle] = foe;
        return refusal;
      }
      before = passage;
    }
    grantUpTo(gate, before, Grant.full);
    Request.waited[vehicle] = 0;
    Request.fullLane[vehicle] = NONE;
    Request.squeezes[vehicle] = 0;
    return Refusal.none;
  }

  function askingDistance(vehicle: Entity, gate: Passage): number {
    const link = passages.of.link[gate];
    const distance = heedingDistance(Drive.speed[vehicle], Drive.acceleration[vehicle], Driver.decel[vehicle], step);
    const isBlind = gates.isMinor[link] === 1 && tracks.signal[link] === NONE && tracks.state[link] !== Letter.zipper;
    const looksFirst = isBlind && Policy.heeds[vehicle] & Heed.sightLines && gates.waitAt[link] === Infinity;
    return looksFirst ? Math.min(distance, VISIBILITY) : distance;
  }

  /** Asks for the vehicle's gate once it is near enough to need it. True if the vehicle got any further. */
  function requestGate(vehicle: Entity): boolean {
    const gate = Way.gate[vehicle];
    const link = passages.of.link[gate];
    const distance = distanceToGate(gate);
    if (distance > askingDistance(vehicle, gate)) {
      if (Drive.speed[vehicle] === 0) Request.refusal[vehicle] = Refusal.none;
      return false;
    }
    if (passages.of.grant[gate] === Grant.partial && isClosed(traffic, link) && tracks.secondStage[link] === NONE) {
      Request.waited[vehicle] = Math.max(Request.waited[vehicle], FIRST_IN_LINE);
    }
    Request.link[vehicle] = link;
    Request.foe[vehicle] = NONE;
    const atLine = refusalAtLine(vehicle, gate, distance);
    const refusal = atLine === Refusal.none ? bookCluster(vehicle, gate) : atLine;
    Request.refusal[vehicle] = refusal;
    if (refusal !== Refusal.light) Request.lastFoe[vehicle] = refusal === Refusal.none ? NONE : Request.foe[vehicle];
    // A red light adds to the wait only of one who has had a green and could not use it.
    const isKeptWaiting = atLine === Refusal.none ? refusal !== Refusal.queue : Request.waited[vehicle] > MISSED_GREEN;
    if (refusal !== Refusal.none && isKeptWaiting && Drive.speed[vehicle] < CRAWLING) Request.waited[vehicle] += step;
    return refusal === Refusal.none;
  }

  return { requestGate };
});
