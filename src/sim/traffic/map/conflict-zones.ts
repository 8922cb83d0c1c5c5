import type { Polyline } from "../../../base/geometry/polyline.ts";
import { LEVEL_GAP } from "../../../model/network/lane-finder.ts";
import { type LaneIndex, NONE } from "../../../model/network/network.ts";
import {
  type DesignBody,
  haveRoomAbreast,
  NO_SPAN,
  type Span,
  type Sweep,
  spanOf,
  sweepCrossing,
  sweepLink,
  sweepStages,
} from "./sweeps.ts";
import type { Track, Tracks } from "./tracks.ts";

/** Where a link's sweep meets another's. Spans are listed by own size times two plus the other's size. */
interface Meeting {
  foe: Part;
  spans: Span[];
  /** The same as the other sees it. */
  mirror?: Meeting;
  zone?: number;
}

/** A link, or one stage of a two-stage turn: so whoever waits for the second holds none of its zones. */
interface Part {
  link: Track;
  /** The link whose signal and right of way hold there. */
  stage: Track;
  sweeps: Sweep[];
}

/** A stretch of a link that lies on a pedestrian crossing. */
export interface ZebraZone extends Span {
  link: Track;
  /** Its place among all zebra zones. */
  index: number;
  /** The positions on the crossing between which the link's vehicles drive. */
  near: number;
  far: number;
}

const NO_ZEBRAS: ZebraZone[] = [];

export function variant(zone: number, ownSize: number, foeSize: number): number {
  return zone * 4 + ownSize * 2 + foeSize;
}

function spansBetween(own: Sweep[], other: Sweep[]): Span[] {
  const standard = spanOf(own[0], other[0]);
  const ownLarge = own[1] === own[0] ? standard : spanOf(own[1], other[0]);
  if (other[1] === other[0]) return [standard, standard, ownLarge, ownLarge];
  const otherLarge = spanOf(own[0], other[1]);
  return [standard, otherLarge, ownLarge, own[1] === own[0] ? otherLarge : spanOf(own[1], other[1])];
}

/** Metres from the higher end of one line up to the lower end of another. */
function heightAbove(upper: Polyline, lower: Polyline): number {
  return Math.min(upper[2], upper[upper.length - 1]) - Math.max(lower[2], lower[lower.length - 1]);
}

/** Drops the spans that only one of two sweeps found by rounding, so that both sides of a zone agree. */
function agreed(spans: Span[], mirrored: Span[]): Span[] {
  return spans.map((span, at) => (mirrored[(at >> 1) | ((at & 1) << 1)] === NO_SPAN ? NO_SPAN : span));
}

/**
 * Where the bodies on the links of a junction meet. A link's zones run from `firstFork` to `end`: first those with the
 * links from the same lane (itself included), where vehicles simply follow each other, and from `firstFoe` on those
 * with links that cross or merge, which must be booked.
 */
export class ConflictZones {
  readonly firstFork: Int32Array;
  readonly firstFoe: Int32Array;
  readonly end: Int32Array;
  /** By zone: the other link, the same zone as that link sees it, and whether this link gives way to it. */
  readonly foe: Int32Array;
  readonly mirror: Int32Array;
  readonly yields: Uint8Array;
  /** By zone: the other link, or its second stage if the zone lies in that. */
  readonly stage: Int32Array;
  /** By `variant`. */
  readonly enter: Float32Array;
  readonly exit: Float32Array;
  /** By link, and by the lane of a crossing. */
  readonly zebras: ZebraZone[][];
  zebraCount = 0;

  constructor(
    private readonly tracks: Tracks,
    private readonly largeBody: DesignBody | undefined,
    private readonly hasCyclists: boolean,
  ) {
    const count = tracks.length.length;
    this.firstFork = new Int32Array(count);
    this.firstFoe = new Int32Array(count);
    this.end = new Int32Array(count);
    this.zebras = new Array<ZebraZone[]>(count).fill(NO_ZEBRAS);
    const [foes, stages, mirrors, enters, exits]: number[][] = [[], [], [], [], []];
    const crossings = this.crossingsByJunction();
    for (const [junction, links] of this.linksByJunction()) {
      // Only numbers outlast a junction: the sweeps of a city's would take hundreds of megabytes.
      const own: Meeting[] = [];
      for (const [link, meetings] of this.measure(links, crossings.get(junction) ?? [])) {
        const isFork = ({ foe, mirror }: Meeting): boolean =>
          tracks.from[foe.stage] === tracks.from[mirror?.foe.stage ?? link];
        const forks = meetings.filter(isFork);
        this.firstFork[link] = foes.length;
        this.firstFoe[link] = foes.length + forks.length;
        this.end[link] = foes.length + meetings.length;
        for (const meeting of [...forks, ...meetings.filter((other) => !isFork(other))]) {
          const { foe, spans } = meeting;
          own.push(meeting);
          meeting.zone = foes.push(foe.link) - 1;
          stages.push(foe.stage);
          enters.push(spans[0].enter, spans[1].enter, spans[2].enter, spans[3].enter);
          exits.push(spans[0].exit, spans[1].exit, spans[2].exit, spans[3].exit);
        }
      }
      for (const { mirror } of own) mirrors.push(mirror?.zone ?? mirrors.length);
    }
    this.foe = Int32Array.from(foes);
    this.stage = Int32Array.from(stages);
    this.enter = Float32Array.from(enters);
    this.exit = Float32Array.from(exits);
    this.mirror = Int32Array.from(mirrors);
    this.yields = Uint8Array.from(this.stage, (foe, zone) =>
      Number(tracks.linkOf(this.stage[this.mirror[zone]]).yieldsTo.includes(foe - tracks.laneCount)),
    );
  }

