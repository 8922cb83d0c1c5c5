import type { Rehearsed } from "../../../analysis/rehearsal.ts";
import { rideAndMeasure } from "../../node/batch/ride-out.ts";
import type { Failure, Task } from "../../node/batch/task.ts";
import { rideBytesIn } from "./ride-size.ts";

/** One ride of a study's check. */
export default function run(task: Task): Promise<Rehearsed | Failure> {
  return rideAndMeasure(task, async ({ conflicts, collisions, duration }, warnings, recording) => ({
    conflicts,
    collisions,
    duration,
    warnings,
    rideBytes: await rideBytesIn(recording.bytes()),
  }));
}
