import { Heed, Rank } from "../../../../components/traffic.ts";
import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { type Random, randomStream } from "../../../base/random.ts";
import type { Departure } from "../../../model/demand/demand.ts";
import { type GapStream, scriptOf } from "../../../model/scenario/script.ts";
import { unfinishedStreams } from "../../demand/dispatch.ts";
import { vehicleDeparture } from "../../demand/vehicle-departure.ts";
import { BUMPER_GAP } from "../../traffic/driving/leaders.ts";
import { direct, setStaged } from "../../traffic/orders/orders.ts";
import { itineraryOf } from "../../traffic/position/way.ts";
import { isBuiltInVehicle, trafficOf } from "../../traffic/state/traffic.ts";
import { applicantFor } from "../../traffic/trips/entry.ts";
import { admit } from "../../traffic/trips/lifecycle.ts";
import { runWarnings } from "../../world/run-warnings.ts";
import { emit, type World } from "../../world/world.ts";
import { hasRoomToEnter, type StreamWay, wayOf } from "./way.ts";

/** One vehicle of a stream. */
export interface Member {
  name: string;
  /** Metres, and those along the stream's path at which its front came on. */
  length: number;
  enteredAt: number;
  /** Seconds wanted ahead of it and behind it. Infinity at either end of the stream. */
  gapAhead: number;
  gapBehind: number;
  /** Whether the gap behind it is one of the list. */
  isListed: boolean;
}

/** m/s by which a member may be off the stream's speed and still be in step. */
const IN_STEP = 0.05;
/** Traffic steps of headway that drivers need to keep their speed. */
const STEPS_OF_HEADWAY = 1.5;
/** Less than a tick: absorbs rounding in sums of gaps. */
const EPSILON = 1e-6;

/** Sends the members of a flow with gaps, each exactly where it would be had it set off between two traffic steps. */
export class Stream {
  readonly id: string;
  readonly speed: number;
  /** Those on the road, the first one first. */
  members: Member[] = [];
  /** The latest to have set off, even if it has arrived since. */
  last?: Member;
  /** Seconds of simulation time at which the next front is at the start. Infinity once all have left. */
  dueAt: number;
  private sent = 0;
  /** How many gaps of the list have been used. Undefined during the lead. */
  private listed: number | undefined;
  private next: Departure | undefined;

  private constructor(
    private readonly world: World,
    readonly plan: GapStream,
    readonly way: StreamWay,
    first: Departure,
    private readonly random: Random,
  ) {
    this.id = plan.demand.id;
    this.speed = plan.speed;
    this.dueAt = plan.demand.depart;
    this.listed = plan.leadGap === undefined ? 0 : undefined;
    this.next = first;
  }

  /** Undefined, with a warning, if its vehicles cannot drive the route. */
  static of(world: World, plan: GapStream): Stream | undefined {
    const { demand } = plan;
    const random = randomStream(world.scenario.seed, `stream ${demand.id}`);
    const first = vehicleDeparture(world, { demand, name: `${demand.id}.0`, depart: demand.depart }, random);
    if (first) return new Stream(world, plan, wayOf(world, plan, first), first, random);
    unfinishedStreams(world).delete(plan);
    return undefined;
  }

  /** False if it has begun before. */
  beginList(): boolean {
    if (this.listed !== undefined) return false;
    this.listed = 0;
    return true;
  }

  entityOf({ name }: Member): Entity | undefined {
    const entity = this.world.roadUsersByName.get(name);
    return entity !== undefined && isBuiltInVehicle(this.world, entity) ? entity : undefined;
  }

  isInStep(entity: Entity | undefined): boolean {
    return entity !== undefined && Math.abs(this.world.components.Drive.speed[entity] - this.speed) < IN_STEP;
  }

  /** On a traffic step. */
  advance(): void {
    this.members = this.members.filter((member) => this.entityOf(member) !== undefined);
    while (this.dueAt <= this.world.time + EPSILON && this.sendNext());
    for (const [index, member] of this.members.entries()) this.keepDistance(member, this.members[index - 1]);
  }

  private sendNext(): boolean {
    const { world, plan, way, speed } = this;
    const traffic = trafficOf(world);
    const name = `${this.id}.${this.sent}`;
    this.next ??= vehicleDeparture(world, { demand: plan.demand, name, depart: this.dueAt }, this.random);
    if (!this.next) return false;
    const departure = { ...this.next, name, depart: this.dueAt };
    const position = way.start + speed * Math.max(0, world.time - this.dueAt);
    const leader = this.last && this.entityOf(this.last);
    if (!hasRoomToEnter(world, way, departure, position, speed, this.isInStep(leader) ? leader : undefined)) {
      if (this.last)
        runWarnings(world).add("A flow's gap was longer than asked: the road at its start was taken", name);
      this.dueAt = world.time + traffic.step;
      return false;
    }
    admit(traffic, applicantFor(traffic, departure), { lane: way.lane, position, speed, isParked: false }, this.random);
    this.next = undefined;
    this.sent++;
    this.enlist(departure, position);
    return true;
  }

  private enlist({ name, type, reacts }: Departure, position: number): void {
    const { world, plan, speed, listed } = this;
    const entity = world.roadUsersByName.get(name) as Entity;
    if (reacts === false) setStaged(world, entity, true);
    else direct(world, entity, { rank: Rank.staged, ignores: Heed.slowerTraffic | Heed.signals });
    direct(world, entity, { speed });
    const gapBehind = (listed === undefined ? plan.leadGap : plan.gaps.at(listed)) ?? Infinity;
    const isListed = listed !== undefined && gapBehind < Infinity;
    const enteredAt = position * this.way.route.legs[0].scale;
    this.last = {
      name,
      length: type.length,
      enteredAt,
      gapAhead: this.last?.gapBehind ?? Infinity,
      gapBehind,
      isListed,
    };
    this.members.push(this.last);
    this.dueAt += type.length / speed + gapBehind;
    if (listed !== undefined) this.listed = listed + 1;
    if (isListed) emit(world, { type: "gap-listed", subject: this.id, other: name, value: gapBehind });
    if (gapBehind === Infinity) unfinishedStreams(world).delete(plan);
  }

  /**
   * A driver would fall back from a gap that is short for their type or for the traffic step. While the one ahead is in
   * step they are content with it; once it is not, they keep a distance again.
   */
  private keepDistance(member: Member, ahead: Member | undefined): void {
    const traffic = trafficOf(this.world);
    const { Driver, Request, step } = traffic;
    const entity = this.entityOf(member) as Entity;
    const { tau, minGap } = itineraryOf(traffic, entity).departure.type;
    const isClosedUp = ahead !== undefined && this.isInStep(this.entityOf(ahead));
    Driver.tau[entity] = Math.min(tau, member.gapAhead / 3);
    const headway = Math.max(Driver.tau[entity], STEPS_OF_HEADWAY * step);
    const spare = (member.gapAhead - headway) * this.speed - 2 * BUMPER_GAP;
    Driver.minGap[entity] = isClosedUp ? Math.min(minGap, spare / (spare > 0 ? 2 : 1)) : minGap;
    // Nor do they wait for a short block beyond a junction to empty.
    Request.squeezes[entity] = Number(isClosedUp);
  }
}

export const streamsOf = defineResource((world: World): Stream[] =>
  world.settings.builtInTraffic ? scriptOf(world).streams.flatMap((plan) => Stream.of(world, plan) ?? []) : [],
);
