import { hasComponent } from "bitecs";
import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { boxCorners } from "../../../base/geometry/box.ts";
import type { EventType } from "../../../model/events.ts";
import { GAP_TOLERANCE } from "../../../model/scenario/script.ts";
import { isOnRoad } from "../../../model/walks/legs.ts";
import { roadUserBox } from "../../contact/outlines.ts";
import { runWarnings } from "../../world/run-warnings.ts";
import { emit, type World } from "../../world/world.ts";
import { OFF_COURSE, routeProgress } from "../route/progress.ts";
import { nextCrossing } from "./crossings.ts";
import { gapsAt, type PassingGap, type Sighting, sightingsOf } from "./passing.ts";
import { type Member, type Stream, streamsOf } from "./stream.ts";

/** Metres from the stream within which the rider is offered its gaps, and within which those are followed. */
const NEAR = { offered: 12, followed: 250 };
/** Metres short of the place to wait, or of the road, from which one on foot is at the kerb. */
const AT_KERB = 2;
/** Metres along the stream after which one who is still in its way has joined it. */
const JOINED = 15;
/** Metres by which a front is past the rider's when they have its side before them. */
const ALONGSIDE = 0.5;
/** Radians from the stream's direction beyond which a rider with no route is facing it. */
const FACING = Math.PI / 6;

/** The gap that is at the spot now. */
interface OpenGap {
  leader: Member;
  /** Seconds of simulation time, and those that it then had to last. */
  openedAt: number;
  seconds: number;
  /** Whether the rider has been waiting since it opened. */
  isOffered: boolean;
}

/** The rider's outline against the strip that the stream sweeps. */
interface Standing {
  /** Metres along the stream to the front. */
  along: number;
  touches: boolean;
  /** So far in that it is no peeking. */
  isCommitted: boolean;
}

const finite = (seconds: number): number | undefined => (Number.isFinite(seconds) ? seconds : undefined);

/** Follows the gaps of one stream past the rider, by the bodies and not by the plan. */
class GapWatch {
  /** Metres along the stream at which the rider is about to cross. */
  private spot?: number;
  private open?: OpenGap;
  /** When the rider's outline last came into the stream's way. */
  private enteredAt?: number;
  private taken?: { leader?: Member; along: number; isOver: boolean };
  /** The latest member to have passed the spot, and how far to the left of the path. */
  private passed?: Member;
  private lateral = 0;

  constructor(
    private readonly world: World,
    private readonly stream: Stream,
  ) {}

  look(rider: Entity, dt: number): void {
    const { world, stream } = this;
    const approach = this.approachOf(rider);
    const isUnderWay = this.enteredAt !== undefined && !this.taken?.isOver;
    if (world.events.some(({ type }) => type === "rider-reset") || (!approach && !isUnderWay)) {
      this.spot = this.open = this.enteredAt = this.taken = this.passed = undefined;
      return;
    }
    if (this.taken?.isOver) return;
    if (!isUnderWay) this.spot = approach?.spot;
    const seen = sightingsOf(world, stream);
    const standing = this.standingOf(rider);
    if (!this.taken) {
      this.followGaps(seen, isUnderWay || this.isWaiting(rider, approach?.metres ?? Infinity), dt);
      this.enteredAt = standing.touches ? (this.enteredAt ?? world.time) : undefined;
    }
    const hitBy = seen.find(({ member }) => this.collidesWith(rider, member));
    if (!this.taken && standing.touches && (standing.isCommitted || hitBy)) this.accept(seen, standing.along);
    if (this.taken && !this.taken.isOver) this.followAcross(seen, standing, hitBy);
  }

  /** On foot those metres take many seconds, in which no gap could be used: a person has to be at the kerb. */
  private isWaiting(rider: Entity, metres: number): boolean {
    const { world } = this;
    const { OnFoot, Pose } = world.components;
    if (metres >= NEAR.offered || !hasComponent(world, rider, OnFoot)) return metres < NEAR.offered;
    const progress = routeProgress(world, rider);
    const kerb = progress?.course.kerbs?.findLast(({ waitAt }) => waitAt < progress.along + metres);
    if (progress && kerb && progress.distance < OFF_COURSE) return progress.along > kerb.waitAt - AT_KERB;
    return isOnRoad(world.scenario.network, { x: Pose.x[rider], y: Pose.y[rider], z: Pose.z[rider] }, AT_KERB);
  }

  /** Where the rider is going to cross, if that is near. Without a route it is straight before them. */
  private approachOf(rider: Entity): { spot: number; metres: number } | undefined {
    const { world, stream } = this;
    const { Pose } = world.components;
    const progress = routeProgress(world, rider);
    if (progress && progress.distance < OFF_COURSE) {
      const crossing = nextCrossing(world, stream, progress);
      const metres = (crossing?.enter ?? Infinity) - progress.along;
      return crossing && metres < NEAR.followed ? { spot: crossing.spot, metres } : undefined;
    }
    const { route, start, end, halfWidth } = stream.way;
    const { along, lateral, distance } = route.path.project(Pose.x[rider], Pose.y[rider]);
    const towards = -Math.sign(lateral) * Math.sin(Pose.heading[rider] - route.path.at(along).heading);
    const isFacing = towards > Math.sin(FACING) && along > start && along < end && distance < NEAR.followed;
    return isFacing ? { spot: along, metres: distance - halfWidth } : undefined;
  }

