// Persons getting on and off vehicles, which wait while they do.
import { Activity } from "../../../components/traffic.ts";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { TICK_SECONDS } from "../../base/time.ts";
import type { Ride, Spot, StoppingPlace } from "../../model/demand/demand.ts";
import { tripOnFoot } from "../../model/demand/stages.ts";
import { entrancesOf } from "../../model/demand/stopping-places.ts";
import { seatsOf } from "../../model/demand/vehicle-types.ts";
import type { EdgeIndex } from "../../model/network/network.ts";
import type { Itinerary } from "../traffic/state/itinerary.ts";
import type { PlannedStop } from "../traffic/state/lane-plan.ts";
import { type FinishedTrip, trafficStatistics } from "../traffic/state/statistics.ts";
import { trafficOf } from "../traffic/state/traffic.ts";
import { hasArrived } from "../walkers/guided.ts";
import { runWarnings } from "../world/run-warnings.ts";
import type { World } from "../world/world.ts";
import { edgeLength } from "./modes.ts";
import { proceed } from "./person-plans.ts";
import { carriageOf, endTravel, removeBody, rideOf, stepTo, type Traveller, travellersOf } from "./travellers.ts";

/** Metres from a stop within which a person gets on or off, and seconds that each takes, as in SUMO. */
const STOP_TOLERANCE = 10;
const BOARDING_DURATION = 0.5;
/** Metres behind its front at which people get on a vehicle. */
const DOOR = 1.5;

/** A vehicle standing at one of its stops. */
interface Halt {
  name: string;
  /** Tells this stop from the vehicle's next. */
  stopsLeft: number;
  /** When it would leave if nobody came. */
  planned: number;
  doorFreeAt: number;
  isAwaiting: boolean;
  /** Those who have got on here. They are seen until they reach the door. */
  boarded: Traveller[];
}

const boardingOf = defineResource((_: World) => ({
  halts: new Map<Entity, Halt>(),
  /** By vehicle, where a stop has changed it. */
  lines: new Map<string, string>(),
}));

interface RideEnd {
  spot: Required<Spot>;
  place?: StoppingPlace;
  odometer: number;
  timeLoss: number;
}

function endRide(world: World, traveller: Traveller, vehicle: string, end: RideEnd): void {
  const { network } = world.scenario;
  const { to, place: goal, arrivalPos } = rideOf(traveller);
  const { since, depart = world.time, odometer, timeLoss } = traveller.ride;
  const { spot, place } = end;
  removeBody(world, traveller);
  traveller.done.push({
    kind: "ride",
    vehicle,
    waitingTime: depart - since,
    depart,
    arrival: world.time,
    arrivalPos: spot.position,
    routeLength: end.odometer - odometer,
    timeLoss: end.timeLoss - timeLoss,
  });
  traveller.ahead.shift();
  traveller.place = place;
  traveller.spots = [{ ...spot, metres: 0 }, ...(place ? entrancesOf(network, place).slice(1) : [])];
  if (spot.edge !== to) {
    runWarnings(world).add("A person walks on: their vehicle did not stop where they wanted", traveller.person.name);
    const goals = goal ? entrancesOf(network, goal) : [{ edge: to }];
    traveller.ahead.unshift({ ...tripOnFoot(goals, goal), arrivalPos });
  }
  proceed(world, traveller);
}

/** Whoever is inside gets off where the vehicle's trip ends. */
function emptyFinished(world: World, trip: FinishedTrip): void {
  const { carriages } = travellersOf(world);
  const { name } = trip.departure;
  const passengers = carriages.get(name)?.passengers ?? [];
  carriages.delete(name);
  boardingOf(world).lines.delete(name);
  const spot = { edge: world.scenario.network.lanes[trip.arrivalLane].edge, position: trip.arrivalPos };
  for (const traveller of passengers) {
    const { place, to } = rideOf(traveller);
    const end = {
      spot,
      place: spot.edge === to ? place : undefined,
      odometer: trip.routeLength,
      timeLoss: trip.timeLoss,
    };
    if (trip.removed) endTravel(world, traveller, "their vehicle was removed");
    else endRide(world, traveller, name, end);
  }
}

