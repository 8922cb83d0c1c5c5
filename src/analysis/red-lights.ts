import type { PointOnLine } from "../base/geometry/polyline.ts";
import { stopLineSetback } from "../model/network/bike-box.ts";
import { allowedOn } from "../model/network/cycle-links.ts";
import { LEVEL_GAP, laneFinder, pointOnLane } from "../model/network/lane-finder.ts";
import { type EdgeIndex, type Lane, type Link, type Network, NONE } from "../model/network/network.ts";
import { signalOffsets } from "../model/network/traffic-light.ts";
import { type ClassMask, permits } from "../model/network/vehicle-class.ts";
import { classOf } from "../model/scenario/rider.ts";
import { riddenKindOf } from "../model/vehicles/kinds.ts";
import { KerbWatch } from "./kerb-watch.ts";
import { frontsApart, isPedestrian, type SignalLetters, type Timed, type UserState } from "./moment.ts";

export interface RedLightCrossing {
  time: number;
  light: string;
  x: number;
  y: number;
}

/** Red, and red with amber. */
const RED = new Set([..."ru"].map((letter) => letter.charCodeAt(0)));
/** Metres around the rider in which stop lines are looked for, and beside a lane that still count as on it. */
const SEARCH_RANGE = 20;
const MARGIN = 0.3;

/** Metres of the line of a second stage: ahead of where cyclists wait, past the paint, and to either side, past the box. */
const SECOND_LINE = { ahead: 0.35, reach: 3 };

interface StopLine extends PointOnLine {
  lane: Lane;
}

/** A stop line that was crossed, with what each way on from it showed then. Those of the rider's lane come first. */
interface Entry extends RedLightCrossing {
  edge: EdgeIndex;
  ways: { to: EdgeIndex; isRed: boolean; isOwn: boolean }[];
  /** Where it leads to a two-stage turn: the lines of the second stages, and those of them that were crossed at red. */
  secondLines: SecondLine[];
}

interface SecondLine extends PointOnLine {
  link: Link;
  ranRed?: RedLightCrossing;
}

function aheadOf(line: PointOnLine, { x, y }: UserState): number {
  return (x - line.x) * Math.cos(line.heading) + (y - line.y) * Math.sin(line.heading);
}

function asideOf(line: PointOnLine, { x, y }: UserState): number {
  return Math.abs((y - line.y) * Math.cos(line.heading) - (x - line.x) * Math.sin(line.heading));
}

function crosses(line: PointOnLine, reach: number, before: UserState, after: UserState): boolean {
  const isOver = aheadOf(line, before) < 0 && aheadOf(line, after) >= 0;
  return isOver && asideOf(line, after) < reach && Math.abs(line.z - after.z) < LEVEL_GAP;
}

const classOfRider = ({ shape }: UserState): ClassMask => classOf(riddenKindOf(shape));

/** Finds where the rider's front crossed their own stop line while their own signal for the way they then took was red, or stepped onto a crossing at red. */
export class RedLightWatch {
  readonly crossings: RedLightCrossing[] = [];
  private readonly offsets: Int32Array;
  private lines: StopLine[] = [];
  private searchedAt: UserState | undefined;
  private entry: Entry | undefined;
  private kerbs: KerbWatch<RedLightCrossing> | undefined;

  constructor(private readonly network: Network) {
    this.offsets = signalOffsets(network.lights);
  }

  ride(before: UserState, { time, state }: Timed, letterOf: SignalLetters): void {
    if (this.network.lights.length === 0) return;
    if (isPedestrian(state)) {
      this.walk(before, { time, state }, letterOf);
      return;
    }
    for (const line of this.entry?.secondLines ?? []) {
      if (!crosses(line, SECOND_LINE.reach, before, state)) continue;
      const light = this.network.lights[line.link.light].id;
      line.ranRed = this.isRed(line.link, letterOf) ? { time, light, x: state.x, y: state.y } : undefined;
    }
    const crossed = this.linesNear(state).filter((line) => crosses(line, line.lane.width / 2 + MARGIN, before, state));
    if (crossed.length === 0) return;
    const [{ lane }] = crossed.sort((a, b) => asideOf(a, state) - asideOf(b, state));
    // Whoever backs up and crosses the same line again enters only once.
    if (this.entry?.edge !== lane.edge) this.settle();
    this.entry = this.entryFrom(lane, time, state, letterOf);
  }

