import { Not, query } from "bitecs";
import { Signal } from "../components/road-user.ts";
import { defineQuery } from "../src/base/ecs/queries.ts";
import { clamp } from "../src/base/geometry/scalar.ts";
import { CAR_FRONT_OVERHANG, CAR_WHEELBASE } from "../src/model/vehicles/car-parameters.ts";
import { CAR_DRIVE, fullCurvature, nextSpeed } from "../src/sim/bicycle/drive.ts";
import { roll } from "../src/sim/bicycle/rolling.ts";
import { periodWith } from "../src/sim/world/road-users.ts";
import { defineSystem, type World } from "../src/sim/world/world.ts";

/** Radians per second at the front wheels. */
const STEER_RATE = 1.2;

const simulatedCars = defineQuery<World>(({ Car, Controls, Commanded, Frozen }) => [
  Car,
  Controls,
  Not(Commanded),
  Not(Frozen),
]);

/** Moves each simulated car as a single track whose tyres do not slip. */
export const carPhysics = defineSystem(
  "car-physics",
  (world, dt) => {
    const { Controls, Lamps, Motion, Pose, Steering } = world.components;
    for (const car of simulatedCars(world)) {
      const speed = nextSpeed(
        CAR_DRIVE,
        Motion.speed[car],
        Pose.pitch[car],
        Controls.power[car],
        Controls.brake[car],
        dt,
      );
      const wanted = Math.atan(Controls.steer[car] * fullCurvature(CAR_DRIVE, speed) * CAR_WHEELBASE);
      Steering.steer[car] += clamp(wanted - Steering.steer[car], -STEER_RATE * dt, STEER_RATE * dt);
      const turn = (speed * dt * Math.tan(Steering.steer[car])) / CAR_WHEELBASE;
      roll(world, car, CAR_WHEELBASE + CAR_FRONT_OVERHANG, speed, turn, dt);
      Lamps.signals[car] = (Controls.brake[car] > 0.05 ? Signal.brake : 0) | (speed < 0 ? Signal.reversing : 0);
    }
  },
  {
    period: (world) => periodWith(world, world.components.Car),
    entities: (world) => query(world, [world.components.Car]).length,
  },
);
