import type { SimulationEvent } from "../model/events.ts";
import type { Network } from "../model/network/network.ts";
import type { Scenario } from "../model/scenario/scenario.ts";
import { EffortStatistics, type EffortSummary } from "./effort.ts";
import { type Encounter, encountersOf } from "./encounters.ts";
import type { Finding } from "./finding.ts";
import { decidedGaps, type OfferedGap } from "./gaps.ts";
import type { Glance } from "./glances.ts";
import { lanePosition } from "./lane-position.ts";
import { hasJumped, isStanding, type Moment, type RiderState, type Timed, type UserState } from "./moment.ts";
import { Neighbours } from "./neighbours.ts";
import { type Reaction, ReactionWatch } from "./reaction.ts";
import { type RedLightCrossing, RedLightWatch } from "./red-lights.ts";
import { RideTrace, type TracePoint } from "./ride-trace.ts";
import { RunningStatistics } from "./running-statistics.ts";
import type { SectionRow } from "./section-columns.ts";
import { Sections } from "./sections.ts";
import { StreetFinder } from "./street-position.ts";
import { type StreetProfile, StreetProfiles } from "./street-profile.ts";

/** All that was found in one ride. */
export interface Analysis {
  hasRider: boolean;
  /** Metres ridden. */
  distance: number;
  speed: RunningStatistics;
  lateral: RunningStatistics;
  kerbDistance: RunningStatistics;
  centreDistance: RunningStatistics;
  effort: EffortSummary;
  resets: number;
  encounters: Encounter[];
  reactions: Reaction[];
  /** Unknown without a network. */
  redLightCrossings: RedLightCrossing[] | undefined;
  /** The staged ones, whether they took place or were missed. */
  conflicts: SimulationEvent[];
  gaps: OfferedGap[];
  sections: SectionRow[];
  /** Known only from a recording that holds the rider's head. */
  glances?: Glance[];
  trace: TracePoint[];
  profiles: StreetProfile[];
}

/** Seconds: the longest step that is not a hole in the recording, and the shortest between two samples of the others. */
const LONGEST_STEP = 0.25;
const SAMPLE_PERIOD = 0.1 - 1e-6;

function follows(before: Timed, after: Timed): boolean {
  return after.time > before.time && after.time - before.time < LONGEST_STEP && !hasJumped(before, after);
}

/** Takes a ride tick by tick. Its memory grows with the encounters found, not with the ride's length. */
export class Analyser {
  private readonly speed = new RunningStatistics();
  private readonly lateral = new RunningStatistics();
  private readonly kerbDistance = new RunningStatistics();
  private readonly centreDistance = new RunningStatistics();
  private readonly effort = new EffortStatistics();
  private readonly streets: StreetFinder | undefined;
  private readonly sections: Sections | undefined;
  private readonly profiles = new StreetProfiles();
  private readonly reactions: ReactionWatch;
  private readonly redLights: RedLightWatch | undefined;
  private readonly trace = new RideTrace();
  private readonly stretches: Finding[][] = [];
  private readonly conflicts: SimulationEvent[] = [];
  private readonly gapEvents: SimulationEvent[] = [];
  private neighbours = new Neighbours();
  private last: Timed<RiderState> | undefined;
  private sampledAt = Number.NEGATIVE_INFINITY;
  private distance = 0;
  private resets = 0;

  constructor(
    private readonly network: Network | undefined,
    { streets, sections = [], rider }: Partial<Pick<Scenario, "streets" | "sections" | "rider">> = {},
  ) {
    this.streets = network && new StreetFinder(network, streets);
    this.sections = network && new Sections(network, sections);
    this.reactions = new ReactionWatch(network, rider?.walk);
    this.redLights = network && new RedLightWatch(network);
  }

  add({ time, rider, controls, others, measured, events, letterOf }: Moment): void {
    if (!rider) return;
    const tick = { time, state: rider, controls };
    const wasReset = events.some(({ type }) => type === "rider-reset");
    if (wasReset) this.resets++;
    if (this.last && (wasReset || !follows(this.last, tick))) this.endStretch();
    if (this.last) {
      this.distance += (Math.abs(this.last.state.speed + rider.speed) / 2) * (time - this.last.time);
      this.redLights?.ride(this.last.state, tick, letterOf);
    }
    this.speed.add(Math.abs(rider.speed));
    this.effort.add(measured);
    this.neighbours.ride(tick);
    if (others && Math.abs(time - this.sampledAt) > SAMPLE_PERIOD) {
      this.sampledAt = time;
      this.neighbours.see(others);
      this.locate(tick);
    }
    this.sections?.ride(tick, time - (this.last?.time ?? time), measured);
    for (const event of events) this.note(event, this.last?.state ?? rider);
    if (measured?.isHalted) this.reactions.interrupt();
    this.reactions.ride(tick);
    this.last = tick;
  }

  finish(): Analysis {
    const hasRider = this.speed.mean !== null;
    this.endStretch();
    const { distance, speed, lateral, kerbDistance, centreDistance, resets, conflicts } = this;
    return {
      hasRider,
      distance,
      speed,
      lateral,
      kerbDistance,
      centreDistance,
      effort: this.effort.summary,
      resets,
      encounters: this.stretches.flatMap((findings) => encountersOf(findings)),
      reactions: this.reactions.reactions,
      redLightCrossings: this.redLights?.crossings,
      conflicts,
      gaps: decidedGaps(this.gapEvents),
      sections: this.sections?.rows(this.stretches.flat()) ?? [],
      trace: this.trace.points,
      profiles: this.profiles.all,
    };
  }

  private locate({ time, state }: Timed): void {
    const position = this.network && lanePosition(this.network, state);
    if (position) {
      this.redLights?.arrive(position.edge);
      this.neighbours.separation = position.separation;
      if (!isStanding(state)) this.lateral.add(position.lateral);
    }
    const { x, y, speed } = state;
    const [kerbDistance, stretch] = [this.locateOnStreet(state) ?? Number.NaN, this.stretches.length];
    this.trace.add({ time, x, y, speed: Math.abs(speed), kerbDistance, nearest: this.neighbours.nearest, stretch });
  }

  /** Gives the distance to the kerb. */
  private locateOnStreet(rider: UserState): number | undefined {
    const position = this.streets?.positionOf(rider);
    this.sections?.locate(position);
    if (!position) return undefined;
    this.profiles.add(rider, position);
    const { kerbDistance, centreDistance } = position;
    if (kerbDistance !== undefined && !isStanding(rider)) this.kerbDistance.add(kerbDistance);
    if (centreDistance !== undefined && !isStanding(rider)) this.centreDistance.add(centreDistance);
    return kerbDistance;
  }

  private note(event: SimulationEvent, rider: RiderState): void {
    const { type, subject = "", other = "" } = event;
    if (type === "conflict" || type === "conflict-missed") this.conflicts.push(event);
    if (type.startsWith("gap-")) this.gapEvents.push(event);
    if (type === "stimulus") this.reactions.stimulate(event);
    if (type === "shown" || type === "response") this.reactions.takeTiming(event);
    if (type === "teleport") this.neighbours.forget(subject);
    if (type === "collision" && (subject === rider.name || other === rider.name)) {
      this.neighbours.collide(event, rider, subject === rider.name ? other : subject);
      this.reactions.interrupt();
    }
  }

  /** No measure reaches across a jump of the rider. */
  private endStretch(): void {
    this.stretches.push(this.neighbours.finish());
    this.sections?.interrupt();
    this.neighbours = new Neighbours();
    this.reactions.settle();
    this.redLights?.settle();
    this.last = undefined;
  }
}
