import { CARS, VAN } from "./car-models.ts";
import { BUS, BUS_TRAILER, CARGO_BODY, LORRY_CAB, RAIL_CAB, RAIL_COACH } from "./heavy-models.ts";
import type { Span } from "./shell.ts";
import type { VehicleModel } from "./vehicle-model.ts";

/** One rigid body of a vehicle. All lengths are metres behind the vehicle's front. */
export interface Section {
  model: VehicleModel;
  span: Span;
  /** The two points of it that follow the way the front has taken. Without them it lies along the heading. */
  guides?: Span;
  /** Its share of the vehicle's height. */
  heightShare?: number;
  /** In place of the model's own. */
  axles?: number[];
  reversed?: boolean;
  /** Whether its own tail lamps are hidden by what follows. */
  isFollowed?: boolean;
  /** What reaches back from it: a bellows to the next section, or a tractor's frame up to `frameEnd`. */
  bellows?: boolean;
  frameEnd?: number;
}

export const VEHICLE_MODELS = [...Object.values(CARS), VAN, BUS, BUS_TRAILER, LORRY_CAB, RAIL_CAB, RAIL_COACH];

/** Metres of bellows between two sections. */
export const JOINT_GAP = 0.6;
const MOST_SECTIONS = 80;

export function carSections(length: number, height: number, variety: number): Section[] {
  const { hatchback, saloon, estate, offRoader } = CARS;
  const choices = height > 1.6 ? [offRoader] : length < 4.15 ? [hatchback] : [hatchback, saloon, estate, offRoader];
  return [{ model: choices[variety % choices.length], span: [0, length] }];
}

export function lorrySections(length: number, height: number): Section[] {
  const cab = Math.min(2.1, length * 0.28);
  const axles = length > 9 ? [length * 0.72, length * 0.72 + 1.3] : [length * 0.76];
  return [
    { model: LORRY_CAB, span: [0, cab], heightShare: Math.min(0.94, 3.2 / height) },
    { model: CARGO_BODY, span: [cab + 0.12, length], axles },
  ];
}

export function articulatedLorrySections(length: number, height: number): Section[] {
  const unit = Math.min(1, length / 16.5);
  const [cab, kingpin, drive] = [2.2 * unit, 4.4 * unit, 5 * unit];
  const axles = [4.9, 3.6, 2.3].map((ahead) => length - ahead * unit);
  const tractor = { guides: [0, kingpin], axles: [1.3 * unit, drive], frameEnd: 5.8 * unit } satisfies Partial<Section>;
  return [
    { model: LORRY_CAB, span: [0, cab], heightShare: Math.min(0.94, 3.6 / height), ...tractor },
    { model: CARGO_BODY, span: [2.8 * unit, length], guides: [kingpin, axles[1]], axles },
  ];
}

export function articulatedBusSections(length: number): Section[] {
  const joint = length * 0.6;
  return [
    { model: BUS, span: [0, joint - JOINT_GAP / 2], guides: [0, joint], isFollowed: true, bellows: true },
    { model: BUS_TRAILER, span: [joint + JOINT_GAP / 2, length], guides: [joint, length] },
  ];
}

export function railSections(length: number, usualSection: number): Section[] {
  const count = Math.min(MOST_SECTIONS, Math.max(2, Math.round(length / usualSection)));
  return Array.from({ length: count }, (_, at): Section => {
    const guides: Span = [(at * length) / count, ((at + 1) * length) / count];
    const [isFirst, isLast] = [at === 0, at === count - 1];
    const gap = Math.min(JOINT_GAP, length / count / 4) / 2;
    const span: Span = [guides[0] + (isFirst ? 0 : gap), guides[1] - (isLast ? 0 : gap)];
    const model = isFirst || isLast ? RAIL_CAB : RAIL_COACH;
    return { model, span, guides, reversed: isLast, isFollowed: !isLast, bellows: !isLast };
  });
}
