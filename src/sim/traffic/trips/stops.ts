import { Activity } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { stoppingDistance } from "../following/kinematics.ts";
import { berthsIfFull, freePlace, gapFor } from "../parking/berths.ts";
import { itineraryOf, restartWay } from "../position/way.ts";
import type { PlannedStop } from "../state/lane-plan.ts";
import { definePart, type Traffic } from "../state/traffic.ts";
import { Parker } from "./parker.ts";

/** Metres before its stop within which a standing vehicle has reached it. */
const AT_STOP = 0.3;
/** Metres before its stop from which a vehicle prepares for it. */
const APPROACH = 80;
/** Seconds that coming to rest at a stop takes from the speed that counts as waiting, at most. */
const CREEPING = 2;
/** Seconds that a vehicle waits for a full parking area before it parks next to it. */
const PATIENCE = 120;

/** The last moment of rolling up to a stop is no waiting. */
function forgetCreeping({ TripLog }: Traffic, vehicle: Entity): void {
  const standing = TripLog.standing[vehicle];
  TripLog.standing[vehicle] = 0;
  if (standing === 0 || standing > CREEPING) return;
  TripLog.waitingTime[vehicle] -= standing;
  TripLog.waitingCount[vehicle]--;
}

/** Takes vehicles to their stops, keeps them there, and lets them go on. */
export const stopsOf = definePart((traffic) => {
  const { Drive, Driver, Way, Sideways, step } = traffic;
  const parker = new Parker(traffic);

  function attend(vehicle: Entity): void {
    const isNear = Way.haltAt[vehicle] - Drive.odometer[vehicle] < APPROACH;
    if (isNear && Drive.activity[vehicle] !== Activity.none) attendNearHalt(vehicle);
  }

  function attendNearHalt(vehicle: Entity): void {
    const itinerary = itineraryOf(traffic, vehicle);
    const stop = itinerary.stops[0];
    if (!stop || stop.leg !== Way.leg[vehicle] || stop.lane !== Drive.track[vehicle]) return;
    if (Drive.activity[vehicle] === Activity.dwelling) {
      if (traffic.time >= traffic.Trip.leaveAt[vehicle] - 1e-6) leave(vehicle);
      else if (Sideways.parking[vehicle]) parker.pullIn(vehicle);
      return;
    }
    if (stop.parking && !Sideways.parking[vehicle] && !choosePlace(vehicle, stop)) return;
    if (Sideways.parking[vehicle] || stop.isInLane) parker.pullIn(vehicle);
    if (!hasReached(vehicle, stop)) return;
    const isOpenEnded = stop.duration === undefined && stop.until === undefined;
    traffic.Trip.leaveAt[vehicle] = isOpenEnded
      ? Infinity
      : Math.max(traffic.time + (stop.duration ?? 0), stop.until ?? 0);
    Drive.activity[vehicle] = Activity.dwelling;
    traffic.awake.wake(vehicle);
    Drive.acceleration[vehicle] = 0;
    Way.haltAt[vehicle] = Drive.odometer[vehicle];
    forgetCreeping(traffic, vehicle);
  }

  /** False while it waits in the lane for a place, far enough back for those inside to pull out. */
  function choosePlace(vehicle: Entity, stop: PlannedStop): boolean {
    if (Sideways.pass[vehicle] || Sideways.manoeuvre[vehicle]) return true;
    const length = traffic.Body.length[vehicle];
    const position = Drive.position[vehicle];
    const laneStartAt = Drive.odometer[vehicle] - position;
    const earliest = position + stoppingDistance(Drive.speed[vehicle], Driver.decel[vehicle], step) - AT_STOP;
    const isPatient = traffic.TripLog.standing[vehicle] < PATIENCE;
    const rearmost = isPatient ? berthsIfFull(traffic, stop).at(-1) : undefined;
    const waitAt = rearmost ? rearmost.rear - Driver.minGap[vehicle] - gapFor(length) : -Infinity;
    traffic.awake.wake(vehicle);
    if (waitAt >= earliest) {
      Way.haltAt[vehicle] = laneStartAt + waitAt;
      return false;
    }
    const place = freePlace(traffic, length, stop, earliest, position);
    Way.haltAt[vehicle] = laneStartAt + (place ?? stop.endPos);
    if (place === undefined) return true;
    Sideways.parking[vehicle] = 1;
    Sideways.busy[vehicle] = 1;
    return true;
  }

  /** At its place, or within the stop and behind one who has stopped there too. */
  function hasReached(vehicle: Entity, stop: PlannedStop): boolean {
    if (Drive.speed[vehicle] > 0) return false;
    if (Way.haltAt[vehicle] - Drive.odometer[vehicle] < AT_STOP) return true;
    const leader = Drive.heldBy[vehicle];
    const isBehindStopped =
      leader !== NONE && Drive.activity[leader] === Activity.dwelling && Drive.acceleration[vehicle] <= 0;
    return isBehindStopped && !stop.parking && Drive.position[vehicle] >= stop.startPos;
  }

  function leave(vehicle: Entity): void {
    const itinerary = itineraryOf(traffic, vehicle);
    const endsHere =
      itinerary.stops.length === 1 &&
      Way.leg[vehicle] === itinerary.plan.edges.length - 1 &&
      traffic.Trip.arrivalPos[vehicle] <= itinerary.stops[0].endPos;
    if (Sideways.manoeuvre[vehicle]) return;
    const isAtKerb = Sideways.parking[vehicle] || itinerary.stops[0].isInLane;
    if (isAtKerb && !endsHere && !parker.pullOut(vehicle)) return;
    if (endsHere) traffic.Trip.arrivalPos[vehicle] = Drive.position[vehicle];
    itinerary.stops.shift();
    Drive.activity[vehicle] = Activity.driving;
    restartWay(traffic, vehicle);
  }

  return { attend };
});
