import { createStores, growStores, type Store } from "../../../base/ecs/stores.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import type { World } from "../../world/world.ts";
import type { Track, Tracks } from "../map/tracks.ts";

export enum Grant {
  /** Only announced. */
  none = 0,
  /** Up to the waiting place inside the junction. */
  partial = 1,
  full = 2,
}

const PASSAGE = {
  vehicle: "i32",
  link: "i32",
  /** The vehicle's odometer reading at the link's start. */
  startAt: "f64",
  /** The vehicle's following passage. */
  later: "i32",
  /** The other passages of the link: first those that are entered, then the rest. */
  next: "i32",
  previous: "i32",
  /** A `Grant`. */
  grant: "u8",
  /** In a zone the lower ticket goes first. `lateTicket` is for the zones beyond the waiting place. 0 is none. */
  ticket: "f64",
  lateTicket: "f64",
  /** 1 while a lower ticket may still be in one of its zones. */
  watchful: "u8",
  /** 1 once the front is on the link. */
  entered: "u8",
} as const;

/** One vehicle's way over one link, from when it is announced until the vehicle's tail has left. */
export type Passage = number;

/** All passages, pooled. Opening one may replace the arrays of `of`. */
export class Passages {
  readonly of: Store<typeof PASSAGE>;
  /** By link: the first of its passages, or NONE. */
  readonly firstOn: Int32Array;
  /** By link: how many of its passages hold a ticket. */
  readonly booked: Uint16Array;
  private readonly lastOn: Int32Array;
  /** By lane: how many passages out of it have been entered and are still open. */
  readonly leaving: Uint16Array;
  private readonly spare: Passage[] = [];
  private used = 0;

  constructor(
    private readonly tracks: Tracks,
    private readonly Crossing: World["components"]["Crossing"],
    capacity: number,
  ) {
    this.leaving = new Uint16Array(tracks.laneCount);
    this.of = createStores({ PASSAGE }, capacity).PASSAGE;
    this.firstOn = new Int32Array(tracks.length.length).fill(NONE);
    this.lastOn = this.firstOn.slice();
    this.booked = new Uint16Array(tracks.length.length);
  }

  /** From the crossing that the passage leads through. */
  drawTicket(passage: Passage): number {
    return ++this.Crossing.lastTicket[this.crossingOf(passage)];
  }

  crossingOf(passage: Passage): Entity {
    return this.tracks.crossing[this.of.link[passage]];
  }

  open(vehicle: Entity, link: Track, startAt: number): Passage {
    const { of } = this;
    const passage = this.spare.pop() ?? this.used++;
    if (passage === of.link.length) growStores({ of }, 2 * passage);
    of.vehicle[passage] = vehicle;
    of.link[passage] = link;
    of.startAt[passage] = startAt;
    of.later[passage] = NONE;
    of.entered[passage] = 0;
    this.revoke(passage);
    this.join(link, this.lastOn[link], passage);
    this.join(link, passage, NONE);
    return passage;
  }

  enter(passage: Passage): void {
    const { entered, link: links, previous, next } = this.of;
    const link = links[passage];
    entered[passage] = 1;
    this.leaving[this.tracks.from[link]]++;
    this.join(link, previous[passage], next[passage]);
    this.join(link, passage, this.firstOn[link]);
    this.join(link, NONE, passage);
  }

  /** Gives a passage its first ticket. */
  book(passage: Passage, ticket: number): void {
    this.of.ticket[passage] = ticket;
    this.booked[this.of.link[passage]]++;
    this.Crossing.booked[this.crossingOf(passage)]++;
  }

  revoke(passage: Passage): void {
    const { of } = this;
    if (of.ticket[passage] > 0) {
      this.booked[of.link[passage]]--;
      this.Crossing.booked[this.crossingOf(passage)]--;
    }
    of.grant[passage] = Grant.none;
    of.ticket[passage] = 0;
    of.lateTicket[passage] = 0;
    of.watchful[passage] = 0;
  }

  /** Returns the vehicle's following passage. */
  close(passage: Passage): Passage {
    const { next, previous, link, later, entered } = this.of;
    this.leaving[this.tracks.from[link[passage]]] -= entered[passage];
    this.revoke(passage);
    this.join(link[passage], previous[passage], next[passage]);
    this.spare.push(passage);
    return later[passage];
  }

  /** Makes two passages neighbours in a link's list. NONE stands for its start or its end. */
  private join(link: Track, before: Passage, after: Passage): void {
    if (before === NONE) this.firstOn[link] = after;
    else this.of.next[before] = after;
    if (after === NONE) this.lastOn[link] = before;
    else this.of.previous[after] = before;
  }
}
