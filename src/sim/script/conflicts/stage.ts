import { Rank } from "../../../../components/traffic.ts";
import { type Link, NONE } from "../../../model/network/network.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { EARLIEST_PASS, LATEST_PASS, runSameWay } from "../../../model/scenario/staging-reach.ts";
import { requestGreen } from "../../lights/priority.ts";
import type { Track } from "../../traffic/map/tracks.ts";
import { foreignStretch, type Head, ownStretch, Reservation, type Stretch } from "../../traffic/state/reservations.ts";
import { trafficOf } from "../../traffic/state/traffic.ts";
import type { World } from "../../world/world.ts";
import { Footprint, foesOf } from "../route/footprint.ts";
import type { Actor } from "./actor.ts";
import { riderForecast } from "./forecast.ts";
import { aheadOfActor, comesFromBehind, type Rider } from "./scene.ts";

/** An actor, or the place on its way at which one is going to be brought on. */
export type Approach = Pick<Actor, "route" | "path" | "place" | "along" | "length" | "width" | "usualSpeed"> & {
  /** m/s at which it meets the rider, and the seconds by which it is there before them. */
  meetingSpeed: number;
  lead: number;
  isOnRoad: boolean;
  isPulledOut?: boolean;
};

export function approachOf({ kind, value, speed }: StagedConflict, actor: Actor, isPulledOut: boolean): Approach {
  const { route, path, place, along, length, width, usualSpeed } = actor;
  const [meetingSpeed, lead] = [speed ?? actor.usualAtPlace, kind === "clearance" ? 0 : value];
  return { route, path, place, along, length, width, usualSpeed, meetingSpeed, lead, isOnRoad: true, isPulledOut };
}

/** Seconds before the actor or the rider gets there by which others are to be gone: from its lanes, and from across them. */
const HEADWAY = { ahead: 3, across: 4.5, rider: 2 };
/** Seconds before the actor is level with the rider at which it pulls out. */
export const PULLING_OUT = 5.5;
/** The same, before the rider is at the place, for one that has to get ahead in order to turn across them. */
export const GETTING_AHEAD = 14;
/** Seconds that are allowed for each who has yet to overtake the rider, and for how many at most. */
const OVERTAKING = { seconds: 5, most: 5 };
/** Metres beyond the place that an actor needs to leave a meeting. */
const RUN_OUT = 25;
/** Seconds before it is needed from which a light is asked for green, and metres from the place within which the rider's is. */
const LIGHTS = { seconds: 30, metres: 40 };
/** Metres from its own lane's centre line to the middle of the lane that an actor pulls out into. */
const NEXT_LANE = 3.2;
/** Metres to either side of the place within which the rider is at it. */
export const AT_PLACE = 8;
/** Metres beyond its stretches within which vehicles are looked at. */
const RANGE = 500;

const isAlong = ({ alignment }: { alignment: number }): boolean => alignment > 0.8;

/** One who waits in the middle of a two-stage turn needs another green than the one that let them in. */
function secondStageAt({ scenario }: World, { progress: { course, along } }: Rider): Link[] {
  return course.legs.flatMap(({ link, secondLine = Number.POSITIVE_INFINITY }) =>
    link?.secondStage && Math.abs(along - secondLine) < AT_PLACE / 2
      ? scenario.network.links[link.secondStage.link]
      : [],
  );
}

/** The marked crossings that a rider on foot has yet to take, close before the place or at it. */
function crossingsBefore({ progress: { course, along }, place }: Rider): Link[] {
  const from = Math.max(along, place - LIGHTS.metres);
  return (course.kerbs ?? []).flatMap(({ waitAt, acrossAt, link }) =>
    link && acrossAt > from && waitAt < place ? link : [],
  );
}

/** The road that one conflict needs: the actor's way, what crosses it, the lane that a pass takes, and the rider's way there. */
export class Stage {
  readonly reservation = new Reservation();
  private ridersWay?: Footprint;
  private beside?: Footprint;

  constructor(private readonly conflict: StagedConflict) {}

