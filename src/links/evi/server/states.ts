import type { GeoReference } from "../../../model/network/network.ts";
import type { GeoProjection } from "../../../model/network/projection.ts";
import { numericId } from "../ids.ts";
import { lightStateOf } from "../light-states.ts";
import { eviProjection } from "../lon-lat.ts";
import { flagList, type JunctionMessage, type PlacedState, type Position } from "../messages.ts";

export interface Observation extends Omit<Position, "roadId" | "lon" | "lat"> {
  speed: number;
  signals: number;
  stopState: number;
}

/** Completes what the traffic knows to the EVI's messages. */
export class StateWriter {
  private readonly ids = new Map<string, number>();
  private readonly projection?: GeoProjection;

  /** Without a geo reference, longitude and latitude stay 0. */
  constructor(geo: GeoReference | undefined) {
    this.projection = geo && eviProjection(geo);
  }

  state(seen: Observation): PlacedState {
    const { x, y, height, angle, slope, edgeId, laneIndex, lanePosition, speed, signals, stopState } = seen;
    const { lon = 0, lat = 0 } = this.projection?.toLonLat(x, y) ?? {};
    return {
      position: { x, y, height, angle, slope, edgeId, laneIndex, lanePosition, roadId: this.idOf(edgeId), lon, lat },
      speed,
      signals: flagList(signals),
      signalSum: signals,
      stopStates: flagList(stopState),
      stopStateSum: stopState,
    };
  }

  junction(light: string, letters: string, timing: Omit<JunctionMessage, "id" | "signals">): JunctionMessage {
    const signals = [...letters].map((letter, index) => ({ index, state: lightStateOf(letter) }));
    return { id: this.idOf(light), signals, ...timing };
  }

  private idOf(name: string): number {
    const id = this.ids.get(name) ?? numericId(name);
    this.ids.set(name, id);
    return id;
  }
}
