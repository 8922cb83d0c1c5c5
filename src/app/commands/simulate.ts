import { Command, InvalidArgumentError } from "commander";
import { normalize } from "pathe";
import { describeTally, describeUndelivered, undelivered } from "../../analysis/delivery.ts";
import { InputError } from "../../base/files/input-error.ts";
import { TICK_SECONDS, TICKS_PER_SECOND, toTicks } from "../../base/time.ts";
import { parseNumber } from "../../load/sumo/values.ts";
import { INTERRUPTED } from "../../model/frames/ride-ends.ts";
import type { Scenario } from "../../model/scenario/scenario.ts";
import { hasFinish } from "../../model/scenario/script.ts";
import { trafficHasGone } from "../../sim/demand/dispatch.ts";
import { trafficStatistics } from "../../sim/traffic/state/statistics.ts";
import { featureOptions, openRide } from "../node/open-ride.ts";
import {
  loadForCommand,
  parseMoment,
  SCENARIO_HELP,
  type ScenarioFlags,
  scenarioOptions,
} from "../node/process/arguments.ts";
import { nodeClock } from "../node/process/node-clock.ts";
import { onInterrupt } from "../node/process/signals.ts";
import { printResult } from "../node/process/terminal.ts";
import { pace } from "../ride/pacer.ts";
import type { Ride } from "../ride/ride.ts";
import { keepTally, type Tally } from "../ride/tally.ts";

interface SimulateFlags extends ScenarioFlags {
  begin?: number;
  end?: number;
  stepLength?: number;
  routeFiles?: string[];
  autopilot?: boolean;
  json?: boolean;
}

/** Seconds that a run lasts where nothing else would end it. */
const ENDLESS_RUN = 3600;
/** Seconds with nobody entering or arriving, after which those who stand will stand for good. */
const STANDSTILL = 86400;
const MAX_STEP_LENGTH = 1;

function parseStepLength(text: string): number {
  const seconds = parseNumber(text);
  const whole = toTicks(seconds) / TICKS_PER_SECOND;
  if (whole > 0 && whole <= MAX_STEP_LENGTH && Math.abs(whole - seconds) < 1e-9) return whole;
  throw new InvalidArgumentError(`Expected a multiple of ${TICK_SECONDS} up to ${MAX_STEP_LENGTH}.`);
}

function parsePaths(text: string): string[] {
  return text.split(",").flatMap((path) => (path.trim() === "" ? [] : normalize(path.trim())));
}

/** Undefined where the run is to last until its traffic has gone. */
function endOf({ begin, end, demand, script }: Scenario, flags: SimulateFlags): number | undefined {
  if (end !== undefined && end <= begin) throw new InputError(`the end, ${end} s, is not after the begin, ${begin} s`);
  const isEndless = demand.random.length > 0 || flags.autopilot || Boolean(script?.triggers.length);
  if (end !== undefined || !isEndless) return end;
  const endsAtFinish = flags.autopilot && hasFinish({ scenario: { script } });
  if (!endsAtFinish)
    console.error(`The scenario has no end, so it runs for at most ${ENDLESS_RUN} s. --end sets another.`);
  return begin + ENDLESS_RUN;
}

function finishWhenTrafficHasGone(ride: Ride): void {
  const { begin, demand, trafficStep } = ride.scenario;
  const step = toTicks(trafficStep);
  let lastActive = [...demand.vehicles, ...demand.persons].reduce((last, { depart }) => Math.max(last, depart), begin);
  let lastCount = 0;
  ride.afterTick((world) => {
    if (world.tick % step !== 0) return;
    const { arrived } = trafficStatistics(world);
    const count = world.lastSerial + arrived;
    if (count !== lastCount) [lastActive, lastCount] = [Math.max(lastActive, world.time), count];
    if (trafficHasGone(world)) void ride.finish("the traffic has gone");
    else if (world.time - lastActive > STANDSTILL) void ride.finish("nobody has entered or arrived for a day");
  });
}

function report(ride: Ride, reason: string, wallSeconds: number, tally: Tally, json: boolean | undefined): string {
  const { inserted, arrived, running, teleports, vehicleSteps } = trafficStatistics(ride.world);
  const { conflicts, collisions } = tally;
  const staging = { conflicts: conflicts.length, undelivered: undelivered(conflicts).length, collisions };
  if (json) return JSON.stringify({ inserted, arrived, running, teleports, vehicleSteps, wallSeconds, ...staging });
  const simulated = (ride.world.tick + 1) / TICKS_PER_SECOND;
  return [
    `Simulated ${simulated} s of ${ride.scenario.name} in ${wallSeconds.toFixed(2)} s: ${reason}.`,
    `Vehicles: ${inserted} inserted, ${arrived} arrived, ${running} running, ${teleports} removed as stuck.`,
    `Vehicle steps: ${vehicleSteps}, ${Math.round(vehicleSteps / wallSeconds)} per second.`,
  ].join("\n");
}

/** Nothing for traffic alone, in which there is nothing of the kind to count. */
function printTally({ conflicts, collisions }: Tally, hasRider: boolean): void {
  if (!hasRider && conflicts.length === 0) return;
  const missed = undelivered(conflicts);
  if (hasRider) for (const conflict of missed) console.error(describeUndelivered(conflict));
  else console.error("Conflicts need a rider, whom --autopilot adds.");
  console.error(describeTally(missed.length, conflicts.length, collisions));
}

async function simulate(nameOrPath: string, flags: SimulateFlags): Promise<void> {
  const { begin, end: givenEnd, stepLength: trafficStep, routeFiles } = flags;
  const scenario = await loadForCommand(nameOrPath, flags, { begin, end: givenEnd, trafficStep, routeFiles });
  const end = endOf(scenario, flags);
  const autopilot = Boolean(flags.autopilot);
  const ride = await openRide(
    scenario,
    { settings: { rider: autopilot, autopilot, posesWanted: false }, end },
    { flags },
  );
  ride.timeScale = Number.POSITIVE_INFINITY;
  if (end === undefined) finishWhenTrafficHasGone(ride);
  const tally = keepTally(ride);
  const forgetSignals = onInterrupt(() => ride.finish(INTERRUPTED));
  try {
    ride.start();
  } catch (error) {
    void ride.finish("a failed start", error);
  }
  const startMs = nodeClock.nowMs();
  const { reason, error } = await pace(ride, nodeClock).finally(forgetSignals);
  if (error) throw error;
  printResult(`${report(ride, reason, (nodeClock.nowMs() - startMs) / 1000, tally(), flags.json)}\n`);
  printTally(tally(), autopilot);
}

export function simulateCommand(): Command {
  const command = new Command("simulate")
    .description("run as fast as possible, with no view")
    .argument("<scenario>", SCENARIO_HELP)
    .option("--begin <s>", "start at this time, in seconds or as h:m:s", parseMoment)
    .option("--end <s>", "stop at this time (default: the scenario's end, or when the traffic has gone)", parseMoment)
    .option("--step-length <s>", "the traffic step (default: 0.1)", parseStepLength)
    .option("--route-files <a,b>", "SUMO route files, in place of the scenario's", parsePaths)
    .option("--autopilot", "add a rider who follows the route without a person")
    .option("--json", "print the counts as JSON")
    .action(simulate);
  for (const option of [...scenarioOptions(), ...featureOptions("simulate")]) command.addOption(option);
  return command;
}
