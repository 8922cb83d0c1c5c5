import type { RecordedUser } from "../links/recording/sample.ts";
import type { Weather } from "../model/scenario/weather.ts";
import { type Block, hidesOthers, isSeenFrom } from "../sim/contact/sight.ts";
import type { Spot, WallIndex } from "../sim/contact/walls.ts";
import type { ColumnsOf } from "./columns.ts";
import type { Encounter } from "./encounters.ts";
import { faces, gazesAt, isInPicture, type Looker } from "./looker.ts";
import { bodyOf, hasJumped, stateAt, type Timed, type UserState } from "./moment.ts";

/** When the rider could see, and did see, the other party of an encounter. Null where they never did, or nothing tells. */
export interface FirstSight {
  firstVisible: number | null;
  firstInPicture: number | null;
  firstLookedAt: number | null;
  lookSource: "gaze" | "head" | null;
}

export const NO_SIGHT: FirstSight = { firstVisible: null, firstInPicture: null, firstLookedAt: null, lookSource: null };

export const SIGHT_COLUMNS: ColumnsOf<FirstSight> = {
  firstVisible: {
    unit: "s",
    caption: "First visible",
    definition: "When any of the other could first be seen, within 100° of the head's direction, from 30 s before.",
  },
  firstInPicture: {
    unit: "s",
    caption: "First in the picture",
    definition: "When it was first visible between the edges of the main screen or the headset's picture.",
  },
  firstLookedAt: {
    unit: "s",
    caption: "First looked at",
    definition: "When the gaze, or else the head, first rested on the visible other for 0.1 s.",
  },
  lookSource: {
    unit: "",
    caption: "Looking judged by",
    definition: "gaze where it was tracked for half of the time or more, or else head. Empty where neither is known.",
  },
};

/** Seconds before an encounter from which its other is watched, and metres within which. */
const LOOK_BACK = 30;
export const SIGHT_RANGE = 200;
/** Seconds for which a look must rest. */
const DWELL = 0.1 - 1e-6;

/** The first spell that lasts long enough. */
class Dwell {
  first: number | null = null;
  private since: number | undefined;

  note(time: number, holds: () => boolean): void {
    if (this.first !== null) return;
    this.since = holds() ? (this.since ?? time) : undefined;
    if (this.since !== undefined && time - this.since >= DWELL) this.first = this.since;
  }
}

/** The other at one tick. */
interface Target {
  body: Block;
  ground: number;
  isSeen(counts?: (spot: Spot) => boolean): boolean;
}

/** The watch over one encounter. */
class Vigil {
  firstVisible: number | null = null;
  private firstInPicture: number | null = null;
  private readonly looks = { gaze: new Dwell(), head: new Dwell() };
  private readonly ticks = { gaze: 0, head: 0 };

  constructor(
    readonly encounter: Encounter,
    readonly from: number,
  ) {}

  get sight(): FirstSight {
    const { firstVisible, firstInPicture, looks, ticks } = this;
    const lookSource = ticks.head === 0 ? null : ticks.gaze >= ticks.head / 2 ? "gaze" : "head";
    return { firstVisible, firstInPicture, firstLookedAt: lookSource && looks[lookSource].first, lookSource };
  }

  /** Lines of sight are dear, so those of a step's ticks are only followed if its last has one. */
  observe(ticks: readonly Timed<Looker>[], targetAt: (tick: Timed<Looker>) => Target): void {
    const firstWith = (holds: (tick: Timed<Looker>) => boolean): number | null =>
      holds(ticks[ticks.length - 1]) ? (ticks.find(holds)?.time ?? null) : null;
    const isShown = (tick: Timed<Looker>): boolean =>
      tick.state.head !== undefined && targetAt(tick).isSeen((spot) => isInPicture(tick.state, spot));
    this.firstVisible ??= firstWith((tick) => targetAt(tick).isSeen());
    if (this.firstVisible !== null) this.firstInPicture ??= firstWith(isShown);
    for (const tick of ticks.filter(({ state }) => state.head)) {
      const { time, state: looker } = tick;
      const restsOn = (aims: typeof gazesAt) => (): boolean => {
        const target = this.firstVisible === null ? undefined : targetAt(tick);
        return target !== undefined && aims(looker, target.body, target.ground) && target.isSeen();
      };
      this.ticks.head++;
      if (looker.gaze) this.ticks.gaze++;
      this.looks.gaze.note(time, restsOn(gazesAt));
      this.looks.head.note(time, restsOn(faces));
    }
  }
}

function blockOf(state: UserState, height: number): Block & { name: string } {
  return { name: state.name, box: bodyOf(state), top: state.z + height };
}

