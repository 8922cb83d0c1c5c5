import { automaticProgram } from "../../../model/network/automatic-lights.ts";
import type { LinkIndex } from "../../../model/network/network.ts";
import type { LightArm, LightPhase, LightProgram } from "../../../model/network/traffic-light.ts";
import type { LightsSpec } from "../layout/schema.ts";
import { type Arm, type Crossing, movementsOf, selectArms, streetsOf, zebrasOf } from "./crossing.ts";

const DEFAULT_TIMES = { green: 20, orange: 3, red: 2, timingScale: 1 };
/** Where all roads have green together, walkers cross in the red time: this long by default, and green for a share. */
const WALKING_RED = 12;
const WALKING_SHARE = 0.5;

type Keyframes = NonNullable<LightArm["keyframes"]>;
const constant = (status: number): Keyframes => [{ time: 0, status }];

function manualKeyframes(crossing: Crossing, manual: NonNullable<LightsSpec["manual"]>): Map<Arm, Keyframes> {
  const entries = Object.entries(manual).map(([name, value]) => {
    const path = ["lights", "manual", name];
    const keyframes = typeof value === "number" ? constant(value) : value;
    const late = keyframes.findIndex(({ time }, index) => index > 0 && time <= keyframes[index - 1].time);
    if (late > 0) crossing.refuse([...path, late, "time"], "keyframes must be in order of time");
    return { arms: selectArms(crossing, name, path), keyframes };
  });
  // A name for one arm goes before a name for its whole road.
  entries.sort((a, b) => b.arms.length - a.arms.length);
  return new Map(entries.flatMap(({ arms, keyframes }) => arms.map((arm) => [arm, keyframes] as const)));
}

function withWalkingPhase(program: LightProgram, zebraCount: number): LightProgram {
  const red = program.phases[program.phases.length - 1];
  const part = (share: number, state: string): LightPhase => {
    const duration = red.duration * share;
    return { ...red, state, duration, minDuration: duration, maxDuration: duration };
  };
  const walking = red.state.slice(0, -zebraCount) + "G".repeat(zebraCount);
  const phases = [...program.phases.slice(0, -1), part(WALKING_SHARE, walking), part(1 - WALKING_SHARE, red.state)];
  return { ...program, phases };
}

function programOf(crossing: Crossing, spec: LightsSpec, arms: LightArm[], signals: LinkIndex[]): LightProgram {
  const { links, lanes, edges } = crossing.network;
  const streets = streetsOf(crossing);
  const zebras = zebrasOf(crossing).map((link) => {
    const { crosses } = edges[lanes[links[link].to].edge];
    const isCrossed = (arm: Arm): boolean => [...arm.incoming, ...arm.outgoing].some((edge) => crosses.includes(edge));
    return { signal: signals.indexOf(link), blockedBy: [...streets.keys()].filter((arm) => isCrossed(streets[arm])) };
  });
  const yieldsTo = signals.map((link) => links[link].yieldsTo.map((foe) => signals.indexOf(foe)).filter((s) => s >= 0));
  const walkInRed = streets.length <= 2 && zebras.length > 0;
  const { green = DEFAULT_TIMES.green, orange = DEFAULT_TIMES.orange, timingScale = DEFAULT_TIMES.timingScale } = spec;
  const { red = walkInRed ? WALKING_RED : DEFAULT_TIMES.red } = spec;
  if (walkInRed && red === 0) crossing.refuse(["lights", "red"], "walkers cross in the red time, so it cannot be 0");
  const groups = streets.map(({ heading }, arm) => ({ heading, signals: arms[arm].signals }));
  const program = automaticProgram(groups, { green, orange, red, timingScale }, yieldsTo, zebras);
  return walkInRed ? withWalkingPhase(program, zebras.length) : program;
}

/** Gives the crossing a light of its own. Only automatic lights have signals for walkers. */
export function addLights(crossing: Crossing, spec: LightsSpec): void {
  const { network } = crossing;
  const junction = network.junctions[crossing.junction];
  const timeKey = Object.keys(DEFAULT_TIMES).find((key) => key in spec);
  if (spec.manual && timeKey)
    crossing.refuse(["lights", timeKey], "manual lights have no times; give one or the other");
  const movements = movementsOf(crossing);
  if (movements.length === 0) {
    crossing.warn("has no way through for vehicles, and gets no lights");
    return;
  }
  const isAutomatic = !spec.manual && !crossing.spec.isJunction;
  const signals = [...movements.map(({ index }) => index), ...(isAutomatic ? zebrasOf(crossing) : [])];
  const keyframes = manualKeyframes(crossing, spec.manual ?? {});
  const arms = streetsOf(crossing).map((arm): LightArm => {
    const own = [...movements.keys()].filter((signal) => movements[signal].from === arm);
    if (isAutomatic) return { name: arm.name, signals: own };
    const status = crossing.spec.isJunction ? constant(1) : (keyframes.get(arm) ?? constant(0));
    return { name: arm.name, signals: own, keyframes: status };
  });
  const programs = isAutomatic ? [programOf(crossing, spec, arms, signals)] : [];
  for (const [signal, link] of signals.entries())
    Object.assign(network.links[link], { light: network.lights.length, signal });
  for (const { link } of movements) link.state = link.yieldsTo.length > 0 ? "o" : "O";
  network.lights.push({ id: junction.id, signalCount: signals.length, programs, program: programs[0]?.id ?? "", arms });
  junction.type = "traffic_light";
}
