import { signalOffsets, type TrafficLight } from "../../model/network/traffic-light.ts";
import type { Header } from "./records.ts";

/**
 * For each signal of `lights`, its place in a sample, or -1. They are matched by id, since a later version may build
 * the same scenario's lights in another order.
 */
export function signalPlaces(header: Header, lights: readonly TrafficLight[]): Int32Array {
  const recorded = new Map<string, { start: number; signals: number }>();
  let start = 0;
  for (const { id, signals } of header.lights) {
    recorded.set(id, { start, signals });
    start += signals;
  }
  const offsets = signalOffsets(lights);
  const places = new Int32Array(offsets[lights.length]).fill(-1);
  for (const [light, { id, signalCount }] of lights.entries()) {
    const match = recorded.get(id);
    if (match?.signals !== signalCount) continue;
    for (let signal = 0; signal < signalCount; signal++) places[offsets[light] + signal] = match.start + signal;
  }
  return places;
}
