import { NONE } from "../../../model/network/network.ts";
import { isClosed, mustStopAt } from "../booking/lights.ts";
import type { Track } from "../map/tracks.ts";
import type { Reservation, Stretch } from "../state/reservations.ts";
import type { Traffic } from "../state/traffic.ts";

// Whether a vehicle will be off a reserved road in time, and where it has to wait if not.

/** A vehicle, which need not be on the road yet. */
export interface Traveller {
  /** From the one that it is on. */
  tracks: readonly Track[];
  position: number;
  length: number;
  speed: number;
  accel: number;
  isCyclist: boolean;
  /** What it can expect to drive on a track, given those ahead of it. */
  speedOn(track: Track): number;
}

export interface Verdict {
  /** Metres from its front to the first stretch, which is 0 or less once it is on it, and until its rear has left the last. */
  enter: number;
  exit: number;
  first: Stretch;
  /** Metres to where it can wait without being in anyone's way. Infinity if only following the actor is left to do. */
  hold: number;
  isLate: boolean;
  /** Seconds until the first of its stretches is needed. */
  neededIn: number;
  /** The speed, in m/s, at which it would just be off them when they are likely to be needed. */
  pace: number;
  hasRiderToPass: boolean;
}

/** Seconds that are allowed for on the way: a light that is red, any other light, and a duty to give way. */
const DELAY = { red: 30, light: 4, givingWay: 6 };
/** Metres short of a stretch at which to wait, and those that must lie between a waiting vehicle and the junction behind. */
const SHORT_OF = 3;
const CLEAR_OF_JUNCTION = 4;
/** So many may queue to overtake the rider, if the event is so many seconds off and a lane of so many metres lies ahead. */
const QUEUE = { most: 2, seconds: 35, metres: 180 };

function delayAt(traffic: Traffic, link: Track): number {
  const { tracks, gates } = traffic;
  if (tracks.signal[link] === NONE) return gates.isMinor[link] || mustStopAt(traffic, link) ? DELAY.givingWay : 0;
  if (!isClosed(traffic, link)) return DELAY.light;
  const hasPlan = tracks.network.lights[tracks.linkOf(link).light].programs.length > 0;
  return hasPlan ? DELAY.red : Number.POSITIVE_INFINITY;
}

/** The stretch is on the traveller's `index`-th track, which starts `origin` metres ahead. */
function holdBefore(traffic: Traffic, traveller: Traveller, stretch: Stretch, index: number, origin: number): number {
  const { tracks, gates } = traffic;
  if (stretch.track >= tracks.laneCount) return origin + gates.holdAt[stretch.track];
  if (index === 0 || stretch.from > traveller.length + SHORT_OF + CLEAR_OF_JUNCTION)
    return origin + stretch.from - SHORT_OF;
  const link = traveller.tracks[index - 1];
  const atLine = origin - tracks.length[link] + gates.holdAt[link];
  return atLine > -0.5 ? atLine : origin + stretch.from - SHORT_OF;
}

/** Undefined if its way does not touch the reservation. */
export function verdictOn(traffic: Traffic, traveller: Traveller, reservation: Reservation): Verdict | undefined {
  const { tracks, reservations } = traffic;
  const { length, speed, accel } = traveller;
  const wanted = traveller.speedOn(traveller.tracks[0]);
  let verdict: Verdict | undefined;
  let origin = -traveller.position;
  // Until its front is at the start of the track at hand, or at its present place on the first.
  let seconds = Math.max(0, wanted - speed) ** 2 / (2 * accel * wanted);
  for (const [index, track] of traveller.tracks.entries()) {
    if (index > 0 && track >= tracks.laneCount) seconds += delayAt(traffic, track);
    const cruise = traveller.speedOn(track);
    for (const { reservation: owner, stretch } of reservations.on(track)) {
      const [enter, exit] = [origin + stretch.from, origin + stretch.to + length];
      if (owner !== reservation || exit <= 0) continue;
      verdict ??= {
        enter,
        exit,
        first: stretch,
        hold: Infinity,
        isLate: false,
        neededIn: Infinity,
        pace: 0,
        hasRiderToPass: false,
      };
      if (enter < verdict.enter) Object.assign(verdict, { enter, first: stretch });
      verdict.exit = Math.max(verdict.exit, exit);
      const mayWaitHere = verdict.first.head === "actor" ? stretch.guardsRider : !stretch.head;
      if (mayWaitHere) verdict.hold = Math.min(verdict.hold, holdBefore(traffic, traveller, stretch, index, origin));
      verdict.isLate ||= seconds + (exit - Math.max(0, origin)) / cruise > stretch.clearBy;
      verdict.neededIn = Math.min(verdict.neededIn, stretch.clearBy);
      verdict.pace = Math.max(verdict.pace, exit / Math.max(1, stretch.clearBy + reservation.slack));
      verdict.hasRiderToPass ||= Boolean(stretch.isBehindRider) && origin + stretch.to > 0;
    }
    seconds += (tracks.length[track] + Math.min(0, origin)) / cruise;
    origin += tracks.length[track];
  }
  // How long it takes to get by the rider cannot be told, so only a few are let try, and early.
  if (verdict?.hasRiderToPass) {
    const hasRoom = reservation.stretches.some(
      (one) => one.isOwn && !one.isBehindRider && one.to - one.from > QUEUE.metres,
    );
    const isTooMany = reservation.queued >= QUEUE.most;
    verdict.isLate = traveller.isCyclist || isTooMany || !hasRoom || reservation.dueIn < QUEUE.seconds;
  }
  return verdict;
}
