import type { Model } from "./batches.ts";
import { Sculpt } from "./sculpt.ts";
import { addDoor, addShell, type Shell } from "./shell.ts";

/** A rigid body, with its front at the origin. It is scaled to a road user's true size; its wheels stay round. */
export interface VehicleModel extends Model {
  length: number;
  width: number;
  height: number;
  /** Metres behind the front. The first steers, if `steers`. */
  axles: readonly number[];
  wheelRadius: number;
  steers: boolean;
  /** What stands in for it in the distance, in a cube of one metre. */
  distant: Model;
  /** Its left and right door, which turn about their edge `hinge` metres behind the front. */
  doors?: { hinge: number; left: Model; right: Model };
}

/** `decorate` adds lamps and whatever else is fixed to the shell. */
export function modelOfShell(shell: Shell, distant: Model, decorate: (sculpt: Sculpt) => void): VehicleModel {
  const { length, width, height, axles, wheelRadius, door } = shell;
  const doorOn = (side: number): Model => ({
    build: () => addDoor(new Sculpt(), shell, side).geometry(),
    castsShadow: true,
  });
  return {
    ...{ length, width, height, axles, wheelRadius, distant },
    steers: axles.length > 1,
    castsShadow: true,
    doors: door && { hinge: door[0], left: doorOn(1), right: doorOn(-1) },
    build() {
      const sculpt = addShell(new Sculpt(), shell);
      decorate(sculpt);
      return sculpt.geometry();
    },
  };
}
