import type { Entity } from "../src/base/ecs/world.ts";
import { clamp } from "../src/base/geometry/scalar.ts";
import { KINDS } from "../src/model/vehicles/kinds.ts";
import { realBicycle } from "../src/sim/bicycle/real-bicycle.ts";
import { riderInbox } from "../src/sim/bicycle/rider-inbox.ts";
import { placeRidden } from "../src/sim/bicycle/spawn.ts";
import { periodWith, riderOf } from "../src/sim/world/road-users.ts";
import { defineSystem, emit, type World } from "../src/sim/world/world.ts";

// Shares of full travel in a second. A key is all or nothing: easing in makes a tap a small correction.
const STEER_IN = 2;
const STEER_BACK = 6;
const PEDAL_RATE = 5;

function toward(value: number, target: number, step: number): number {
  return value + clamp(target - value, -step, step);
}

function easeControls(world: World, rider: Entity, dt: number): void {
  const { Controls, Motion } = world.components;
  const inbox = riderInbox(world);
  // Pedal and brake together, at a standstill, back away from whatever is ahead.
  const backing = inbox.power > 0.5 && inbox.brake > 0.5 && Motion.speed[rider] <= 0;
  const steer = Controls.steer[rider];
  const steerRate = (inbox.steer - steer) * steer < 0 ? STEER_BACK : STEER_IN;
  Controls.power[rider] = backing ? -1 : toward(Math.max(Controls.power[rider], 0), inbox.power, PEDAL_RATE * dt);
  Controls.brake[rider] = toward(Controls.brake[rider], inbox.brake, PEDAL_RATE * dt);
  Controls.steer[rider] = toward(steer, inbox.steer, steerRate * dt);
}

/** Eases the rider's controls towards what the person asks for, and rings the bell or starts over on request. */
export const riderInput = defineSystem(
  "rider-input",
  (world, dt) => {
    const { Controls, RoadUser } = world.components;
    const inbox = riderInbox(world);
    const rider = riderOf(world);
    if (rider !== undefined) {
      if (inbox.bell && KINDS[world.scenario.rider.vehicle].ridden.warningSound)
        emit(world, { type: "bell", subject: RoadUser.name[rider] });
      if (inbox.reset) {
        placeRidden(world, rider, world.scenario.rider.start);
        Controls.steer[rider] = 0;
        Controls.power[rider] = 0;
        emit(world, { type: "rider-reset", subject: RoadUser.name[rider] });
      }
      if (!world.settings.autopilot && !realBicycle(world).link) easeControls(world, rider, dt);
    }
    inbox.bell = false;
    inbox.reset = false;
  },
  { period: (world) => periodWith(world, world.components.Rider), entities: () => 1 },
);
