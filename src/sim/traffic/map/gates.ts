import { pointAlong, polylineLength } from "../../../base/geometry/polyline.ts";
import { bikeBoxOn } from "../../../model/network/bike-box.ts";
import { NONE } from "../../../model/network/network.ts";
import { isGreen } from "../../../model/network/traffic-light.ts";
import { type ClassMask, permits, VehicleClass } from "../../../model/network/vehicle-class.ts";
import { type ConflictZones, variant } from "./conflict-zones.ts";
import type { Overlays } from "./overlays.ts";
import { LEAD_IN } from "./sweeps.ts";
import type { Track, Tracks } from "./tracks.ts";

/** Metres that a stop line moves back, at most, for the sake of large vehicles. */
const SETBACK_FOR_LARGE = 3;
/** Metres that a waiting place inside a junction moves back, at most, for a stream that crosses just before it. */
const WAITING_SETBACK = 2.5;
/** Metres of a lane that is too short to wait on, so that the junctions at its ends form a cluster. */
const NO_ROOM = 5;

/** What it takes to pass a link. */
export enum Duty {
  /** Nothing: it has no light, no zebra and no foe. */
  none = 0,
  booking = 1,
  /** A booking and room behind the junction, because a vehicle that stood in it would block others. */
  keepClear = 2,
}

/** Where vehicles wait on each link, and when they have left it. Positions count from the link's start. */
export class Gates {
  readonly duty: Uint8Array;
  /** Where a front waits without a booking: at the stop line, or before it where others sweep across that. */
  readonly holdAt: Float32Array;
  /** By lane: the last metres of it that streams in the junction sweep across. */
  readonly sweptEnd: Float32Array;
  /** Metres by which the furthest `Lane.stopOffset` sets a line back. */
  readonly mostSetback: number = 0;
  /** Where the `setbackClasses` wait instead. */
  private readonly setbackAt: Float32Array;
  private readonly setbackClasses: Int32Array;
  /** Where a front may wait inside the junction, or infinity. */
  readonly waitAt: Float32Array;
  /** A rear past this blocks no crossing stream. */
  readonly clearAt: Float32Array;
  /** A rear past this has nothing more to do with the link. */
  readonly releaseAt: Float32Array;
  /** Whether it gives way to some foe, and whether some foe crosses it rather than merges. */
  readonly isMinor: Uint8Array;
  readonly isCrossed: Uint8Array;

  constructor(
    private readonly tracks: Tracks,
    private readonly zones: ConflictZones,
    private readonly overlays: Overlays,
  ) {
    const count = tracks.length.length;
    this.duty = new Uint8Array(count);
    this.holdAt = new Float32Array(count);
    this.sweptEnd = new Float32Array(count);
    this.setbackAt = new Float32Array(count);
    this.setbackClasses = new Int32Array(count);
    this.waitAt = new Float32Array(count).fill(Number.POSITIVE_INFINITY);
    this.clearAt = new Float32Array(count);
    this.releaseAt = new Float32Array(count);
    this.isMinor = new Uint8Array(count);
    this.isCrossed = new Uint8Array(count);
    for (const link of tracks.exits.flat()) {
      this.measure(link);
      this.duty[link] = this.dutyOf(link);
      this.waitAt[link] = this.waitingPlace(link);
      this.mostSetback = Math.max(this.mostSetback, this.setLineBack(link));
      if (this.hasCyclistsLine(link)) this.holdAt[link] = this.cyclistsLine(link);
    }
  }

  /** Where the front of a vehicle of this class waits without a booking. */
  lineFor(link: Track, vehicleClass: ClassMask): number {
    return this.setbackClasses[link] & vehicleClass ? this.setbackAt[link] : this.holdAt[link];
  }

  /** Whether those on two links come along the same road, from either end. */
  isAlongside(link: Track, other: Track): boolean {
    return Math.abs(Math.cos(this.approachHeading(link) - this.approachHeading(other))) > 0.7;
  }

  /** Whether cyclists are meant to wait at the very line: in a bike box, or where they have ways of their own. */
  private hasCyclistsLine(link: Track): boolean {
    const { network, allow, from, edge, exits, isCycleWay } = this.tracks;
    if (!permits(allow[link], VehicleClass.bicycle)) return false;
    const hasBox = network.edges[edge[from[link]]].lanes.some((lane) => bikeBoxOn(network, network.lanes[lane]) > 0);
    return hasBox || exits[from[link]].some((exit) => isCycleWay[exit]);
  }

