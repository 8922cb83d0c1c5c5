import { Activity, Heed, Manoeuvre, Pass, Rest } from "../../../../components/traffic.ts";
import { attach, type Entity } from "../../../base/ecs/world.ts";
import type { Random } from "../../../base/random.ts";
import { NONE } from "../../../model/network/network.ts";
import { VehicleClass } from "../../../model/network/vehicle-class.ts";
import { ridesAtKerb } from "../../../model/vehicles/class-traits.ts";
import { spawnRoadUser } from "../../world/road-users.ts";
import { grantsOf } from "../booking/grants.ts";
import { speedOn } from "../booking/timing.ts";
import { attachManner } from "../driving/manner.ts";
import { plannedDecel } from "../following/kinematics.ts";
import { Size, sizeOf } from "../map/sweeps.ts";
import { direct } from "../orders/orders.ts";
import { parkAt } from "../parking/berths.ts";
import { usualOffset } from "../position/line.ts";
import { publish, publishPlace } from "../position/publish.ts";
import { appendPassage, itineraryOf, noteSettling, restartWay } from "../position/way.ts";
import { Grant } from "../state/passages.ts";
import { NO_ORDERS, policyUnder } from "../state/policy.ts";
import { trafficStatistics } from "../state/statistics.ts";
import type { Traffic } from "../state/traffic.ts";
import type { Applicant, Entry } from "./entry.ts";

const FREE_DRIVER = policyUnder(NO_ORDERS);

function arrivalPosition(
  traffic: Traffic,
  { departure, plan, stops }: Applicant,
  entry: Entry,
  random: Random,
): number {
  const lastLeg = plan.edges.length - 1;
  const length = traffic.tracks.length[plan.lanesOf(lastLeg)[0]];
  const wanted = departure.ends.arrivalPos ?? "max";
  const lastStop = stops.at(-1);
  const earliest = Math.max(lastLeg === 0 ? entry.position : 0, lastStop?.leg === lastLeg ? lastStop.endPos : 0);
  if (wanted === "max") return Infinity;
  if (wanted === "center") return Math.max(earliest, length / 2);
  if (wanted === "random") return earliest + random() * (length - earliest);
  return Math.max(earliest, traffic.tracks.positionOn(plan.lanesOf(lastLeg)[0], wanted));
}

function attachComponents(traffic: Traffic, vehicle: Entity, { departure }: Applicant, entry: Entry): void {
  const { world, Driver, Drive, Way, Request, Sideways, TripLog } = traffic;
  const { type, speedFactor } = departure;
  const { minGap, accel, decel, tau } = type;
  attach(world, vehicle, Driver, {
    minGap,
    accel,
    decel: plannedDecel(type),
    emergencyDecel: Math.max(decel, type.emergencyDecel),
    tau,
    topSpeed: Math.min(type.maxSpeed, type.desiredMaxSpeed * speedFactor),
    speedFactor,
    vehicleClass: VehicleClass[type.vehicleClass],
    size: sizeOf(type),
    cyclist: Number(ridesAtKerb(VehicleClass[type.vehicleClass]) && sizeOf(type) === Size.standard),
  });
  attachManner(traffic, vehicle, departure);
  attach(world, vehicle, traffic.Policy, FREE_DRIVER);
  attach(world, vehicle, Drive, {
    activity: Activity.driving,
    rest: Rest.none,
    track: entry.lane,
    position: entry.position,
    odometer: 0,
    settleAt: 0,
    speed: entry.speed,
    acceleration: 0,
    aim: 0,
    desiredSpeed: speedOn(traffic, vehicle, entry.lane),
    ahead: NONE,
    behind: NONE,
    heldBy: NONE,
  });
  const arrivalSpeed = Math.max(0.1, departure.ends.arrivalSpeed ?? Infinity);
  const unplanned = {
    lastLane: NONE,
    lastLeg: 0,
    horizonAt: 0,
    clearedTo: 0,
    closed: 0,
    haltAt: Infinity,
    arriveAt: Infinity,
  };
  attach(world, vehicle, Way, { leg: 0, first: NONE, next: NONE, last: NONE, gate: NONE, arrivalSpeed, ...unplanned });
  attach(world, vehicle, traffic.LaneNeed, {
    lane: NONE,
    across: 0,
    changeBy: 0,
    queue: 0,
    innerUntil: 0,
    outerUntil: 0,
  });
  attach(world, vehicle, Request, {
    refusal: 0,
    link: NONE,
    foe: NONE,
    waited: 0,
    fullLane: NONE,
    lastFoe: NONE,
    squeezes: 0,
  });
  // As in SUMO, a cyclist who starts from rest stands in the middle of the lane.
  const target = usualOffset(traffic, vehicle, entry.lane);
  const offset = entry.speed > 0 ? target : Math.max(0, target);
  const idle = { aside: 0, pass: Pass.none, passEnd: 0, parking: 0, wish: NONE, calmUntil: 0, moveOverAt: 0 };
  attach(world, vehicle, Sideways, {
    offset,
    tail: offset,
    rate: 0,
    tailRate: 0,
    target,
    busy: Number(offset !== target),
    ...idle,
    manoeuvre: Manoeuvre.none,
    overrun: 0,
    overrunRate: 0,
  });
  attach(world, vehicle, TripLog, { standing: 0, waitingTime: 0, waitingCount: 0, stopTime: 0, timeLoss: 0 });
}

