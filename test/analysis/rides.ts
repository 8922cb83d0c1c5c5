import { Analyser } from "../../src/analysis/analyser.ts";
import { measuresOf } from "../../src/analysis/measures.ts";
import { withStaging } from "../../src/analysis/staging.ts";
import { Shape } from "../../src/model/vehicles/kinds.ts";
import { userWith } from "../support/recordings.ts";
import { emptyRoad } from "../support/straight-road.ts";

export const { network: straightRoad } = await emptyRoad();

export const BICYCLE = { name: "ego-vehicle", shape: Shape.bicycle, length: 1.8, width: 0.6 };

/** A road user, a car of 4.5 m by 1.8 m unless changed, whose front is at (x, y) at time 0 and goes straight on. */
export function moving({ x = 0, y = 0, heading = 0, speed = 0, ...rest } = {}) {
  const at = (time) => ({ x: x + Math.cos(heading) * speed * time, y: y + Math.sin(heading) * speed * time });
  return (time) => userWith({ ...at(time), heading, speed, ...rest });
}

export const riding = (motion = {}) => moving({ ...BICYCLE, controls: { brake: 0, steer: 0 }, ...motion });

export function measure(moments, network = straightRoad, scenario = {}) {
  const analyser = new Analyser(network, scenario);
  for (const moment of moments)
    analyser.add({ events: [], letterOf: () => 0, controls: moment.rider?.controls, ...moment });
  const analysis = analyser.finish();
  const encounters = withStaging(analysis);
  return { ...measuresOf(analysis, encounters), encounters, trace: analysis.trace, sections: analysis.sections };
}

/** Analyses functions of time, sampled as a recording would. */
export function analyse(
  seconds,
  rider,
  others = [],
  { events = [], scenario = { network: straightRoad }, network = scenario.network, letters = (_time) => "" } = {},
) {
  const moments = Array.from({ length: Math.round(seconds * 100) + 1 }, (_, tick) => ({
    time: tick / 100,
    rider: rider?.(tick / 100),
    others: tick % 10 === 0 ? others.flatMap((other) => other(tick / 100) ?? []) : undefined,
    events: events.filter(({ time }) => Math.round(time * 100) === tick),
    letterOf: (signal) => letters(tick / 100).charCodeAt(signal),
  }));
  return measure(moments, network, scenario);
}
