import { fixedStep } from "../../../../systems/schedule.ts";
import { analyseRecording, type Result } from "../../../analysis/result.ts";
import { InputError, messageOf } from "../../../base/files/input-error.ts";
import { loadScenario } from "../../../load/scenario/load.ts";
import type { Scenario } from "../../../model/scenario/scenario.ts";
import { scriptOf } from "../../../model/scenario/script.ts";
import { KINDS } from "../../../model/vehicles/kinds.ts";
import { runWarnings } from "../../../sim/world/run-warnings.ts";
import { MemorySink } from "../../ride/memory-sink.ts";
import { recordRide } from "../../ride/record-ride.ts";
import { Ride } from "../../ride/ride.ts";
import { writeWhole } from "../files/draft.ts";
import { drivingSideOf } from "../process/arguments.ts";
import { locateScenario } from "../process/disk-files.ts";
import { loadPlugins } from "../process/plugin-files.ts";
import { networkSharer } from "./known-networks.ts";
import type { Failure, Task } from "./task.ts";

/** Seconds that a ride lasts where nothing else would end it. */
const ENDLESS_RIDE = 600;

/** For all rides of this worker. */
const shareNetwork = networkSharer();

function atPace(scenario: Scenario, pace: Task["pace"]): Scenario {
  if (!pace) return scenario;
  const script = scriptOf({ scenario });
  const speed = KINDS[scenario.rider.vehicle].ridden.paces[pace];
  return { ...scenario, script: { ...script, autopilot: { ...script.autopilot, speed } } };
}

/** Opens none of the scenario's sockets, which parallel runs could not share. */
async function rideOut(task: Task): Promise<{ ride: Ride; sink: MemorySink }> {
  const { seed, parameters, seriesOrder, vehicle, warmUp, duration } = task;
  const plugins = await loadPlugins(task.plugin);
  const scenario = await loadScenario({
    ...locateScenario(task.scenario, () => {}),
    ...{ seed, parameters, seriesOrder, vehicle, warmUp },
    drivingSide: drivingSideOf(task),
    pluginTypes: plugins.types,
    shareNetwork,
  });
  const end = duration === undefined ? (scenario.end ?? scenario.begin + ENDLESS_RIDE) : scenario.begin + duration;
  const ride = new Ride(atPace(scenario, task.pace), {
    settings: { rider: true, autopilot: true, posesWanted: false },
    end,
    schedule: plugins.extend(fixedStep),
  });
  ride.timeScale = Number.POSITIVE_INFINITY;
  ride.eachWorld((world) => plugins.install(world));
  const sink = new MemorySink();
  await recordRide(ride, () => sink);
  while (!ride.isOver) ride.step();
  const { error } = await ride.finished;
  if (error) throw error;
  return { ride, sink };
}

/** Rides a task, and measures it from its recording, so that `analyze` gives the very same figures. */
export async function rideAndMeasure<Finished>(
  task: Task,
  finished: (result: Result, warnings: string[], recording: MemorySink) => Finished | Promise<Finished>,
): Promise<Finished | Failure> {
  try {
    const { ride, sink } = await rideOut(task);
    const { result } = await analyseRecording(await sink.open(), "", ride.scenario);
    if (task.recording !== undefined) await writeWhole(task.recording, sink.bytes());
    return await finished(result, [...ride.scenario.warnings, ...runWarnings(ride.world).list()], sink);
  } catch (error) {
    return { error: messageOf(error), isBadInput: error instanceof InputError };
  }
}
