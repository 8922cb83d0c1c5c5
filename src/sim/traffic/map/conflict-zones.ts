import type { Polyline } from "../../../base/geometry/polyline.ts";
import { LEVEL_GAP } from "../../../model/network/lane-finder.ts";
import type { LaneIndex } from "../../../model/network/network.ts";
import { type DesignBody, NO_SPAN, type Span, type Sweep, spanOf, sweepCrossing, sweepLink } from "./sweeps.ts";
import type { Track, Tracks } from "./tracks.ts";

/** Where a link's sweep meets another's. Spans are listed by own size times two plus the other's size. */
interface Meeting {
  foe: Track;
  spans: Span[];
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
  /** By `variant`. */
  readonly enter: Float32Array;
  readonly exit: Float32Array;
  /** By link, and by the lane of a crossing. */
  readonly zebras: ZebraZone[][];
  zebraCount = 0;

  constructor(
    private readonly tracks: Tracks,
    private readonly largeBody: DesignBody | undefined,
  ) {
    const count = tracks.length.length;
    this.firstFork = new Int32Array(count);
    this.firstFoe = new Int32Array(count);
    this.end = new Int32Array(count);
    this.zebras = new Array<ZebraZone[]>(count).fill(NO_ZEBRAS);
    const [foes, enters, exits]: number[][] = [[], [], []];
    const owners: Track[] = [];
    const crossings = this.crossingsByJunction();
    for (const [junction, links] of this.linksByJunction()) {
      for (const [link, meetings] of this.measure(links, crossings.get(junction) ?? [])) {
        const isFork = ({ foe }: Meeting): boolean => tracks.from[foe] === tracks.from[link];
        const forks = meetings.filter(isFork);
        this.firstFork[link] = foes.length;
        this.firstFoe[link] = foes.length + forks.length;
        this.end[link] = foes.length + meetings.length;
        for (const { foe, spans } of [...forks, ...meetings.filter((meeting) => !isFork(meeting))]) {
          owners.push(link);
          foes.push(foe);
          enters.push(spans[0].enter, spans[1].enter, spans[2].enter, spans[3].enter);
          exits.push(spans[0].exit, spans[1].exit, spans[2].exit, spans[3].exit);
        }
      }
    }
    this.foe = Int32Array.from(foes);
    this.enter = Float32Array.from(enters);
    this.exit = Float32Array.from(exits);
    this.mirror = this.foe.map((foe, zone) => this.foe.indexOf(owners[zone], this.firstFork[foe]));
    this.yields = new Uint8Array(foes.length).map((_, zone) =>
      Number(tracks.linkOf(owners[zone]).yieldsTo.includes(foes[zone] - tracks.laneCount)),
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
    const sweeps = links.map((link) => sweepLink(tracks, link, largeBody));
    const strips = crossings.map((crossing) => sweepCrossing(tracks, crossing));
    const meetings = links.map((link): Meeting[] => {
      const whole = { enter: 0, exit: tracks.length[link] };
      return [{ foe: link, spans: [whole, whole, whole, whole] }];
    });
    for (const [a, link] of links.entries()) {
      for (const [at, crossing] of crossings.entries()) this.measureZebra(link, sweeps[a][0], crossing, strips[at]);
      for (let b = 0; b < a; b++) {
        if (!this.onOneLevel(link, links[b])) continue;
        const there = spansBetween(sweeps[a], sweeps[b]);
        if (there.every((span) => span === NO_SPAN)) continue;
        const back = spansBetween(sweeps[b], sweeps[a]);
        meetings[a].push({ foe: links[b], spans: agreed(there, back) });
        meetings[b].push({ foe: link, spans: agreed(back, there) });
      }
    }
    return new Map(links.map((link, at) => [link, meetings[at]]));
  }

  private onOneLevel(a: Track, b: Track): boolean {
    const { lines } = this.tracks;
    return heightAbove(lines[a], lines[b]) < LEVEL_GAP && heightAbove(lines[b], lines[a]) < LEVEL_GAP;
  }

  private measureZebra(link: Track, sweep: Sweep, crossing: LaneIndex, strip: Sweep): void {
    const span = spanOf(sweep, strip);
    if (span === NO_SPAN) return;
    const { enter: near, exit: far } = spanOf(strip, sweep);
    const zone = { ...span, link, index: this.zebraCount++, near, far };
    this.zebras[link] = [...this.zebras[link], zone];
    this.zebras[crossing] = [...this.zebras[crossing], zone];
  }
}