/** Those in sight's range at one sample. All is made only when asked for, as most samples are asked for little. */
class Sighted {
  private known: Map<string, Timed<RecordedUser>> | undefined;
  private readonly blocks = new Map<number, (Block & { name: string })[]>();

  constructor(
    private readonly time: number,
    private readonly eyes: Spot,
    private readonly others: readonly RecordedUser[],
    public before: Sighted | undefined,
  ) {}

  get byName(): Map<string, Timed<RecordedUser>> {
    if (this.known) return this.known;
    const { time, eyes } = this;
    this.known = new Map();
    for (const state of this.others) {
      const isNear = (state.x - eyes.x) ** 2 + (state.y - eyes.y) ** 2 < SIGHT_RANGE ** 2;
      if (isNear && !state.hidden) this.known.set(state.name, { time, state });
    }
    return this.known;
  }

  earlier(sample: Timed<RecordedUser>): Timed | undefined {
    const before = this.before?.byName.get(sample.state.name);
    return before && !hasJumped(before, sample) ? before : undefined;
  }

  between(time: number, sample: Timed<RecordedUser>): UserState {
    const earlier = time < sample.time ? this.earlier(sample) : undefined;
    return earlier ? stateAt(time, earlier, sample) : sample.state;
  }

  /** Those that hide others. */
  vehiclesAt(time: number): (Block & { name: string })[] {
    const vehicles =
      this.blocks.get(time) ??
      [...this.byName.values()]
        .filter(({ state }) => hidesOthers(state.shape))
        .map((sample) => blockOf(this.between(time, sample), sample.state.height));
    this.blocks.set(time, vehicles);
    return vehicles;
  }
}

/** Goes through a ride again, once its encounters are known. */
export class SightWatch {
  private readonly vigils: Vigil[] = [];
  /** Those that may still learn something. */
  private open: Vigil[];
  private ticks: Timed<Looker>[] = [];
  private last: Sighted | undefined;

  constructor(
    encounters: readonly Encounter[],
    private readonly walls: WallIndex,
    private readonly weather: Weather | undefined,
    private readonly hasHead: boolean,
  ) {
    const lastEnds = new Map<string, number>();
    for (const encounter of encounters.toSorted((a, b) => a.start - b.start)) {
      const { other, otherShape, start, end } = encounter;
      const afterLast = Math.min(start, lastEnds.get(other) ?? Number.NEGATIVE_INFINITY);
      if (otherShape) this.vigils.push(new Vigil(encounter, Math.max(start - LOOK_BACK, afterLast)));
      lastEnds.set(other, end);
    }
    this.open = this.vigils;
  }

  get sights(): Map<Encounter, FirstSight> {
    return new Map(this.vigils.map(({ encounter, sight }) => [encounter, sight]));
  }

  /** If not, the ticks up to this time may be left out. */
  isOpenBefore(time: number): boolean {
    return this.open.some(({ from }) => from <= time);
  }

  add(time: number, looker: Looker, others: readonly RecordedUser[] | undefined): void {
    this.ticks.push({ time, state: looker });
    if (!others) return;
    if (this.last) this.last.before = undefined;
    const now = new Sighted(time, looker.eyes, others, this.last);
    for (const vigil of this.open) if (time >= vigil.from) this.keep(vigil, now);
    // Without a head there is nothing to find after the first sight.
    const goesOn = (vigil: Vigil): boolean =>
      time < vigil.encounter.end && (this.hasHead || vigil.firstVisible === null);
    if (!this.open.every(goesOn)) this.open = this.open.filter(goesOn);
    this.last = now;
    this.ticks = [];
  }

  private keep(vigil: Vigil, now: Sighted): void {
    const { other: name, end } = vigil.encounter;
    const other = now.byName.get(name);
    if (!other) return;
    const ticks = this.ticks.filter(({ time }) => time >= vigil.from && time <= end);
    const known = now.earlier(other) ? ticks : ticks.filter(({ time }) => time === other.time);
    if (known.length > 0) vigil.observe(known, (tick) => this.targetOf(other, tick, now));
  }

  private targetOf(
    other: Timed<RecordedUser>,
    { time, state: { eyes, heading } }: Timed<Looker>,
    now: Sighted,
  ): Target {
    const state = now.between(time, other);
    const body = blockOf(state, other.state.height);
    const isOutOfSight = (spot: Spot): boolean => this.walls.hides(eyes, spot, this.weather);
    const isSeen: Target["isSeen"] = (counts) => {
      const vehicles = now.vehiclesAt(time).filter(({ name }) => name !== state.name);
      return isSeenFrom({ eyes, heading, isOutOfSight, vehicles }, body, counts);
    };
    return { body, ground: state.z, isSeen };
  }
}
