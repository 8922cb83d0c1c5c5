import { wrapAngle } from "../geometry/angles.ts";
import { type PointOnLine, pointAlong, polylineLength, projectOnto } from "../geometry/polyline.ts";
import { clamp } from "../geometry/scalar.ts";
import { type Edge, type Lane, type LaneIndex, type Network, NONE } from "../network/network.ts";
import { permits, VehicleClass } from "../network/vehicle-class.ts";
import type { BuiltMap, BuiltRoad, Stretch } from "./built-map.ts";
import { type Fault, unknownName } from "./faults.ts";

/** A number counts the driving lanes from the kerb, from 0. `bike` is the outermost lane that a bicycle may use. */
export type LaneChoice = number | "bike" | "parking" | "pavement";

export interface RoadPlace {
  road: string;
  direction?: "forward" | "backward";
  /** Metres from the road's first point, in either direction. Below 0 it counts from the last. */
  distance: number;
  lane?: LaneChoice;
}

/** Inside a crossing, the point lies on the road's own curve and `position` is at the nearest end of the lane. */
export interface Located extends PointOnLine {
  lane: LaneIndex;
  position: number;
}

const LANE_TESTS = {
  bike: (lane: Lane): boolean => permits(lane.allow, VehicleClass.bicycle),
  parking: (lane: Lane): boolean => lane.allow === 0,
  pavement: (lane: Lane): boolean => lane.allow === VehicleClass.pedestrian,
};

export function chooseLane({ lanes }: Network, edge: Edge, choice: LaneChoice): LaneIndex | undefined {
  if (typeof choice !== "number") return edge.lanes.find((lane) => LANE_TESTS[choice](lanes[lane]));
  return edge.lanes.filter((lane) => permits(lanes[lane].allow, VehicleClass.passenger))[choice];
}

/** The stretch nearest to a distance along the road, and the nearest distance that lies on it. */
function nearestStretch(road: BuiltRoad, distance: number): { stretch: Stretch; within: number; gap: number } {
  const laps = road.closed ? [distance, distance + road.length, distance - road.length] : [distance];
  return road.stretches
    .flatMap((stretch) =>
      laps.map((along) => {
        const within = clamp(along, stretch.start, stretch.end);
        return { stretch, within: road.closed ? within % road.length : within, gap: Math.abs(within - along) };
      }),
    )
    .reduce((best, next) => (next.gap < best.gap ? next : best));
}

/** Resolves a place on a road. A fault's path is the key of `place` that is wrong. */
export function locate({ network, roads }: BuiltMap, place: RoadPlace): Located | Fault {
  const { direction = "forward", lane: choice = 0 } = place;
  const road = roads.get(place.road);
  if (!road) return { path: ["road"], message: unknownName("road", place.road, [...roads.keys()]) };
  if (Math.abs(place.distance) > road.length + 0.05) {
    return { path: ["distance"], message: `road "${place.road}" is only ${road.length.toFixed(1)} m long` };
  }
  const distance = place.distance < 0 ? road.length + place.distance : place.distance;
  const { stretch, within, gap } = nearestStretch(road, distance);
  const lane = stretch[direction] === NONE ? undefined : chooseLane(network, network.edges[stretch[direction]], choice);
  if (lane === undefined) {
    const what = typeof choice === "number" ? `driving lane ${choice}` : `${choice} lane`;
    return { path: ["lane"], message: `road "${place.road}" has no ${what} in its ${direction} direction` };
  }
  const { shape, length } = network.lanes[lane];
  const abreast = pointAlong(road.centre, within);
  const { x, y, z, heading, pitch, along, lateral } = projectOnto(shape, abreast.x, abreast.y);
  const position = (along * length) / polylineLength(shape);
  if (gap === 0) return { x, y, z, heading, pitch, lane, position };
  if (direction === "forward") return { ...pointAlong(road.centre, distance, -lateral), lane, position };
  const point = pointAlong(road.centre, distance, lateral);
  return { ...point, heading: wrapAngle(point.heading + Math.PI), pitch: -point.pitch, lane, position };
}
