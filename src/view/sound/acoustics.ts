import { SHAPES, type ShapeName } from "../../../components/road-user.ts";
import { clamp } from "../../base/geometry/scalar.ts";

/** What a vehicle sounds like from nearby. Levels are amplitudes, pitches are in Hz. */
export interface VehicleSound {
  tyreLevel: number;
  tyrePitch: number;
  engineLevel: number;
  enginePitch: number;
}

interface Timbre {
  tyres: number;
  /** The middle of the tyres' noise. */
  tyrePitch: number;
  engine: number;
  /** The firing frequency at idle. */
  idlePitch: number;
}

const CAR: Timbre = { tyres: 1, tyrePitch: 950, engine: 0.22, idlePitch: 30 };
const HEAVY: Timbre = { tyres: 1.7, tyrePitch: 620, engine: 0.7, idlePitch: 24 };
const RAIL: Timbre = { tyres: 2, tyrePitch: 380, engine: 0.06, idlePitch: 110 };
const TIMBRES: Record<ShapeName, Timbre> = {
  car: CAR,
  van: { ...CAR, tyres: 1.2, engine: 0.34, idlePitch: 27 },
  lorry: HEAVY,
  bus: HEAVY,
  articulatedLorry: HEAVY,
  articulatedBus: HEAVY,
  tram: RAIL,
  train: RAIL,
  motorcycle: { tyres: 0.35, tyrePitch: 1100, engine: 0.6, idlePitch: 44 },
  bicycle: { tyres: 0.2, tyrePitch: 1900, engine: 0, idlePitch: 30 },
  pedestrian: { ...CAR, tyres: 0, engine: 0 },
};

/** 50 km/h, in m/s. */
const TOWN_SPEED = 13.9;
const SPEED_OF_SOUND = 343;
/** Metres from which a sound falls with distance. */
export const NEAR_DISTANCE = 3;

/** `approach` is the m/s at which the distance to the listener shrinks. */
export function vehicleSound(shape: number, speed: number, acceleration: number, approach: number): VehicleSound {
  const { tyres, tyrePitch, engine, idlePitch } = TIMBRES[SHAPES[shape]] ?? CAR;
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
  const { tyres, engine } = TIMBRES[SHAPES[shape]] ?? CAR;
  return ((tyres * Math.abs(speed)) / TOWN_SPEED + engine / 2) / Math.max(distance, NEAR_DISTANCE);
}