  /** They leave room only for those large vehicles that turn beside them while they have red. */
  private cyclistsLine(link: Track): number {
    const { tracks, zones } = this;
    const { light, signal } = tracks.linkOf(link);
    const phases = tracks.network.lights[light]?.programs.flatMap((program) => program.phases) ?? [];
    let line = 0;
    for (let zone = zones.firstFoe[link]; zone < zones.end[link]; zone++) {
      const foe = zones.foe[zone];
      const isBeside = tracks.edge[tracks.from[foe]] === tracks.edge[tracks.from[link]] && !tracks.isUTurn[foe];
      const goesAlone = phases.some(
        ({ state }) => isGreen(state[tracks.linkOf(foe).signal]) && !isGreen(state[signal]),
      );
      line = Math.min(line, zones.enter[variant(zone, 0, Number(isBeside && goesAlone))]);
    }
    return Math.max(line, this.holdAt[link]);
  }

  private setLineBack(link: Track): number {
    const lane = this.tracks.from[link];
    const { stopOffset } = this.tracks.network.lanes[lane];
    if (!stopOffset) return 0;
    const metres = stopOffset.metres / this.tracks.stated[lane];
    this.setbackAt[link] = Math.min(this.holdAt[link], -metres);
    this.setbackClasses[link] = stopOffset.classes;
    return metres;
  }

  private measure(link: Track): void {
    const { tracks, zones } = this;
    let hold = Math.min(0, ...zones.zebras[link].map(({ enter }) => Math.max(enter, -SETBACK_FOR_LARGE)));
    let clear = 0;
    for (let zone = zones.firstFoe[link]; zone < zones.end[link]; zone++) {
      const isMerge = tracks.merge(link, zones.foe[zone]);
      for (let at = variant(zone, 0, 0); at <= variant(zone, 1, 1); at++) {
        // Where the lanes overlap all along, waiting further back does not help.
        const enter = zones.enter[variant(zone, 0, 0)] > -LEAD_IN ? zones.enter[at] : 0;
        hold = Math.min(hold, at === variant(zone, 0, 0) ? enter : Math.max(enter, -SETBACK_FOR_LARGE));
        clear = Math.max(clear, isMerge ? tracks.length[link] : zones.exit[at]);
      }
      if (zones.yields[zone]) this.isMinor[link] = 1;
      if (!isMerge) this.isCrossed[link] = 1;
    }
    this.holdAt[link] = hold;
    this.sweptEnd[tracks.from[link]] = Math.max(this.sweptEnd[tracks.from[link]], -hold);
    this.clearAt[link] = clear;
    this.releaseAt[link] = Math.max(clear, tracks.length[link]) + 0.5;
  }

  private dutyOf(link: Track): number {
    const { tracks, zones } = this;
    const { keepClear, state } = tracks.linkOf(link);
    const isInCluster = zones.firstFoe[link] < zones.end[link] && tracks.length[tracks.to[link]] < NO_ROOM;
    if (keepClear && state !== "Z" && (this.isCrossed[link] || this.isMinor[link] || isInCluster))
      return Duty.keepClear;
    const isFree =
      tracks.secondStage[link] === NONE &&
      zones.firstFoe[link] === zones.end[link] &&
      zones.zebras[link].length === 0 &&
      tracks.signal[link] === NONE &&
      tracks.twin[tracks.to[link]] === NONE &&
      this.overlays[tracks.to[link]] === undefined &&
      !"sw".includes(state);
    return isFree ? Duty.none : Duty.booking;
  }

  /** The net's own waiting place, moved back until the streams that one waits for there pass it. */
  private waitingPlace(link: Track): number {
    const { tracks, zones } = this;
    const { via } = tracks.linkOf(link);
    if (via.length < 2 || this.duty[link] === Duty.none) return Number.POSITIVE_INFINITY;
    const stated = tracks.network.lanes[via[0]].length;
    if (tracks.secondStage[link] !== NONE) return stated;
    let place = stated;
    for (let zone = zones.firstFoe[link]; zone < zones.end[link]; zone++) {
      const enter = zones.enter[variant(zone, 0, 0)];
      const isAlongside = this.isAlongside(link, zones.stage[zone]);
      if (zones.yields[zone] && (isAlongside || enter > stated - WAITING_SETBACK)) place = Math.min(place, enter);
    }
    for (const { enter } of zones.zebras[link]) if (enter > stated - WAITING_SETBACK) place = Math.min(place, enter);
    return place > this.holdAt[link] + 1 ? place : Number.POSITIVE_INFINITY;
  }

  private approachHeading(link: Track): number {
    const line = this.tracks.lines[this.tracks.from[link]];
    return pointAlong(line, polylineLength(line)).heading;
  }
}
