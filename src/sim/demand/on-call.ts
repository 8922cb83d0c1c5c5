// Vehicles that depart when a person gets in.
import { defineResource } from "../../base/ecs/world.ts";
import type { VehicleDemand } from "../../model/demand/demand.ts";
import { seatsOf } from "../../model/demand/vehicle-types.ts";
import type { EdgeIndex } from "../../model/network/network.ts";
import { requestDeparture } from "../traffic/departures.ts";
import type { World } from "../world/world.ts";
import { carriageOf, rideOf, type Traveller, travellersOf } from "./travellers.ts";
import { vehicleDeparture } from "./vehicle-departure.ts";

const garage = defineResource((world: World) => {
  const byEdge = new Map<EdgeIndex, Set<VehicleDemand>>();
  const byId = new Map<string, VehicleDemand>();
  for (const demand of world.scenario.demand.passengers?.onCall ?? []) {
    byId.set(demand.id, demand);
    for (const { item } of demand.routes) {
      for (const edge of item.choices?.[0] ?? [item.edges[0]])
        byEdge.set(edge, (byEdge.get(edge) ?? new Set()).add(demand));
    }
  }
  /** The seats of each that has been called. */
  return { byEdge, byId, seats: new Map<VehicleDemand, number>() };
});

/** Others may still get in until it is on the road. */
function hasSeat(world: World, demand: VehicleDemand): boolean {
  const seats = garage(world).seats.get(demand);
  const carriage = travellersOf(world).carriages.get(demand.id);
  return (
    seats === undefined ||
    (carriage !== undefined && carriage.vehicle === undefined && carriage.passengers.length < seats)
  );
}

/** Whether the files have such a vehicle of this name. */
export function isOnCall(world: World, name: string): boolean {
  return garage(world).byId.has(name);
}

/** The vehicle that waits on an edge for this person's ride. */
export function vehicleOnCall(world: World, traveller: Traveller, edge: EdgeIndex): VehicleDemand | undefined {
  const { lines, to } = rideOf(traveller);
  const suits = ({ id, line = "", routes }: VehicleDemand): boolean =>
    lines.length > 0 ? lines.includes(id) || lines.includes(line) : routes[0].item.edges.at(-1) === to;
  for (const demand of garage(world).byEdge.get(edge) ?? []) if (suits(demand) && hasSeat(world, demand)) return demand;
  return undefined;
}

/** Seats the person, and asks for the departure if nobody has. False if the vehicle has no route. */
export function callVehicle(world: World, traveller: Traveller, demand: VehicleDemand): boolean {
  const { seats } = garage(world);
  if (!seats.has(demand)) {
    const { time: depart } = world;
    // Someone is inside, so it waits for room however long that takes.
    const insertion = demand.insertion && { ...demand.insertion, maxDelay: Infinity };
    const due = { demand: { ...demand, depart, insertion }, name: demand.id, depart };
    const departure = vehicleDeparture(world, due, travellersOf(world).random);
    seats.set(demand, departure ? seatsOf(departure) : 0);
    if (!departure) return false;
    requestDeparture(world, departure);
  }
  Object.assign(carriageOf(world, demand.id), { isPrivate: !demand.line }).passengers.push(traveller);
  return true;
}
