import { lstat } from "node:fs/promises";
import { Option } from "commander";
import { InputError } from "../../../input/input-error.ts";
import { RECORDING_SUFFIX } from "../../../recording/chunks.ts";
import type { StudyLabels } from "../../../recording/records.ts";
import { recordRide } from "../../record-ride.ts";
import type { Feature } from "../feature.ts";
import { checkWritable } from "../outputs/output-file.ts";
import { FileSink, isStream } from "./file-sink.ts";

export interface RecordingFlags {
  record?: string;
  /** Set by a study. */
  studyLabels?: StudyLabels;
}

async function isTaken(path: string): Promise<boolean> {
  return Boolean(await lstat(path).catch(() => undefined)) && !(await isStream(path));
}

/** The first of `ride.kerbrec`, `ride-2.kerbrec`, … that is free, from this number on. */
async function freePath(path: string, number: number): Promise<string> {
  if (await isStream(path)) return path;
  const numbered = number === 1 ? path : path.replace(/(\.[^./\\]+)?$/, `-${number}$&`);
  return (await isTaken(numbered)) ? freePath(path, number + 1) : numbered;
}

export const recordingFeature: Feature<RecordingFlags> = {
  options: () => [
    new Option(
      "--record <file>",
      `record the run for replay and analyze, in a new file such as ride${RECORDING_SUFFIX}`,
    ),
  ],

  async attach(ride, { flags: { record: path, studyLabels: study }, choice: { timeOfDay, streetLights }, rideNumber }) {
    if (path === undefined) return;
    if (rideNumber === 1 && (await isTaken(path))) {
      throw new InputError("is there already, and a recording never overwrites", { file: path });
    }
    await checkWritable(await freePath(path, rideNumber));
    let sink: FileSink | undefined;
    let nextNumber = rideNumber;
    // Only a run with no clock to keep waits for the disk.
    const waits = (): boolean => ride.timeScale === Number.POSITIVE_INFINITY;
    const openSink = (): FileSink => {
      const number = nextNumber++;
      sink = new FileSink(
        () => freePath(path, number),
        () => waits() && ride.wake(),
      );
      return sink;
    };
    ride.holdWhile(() => waits() && Boolean(sink?.isBehind));
    await recordRide(ride, openSink, { study, timeOfDay, streetLights });
  },
};
