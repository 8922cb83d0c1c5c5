import { wrapAngle } from "../base/geometry/angles.ts";
import type { Path } from "../base/geometry/path.ts";
import { lerp } from "../base/geometry/scalar.ts";
import { firstPass } from "../load/scenario/file/route-line.ts";
import type { StagedConflict } from "../model/scenario/script.ts";
import { hasJumped, isStanding, type Moment, stateAt, type Timed, type UserState } from "./moment.ts";

/** The moment at which an actor's front was level with its conflict's place. */
export interface Arrival {
  time: number;
  speed: number;
  /** Seconds that the rider then needed to draw level with the place. Null for one who stood. */
  riderSeconds: number | null;
}

/** What the bodies show of one conflict, beyond its encounters. */
export interface Sighting {
  arrivals: Arrival[];
  /** The actor's, in m/s: as they met, or just before they collided if that was sooner. */
  meetingSpeed?: number;
}

/** Metres beside a place within which a front passes it. A place need only be near a route. */
const NEAR_PLACE = 40;
/** Metres from a place within which the rider is looked for on the route. */
const RIDER_RANGE = 1000;
/** Metres. A front that stops so little short of a place, as at the end of its path, has reached it. */
const REACHED = 0.01;
/** Seconds before a meeting within which a collision is that meeting. */
const COLLISION_TO_MEETING = 1;

/** Metres along the route from the rider's front to the place, on the line that they are keeping. */
function metresToPlace(route: Path, rider: UserState, place: number): number {
  const { along, lateral } = route.project(rider.x, rider.y, place - RIDER_RANGE, place + NEAR_PLACE, 1);
  const turned = Math.abs(place - along) < RIDER_RANGE ? turnBetween(route, along, place) : 0;
  return place - along - lateral * turned;
}

/** Radians to the left. */
function turnBetween(route: Path, from: number, to: number): number {
  const steps = Math.ceil(Math.abs(to - from));
  const headingAt = (step: number): number => route.at(lerp(from, to, step / steps)).heading;
  let turned = 0;
  for (let step = 0; step < steps; step++) turned += wrapAngle(headingAt(step + 1) - headingAt(step));
  return turned;
}

/** Follows the actors of a ride's conflicts. */
export class ActorWatch {
  readonly sightings = new Map<string, Sighting>();
  readonly actors: Set<string>;
  private last = new Map<string, Timed>();
  private lastRider: Timed | undefined;
  private readonly collisions = new Map<string, Timed>();

  constructor(
    private readonly conflicts: readonly StagedConflict[],
    private readonly route: Path | undefined,
  ) {
    this.actors = new Set(conflicts.map(({ actor }) => actor));
    for (const { id } of conflicts) this.sightings.set(id, { arrivals: [] });
  }

  add({ time, rider, others, events }: Moment): void {
    if (!rider || this.actors.size === 0) return;
    // Before this tick's sample, in which the impact may have stopped the actor.
    for (const { type, subject = "", other = "" } of events) {
      const isRiders = type === "collision" && (subject === rider.name || other === rider.name);
      const state = isRiders ? this.last.get(subject === rider.name ? other : subject)?.state : undefined;
      if (state) this.collisions.set(state.name, { time, state });
    }
    if (others) this.see({ time, state: rider }, others);
    for (const { type, subject = "", text = "" } of events) {
      const sighting = type === "conflict" ? this.sightings.get(text) : undefined;
      const collision = this.collisions.get(subject);
      const met = collision && time - collision.time < COLLISION_TO_MEETING ? collision : this.last.get(subject);
      if (sighting && met) sighting.meetingSpeed ??= Math.abs(met.state.speed);
    }
  }

  private see(rider: Timed, others: readonly UserState[]): void {
    const now = new Map<string, Timed>();
    for (const state of others) if (this.actors.has(state.name)) now.set(state.name, { time: rider.time, state });
    for (const conflict of this.conflicts) {
      const [from, to] = [this.last.get(conflict.actor), now.get(conflict.actor)];
      if (from && to && !hasJumped(from, to)) this.noteArrival(conflict, from, to, rider);
    }
    this.last = now;
    this.lastRider = rider;
  }

  private noteArrival(conflict: StagedConflict, from: Timed, to: Timed, riderNow: Timed): void {
    const shortBy = ({ state: { x, y, heading } }: Timed): number =>
      (conflict.x - x) * Math.cos(heading) + (conflict.y - y) * Math.sin(heading) - REACHED;
    const [before, after] = [shortBy(from), shortBy(to)];
    if (before <= 0 || after > 0) return;
    const time = lerp(from.time, to.time, Math.min(1, (before + REACHED) / (before - after)));
    const actor = stateAt(time, from, to);
    const offset = Math.hypot(actor.x - conflict.x, actor.y - conflict.y);
    if (offset > NEAR_PLACE) return;
    const { route, lastRider = riderNow } = this;
    const rider = stateAt(time, lastRider, riderNow);
    const isTimed = route && !isStanding(rider) && !hasJumped(lastRider, riderNow);
    const riderSeconds = isTimed
      ? metresToPlace(route, rider, firstPass(route, conflict).along) / Math.abs(rider.speed)
      : null;
    this.sightings.get(conflict.id)?.arrivals.push({ time, speed: Math.abs(actor.speed), riderSeconds });
  }
}
