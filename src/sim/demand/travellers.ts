// Persons who do more than walk. They have a body only while they are on foot.
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { randomStream } from "../../base/random.ts";
import type { Entrance, PersonStage, PlannedStage, Ride, StoppingPlace } from "../../model/demand/demand.ts";
import type { EdgeIndex } from "../../model/network/network.ts";
import { type FinishedStage, finishedWalks, type WalkerDeparture } from "../walkers/departures.ts";
import { dismiss, guide } from "../walkers/guided.ts";
import type { WalkPlan } from "../walkers/journeys.ts";
import { runWarnings } from "../world/run-warnings.ts";
import type { World } from "../world/world.ts";

/** Seconds that one who gets off a vehicle waits for a free place, before they squeeze in. */
const PATIENCE = 10;

export interface Traveller {
  person: WalkerDeparture;
  depart: number;
  /** The stage under way comes first, if it is a ride. */
  ahead: PlannedStage[];
  done: FinishedStage[];
  /** Where they are. Several while they have no body, and may still leave a stop by any of its entrances. */
  spots: Entrance[];
  /** The stop that they are at. */
  place?: StoppingPlace;
  walk?: WalkPlan;
  /** The end of what they do without walking, if they are busy. */
  busyUntil: number;
  /** Vehicles of their own so far. */
  vehiclesUsed: number;
  /** Of the ride under way: since when they have waited, when it left, and the vehicle's counts when they got on. */
  ride: { since: number; depart?: number; odometer: number; timeLoss: number };
}

/** A vehicle that carries anyone, or is about to. */
export interface Carriage {
  /** Once it is on the road. */
  vehicle?: Entity;
  passengers: Traveller[];
  /** True if one of them drives it. */
  isPrivate?: boolean;
}

export const travellersOf = defineResource((world: World) => ({
  /** Those who walk, stay somewhere or use an access. */
  busy: new Set<Traveller>(),
  /** Those who wait for a ride, by its edge, in the order in which they came. */
  waiting: new Map<EdgeIndex, Set<Traveller>>(),
  /** By the vehicle's name. */
  carriages: new Map<string, Carriage>(),
  random: randomStream(world.scenario.seed, "travellers"),
}));

export function carriageOf(world: World, name: string): Carriage {
  const { carriages } = travellersOf(world);
  const carriage = carriages.get(name) ?? { passengers: [] };
  carriages.set(name, carriage);
  return carriage;
}

/** Of one who waits or rides. */
export function rideOf({ ahead }: Traveller): Ride {
  return ahead[0] as Ride;
}

/** Has them make stages on foot from where they are. False if one of these has no footway. */
export function sendOnFoot(world: World, traveller: Traveller, stages: PersonStage[]): boolean {
  const { walk: before, spots, person, done } = traveller;
  const insistsAt = done.length > 0 ? world.time + PATIENCE : Infinity;
  const walk = guide(world, { ...person, departPos: spots[0].position, stages }, before, insistsAt);
  if (walk) traveller.walk = walk;
  return walk !== undefined;
}

/** A walk along the edge that they are on, which is no stage of their plan. */
export function stepTo(world: World, traveller: Traveller, arrivalPos: number): boolean {
  const edges = [traveller.spots[0].edge];
  return sendOnFoot(world, traveller, [{ kind: "walk", edges, needsRouting: false, arrivalPos }]);
}

export function removeBody(world: World, traveller: Traveller): void {
  if (traveller.walk) dismiss(world, traveller.walk);
  traveller.walk = undefined;
}

/** With a `fault`, they have not arrived. */
export function endTravel(world: World, traveller: Traveller, fault?: string): void {
  const { person, depart, done } = traveller;
  removeBody(world, traveller);
  travellersOf(world).busy.delete(traveller);
  if (fault) runWarnings(world).add(`A person was left out: ${fault}`, person.name);
  else finishedWalks(world).push({ departure: person, depart, stages: done, removed: false });
}
