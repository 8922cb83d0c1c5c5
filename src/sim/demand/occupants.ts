// Who is inside which vehicle, for those who watch: outputs, views and recordings.
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import type { WalkerDeparture } from "../walkers/departures.ts";
import { emit, type World } from "../world/world.ts";
import { travellersOf } from "./travellers.ts";

interface Seat {
  vehicle: Entity;
  vehicleName: string;
}

interface Occupancy {
  seats: Map<WalkerDeparture, Seat>;
  /** By serial, for each vehicle that has carried anyone: the people inside, with the driver. */
  counts: Map<number, number>;
}

export const occupancyOf = defineResource((_: World): Occupancy => ({ seats: new Map(), counts: new Map() }));

/**
 * Notes how things stand, with an event for each change. It begins after a warm-up, so a recording is told of everyone who
 * is inside by then.
 */
export function noteOccupants(world: World): void {
  if (world.isWarmingUp) return;
  const before = occupancyOf(world);
  const now: Occupancy = { seats: new Map(), counts: new Map() };
  for (const [vehicleName, { vehicle, passengers, isPrivate }] of travellersOf(world).carriages) {
    if (vehicle === undefined) continue;
    const inside = passengers.filter(({ walk }) => walk?.walker === undefined);
    for (const { person } of inside) now.seats.set(person, { vehicle, vehicleName });
    const serial = world.components.RoadUser.serial[vehicle];
    const value = inside.length + (isPrivate ? 0 : 1);
    now.counts.set(serial, value);
    if (value !== (before.counts.get(serial) ?? 1)) emit(world, { type: "occupants", subject: vehicleName, value });
  }
  const report = (type: "boarding" | "alighting", from: Occupancy, other: Occupancy): void => {
    for (const [person, { vehicleName }] of from.seats) {
      if (other.seats.get(person)?.vehicleName !== vehicleName)
        emit(world, { type, subject: person.name, other: vehicleName, text: person.type.id });
    }
  };
  report("alighting", before, now);
  report("boarding", now, before);
  Object.assign(before, now);
}
