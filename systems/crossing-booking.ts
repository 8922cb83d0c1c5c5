import { Activity } from "../components/traffic.ts";
import { lightNews } from "../src/lights/controller.ts";
import { DECISION_DELAY, defineSystem, trafficPeriod } from "../src/simulation/world.ts";
import { bookingsOf } from "../src/traffic/booking/bookings.ts";
import { restingOf } from "../src/traffic/driving/rest.ts";
import { trafficOf } from "../src/traffic/state/traffic.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";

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
