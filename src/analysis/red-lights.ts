import type { PointOnLine } from "../base/geometry/polyline.ts";
import { LEVEL_GAP, laneFinder, pointOnLane } from "../model/network/lane-finder.ts";
import { type EdgeIndex, type Lane, type Network, NONE } from "../model/network/network.ts";
import { signalOffsets } from "../model/network/traffic-light.ts";
import type { SignalLetters, Timed, UserState } from "./moment.ts";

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

interface StopLine extends PointOnLine {
  lane: Lane;
}

/** A stop line that was crossed, with what each way on from it showed then. Those of the rider's lane come first. */
interface Entry extends RedLightCrossing {
  edge: EdgeIndex;
  ways: { to: EdgeIndex; isRed: boolean; isOwn: boolean }[];
}

function aheadOf(line: StopLine, { x, y }: UserState): number {
  return (x - line.x) * Math.cos(line.heading) + (y - line.y) * Math.sin(line.heading);
}

function asideOf(line: StopLine, { x, y }: UserState): number {
  return Math.abs((y - line.y) * Math.cos(line.heading) - (x - line.x) * Math.sin(line.heading));
}

/** Finds where the rider's front crossed a stop line while the signal for the way it then took was red. */
export class RedLightWatch {
  readonly crossings: RedLightCrossing[] = [];
  private readonly offsets: Int32Array;
  private lines: StopLine[] = [];
  private searchedAt: UserState | undefined;
  private entry: Entry | undefined;

  constructor(private readonly network: Network) {
    this.offsets = signalOffsets(network.lights);
  }

  ride(before: UserState, { time, state }: Timed, letterOf: SignalLetters): void {
    const crossed = this.linesNear(state).filter(
      (line) =>
        aheadOf(line, before) < 0 &&
        aheadOf(line, state) >= 0 &&
        asideOf(line, state) < line.lane.width / 2 + MARGIN &&
        Math.abs(line.z - state.z) < LEVEL_GAP,
    );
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
    const { time, light, x, y, ways } = this.entry;
    this.entry = undefined;
    const taken = ways.find(({ to }) => to === exit);
    if (taken?.isRed ?? ways.every(({ isOwn, isRed }) => isRed || !isOwn)) this.crossings.push({ time, light, x, y });
  }

  private entryFrom(lane: Lane, time: number, { x, y }: UserState, letterOf: SignalLetters): Entry {
    const { lanes, links, edges, lights } = this.network;
    const neighbours = edges[lane.edge].lanes.filter((index) => lanes[index] !== lane);
    const all = [...lane.links, ...neighbours.flatMap((index) => lanes[index].links)].map((index) => links[index]);
    const ways = all.map(({ from, to, light, signal }) => ({
      to: lanes[to].edge,
      isRed: light !== NONE && RED.has(letterOf(this.offsets[light] + signal)),
      isOwn: lanes[from] === lane,
    }));
    const light = lights[Math.max(...lane.links.map((index) => links[index].light))].id;
    return { time, light, x, y, edge: lane.edge, ways };
  }

  private linesNear(rider: UserState): StopLine[] {
    const { searchedAt, network } = this;
    if (searchedAt && Math.hypot(rider.x - searchedAt.x, rider.y - searchedAt.y) < SEARCH_RANGE / 2) return this.lines;
    const hasLight = (lane: Lane): boolean =>
      network.edges[lane.edge].kind === "road" && lane.links.some((link) => network.links[link].light !== NONE);
    this.searchedAt = rider;
    this.lines = laneFinder(network)
      .near(rider.x, rider.y, SEARCH_RANGE, hasLight)
      .map((hit) => network.lanes[hit.lane])
      .map((lane) => ({ ...pointOnLane(lane, lane.length), lane }));
    return this.lines;
  }
}
