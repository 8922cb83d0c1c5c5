import type { Track } from "../map/tracks.ts";

/** What lies just behind the start of a stretch, and so cannot simply be driven through to get onto it. */
export type Head = "actor" | "rider";

/** A part of a track that others must have left in time. */
export interface Stretch {
  track: Track;
  from: number;
  to: number;
  /** Seconds from now. Infinity where it only matters that nobody is made to wait on it. */
  clearBy: number;
  /** Whether the actor or the rider drives along it. Others merely cross it or come the other way. */
  isOwn: boolean;
  head: Head | undefined;
  /** Whether one has to overtake the rider to get off it. */
  isBehindRider: boolean;
  /** Whether it crosses the rider's way at the place. Even those who follow the actor wait before it. */
  guardsRider: boolean;
}

export type TrackPart = Pick<Stretch, "track" | "from" | "to">;

export function ownStretch(
  { track, from, to }: TrackPart,
  clearBy: number,
  head?: Head,
  isBehindRider = false,
): Stretch {
  return { track, from, to, clearBy, isOwn: true, head, isBehindRider, guardsRider: false };
}

export function foreignStretch({ track, from, to }: TrackPart, clearBy: number, guardsRider = false): Stretch {
  return { track, from, to, clearBy, isOwn: false, head: undefined, isBehindRider: false, guardsRider };
}

/** The road that one staged event needs. Whoever stages it renews this in every traffic step. */
export class Reservation {
  stretches: Stretch[] = [];
  /** Where it is, and the metres around that beyond which it concerns nobody. */
  place = { x: 0, y: 0 };
  range = 0;
  /** Seconds until it is likely to take place, and until the road is free again. */
  dueIn = 0;
  freeIn = 0;
  /** Seconds that `clearBy` errs on the early side, in case the rider speeds up. */
  slack = 0;
  /** In m/s. */
  riderSpeed = 0;
  /** Written by the traffic: the vehicles that have yet to overtake the rider. */
  queued = 0;
  /** And whether anyone has yet to leave a stretch that is not its own, such as the lane that a pass takes. */
  isOccupied = false;
}

/** Seconds before an event from which its actor may be anywhere on its way. */
const UNDER_WAY = 25;

export class Reservations {
  /** The soonest first. */
  all: readonly Reservation[] = [];
  private readonly byOwner = new Map<string, readonly Reservation[]>();
  private readonly byTrack = new Map<Track, { reservation: Reservation; stretch: Stretch }[]>();

  /** Replaces all that `owner` has reserved. */
  book(owner: string, own: readonly Reservation[]): void {
    this.byOwner.set(owner, own);
    this.all = [...this.byOwner.values()].flat().sort((a, b) => a.dueIn - b.dueIn);
    this.byTrack.clear();
    for (const reservation of this.all) {
      for (const stretch of reservation.stretches) {
        if (!this.byTrack.has(stretch.track)) this.byTrack.set(stretch.track, []);
        this.byTrack.get(stretch.track)?.push({ reservation, stretch });
      }
    }
  }

  on(track: Track): readonly { reservation: Reservation; stretch: Stretch }[] {
    return this.byTrack.get(track) ?? [];
  }

  /** Seconds until any of a track between two positions is needed. */
  neededIn(track: Track, from = Number.NEGATIVE_INFINITY, to = Number.POSITIVE_INFINITY): number {
    let least = Number.POSITIVE_INFINITY;
    for (const { reservation, stretch } of this.on(track)) {
      if (stretch.from > to || stretch.to < from) continue;
      // The actor is on the start of its way long before it has to find the end of it clear.
      const isUnderWay = stretch.head === "actor" && reservation.dueIn < UNDER_WAY;
      least = Math.min(least, isUnderWay ? 0 : stretch.clearBy);
    }
    return least;
  }
}
