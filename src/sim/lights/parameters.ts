import type { LightProgram } from "../../model/network/traffic-light.ts";

/** SUMO's parameters and their defaults: `detectorRange` in metres, the others in seconds. */
const DEFAULTS = { "max-gap": 3, "detector-gap": 2, "passing-time": 1.9, detectorRange: 100, minTimeloss: 1 };

export function parameter(program: LightProgram, name: keyof typeof DEFAULTS): number {
  const value = Number.parseFloat(program.parameters[name]);
  return value >= 0 ? value : DEFAULTS[name];
}