  /** The rider is on this road. */
  arrive(edge: EdgeIndex): void {
    if (this.entry && edge !== this.entry.edge) this.settle(edge);
  }

  /** Without a known way on, it takes a lane whose every signal was red. */
  settle(exit?: EdgeIndex): void {
    if (!this.entry) return;
    const { time, light, x, y, ways, secondLines } = this.entry;
    this.entry = undefined;
    const taken = ways.find(({ to }) => to === exit);
    if (taken?.isRed ?? ways.every(({ isOwn, isRed }) => isRed || !isOwn)) this.crossings.push({ time, light, x, y });
    const turns = secondLines.filter(({ link }) => exit === undefined || this.network.lanes[link.to].edge === exit);
    this.crossings.push(...turns.flatMap(({ ranRed }) => ranRed ?? []).slice(0, 1));
  }

  private walk(before: UserState, { time, state }: Timed, letterOf: SignalLetters): void {
    this.kerbs ??= new KerbWatch(this.network);
    const atRed = this.kerbs.walk(before, state, (link) =>
      this.isRed(link, letterOf)
        ? { time, light: this.network.lights[link.light].id, x: state.x, y: state.y }
        : undefined,
    );
    if (atRed) this.crossings.push(atRed);
  }

  private isRed({ light, signal }: Link, letterOf: SignalLetters): boolean {
    return light !== NONE && RED.has(letterOf(this.offsets[light] + signal));
  }

  /**
   * A cyclist in the cars' lane goes by their signal only on a SUMO map without a bike box, where that lane may have arrows of
   * its own. Elsewhere, and wherever one lane has links for both, the links that are open to the rider count.
   */
  private entryFrom(lane: Lane, time: number, rider: UserState, letterOf: SignalLetters): Entry {
    const { network } = this;
    const { lanes, links, edges, lights } = network;
    const neighbours = edges[lane.edge].lanes.filter((index) => lanes[index] !== lane);
    const all = [...lane.links, ...neighbours.flatMap((index) => lanes[index].links)].map((index) => links[index]);
    const light = lights[Math.max(...all.map((link) => link.light))];
    const open = all.filter((link) => permits(allowedOn(network, link), classOfRider(rider)));
    const isHere = ({ from }: Link): boolean => lanes[from] === lane;
    const goesByLane = !open.some(isHere) && light.arms.length === 0 && !lane.stopOffset && all.some(isHere);
    const counted = goesByLane || open.length === 0 ? all : open;
    const own = counted.some(isHere) ? counted.filter(isHere) : counted;
    const ways = [...counted, ...all].map((link) => ({
      to: lanes[link.to].edge,
      isRed: this.isRed(link, letterOf),
      isOwn: own.includes(link),
    }));
    const secondLines = open
      .flatMap(({ secondStage }) => (secondStage ? links[secondStage.link] : []))
      .map((link) => ({ ...pointOnLane(lanes[link.via[0]], SECOND_LINE.ahead), link }));
    return { time, light: light.id, x: rider.x, y: rider.y, edge: lane.edge, ways, secondLines };
  }

  private linesNear(rider: UserState): StopLine[] {
    const { searchedAt, network } = this;
    if (searchedAt && frontsApart(rider, searchedAt) < SEARCH_RANGE / 2) return this.lines;
    const { edges, lanes, links } = network;
    const isLit = (lane: Lane): boolean => lane.links.some((link) => links[link].light !== NONE);
    // Nobody escapes the light by riding in the buffer or the parking strip between two lanes.
    const hasLight = (lane: Lane): boolean =>
      edges[lane.edge].kind === "road" &&
      (lane.strip ? edges[lane.edge].lanes.some((other) => isLit(lanes[other])) : isLit(lane));
    this.searchedAt = rider;
    this.lines = laneFinder(network)
      .near(rider.x, rider.y, SEARCH_RANGE, hasLight)
      .map((hit) => network.lanes[hit.lane])
      .map((lane) => ({ ...pointOnLane(lane, lane.length - stopLineSetback(lane, classOfRider(rider))), lane }));
    return this.lines;
  }
}
