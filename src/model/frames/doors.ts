import { group } from "d3-array";
import { Signal } from "../../../components/road-user.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import type { StoppingPlace } from "../demand/demand.ts";
import { laneFinder } from "../network/lane-finder.ts";
import type { LaneIndex } from "../network/network.ts";
import { kindOf } from "../vehicles/kinds.ts";
import type { DoorOpening, FrameUser } from "./frame.ts";
import type { Scene } from "./messages.ts";

/** Seconds from shut to wide open. */
export const SWING_TIME = 0.4;
/** Metres by which a vehicle's front may miss a stop. */
const SLACK = 1;

type Vehicle = Pick<FrameUser, "shape" | "signals" | "speed" | "x" | "y">;

/** Says which doors are to be open: those that a vehicle signals, and the kerbside ones of a bus or tram at a stop. */
export class DoorRule {
  private readonly stopsByLane: Map<LaneIndex, StoppingPlace[]>;

  constructor(private readonly scene: Pick<Scene, "network" | "places">) {
    this.stopsByLane = group(
      scene.places.filter(({ kind }) => kind === "busStop"),
      ({ lane }) => lane,
    );
  }

  /** As `Signal` flags. */
  openDoors(vehicle: Vehicle): number {
    const kerbDoor = this.scene.network.leftHand ? Signal.leftDoor : Signal.rightDoor;
    return (vehicle.signals & (Signal.leftDoor | Signal.rightDoor)) | (this.isAtStop(vehicle) ? kerbDoor : 0);
  }

  private isAtStop({ shape, speed, x, y }: Vehicle): boolean {
    if (speed !== 0 || !kindOf(shape).isPublicTransport || this.stopsByLane.size === 0) return false;
    return laneFinder(this.scene.network)
      .near(x, y, SLACK)
      .some(({ lane, position }) =>
        this.stopsByLane.get(lane)?.some(({ startPos, endPos }) => position > startPos && position < endPos + SLACK),
      );
  }
}

export const SHUT: DoorOpening = { left: 0, right: 0 };

/** The doors after they have swung for `seconds` towards what the flags `open` ask for. */
export function swung({ left, right }: DoorOpening, open: number, seconds: number): DoorOpening {
  const step = seconds / SWING_TIME;
  return {
    left: clamp(left + (open & Signal.leftDoor ? step : -step), 0, 1),
    right: clamp(right + (open & Signal.rightDoor ? step : -step), 0, 1),
  };
}
