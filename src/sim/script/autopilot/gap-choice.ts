import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { scriptOf } from "../../../model/scenario/script.ts";
import { KINDS } from "../../../model/vehicles/kinds.ts";
import type { World } from "../../world/world.ts";
import { type Progress, routeProgress } from "../route/progress.ts";
import { type Crossing, nextCrossing } from "../streams/crossings.ts";
import { gapsAt, type PassingGap, sightingsOf } from "../streams/passing.ts";
import { type Member, type Stream, streamsOf } from "../streams/stream.ts";
import { type Limit, lookAhead } from "./limits.ts";

/** Seconds, where the scenario names none. */
const USUAL_CRITICAL_GAP = 5;
/** Seconds by which a gap that looks too short is still long enough. */
const ROUNDING = 0.02;
/** Seconds behind a rear at which it gets to the stream: at the soonest, and up to which the whole gap counts. */
const ENTRY = { soonest: 0.25, latest: 0.7 };
/** Seconds by which it may fall behind once it has chosen. */
const RESOLVE = 1;
/** Metres: short of a stop line, short of the stream where there is none, and from the stream within which a line is its own. */
const WAITING = { line: 0.7, stream: 1.5, range: 15 };
/** m/s² beyond which it can no longer change its mind. */
const FIRM_BRAKING = 4;

interface Pace {
  progress: Progress;
  speed: number;
  cruise: number;
}

function secondsToCover(metres: number, speed: number, cruise: number, pull: number): number {
  const top = Math.max(speed, Math.min(cruise, Math.sqrt(speed * speed + 2 * pull * metres)));
  const gaining = (top - speed) / pull;
  return gaining + (metres - (gaining * (speed + top)) / 2) / top;
}

/** Metres along the course. */
function waitingPlace({ course }: Progress, { enter }: Crossing): number {
  const line = course.legs.findLast(({ end, link }) => link && end < enter && end > enter - WAITING.range);
  const kerb = course.kerbs?.findLast(({ waitAt, acrossAt }) => waitAt < enter && acrossAt > enter);
  if (kerb) return kerb.waitAt;
  return Math.min(enter - WAITING.stream, (line?.end ?? Infinity) - WAITING.line);
}

/** Waits at a flow with gaps for the first that is long enough, and sets off so as to cross just behind its leader. */
class GapChoice {
  /** By stream, the gap that it is heading for. */
  private readonly chosen = new Map<Stream, { leader?: Member }>();

  constructor(private readonly world: World) {}

  /** Leaves out the vehicles whose gaps it is choosing from. One that is out of step is an obstacle like any other. */
  withoutStream(rider: Entity, others: Entity[]): Entity[] {
    const { world } = this;
    const progress = streamsOf(world).length > 0 ? routeProgress(world, rider) : undefined;
    if (!progress) return others;
    const members = streamsOf(world).flatMap((stream) => {
      const metres = (nextCrossing(world, stream, progress)?.enter ?? Infinity) - progress.along;
      if (metres > WAITING.range + lookAhead(world.components.Motion.speed[rider])) return [];
      return stream.members.map((member) => stream.entityOf(member)).filter((entity) => stream.isInStep(entity));
    });
    return others.filter((other) => !members.includes(other));
  }

  limits(rider: Entity, { speed, cruise }: Omit<Pace, "progress">): Limit[] {
    const { world } = this;
    const progress = streamsOf(world).length > 0 ? routeProgress(world, rider) : undefined;
    if (!progress) return [];
    return streamsOf(world).flatMap((stream): Limit[] => {
      const crossing = nextCrossing(world, stream, progress);
      if (!crossing || crossing.enter <= progress.along) return [];
      const distance = waitingPlace(progress, crossing) - progress.along;
      if (distance > lookAhead(cruise)) return [];
      const cannotStop = speed * speed > 2 * FIRM_BRAKING * (crossing.enter - progress.along);
      if (cannotStop && this.chosen.has(stream)) return [];
      const gap = this.gapToTake(stream, crossing, { progress, speed: Math.max(0, speed), cruise });
      if (gap) this.chosen.set(stream, { leader: gap.leader });
      else this.chosen.delete(stream);
      return gap ? [] : [{ distance, speed: 0 }];
    });
  }

  /** The gap in which it would get to the stream if it rode on now, provided that it is long enough. */
  private gapToTake(
    stream: Stream,
    { enter, spot }: Crossing,
    { progress, speed, cruise }: Pace,
  ): PassingGap | undefined {
    const { world } = this;
    const { pull } = KINDS[world.scenario.rider.vehicle].ridden.manner;
    const { criticalGap = USUAL_CRITICAL_GAP } = scriptOf(world).autopilot;
    const arrival = secondsToCover(enter - progress.along, speed, cruise, pull);
    const chosen = this.chosen.get(stream);
    return gapsAt(world, stream, sightingsOf(world, stream), spot).find(({ leader, opensIn, closesIn }) => {
      const isChosen = chosen !== undefined && chosen.leader === leader;
      const counted = closesIn - Math.max(opensIn, arrival - ENTRY.latest - (isChosen ? RESOLVE : 0));
      const isOpen = arrival >= opensIn + ENTRY.soonest / (isChosen ? 2 : 1) && arrival < closesIn;
      return isOpen && counted >= criticalGap - ROUNDING;
    });
  }
}

export const gapChoice = defineResource((world: World) => new GapChoice(world));