  reserve(world: World, rider: Rider, actor: Approach | undefined): void {
    const { reservation, conflict } = this;
    const forecast = riderForecast(world);
    const riderIn = forecast.soonestSecondsTo(rider.place);
    const dueIn = forecast.likelySecondsTo(rider.place);
    const own = actor ? this.actorsWay(world, rider, actor, riderIn - actor.lead) : [];
    const isTaken = ({ track }: Stretch): boolean => own.some((part) => part.isOwn && part.track === track);
    const riders = this.ridersStretches(world, rider, riderIn);
    const isShared = actor !== undefined && comesFromBehind(world, { rider, actor });
    const guards = conflict.kind === "clearance" ? [] : this.acrossRider(world, rider, riderIn);
    reservation.stretches = [...own, ...riders.filter((part) => !isShared || !isTaken(part)), ...guards];
    reservation.range = RANGE + Math.max(rider.place - forecast.along, actor ? actor.place - actor.along : 0);
    reservation.place = conflict;
    reservation.dueIn = dueIn;
    reservation.slack = dueIn - riderIn;
    reservation.riderSpeed = forecast.speed;
    reservation.freeIn = Math.max(dueIn, forecast.secondsTo(rider.place)) + 4;
    if (world.scenario.network.lights.length > 0) this.askForGreen(world, own, riders, rider);
  }

  /** Nobody is made to wait in front of the rider, where they would keep the rider from coming. */
  private ridersStretches(world: World, rider: Rider, riderIn: number): Stretch[] {
    this.ridersWay ??= new Footprint(world, rider.path, 0, 0.1);
    const from = riderForecast(world).along;
    const parts = this.ridersWay.between(from, rider.place + rider.length + 4, isAlong);
    return parts.map((part, index) => {
      const clearBy = index === parts.length - 1 ? riderIn - HEADWAY.rider : Number.POSITIVE_INFINITY;
      return ownStretch(part, clearBy, part.at < from + 3 ? "rider" : undefined);
    });
  }

  /** What crosses the rider's way at the place, so that their result is owed to the actor alone. */
  private acrossRider(world: World, rider: Rider, riderIn: number): Stretch[] {
    const parts = this.ridersWay?.between(rider.place - AT_PLACE, rider.place + AT_PLACE, isAlong) ?? [];
    return parts
      .flatMap(({ track }) => foesOf(world, track))
      .map((part) => foreignStretch(part, riderIn - HEADWAY.rider, true));
  }

  /** `actorIn` is the seconds after which the actor is at the place, at the soonest. */
  private actorsWay(world: World, rider: Rider, actor: Approach, actorIn: number): Stretch[] {
    const overtakes = this.conflict.kind === "clearance" && runSameWay({ rider, actor });
    const end = actor.place + (overtakes ? passLength(actor, rider) : actor.length + RUN_OUT);
    const timeAt = (along: number): number =>
      actorIn +
      (along - actor.place) /
        (along < actor.place ? Math.max(actor.meetingSpeed, actor.usualSpeed) : actor.meetingSpeed);
    if (actor.route.legs.length === 0) return this.underPath(world, actor, end, timeAt);
    const riderAt = this.riderInTheWay(world, rider, actor);
    const stretches: Stretch[] = [];
    for (const { track, from, to, scale } of actor.route.legs) {
      const [first, last] = [Math.max(from, actor.along), Math.min(to, end)];
      if (first >= last) continue;
      const head = first === actor.along && actor.isOnRoad ? "actor" : undefined;
      const part = (low: number, high: number, itsHead: Head | undefined): Stretch => {
        const place = { track, from: (low - from) / scale, to: (high - from) / scale };
        const clearBy = Math.max(timeAt(high) - HEADWAY.ahead, actorIn - LIGHTS.seconds / 2);
        return ownStretch(place, clearBy, itsHead, low < riderAt);
      };
      if (first < riderAt) stretches.push(part(first, Math.min(last, riderAt), head));
      if (last > riderAt) stretches.push(part(Math.max(first, riderAt), last, first < riderAt ? "rider" : head));
      for (const foe of foesOf(world, track)) stretches.push(foreignStretch(foe, timeAt(from) - HEADWAY.across));
    }
    const pullsOut = overtakes || (this.conflict.kind !== "clearance" && (riderAt > actor.along || actor.isPulledOut));
    return pullsOut ? [...stretches, ...this.passingLane(world, actor, end, actorIn)] : stretches;
  }

