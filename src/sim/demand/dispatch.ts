import { group } from "d3-array";
import { defineResource } from "../../base/ecs/world.ts";
import { type Random, randomStream } from "../../base/random.ts";
import type { PersonDemand, PlannedStage, Ride, VehicleDemand } from "../../model/demand/demand.ts";
import { drawValue } from "../../model/demand/distribution.ts";
import { drawColour, drawFrom, drawSpeedFactor } from "../../model/demand/draws.ts";
import { isOnFoot } from "../../model/demand/stages.ts";
import { trafficBegin } from "../../model/scenario/scenario.ts";
import { scriptOf } from "../../model/scenario/script.ts";
import { requestDeparture, waitingDepartures } from "../traffic/departures.ts";
import { trafficStatistics } from "../traffic/state/statistics.ts";
import { requestWalk, type WalkerDeparture } from "../walkers/departures.ts";
import { walkersLeft } from "../walkers/journeys.ts";
import { runWarnings } from "../world/run-warnings.ts";
import type { World } from "../world/world.ts";
import { vehiclesAwaitingPersons } from "./boarding.ts";
import { newTraveller, proceed } from "./person-plans.ts";
import { randomFleet } from "./random-traffic.ts";
import { type Due, Timetable } from "./timetable.ts";
import { type Traveller, travellersOf } from "./travellers.ts";
import { vehicleDeparture } from "./vehicle-departure.ts";

/** Demand that the roads can never take would otherwise fill the memory. */
const MOST_WAITING = 1_000_000;

type AnyDemand = VehicleDemand | PersonDemand;

interface Source {
  timetable: Timetable<AnyDemand>;
  random: Random;
}

function createSource({ scenario }: World, purpose: string): Source {
  const timetable = new Timetable<AnyDemand>(randomStream(scenario.seed, `${purpose} times`), scenario.trafficStep);
  return { timetable, random: randomStream(scenario.seed, purpose) };
}

const planned = defineResource((world: World): Source => {
  const { demand } = world.scenario;
  const source = createSource(world, "demand");
  for (const entry of [...demand.vehicles, ...demand.persons])
    source.timetable.add(entry, trafficBegin(world.scenario));
  return source;
});

/** Apart from the planned demand, so that what a rider sets off leaves the rest of the traffic as it was. */
const triggered = defineResource((world: World) => ({
  ...createSource(world, "triggered demand"),
  uses: new Map<string, number>(),
}));

/** Draws one person. Their stages come apart from the rest, since not all may be on foot. */
function drawPerson({ demand, name, depart }: Due<PersonDemand>, random: Random): [WalkerDeparture, PlannedStage[]] {
  const type = drawFrom(demand.types, random);
  const speedFactor = drawSpeedFactor(type, random);
  const colour = drawColour(type, random);
  const stages = demand.stages.map((stage) => {
    if (stage.kind !== "wait") return stage;
    const duration = stage.durations ? drawValue(stage.durations, random) : stage.duration;
    return { ...stage, duration, until: stage.until === undefined ? undefined : stage.until + depart - demand.depart };
  });
  const { departPos } = demand;
  return [{ name, depart, type, speedFactor, colour: demand.colour ?? colour, departPos, stages: [] }, stages];
}

function sendPerson(world: World, due: Due<PersonDemand>, random: Random): void {
  const [person, stages] = drawPerson(due, random);
  if (stages.every(isOnFoot)) requestWalk(world, { ...person, stages });
  else proceed(world, newTraveller(world, person, stages));
}

const startingInside = defineResource((world: World) =>
  group(world.scenario.demand.passengers?.aboard ?? [], ({ stages: [ride] }) => (ride as Ride).lines[0]),
);

/** The persons who begin in a vehicle that has just entered the road. */
export function startInside(world: World, vehicle: string): Traveller[] {
  return (startingInside(world).get(vehicle) ?? []).map((demand) => {
    const due = { demand: { ...demand, depart: world.time }, name: demand.id, depart: world.time };
    return newTraveller(world, ...drawPerson(due, travellersOf(world).random));
  });
}

/** Returns the names of those sent. */
function sendDue(world: World, { timetable, random }: Source): string[] {
  const names: string[] = [];
  let room: number | undefined;
  for (const due of timetable.takeDue(world.time)) {
    const { demand } = due;
    room ??= MOST_WAITING - waitingDepartures(world) - walkersLeft(world) - travellersOf(world).busy.size;
    if (room-- <= 0) {
      runWarnings(world).add(`A departure was left out: ${MOST_WAITING} are waiting already`, due.name);
      continue;
    }
    if ("stages" in demand) {
      sendPerson(world, { ...due, demand }, random);
    } else {
      const departure = vehicleDeparture(world, { ...due, demand }, random);
      if (!departure) continue;
      requestDeparture(world, departure);
    }
    names.push(due.name);
  }
  return names;
}

export function sendDueDemand(world: World): void {
  sendDue(world, planned(world));
  sendDue(world, triggered(world));
}

/**
 * Sends a vehicle or a person now, whatever its `depart`; a flow begins now and keeps its length. Used again, an id
 * gets the suffix `#2`, `#3`, … Returns its name, or undefined if nobody left now. It enters at the next traffic step
 * with room for it.
 */
export function dispatchNow(world: World, demand: VehicleDemand | PersonDemand): string | undefined {
  const source = triggered(world);
  const use = (source.uses.get(demand.id) ?? (world.roadUsersByName.has(demand.id) ? 1 : 0)) + 1;
  source.uses.set(demand.id, use);
  const id = use === 1 ? demand.id : `${demand.id}#${use}`;
  const end = demand.repeat?.end === undefined ? undefined : demand.repeat.end + world.time - demand.depart;
  source.timetable.add(
    { ...demand, id, depart: world.time, repeat: demand.repeat && { ...demand.repeat, end } },
    world.time,
  );
  return sendDue(world, source).find((name) => name === id || name === `${id}.0`);
}

/** The flows with gaps that have members left to send. They go by no timetable. */
export const unfinishedStreams = defineResource((world: World) => new Set(scriptOf(world).streams));

function personsAwaitingRides(world: World): Traveller[] {
  return [...travellersOf(world).waiting.values()].flatMap((others) => [...others]);
}

/** True once no vehicle is still to enter, and every person has finished or waits for a ride. Never, with random traffic. */
export function demandIsExhausted(world: World): boolean {
  const nothingDue =
    unfinishedStreams(world).size === 0 && planned(world).timetable.isEmpty && triggered(world).timetable.isEmpty;
  if (!nothingDue || !randomFleet(world).isEmpty || waitingDepartures(world) + travellersOf(world).busy.size > 0)
    return false;
  return walkersLeft(world) === personsAwaitingRides(world).filter(({ walk }) => walk).length;
}

/** True once nothing more can happen. It then warns of the persons and vehicles that are left waiting for each other. */
export function trafficHasGone(world: World): boolean {
  if (!demandIsExhausted(world)) return false;
  const vehicles = vehiclesAwaitingPersons(world);
  if (trafficStatistics(world).running > vehicles.length) return false;
  for (const name of vehicles) runWarnings(world).add("A vehicle waited for a person who never came", name);
  for (const { person } of personsAwaitingRides(world))
    runWarnings(world).add("A person waited for a ride that never came", person.name);
  return true;
}