function edgeOf(world: World, { lane }: PlannedStop): EdgeIndex {
  return world.scenario.network.lanes[lane].edge;
}

function isNear(world: World, { lane, startPos, endPos }: PlannedStop, position: number): boolean {
  const stated = trafficOf(world).tracks.stated[lane];
  return position >= startPos * stated - STOP_TOLERANCE && position <= endPos * stated + STOP_TOLERANCE;
}

/** Whether a ride is meant to end at a stop. */
function endsAt(world: World, { to, place, arrivalPos }: Ride, stop: PlannedStop): boolean {
  if (edgeOf(world, stop) !== to) return false;
  if (place) return stop.place === place || (!stop.place && isNear(world, stop, place.endPos));
  if (arrivalPos === undefined) return true;
  return isNear(world, stop, arrivalPos < 0 ? arrivalPos + edgeLength(world.scenario.network, to) : arrivalPos);
}

/** Where they meant to, or else at their last chance on that edge. */
function getsOff(world: World, ride: Ride, { stops, plan }: Itinerary): boolean {
  if (edgeOf(world, stops[0]) !== ride.to) return false;
  const hasLaterChance = plan.edges.at(-1) === ride.to && !ride.place;
  return (
    endsAt(world, ride, stops[0]) || !(hasLaterChance || stops.slice(1).some((stop) => edgeOf(world, stop) === ride.to))
  );
}

function getsOn(world: World, traveller: Traveller, { departure, stops }: Itinerary): boolean {
  const ride = rideOf(traveller);
  const [stop] = stops;
  const { place, spots, person } = traveller;
  const line = boardingOf(world).lines.get(departure.name) ?? departure.line ?? "";
  if (ride.lines.length > 0 && !ride.lines.includes(departure.name) && !ride.lines.includes(line)) return false;
  if (stop.permitted && !stop.permitted.includes(person.name)) return false;
  if (place && stop.place ? place !== stop.place : !isNear(world, stop, place?.endPos ?? spots[0].position))
    return false;
  return !ride.checksStops || stops.slice(1).some((later) => endsAt(world, ride, later));
}

/** Lets one person off, or else one on. False if nobody wants either. */
function useDoor(world: World, vehicle: Entity, itinerary: Itinerary, halt: Halt): boolean {
  const { Drive, TripLog, LanePlace } = world.components;
  const { carriages, waiting } = travellersOf(world);
  const [stop] = itinerary.stops;
  const spot = {
    edge: edgeOf(world, stop),
    position: Drive.position[vehicle] * trafficOf(world).tracks.stated[stop.lane],
  };
  const counts = { odometer: Drive.odometer[vehicle], timeLoss: TripLog.timeLoss[vehicle] };
  const passengers = carriages.get(halt.name)?.passengers ?? [];
  const leaving = passengers.findIndex(
    (other) => !halt.boarded.includes(other) && getsOff(world, rideOf(other), itinerary),
  );
  if (leaving >= 0) {
    endRide(world, passengers.splice(leaving, 1)[0], halt.name, { spot, place: stop.place, ...counts });
    return true;
  }
  const isTooLate = world.time > halt.planned + (stop.extension ?? Infinity);
  if (isTooLate || passengers.length >= seatsOf(itinerary.departure)) return false;
  for (const traveller of waiting.get(spot.edge) ?? []) {
    if (!getsOn(world, traveller, itinerary)) continue;
    waiting.get(spot.edge)?.delete(traveller);
    Object.assign(carriageOf(world, halt.name), { vehicle }).passengers.push(traveller);
    Object.assign(traveller.ride, counts);
    halt.boarded.push(traveller);
    const walker = traveller.walk?.walker;
    if (walker === undefined || traveller.spots[0].edge !== spot.edge) removeBody(world, traveller);
    else {
      traveller.spots = [{ ...traveller.spots[0], position: LanePlace.position[walker] }];
      stepTo(world, traveller, Math.max(0, spot.position - DOOR));
    }
    return true;
  }
  return false;
}

