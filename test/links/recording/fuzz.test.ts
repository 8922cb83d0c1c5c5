import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Report } from "../../../src/analysis/report/report.ts";
import { analyseRecording } from "../../../src/analysis/result.ts";
import { summaryOf } from "../../../src/analysis/summary.ts";
import { eventRows } from "../../../src/analysis/timed-tables.ts";
import { utcClockOf } from "../../../src/app/commands/analyze/utc-clock.ts";
import { InputError } from "../../../src/base/files/input-error.ts";
import { joinBytes, jsonBytes, parseJson } from "../../../src/links/recording/bytes.ts";
import { ChunkKind, OPENING_BYTES, payloadOf, storeChunk } from "../../../src/links/recording/chunks.ts";
import { Player } from "../../../src/links/recording/player.ts";
import { sceneOf } from "../../../src/model/frames/scene.ts";
import { chunksOf, openBytes } from "../../support/recordings.ts";
import { SLOW } from "../../support/tiers.ts";

// Every edit here gets a checksum that holds, so that it reaches the decoder and all that reads from it.

const file = readFileSync("test/stored/version-1/ride.kerbrec");
const scenario = await (await openBytes(file)).scenario();
const scene = sceneOf(scenario);
const isSamples = ({ kind }) => kind === ChunkKind.keySamples || kind === ChunkKind.samples;
const chunks = (await chunksOf(file))
  .filter((chunk) => !isSamples(chunk) || chunk.index < 100)
  .map(({ kind, index, offset, size }) => ({ kind, index, payload: payloadOf(file.subarray(offset, offset + size)) }));
const RUNS = 200;

async function useFully(edited) {
  const recording = await openBytes(
    joinBytes([file.subarray(0, OPENING_BYTES), ...edited.map((each) => storeChunk(each))]),
  );
  const trial = await analyseRecording(recording, "fuzzed", scenario);
  const report = new Report();
  report.add(trial, scenario);
  report.render([], []);
  summaryOf(trial.result, false);
  eventRows(trial.result, recording, utcClockOf(recording));
  if (recording.duration > 0) await new Player(recording, scene).frameAt((recording.header.begin + recording.end) / 2);
}

/** Both must happen, or the edits are too mild or too wild to tell anything. */
async function expectReadOrRefused(edits) {
  const outcomes = new Set();
  const holds = fc.asyncProperty(edits, async (edited) => {
    const error = await useFully(edited).catch((thrown) => thrown);
    if (error && !(error instanceof InputError)) throw error;
    outcomes.add(error ? "refused" : "read");
  });
  await fc.assert(holds, { seed: 7, numRuns: RUNS, endOnFailure: true });
  expect(outcomes).toEqual(new Set(["read", "refused"]));
}

const withPayload = (chunk, payload) => chunks.map((each) => (each === chunk ? { ...chunk, payload } : each));

test("samples with bytes put in, taken out or replaced are read or refused", SLOW, async () => {
  const edit = fc.tuple(
    fc.constantFrom(...chunks.filter(isSamples)),
    fc.nat(),
    fc.nat(3),
    fc.uint8Array({ maxLength: 8 }),
  );
  await expectReadOrRefused(
    fc.noBias(edit).map(([chunk, place, removed, bytes]) => {
      const at = place % chunk.payload.length;
      return withPayload(
        chunk,
        joinBytes([chunk.payload.subarray(0, at), bytes, chunk.payload.subarray(at + removed)]),
      );
    }),
  );
});

function* placesIn(value) {
  if (typeof value !== "object" || value === null) return;
  for (const key of Object.keys(value).slice(0, Array.isArray(value) ? 2 : undefined)) {
    yield { holder: value, key };
    yield* placesIn(value[key]);
  }
}

test("JSON with any value in any place is read or refused", SLOW, async () => {
  const inJson = chunks.filter((chunk) => !isSamples(chunk) && chunk.kind !== ChunkKind.file);
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(0, -1, 1e308, 2 ** 53, "", "__proto__", "stimulus", "collision"),
  );
  await expectReadOrRefused(
    fc.tuple(fc.constantFrom(...inJson), fc.noBias(fc.nat()), odd).map(([chunk, place, value]) => {
      const data = parseJson(chunk.payload);
      const places = [...placesIn(data)];
      const { holder, key } = places[place % places.length];
      holder[key] = value;
      return withPayload(chunk, jsonBytes(data));
    }),
  );
});

test("chunks that are repeated, missing, renamed or out of order are read or refused", async () => {
  const changes = fc.record({ kind: fc.nat(9), index: fc.nat(2 ** 32 - 1) }, { requiredKeys: [] });
  const changed = fc
    .tuple(fc.constantFrom(...chunks), fc.oneof(fc.constant({}), changes))
    .map(([a, b]) => ({ ...a, ...b }));
  await expectReadOrRefused(fc.array(changed, { maxLength: 6 }).map((rest) => [chunks[0], ...rest]));
});
