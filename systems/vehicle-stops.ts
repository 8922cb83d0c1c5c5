import { Activity, Rest } from "../components/traffic.ts";
import { vehicleCount } from "../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { clearJam, GRIDLOCK_AFTER } from "../src/sim/traffic/trips/jams.ts";
import { stopsOf } from "../src/sim/traffic/trips/stops.ts";
import { DECISION_DELAY, defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** On every n-th step, a vehicle in a queue is asked whether that is its stop, and a stuck one is looked into. */
const WAITING_PERIOD = 8;
const JAM_PERIOD = 64;

/** Keeps vehicles standing for as long as their stops say, and none standing for ever without a reason. */
export const vehicleStops = defineSystem(
  "vehicle-stops",
  (world) => {
    const traffic = trafficOf(world);
    const { attend } = stopsOf(traffic);
    const { Drive, TripLog, awake, turn, first, end } = traffic;
    for (let at = 0, { count } = awake; at < count; at++) attend(awake.vehicles[at]);
    for (let vehicle = first + (turn % WAITING_PERIOD); vehicle < end; vehicle += WAITING_PERIOD) {
      if (Drive.rest[vehicle] === Rest.inQueue) attend(vehicle);
    }
    for (let vehicle = first + (turn % JAM_PERIOD); vehicle < end; vehicle += JAM_PERIOD) {
      if (TripLog.standing[vehicle] > GRIDLOCK_AFTER && Drive.activity[vehicle] !== Activity.none)
        clearJam(traffic, vehicle);
    }
  },
  { period: trafficPeriod, delay: DECISION_DELAY.acceleration, entities: vehicleCount },
);
