import { marshalOf } from "../src/sim/traffic/reserving/marshal.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** Keeps ordinary traffic off the roads that are reserved, by slowing it, holding it or hurrying it on. */
export const marshalling = defineSystem("marshalling", (world) => marshalOf(trafficOf(world)).marshalAll(), {
  period: trafficPeriod,
  entities: (world) => (world.settings.builtInTraffic ? trafficOf(world).reservations.all.length : 0),
});