  private standingOf(rider: Entity): Standing {
    const { world, spot = 0, lateral } = this;
    const { route, halfWidth } = this.stream.way;
    const { Pose } = world.components;
    const placeOf = (x: number, y: number): { along: number; lateral: number } =>
      route.path.project(x, y, spot - 2 * JOINED, spot + 2 * JOINED);
    const box = roadUserBox(world, rider);
    const sides = boxCorners(box).map(([x, y]) => placeOf(x, y).lateral - lateral);
    return {
      along: placeOf(Pose.x[rider], Pose.y[rider]).along,
      touches: Math.min(...sides) < halfWidth && Math.max(...sides) > -halfWidth,
      isCommitted: Math.abs(placeOf(box.x, box.y).lateral - lateral) < halfWidth + box.halfWidth,
    };
  }

  private collidesWith(rider: Entity, { name }: Member): boolean {
    const names = [name, this.world.components.RoadUser.name[rider]];
    return this.world.events.some(
      ({ type, subject = "", other = "" }) => type === "collision" && names.includes(subject) && names.includes(other),
    );
  }

  private followGaps(seen: Sighting[], isWaiting: boolean, dt: number): void {
    const { world, open, spot = 0 } = this;
    const leader = seen.findLast(({ rear }) => rear >= spot);
    this.passed = leader?.member ?? this.passed;
    this.lateral = seen.findLast(({ front }) => front >= spot)?.lateral ?? this.lateral;
    const gap = gapsAt(world, this.stream, seen, spot, this.passed).findLast(
      ({ opensIn }) => opensIn <= 0,
    ) as PassingGap;
    if (open && !isWaiting) open.isOffered = false;
    if (open && gap.closesIn <= 0) {
      if (open.isOffered) this.reject(open, world.time + Math.max(-dt, gap.closesIn) - open.openedAt);
      this.open = undefined;
    } else if (!open && gap.leader && gap.closesIn > 0 && Number.isFinite(gap.opensIn)) {
      // A rider who comes upon an open gap has not seen it open.
      const isOffered = isWaiting && gap.opensIn > -2 * dt && gap.leader.isListed;
      const seconds = gap.closesIn - gap.opensIn;
      this.open = { leader: gap.leader, openedAt: world.time + gap.opensIn, seconds, isOffered };
      if (isOffered) this.report("gap-offered", gap.leader, seconds);
    }
  }

  private reject({ leader }: OpenGap, seconds: number): void {
    this.report("gap-rejected", leader, seconds);
    this.warnIfOff(leader, seconds);
  }

  /** The gap counts in which the rider is, which may be a little up or down the road from the spot. */
  private accept(seen: Sighting[], along: number): void {
    const { world, stream, open, enteredAt = world.time, spot = along } = this;
    const gaps = gapsAt(world, stream, seen, along, this.passed);
    const gap = gaps.findLast(({ opensIn }) => opensIn <= 0) as PassingGap;
    const { leader } = gap;
    // One who rides into the side of a vehicle has taken no gap, and nor has one who goes before the first or after the last.
    if (gap.follower && gap.follower.front - along > ALONGSIDE) return;
    const isInGap = leader !== undefined && leader.gapBehind < Infinity;
    this.taken = { leader, along, isOver: !isInGap };
    if (!isInGap) return;
    const known = open?.leader === leader ? open : undefined;
    const openedAt = known ? known.openedAt + (along - spot) / stream.speed : world.time + gap.opensIn;
    const seconds = known?.seconds ?? gap.closesIn - gap.opensIn;
    const isLag = leader.isListed && known !== undefined && !known.isOffered;
    if (!known?.isOffered) this.report("gap-offered", leader, seconds, isLag ? "lag" : undefined);
    this.report("gap-accepted", leader, enteredAt - openedAt);
    this.warnIfOff(leader, seconds);
  }

  private followAcross(seen: Sighting[], { along, touches }: Standing, hitBy: Sighting | undefined): void {
    const { world, taken } = this;
    if (!taken?.leader) return;
    const hasJoined = Math.abs(along - taken.along) > JOINED;
    taken.isOver = hitBy !== undefined || !touches || hasJoined;
    if (hitBy) this.report("gap-crossed", taken.leader, 0);
    else if (!touches && !hasJoined) {
      const gap = gapsAt(world, this.stream, seen, along, taken.leader).findLast(
        ({ leader }) => leader === taken.leader,
      );
      this.report("gap-crossed", taken.leader, gap?.closesIn ?? Number.NaN);
    }
  }

  private warnIfOff({ name, gapBehind }: Member, seconds: number): void {
    if (Math.abs(seconds - gapBehind) <= GAP_TOLERANCE) return;
    runWarnings(this.world).add("A gap that the rider was offered was not as long as its flow asks", name);
  }

  private report(type: EventType, { name }: Member, seconds: number, text?: string): void {
    const { x, y } = this.stream.way.route.path.at(this.spot ?? 0);
    emit(this.world, { type, subject: this.stream.id, other: name, text, value: finite(seconds), x, y });
  }
}

export const gapWatches = defineResource((world: World) =>
  streamsOf(world).map((stream) => new GapWatch(world, stream)),
);
