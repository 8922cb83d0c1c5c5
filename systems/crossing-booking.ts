import { Activity, Rest } from "../components/traffic.ts";
import { defineSystem, trafficPeriod } from "../src/simulation/world.ts";
import { keepBookings } from "../src/traffic/booking/bookings.ts";
import { trafficOf } from "../src/traffic/state/traffic.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";

/** Keeps each vehicle booked through the junctions just ahead of it, or tells it why it must wait. */
export const crossingBooking = defineSystem(
  "crossing-booking",
  (world) => {
    const traffic = trafficOf(world);
    const { activity, rest } = traffic.Drive;
    for (let vehicle = 0; vehicle < traffic.end; vehicle++) {
      if (activity[vehicle] === Activity.driving && rest[vehicle] === Rest.none) keepBookings(traffic, vehicle);
    }
  },
  { period: trafficPeriod, entities: vehicleCount },
);
