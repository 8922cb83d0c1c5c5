import { extent, range, sum } from "d3-array";
import type { Path, PathPlace } from "../base/geometry/path.ts";
import { KINDS, riddenKindOf } from "../model/vehicles/kinds.ts";
import { fullCurvature } from "../sim/bicycle/drive.ts";
import type { RiderState, RiderTick } from "./moment.ts";
import { placesAlong } from "./way-taken.ts";

/** The steering that follows the road, in the rider's own unit: shares of full travel, or radians of the handlebar. */
export interface AskedSteering {
  usual: number;
  /** People begin and end a bend earlier or later, so all between these follows it too. */
  least: number;
  most: number;
}

const STRAIGHT_ON: AskedSteering = { usual: 0, least: 0, most: 0 };
/** A bend may be taken so many metres, plus so many seconds, early or late. */
const LEEWAY = { metres: 2, seconds: 1 };
/** The share of a bend's steering by which a rider who comes out of it may steer the other way. */
const CORRECTION = 0.4;
/** Metres: between the places looked at, over which a curvature is averaged, and from which the road asks nothing. */
const STEP = 0.5;
const SMOOTHING = 2;
const OFF_ROAD = 10;

/** In 1/m, for each unit of the rider's steering. */
export function curvaturePerSteering({ state: { shape, speed }, controls }: RiderTick): number {
  const { turning, wheelbase } = KINDS[riddenKindOf(shape)].ridden;
  return controls?.steer === undefined ? 1 / wheelbase : fullCurvature(turning, speed);
}

/** Where a way crosses itself, the first place may fall on the wrong part of it. The last one then tells. */
function placesOn(way: Path, states: RiderState[]): PathPlace[] {
  const [forward, backward] = [placesAlong(way, states), placesAlong(way, states.toReversed()).reverse()];
  const misfit = (places: PathPlace[]): number => sum(places, ({ distance }) => distance);
  return misfit(backward) < misfit(forward) ? backward : forward;
}

/** For each tick. Without a way, the rider is taken to go straight on. */
export function askedSteering(way: Path | undefined, ticks: RiderTick[]): AskedSteering[] {
  if (!way) return ticks.map(() => STRAIGHT_ON);
  const states = ticks.map(({ state }) => state);
  return placesOn(way, states).map(({ along, distance }, at) => {
    if (distance > OFF_ROAD) return STRAIGHT_ON;
    const { speed, length } = states[at];
    const steeringAt = (place: number): number => way.curvatureAt(place, SMOOTHING) / curvaturePerSteering(ticks[at]);
    const leeway = LEEWAY.metres + LEEWAY.seconds * Math.abs(speed);
    const [least = 0, most = 0] = extent(range(along - length - leeway, along + leeway, STEP), steeringAt);
    return {
      usual: steeringAt(along),
      least: least - CORRECTION * Math.max(0, most),
      most: most - CORRECTION * Math.min(0, least),
    };
  });
}
