import { Activity } from "../components/traffic.ts";
import { defineResource } from "../src/ecs/world.ts";
import { NONE } from "../src/network/network.ts";
import { defineSystem, trafficPeriod, type World } from "../src/simulation/world.ts";
import { trafficOf } from "../src/traffic/state/traffic.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";
import { clearJam, GIVE_UP_AFTER, giveUpLaneChange } from "../src/traffic/trips/jams.ts";
import { APPROACH, StopKeeper } from "../src/traffic/trips/stops.ts";

/** A stuck vehicle is looked into on every n-th step. */
const JAM_PERIOD = 64;

const stopKeeperOf = defineResource((world: World) => new StopKeeper(trafficOf(world)));

/** Keeps vehicles standing for as long as their stops say, and none standing for ever without a reason. */
export const vehicleStops = defineSystem(
  "vehicle-stops",
  (world) => {
    const traffic = trafficOf(world);
    const keeper = stopKeeperOf(world);
    const { activity, odometer } = traffic.Drive;
    const { haltAt } = traffic.Way;
    const { standing } = traffic.TripLog;
    for (let vehicle = 0; vehicle < traffic.end; vehicle++) {
      if (activity[vehicle] === Activity.none) continue;
      if (haltAt[vehicle] - odometer[vehicle] < APPROACH) keeper.attend(vehicle);
      if (standing[vehicle] < GIVE_UP_AFTER || (traffic.turn + vehicle) % JAM_PERIOD !== 0) continue;
      if (traffic.Sideways.wish[vehicle] !== NONE) giveUpLaneChange(traffic, vehicle);
      clearJam(traffic, vehicle);
    }
  },
  { period: trafficPeriod, entities: vehicleCount },
);
