import { Activity } from "../components/traffic.ts";
import { lightNews } from "../src/sim/lights/controller.ts";
import { bookingsOf } from "../src/sim/traffic/booking/bookings.ts";
import { restingOf } from "../src/sim/traffic/driving/rest.ts";
import { vehicleCount } from "../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { DECISION_DELAY, defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** Keeps each vehicle booked through the junctions just ahead of it, or tells it why it must wait. */
export const crossingBooking = defineSystem(
  "crossing-booking",
  (world) => {
    const traffic = trafficOf(world);
    const { Drive, awake } = traffic;
    const { keepBookings } = bookingsOf(traffic);
    const news = lightNews(world);
    if (news.hasChanged) restingOf(traffic).wakeForLights();
    news.hasChanged = false;
    for (let at = 0; at < awake.count; at++) {
      const vehicle = awake.vehicles[at];
      if (Drive.activity[vehicle] === Activity.driving) keepBookings(vehicle);
    }
  },
  { period: trafficPeriod, delay: DECISION_DELAY.way, entities: vehicleCount },
);