  private linksByJunction(): Map<number, Track[]> {
    const groups = new Map<number, Track[]>();
    for (const link of this.tracks.exits.flat()) {
      const { junction } = this.tracks.linkOf(link);
      groups.set(junction, [...(groups.get(junction) ?? []), link]);
    }
    return groups;
  }

  private crossingsByJunction(): Map<number, LaneIndex[]> {
    const groups = new Map<number, LaneIndex[]>();
    for (const { kind, from, lanes } of this.tracks.network.edges) {
      if (kind === "crossing") groups.set(from, [...(groups.get(from) ?? []), ...lanes]);
    }
    return groups;
  }

  private measure(links: Track[], crossings: LaneIndex[]): Map<Track, Meeting[]> {
    const { tracks, largeBody } = this;
    const strips = crossings.map((crossing) => sweepCrossing(tracks, crossing));
    const meetings = new Map<Track, Meeting[]>();
    const parts: Part[] = [];
    for (const link of links) {
      const whole = { link, stage: link, sweeps: sweepLink(tracks, link, largeBody) };
      const span = { enter: 0, exit: tracks.length[link] };
      meetings.set(link, [{ foe: whole, spans: [span, span, span, span] }]);
      for (const [at, crossing] of crossings.entries()) this.measureZebra(link, whole.sweeps[0], crossing, strips[at]);
      const own = tracks.secondStage[link] === NONE ? [whole] : this.stagesOf(link);
      for (const part of own) {
        for (const other of parts.filter((earlier) => this.onOneLevel(link, earlier.link))) {
          const there = this.spansOf(part, other);
          if (there.every((each) => each === NO_SPAN)) continue;
          const back = spansBetween(other.sweeps, part.sweeps);
          const meeting: Meeting = { foe: other, spans: agreed(there, back) };
          meeting.mirror = { foe: part, spans: agreed(back, there), mirror: meeting };
          meetings.get(link)?.push(meeting);
          meetings.get(other.link)?.push(meeting.mirror);
        }
      }
      parts.push(...own);
    }
    return meetings;
  }

  private spansOf(part: Part, other: Part): Span[] {
    const { tracks, hasCyclists } = this;
    const spans = spansBetween(part.sweeps, other.sweeps);
    const mayFit = spans[0] !== NO_SPAN && tracks.runAbreast(part.link, other.link);
    if (!mayFit || !haveRoomAbreast(tracks, [part.link, other.link], hasCyclists)) return spans;
    return spans.map((span) => (span === spans[0] ? NO_SPAN : span));
  }

  private stagesOf(link: Track): Part[] {
    const stages = [link, this.tracks.secondStage[link]];
    return sweepStages(this.tracks, link).map((sweep, at) => ({ link, stage: stages[at], sweeps: [sweep, sweep] }));
  }

  private onOneLevel(a: Track, b: Track): boolean {
    const { lines } = this.tracks;
    return heightAbove(lines[a], lines[b]) < LEVEL_GAP && heightAbove(lines[b], lines[a]) < LEVEL_GAP;
  }

  private measureZebra(link: Track, sweep: Sweep, crossing: LaneIndex, strip: Sweep): void {
    const span = spanOf(sweep, strip);
    if (span === NO_SPAN) return;
    const { enter: near, exit: far } = spanOf(strip, sweep);
    const zone = { enter: span.enter, exit: span.exit, link, index: this.zebraCount++, near, far };
    this.zebras[link] = [...this.zebras[link], zone];
    this.zebras[crossing] = [...this.zebras[crossing], zone];
  }
}