function hasWhomItAwaits(world: World, { departure, stops }: Itinerary, { name, boarded }: Halt): boolean {
  const passengers = travellersOf(world).carriages.get(name)?.passengers ?? [];
  const { awaits = [] } = stops[0];
  if (passengers.length >= seatsOf(departure)) return true;
  return awaits.length === 0
    ? boarded.length > 0
    : awaits.every((id) => passengers.some(({ person }) => person.name === id));
}

function beginHalt(world: World, vehicle: Entity, { departure: { name }, stops }: Itinerary): Halt {
  const { halts, lines } = boardingOf(world);
  const { leaveAt } = world.components.Trip;
  const { awaits, extension = Infinity, line } = stops[0];
  const isAwaiting = awaits !== undefined;
  const halt = { name, stopsLeft: stops.length, planned: leaveAt[vehicle], doorFreeAt: 0, isAwaiting, boarded: [] };
  if (isAwaiting) leaveAt[vehicle] += extension;
  if (line !== undefined) lines.set(name, line);
  halts.set(vehicle, halt);
  return halt;
}

function attendHalt(world: World, vehicle: Entity, itinerary: Itinerary): void {
  const { leaveAt } = world.components.Trip;
  const halt = boardingOf(world).halts.get(vehicle) ?? beginHalt(world, vehicle, itinerary);
  const { boardingDuration = BOARDING_DURATION } = itinerary.departure.type;
  while (world.time >= halt.doorFreeAt - 1e-6 && useDoor(world, vehicle, itinerary, halt))
    halt.doorFreeAt = world.time + boardingDuration;
  if (halt.isAwaiting && hasWhomItAwaits(world, itinerary, halt)) {
    halt.isAwaiting = false;
    leaveAt[vehicle] = halt.planned;
  }
  // A tick longer, so that the next in the queue has their turn before it leaves.
  if (halt.doorFreeAt > world.time) leaveAt[vehicle] = Math.max(leaveAt[vehicle], halt.doorFreeAt + TICK_SECONDS);
  for (const traveller of halt.boarded) if (traveller.walk && hasArrived(traveller.walk)) removeBody(world, traveller);
}

function setOff(world: World, passengers: readonly Traveller[]): void {
  for (const traveller of passengers) {
    removeBody(world, traveller);
    traveller.ride.depart = world.time;
  }
}

/** `inside` gives those who start their day in a vehicle, as that enters the road. */
export function attendVehicles(world: World, inside: (vehicle: string) => Traveller[]): void {
  const { Drive, Trip, itineraries, first, end, step } = trafficOf(world);
  const { halts } = boardingOf(world);
  for (const [vehicle, { name, stopsLeft, boarded }] of halts) {
    const itinerary = Drive.activity[vehicle] === Activity.dwelling ? itineraries[vehicle] : undefined;
    if (itinerary?.departure.name === name && itinerary.stops.length === stopsLeft) continue;
    halts.delete(vehicle);
    setOff(world, boarded);
  }
  for (const trip of trafficStatistics(world).finished) emptyFinished(world, trip);
  for (let vehicle = first; vehicle < end; vehicle++) {
    const itinerary = itineraries[vehicle];
    if (!itinerary) continue;
    if (Drive.activity[vehicle] === Activity.dwelling) attendHalt(world, vehicle, itinerary);
    if (Trip.depart[vehicle] < world.time - step + 1e-6) continue;
    const { name } = itinerary.departure;
    for (const traveller of inside(name)) carriageOf(world, name).passengers.push(traveller);
    const carriage = travellersOf(world).carriages.get(name);
    if (!carriage) continue;
    carriage.vehicle = vehicle;
    setOff(world, carriage.passengers);
  }
}

/** The names of the vehicles that stand until someone gets on. */
export function vehiclesAwaitingPersons(world: World): string[] {
  return [...boardingOf(world).halts]
    .filter(
      ([vehicle, halt]) =>
        halt.isAwaiting && world.components.Trip.leaveAt[vehicle] === Infinity && halt.doorFreeAt < world.time,
    )
    .map(([, { name }]) => name);
}
