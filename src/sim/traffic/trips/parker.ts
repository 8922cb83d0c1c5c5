import { Activity, Manoeuvre } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { berthsOn, KERB_MARGIN, kerbOffset } from "../parking/berths.ts";
import { manoeuvresOf, PARKING_SPEED } from "../parking/manoeuvres.ts";
import { runsFor, swingsAcross } from "../parking/path.ts";
import { usualOffset } from "../position/line.ts";
import { Abreast, carriesVehicles } from "../sideways/beside.ts";
import { Gap, PRESSING, RELAXED } from "../sideways/gap.ts";
import type { Traffic } from "../state/traffic.ts";

/** Metres between the offsets of the front and the tail, or from a line, that count as none. */
const STRAIGHT = 0.05;
/** Metres short of the halt at which the way in ends, since a vehicle may come to rest there. */
const SHORT = 0.3;

/** Decides when and how vehicles get into their parking places and out of them. */
export class Parker {
  private readonly gap: Gap;
  private readonly there = new Abreast();

  constructor(private readonly traffic: Traffic) {
    this.gap = new Gap(traffic);
  }

  /** Drives in where the kerb before the place is free, and otherwise backs in once it has stopped level with the place. */
  pullIn(vehicle: Entity): void {
    const { traffic } = this;
    const { Drive, Way, Body, Sideways, tracks } = traffic;
    const [lane, position, length] = [Drive.track[vehicle], Drive.position[vehicle], Body.length[vehicle]];
    const inLane = Math.min(0, KERB_MARGIN - (tracks.width[lane] - Body.width[vehicle]) / 2);
    const kerb = Sideways.parking[vehicle] ? kerbOffset(traffic, vehicle, lane) : inLane;
    const offset = Sideways.offset[vehicle];
    if (Sideways.manoeuvre[vehicle] || Sideways.pass[vehicle] || Math.abs(offset - kerb) < STRAIGHT) return;
    if (Math.abs(offset - Sideways.tail[vehicle]) > STRAIGHT) return;
    const { tight, easy } = runsFor(length, kerb - offset);
    const toPlace = Way.haltAt[vehicle] - Drive.odometer[vehicle] - SHORT;
    if (Drive.activity[vehicle] === Activity.dwelling) {
      const run = Math.min(tight, tracks.length[lane] - position);
      if (Sideways.parking[vehicle] && run > length && this.canDrawPast(vehicle, run))
        manoeuvresOf(traffic).begin(vehicle, Manoeuvre.backIn, kerb, run, true);
      return;
    }
    const isTight = toPlace < (tight + easy) / 2;
    const wouldDart =
      swingsAcross(Body.width[vehicle], kerb - offset, isTight) && Drive.speed[vehicle] > PARKING_SPEED.back;
    if (toPlace > easy || toPlace < tight - 1 || wouldDart) return;
    const isKerbTaken = berthsOn(traffic, lane).some(
      (berth) =>
        berth.vehicle !== vehicle &&
        Drive.position[berth.vehicle] > position - length / 2 &&
        Drive.position[berth.vehicle] < position + toPlace &&
        berth.front < position + toPlace,
    );
    if (isKerbTaken || (Sideways.parking[vehicle] && !this.canCrossOuterLanes(vehicle, 0))) return;
    manoeuvresOf(traffic).begin(vehicle, Manoeuvre.forwardIn, kerb, toPlace, isTight);
  }

  /** False while it has to wait for a gap. */
  pullOut(vehicle: Entity): boolean {
    const { traffic } = this;
    const { Drive, Body, Sideways, tracks } = traffic;
    const [lane, position] = [Drive.track[vehicle], Drive.position[vehicle]];
    const line = usualOffset(traffic, vehicle, lane);
    const across = line - Sideways.offset[vehicle];
    if (Sideways.parking[vehicle] && Math.abs(Sideways.offset[vehicle]) >= tracks.width[lane] / 2) {
      const { leastSpeed, leaderGap } = this.gap.for(vehicle, 0).survey(lane, position, RELAXED);
      if (leastSpeed > 0 || leaderGap < 0.5 || !this.canCrossOuterLanes(vehicle, 0)) return false;
    }
    Sideways.parking[vehicle] = 0;
    Sideways.target[vehicle] = line;
    if (Math.abs(across) < STRAIGHT) return true;
    const { tight, easy } = runsFor(Body.length[vehicle], across);
    const isTight =
      position + easy > tracks.length[lane] ||
      berthsOn(traffic, lane).some(({ front, rear }) => front > position && rear < position + tight);
    manoeuvresOf(traffic).begin(vehicle, Manoeuvre.out, line, easy, isTight);
    return true;
  }

  private canDrawPast(vehicle: Entity, run: number): boolean {
    const { Drive } = this.traffic;
    const { leaderGap } = this.gap.for(vehicle, 0).survey(Drive.track[vehicle], Drive.position[vehicle], PRESSING);
    return leaderGap > run + 0.5 && [0, run / 2, run].every((ahead) => this.canCrossOuterLanes(vehicle, ahead));
  }

  private canCrossOuterLanes(vehicle: Entity, ahead: number): boolean {
    const { traffic } = this;
    const { tracks, Drive } = traffic;
    for (
      let lane = tracks.outer[Drive.track[vehicle]];
      lane !== NONE && carriesVehicles(tracks, lane);
      lane = tracks.outer[lane]
    ) {
      const { position } = this.there.measure(traffic, vehicle, lane, false);
      if (!this.gap.for(vehicle, 0).survey(lane, position + ahead, PRESSING).fits) return false;
    }
    return true;
  }
}
