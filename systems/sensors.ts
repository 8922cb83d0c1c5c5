import { query } from "bitecs";
import { fleet, sense, takeTurn } from "../src/sim/robots/devices/fleet.ts";
import { measureRates } from "../src/sim/robots/devices/motion-sensors.ts";
import { periodWith } from "../src/sim/world/road-users.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Reads each sensor that is due. Everything has moved by now, so all of them see the same world. */
export const sensors = defineSystem(
  "sensors",
  (world, dt) => {
    const { Robot, Sensor } = world.components;
    const { devices, outbox } = fleet(world);
    outbox.length = 0;
    for (const robot of query(world, [Robot])) measureRates(world, robot, dt);
    for (const entity of query(world, [Sensor])) {
      const sensor = devices.get(entity);
      if (!sensor || !takeTurn(world, entity)) continue;
      const reading = sense(world, sensor);
      if (sensor.setup.streams.length > 0) outbox.push({ setup: sensor.setup, reading });
    }
  },
  {
    period: (world) => periodWith(world, world.components.Sensor),
    entities: (world) => query(world, [world.components.Sensor]).length,
  },
);