/** A tail that reaches back into a junction is booked there, as if the vehicle had come through. */
function bookTail(traffic: Traffic, vehicle: Entity, { lane, position }: Entry): void {
  const { tracks, gates, Body } = traffic;
  const link = tracks.straightest(tracks.entries[lane]);
  if (link === NONE || position - Body.length[vehicle] + tracks.length[link] >= gates.releaseAt[link] - 0.5) return;
  const passage = appendPassage(traffic, vehicle, link, -position - tracks.length[link]);
  traffic.passages.enter(passage);
  grantsOf(traffic).grant(passage, Grant.full);
}

/** Puts a vehicle on the road. May replace the arrays of every store. */
export function admit(traffic: Traffic, applicant: Applicant, entry: Entry, random: Random): void {
  const { world } = traffic;
  const { departure, plan, stops } = applicant;
  const { name, colour, type } = departure;
  const { shape, length, width, height } = type;
  const vehicle = spawnRoadUser(world, { name, typeName: type.id, shape, colour, length, width, height });
  attachComponents(traffic, vehicle, applicant, entry);
  while (traffic.itineraries.length <= vehicle) traffic.itineraries.push(undefined);
  traffic.itineraries[vehicle] = { departure, plan, stops };
  attach(world, vehicle, traffic.Trip, {
    leaveAt: 0,
    arrivalPos: arrivalPosition(traffic, applicant, entry, random),
    depart: world.time,
    departLane: entry.lane,
    departPos: entry.position * traffic.tracks.stated[entry.lane],
    departSpeed: entry.speed,
  });
  traffic.end = Math.max(traffic.end, vehicle + 1);
  traffic.awake.add(vehicle);
  traffic.order.add(vehicle);
  if (entry.isParked) parkAt(traffic, vehicle);
  else bookTail(traffic, vehicle, entry);
  restartWay(traffic, vehicle);
  noteSettling(traffic, vehicle);
  publish(traffic, vehicle);
  if (departure.reacts === false) direct(world, vehicle, { ignores: Heed.rider });
  const statistics = trafficStatistics(world);
  statistics.inserted++;
  statistics.running++;
}

/** Takes a vehicle out of the traffic and reports its trip. The entity is the caller's to remove. */
export function retire(traffic: Traffic, vehicle: Entity, hasArrived: boolean): void {
  const { world, Drive, Way, Sideways, Trip, TripLog, tracks, passages } = traffic;
  const { departure, reroutes = 0 } = itineraryOf(traffic, vehicle);
  const beyond = hasArrived ? Drive.odometer[vehicle] - Way.arriveAt[vehicle] : 0;
  publishPlace(traffic, vehicle, Drive.track[vehicle], Math.max(0, Drive.position[vehicle] - beyond));
  const statistics = trafficStatistics(world);
  (hasArrived ? statistics.finished : statistics.withdrawn).push({
    departure,
    depart: Trip.depart[vehicle],
    departLane: Trip.departLane[vehicle],
    departPos: Trip.departPos[vehicle],
    departSpeed: Trip.departSpeed[vehicle],
    arrival: world.time,
    arrivalLane: traffic.LanePlace.lane[vehicle],
    arrivalPos: traffic.LanePlace.position[vehicle],
    arrivalSpeed: Drive.speed[vehicle],
    routeLength: Drive.odometer[vehicle] - beyond,
    waitingTime: TripLog.waitingTime[vehicle],
    waitingCount: TripLog.waitingCount[vehicle],
    stopTime: TripLog.stopTime[vehicle],
    timeLoss: Math.max(0, TripLog.timeLoss[vehicle]),
    reroutes: reroutes + Number(departure.guidance?.isRouted ?? false),
    removed: !hasArrived,
  });
  statistics.running--;
  if (hasArrived) statistics.arrived++;
  if (Drive.track[vehicle] < tracks.laneCount) traffic.order.remove(vehicle);
  for (let passage = Way.first[vehicle]; passage !== NONE; ) passage = passages.close(passage);
  Drive.activity[vehicle] = Activity.none;
  Sideways.busy[vehicle] = 0;
  traffic.itineraries[vehicle] = undefined;
}
