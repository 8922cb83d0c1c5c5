import { UNSET_FLOAT } from "../../../base/ecs/float.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import type { Track } from "../map/tracks.ts";

/** From `mover` on they are unforeseeable, and a driver on their track decides on every step. */
export enum MarkKind {
  /** A built-in vehicle that reaches over from another lane. */
  vehicle = 1,
  /** The stretch of an oncoming lane that an overtaking needs. */
  overtaking = 2,
  /** A vehicle that asks to be let in. */
  wish = 3,
  /** A free mover or a walker. */
  mover = 4,
  /** Where one of those is about to cross. */
  forecast = 5,
}

/** Something on a track that is not in the track's own order. */
export class Mark {
  kind = 0;
  owner: Entity = NONE;
  /** Positions along the track. */
  rear = UNSET_FLOAT;
  front = UNSET_FLOAT;
  /** Offsets of its two sides, away from the kerb. */
  low = UNSET_FLOAT;
  high = UNSET_FLOAT;
  /** Along the track, in m/s. Never negative. */
  speed = UNSET_FLOAT;
  /** For a forecast: seconds until it comes true. */
  due = UNSET_FLOAT;
  next: Mark | undefined = undefined;
  track: Track = NONE;
}

/** The marks of this traffic step, pooled. */
export class Marks {
  /** By track: the highest `MarkKind` among its marks, or 0 if it has none. */
  readonly most: Uint8Array;
  private readonly firstIndex: Int32Array;
  private readonly pool: Mark[] = [];
  private used = 0;
  /** How many outlast a step, and `most` and `firstIndex` with those alone. */
  private kept = 0;
  private readonly keptMost: Uint8Array;
  private readonly keptIndex: Int32Array;

  constructor(trackCount: number) {
    this.most = new Uint8Array(trackCount);
    this.firstIndex = new Int32Array(trackCount);
    this.keptMost = new Uint8Array(trackCount);
    this.keptIndex = new Int32Array(trackCount);
  }

  firstOn(track: Track): Mark | undefined {
    return this.most[track] ? this.pool[this.firstIndex[track]] : undefined;
  }

  /** The caller fills in where it is. */
  add(track: Track, kind: number, owner: Entity): Mark {
    if (this.used === this.pool.length) this.pool.push(new Mark());
    const mark = this.pool[this.used];
    mark.track = track;
    mark.kind = kind;
    mark.owner = owner;
    mark.next = this.firstOn(track);
    this.most[track] = Math.max(this.most[track], kind);
    this.firstIndex[track] = this.used++;
    return mark;
  }

  /** All but those that are kept. */
  clear(): void {
    while (this.used > this.kept) {
      const { track } = this.pool[--this.used];
      this.most[track] = this.keptMost[track];
      this.firstIndex[track] = this.keptIndex[track];
    }
  }

  /** Replaces all marks by those that `addAll` adds, which stay until this is called again. */
  keep(addAll: () => void): void {
    this.used = 0;
    this.most.fill(0);
    addAll();
    this.kept = this.used;
    this.keptMost.set(this.most);
    this.keptIndex.set(this.firstIndex);
  }
}
