import { Activity, Rest } from "../components/traffic.ts";
import { defineSystem, trafficPeriod } from "../src/simulation/world.ts";
import { keepBookings } from "../src/traffic/booking/bookings.ts";
import { noteLights } from "../src/traffic/booking/lights.ts";
import { trafficOf } from "../src/traffic/state/traffic.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";

/** Keeps each vehicle booked through the junctions just ahead of it, or tells it why it must wait. */
export const crossingBooking = defineSystem(
  "crossing-booking",
  (world) => {
    const traffic = trafficOf(world);
    const { activity, rest } = traffic.Drive;
    const lightsHaveChanged = noteLights(world);
    for (let vehicle = 0; vehicle < traffic.end; vehicle++) {
      if (activity[vehicle] !== Activity.driving) continue;
      if (rest[vehicle] === Rest.none || (rest[vehicle] === Rest.steady && lightsHaveChanged))
        keepBookings(traffic, vehicle);
    }
  },
  { period: trafficPeriod, entities: vehicleCount },
);
