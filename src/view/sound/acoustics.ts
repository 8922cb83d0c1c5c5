import { clamp } from "../../base/geometry/scalar.ts";
import { kindOf } from "../../model/vehicles/kinds.ts";

/** What a vehicle sounds like from nearby. Levels are amplitudes, pitches are in Hz. */
export interface VehicleSound {
  tyreLevel: number;
  tyrePitch: number;
  engineLevel: number;
  enginePitch: number;
}

/** 50 km/h, in m/s. */
const TOWN_SPEED = 13.9;
const SPEED_OF_SOUND = 343;
/** Metres from which a sound falls with distance. */
export const NEAR_DISTANCE = 3;

/** `approach` is the m/s at which the distance to the listener shrinks. */
export function vehicleSound(shape: number, speed: number, acceleration: number, approach: number): VehicleSound {
  const { tyres, tyrePitch, engine, idlePitch } = kindOf(shape).timbre;
  const pace = Math.min(Math.abs(speed) / TOWN_SPEED, 2.5);
  const load = clamp(acceleration / 2, 0, 1);
  const doppler = 1 / (1 - clamp(approach / SPEED_OF_SOUND, -0.3, 0.3));
  return {
    // Rolling noise rises by about 30 dB for a tenfold speed.
    tyreLevel: tyres * pace ** 1.5,
    tyrePitch: tyrePitch * (0.65 + 0.35 * pace) * doppler,
    engineLevel: engine * (0.45 + 0.3 * pace + 0.6 * load),
    enginePitch: idlePitch * (1 + 1.1 * Math.sqrt(pace) + 0.7 * load) * doppler,
  };
}

/** A rough amplitude at the listener, to choose who gets a voice. */
export function loudness(shape: number, speed: number, distance: number): number {
  const { tyres, engine } = kindOf(shape).timbre;
  return ((tyres * Math.abs(speed)) / TOWN_SPEED + engine / 2) / Math.max(distance, NEAR_DISTANCE);
}
