import { joinBytes } from "../../src/links/recording/bytes.ts";
import { storeChunk } from "../../src/links/recording/chunks.ts";
import { USER_LAYOUT } from "../../src/links/recording/layouts.ts";
import { Recording } from "../../src/links/recording/reader.ts";
import { signalCountOf } from "../../src/links/recording/records.ts";
import { bytesSource, scanChunks } from "../../src/links/recording/scan.ts";
import { RecordingWriter, storedHeader } from "../../src/links/recording/writer.ts";

export const openBytes = (bytes) => Recording.open(bytesSource(bytes));

export async function samplesOf(recording, from = recording.header.begin) {
  const samples = [];
  for await (const batch of recording.batches(from)) samples.push(...batch.filter(({ time }) => time >= from));
  return samples;
}

export async function chunksOf(bytes) {
  const chunks = [];
  for await (const chunk of scanChunks(bytesSource(bytes))) chunks.push(chunk);
  return chunks;
}

/** Each has the row of their serial. */
export function crowdOf(users) {
  const byRow = new Map(users.map((user) => [user.serial, user]));
  return {
    rows: [...byRow.keys()],
    serialOf: (row) => row,
    identityOf: (row) => byRow.get(row),
    copyNumbers: (row, numbers, at) =>
      numbers.set(
        USER_LAYOUT.names.map((name) => byRow.get(row)[name]),
        at,
      ),
  };
}

/** A whole recording of these samples, one for each tick from the header's `begin`, and of a lab's streams. */
export function writeRecording(header, storedFiles, samples, blocks = []) {
  const writer = new RecordingWriter(signalCountOf(header.lights));
  for (const block of blocks) writer.noteStream(block);
  for (const { rider, others, ...rest } of samples)
    writer.add({ ...rest, rider: rider && crowdOf([rider]), others: others && crowdOf(others) });
  writer.end("the samples ended");
  return joinBytes([storedHeader(header), ...storedFiles, ...writer.queue.map((chunk) => storeChunk(chunk))]);
}

export const headerWith = (changes = {}) => ({
  productVersion: "0.0.0",
  startedAt: "2026-01-01T00:00:00.000Z",
  name: "Made up",
  seed: 1,
  parameters: {},
  begin: 0,
  othersPeriod: 0.1,
  rider: { name: "ego-vehicle", vehicle: "bicycle", control: "autopilot" },
  lights: [],
  lanes: [],
  files: [],
  load: { entry: "none.scenario.yaml" },
  ...changes,
});

/** A car at rest at the origin, with these changes. */
export const userWith = (changes = {}) => ({
  ...{ serial: 2, name: "car", typeName: "car", role: "traffic", shape: 0, colour: 0xffffff, signals: 0, hidden: 0 },
  ...{ length: 4.5, width: 1.8, height: 1.5, x: 0, y: 0, z: 0, heading: 0, pitch: 0 },
  ...{ speed: 0, acceleration: 0, steer: 0, lean: 0, lane: -1, position: 0, lateral: 0 },
  ...changes,
});
