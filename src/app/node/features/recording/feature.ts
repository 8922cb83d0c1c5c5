import { existsSync } from "node:fs";
import { Option } from "commander";
import { InputError } from "../../../../base/files/input-error.ts";
import { RECORDING_SUFFIX } from "../../../../links/recording/chunks.ts";
import type { StudyLabels } from "../../../../links/recording/records.ts";
import { recordRide } from "../../../ride/record-ride.ts";
import { isStream } from "../../files/identity.ts";
import { pathOfRide } from "../../files/numbered.ts";
import type { Feature } from "../feature.ts";
import { FileSink } from "./file-sink.ts";

export interface RecordingFlags {
  record?: string;
  /** Set by a study. */
  studyLabels?: StudyLabels;
}

function isTaken(path: string): boolean {
  return existsSync(path) && !isStream(path);
}

function freeNumber(path: string, from: number): number {
  let number = from;
  while (isTaken(pathOfRide(path, number))) number++;
  return number;
}

export const recordingFeature: Feature<RecordingFlags> = {
  options: () => [
    new Option(
      "--record <file>",
      `record the run for replay and analyze, in a new file such as ride${RECORDING_SUFFIX}`,
    ),
  ],

  async attach(
    ride,
    { flags: { record: path, studyLabels: study }, choice: { timeOfDay, streetLights }, rideNumber, files },
  ) {
    if (path === undefined) return;
    if (rideNumber === 1 && isTaken(path)) {
      throw new InputError("is there already, and a recording never overwrites", { file: path });
    }
    files.outputs.push(pathOfRide(path, freeNumber(path, rideNumber)));
    let sink: FileSink | undefined;
    let nextNumber = rideNumber;
    // A run that is faster than real time has no clock to keep, and waits for the disk.
    const waits = (): boolean => ride.timeScale > 1;
    const openSink = (): FileSink => {
      const number = freeNumber(path, nextNumber);
      nextNumber = number + 1;
      sink = new FileSink(
        // Asked again if another process was quicker.
        () => pathOfRide(path, freeNumber(path, number)),
        () => waits() && ride.wake(),
      );
      return sink;
    };
    ride.holdWhile(() => waits() && Boolean(sink?.isBehind));
    await recordRide(ride, openSink, { study, timeOfDay, streetLights });
  },
};