  /** Metres along the actor's way to a rider who is in its lane ahead, or minus infinity. */
  private riderInTheWay(world: World, rider: Rider, actor: Approach): number {
    if (!comesFromBehind(world, { rider, actor })) return Number.NEGATIVE_INFINITY;
    const { along, lateral } = aheadOfActor(world, { rider, actor });
    const track = actor.route.legAt(actor.along + along)?.track ?? NONE;
    return Math.abs(lateral) < trafficOf(world).tracks.width[track] / 2
      ? actor.along + along
      : Number.NEGATIVE_INFINITY;
  }

  /** It is reserved whatever the clearance, so that the traffic at a pass does not depend on that. */
  private passingLane(world: World, actor: Approach, end: number, actorIn: number): Stretch[] {
    const { tracks } = trafficOf(world);
    if (this.beside?.path !== actor.path)
      this.beside = new Footprint(world, actor.path, NEXT_LANE * tracks.inward, 0.3);
    const queueing = OVERTAKING.seconds * Math.min(this.reservation.queued, OVERTAKING.most);
    const pullingOut = this.conflict.kind === "clearance" ? PULLING_OUT : GETTING_AHEAD - actor.lead;
    const lead = pullingOut + (queueing > 0 ? queueing + OVERTAKING.seconds : 0);
    const riderSpeed = riderForecast(world).usualSpeed;
    const from =
      actor.place -
      Math.max(
        PULLING_OUT * Math.max(actor.meetingSpeed, actor.usualSpeed) + EARLIEST_PASS / 2,
        1.3 * riderSpeed * lead + 20,
      );
    return this.beside
      .between(Math.max(from, actor.along - actor.length), end)
      .filter((part) => !actor.route.legs.some(({ track }) => track === part.track))
      .map((part) => foreignStretch(part, actorIn - lead));
  }

  private underPath(world: World, actor: Approach, end: number, timeAt: (along: number) => number): Stretch[] {
    if (this.beside?.path !== actor.path) this.beside = new Footprint(world, actor.path, 0, actor.width / 2 + 1);
    return this.beside
      .between(actor.along - actor.length - 1, end)
      .map((part) => foreignStretch(part, timeAt(part.at) - HEADWAY.across));
  }

  /** Where the two cannot both have green, the rider has it, and the actor runs the red light. */
  private askForGreen(world: World, actors: Stretch[], riders: Stretch[], rider: Rider): void {
    const { tracks, passages, Policy } = trafficOf(world);
    const isLit = ({ track }: Stretch): boolean => track >= tracks.laneCount && tracks.signal[track] !== NONE;
    const isAwaited = (link: Track): boolean => {
      for (let passage = passages.firstOn[link]; passage !== NONE; passage = passages.of.next[passage]) {
        if (Policy.rank[passages.of.vehicle[passage]] === Rank.clearing) return true;
      }
      return false;
    };
    const ahead = actors.filter((stretch) => stretch.isOwn && isLit(stretch) && stretch.clearBy < LIGHTS.seconds);
    const near = this.ridersWay?.between(rider.place - LIGHTS.metres, rider.place + 4).map(({ track }) => track) ?? [];
    const crossed =
      this.reservation.dueIn < LIGHTS.seconds ? riders.filter((part) => isLit(part) && near.includes(part.track)) : [];
    const inOrder = [...ahead.filter(({ track }) => isAwaited(track)), ...crossed, ...ahead];
    const crossings = this.reservation.dueIn < LIGHTS.seconds ? crossingsBefore(rider) : [];
    requestGreen(world, [
      ...secondStageAt(world, rider),
      ...crossings,
      ...inOrder.map(({ track }): Link => tracks.linkOf(track)),
    ]);
  }
}

/** Metres beyond the place until it is back in its lane, after a pass that comes late and of a fast rider. */
function passLength({ length, meetingSpeed }: Approach, rider: Rider): number {
  const alongside = (length + rider.length + 6) / Math.max(2.5, meetingSpeed - 6.5);
  return LATEST_PASS + meetingSpeed * (alongside + 2);
}
