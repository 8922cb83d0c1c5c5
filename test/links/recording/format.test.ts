import fc from "fast-check";
import { zlibSync } from "fflate";
import { describe, expect, test } from "vitest";
import { joinBytes } from "../../../src/links/recording/bytes.ts";
import { ChunkKind, MAX_CHUNK_BYTES, storeChunk } from "../../../src/links/recording/chunks.ts";
import { USER_LAYOUT } from "../../../src/links/recording/layouts.ts";
import { SampleEncoder } from "../../../src/links/recording/sample-codec.ts";
import { storedHeader, storedResult } from "../../../src/links/recording/writer.ts";
import {
  chunksOf,
  crowdOf,
  headerWith,
  openBytes,
  samplesOf,
  userWith,
  writeRecording,
} from "../../support/recordings.ts";
import { SLOW } from "../../support/tiers.ts";

const header = headerWith({ begin: 100, lights: [{ id: "light", signals: 2 }] });

function madeUp(tick) {
  const time = (10000 + tick) / 100;
  const passing = [3, 4, 5].filter((serial) => Math.floor(tick / 70) % 3 !== serial - 3);
  return {
    time,
    rider: userWith({ serial: 1, role: "rider", x: 5_000_000 + tick / 20, y: -tick / 100, heading: (tick % 7) - 3 }),
    inputs: { rawPower: 1, rawBrake: 0, rawSteer: -0.25, power: (tick % 5) / 4, brake: 0, steer: 0 },
    readings: tick % 33 === 0 ? { wheel: [{ rate: tick }] } : undefined,
    others: tick % 10 ? undefined : passing.map((serial) => userWith({ serial, name: "__proto__", x: tick * serial })),
    signals: Uint8Array.of(114, tick % 300 < 100 ? 71 : 121),
    events: tick % 400 === 3 ? [{ type: "mark", time, text: "<é>" }] : [],
  };
}

const bySerial = (sample) => ({ ...sample, others: sample.others?.toSorted((a, b) => a.serial - b.serial) });
const samples = Array.from({ length: 1600 }, (_, tick) => madeUp(tick));
const file = writeRecording(header, [], samples);
const readAll = async (bytes) => (await samplesOf(await openBytes(bytes))).map(bySerial);
const asWritten = ({ time }) => madeUp(Math.round(time * 100) - 10000);
/** Without negative zeros. */
const plain = (value) => JSON.parse(JSON.stringify(value));

describe("a whole recording", () => {
  test("gives back what was written", async () => {
    const recording = await openBytes(file);
    expect(recording).toMatchObject({ header, complete: true, duration: 16, end: 115.99 });
    expect(recording.events).toEqual(samples.flatMap(({ events }) => events));
    expect(plain(await readAll(file))).toEqual(plain(samples));
  });

  test("is read from any time", async () => {
    const later = await samplesOf(await openBytes(file), 112.34);
    expect(plain(later.map(bySerial))).toEqual(plain(samples.slice(1234)));
  });

  test("holds any number to half its step", async () => {
    const number = fc.double({ min: -1e7, max: 1e7, noNaN: true });
    const user = fc.record(Object.fromEntries(USER_LAYOUT.names.map((name) => [name, number])));
    const holds = fc.asyncProperty(fc.array(user, { minLength: 1 }), async (users) => {
      const written = users.map((each) => ({ ...samples[1], rider: userWith(each) }));
      for (const [tick, { rider }] of (await readAll(writeRecording(header, [], written))).entries()) {
        for (const [field, name] of USER_LAYOUT.names.entries()) {
          expect(Math.abs(rider[name] - users[tick][name]) * USER_LAYOUT.stepsPerUnit[field]).toBeLessThan(0.501);
        }
      }
    });
    await fc.assert(holds, { seed: 7, numRuns: 30 });
  });

  test("gives only the company that is asked for, and skips what is not needed", async () => {
    const others = ["near", "far", "actor"].map((name, at) => userWith({ serial: at + 2, name, x: 100 * at }));
    const passing = samples.map((sample, tick) => ({
      ...sample,
      rider: userWith({ serial: 1, x: tick / 20 }),
      others: sample.others && others,
    }));
    const recording = await openBytes(writeRecording(header, [], passing));
    const selection = { company: { range: 30, names: new Set(["actor"]) }, needsBefore: (time) => time > 106 };
    const changes = new Map();
    for await (const batch of recording.batches(0, selection)) {
      for (const { time, others } of batch) {
        const names = others?.map(({ name }) => name).join();
        if (names && !changes.has(names)) changes.set(names, time);
      }
    }
    expect(Object.fromEntries(changes)).toEqual({ "near,actor": 105, actor: 106.1, "far,actor": 114 });
  });

  test("spends nothing on those who stand, between the places where reading can start", async () => {
    const sizeWith = async (others) => {
      const still = samples.map((sample) => ({ ...sample, others: sample.others && others }));
      const chunks = await chunksOf(writeRecording(header, [], still));
      return chunks.filter(({ kind }) => kind === ChunkKind.samples).map(({ size }) => size);
    };
    const parked = Array.from({ length: 50 }, (_, serial) => userWith({ serial: serial + 2, x: serial * 6.1 }));
    expect(await sizeWith(parked)).toEqual(await sizeWith([]));
  });

  test.each([1, 3, 10])("gives back a crowd that is written over several ticks, sampled every %i", async (period) => {
    const crowdAt = (tick) =>
      Array.from({ length: 620 }, (_, at) => userWith({ serial: at + tick + 2, x: ((at + tick) * tick ** 2) % 97 }));
    const written = samples
      .slice(0, 53)
      .map((sample, tick) => ({ ...sample, others: tick % period ? undefined : crowdAt(tick) }));
    const read = await readAll(writeRecording(header, [], written));
    const brief = ({ others, ...rest }) => ({ ...rest, others: others?.map(({ serial, x }) => [serial, x]).join() });
    expect(plain(read.map(brief))).toEqual(plain(written.map(brief)));
  });

  test("of a crowd is cut into chunks that stay within the reader's limit", SLOW, async () => {
    const others = Array.from({ length: 21_000 }, (_, serial) => userWith({ serial }));
    const crowded = writeRecording(header, [], Array(50).fill({ ...samples[1], others }));
    expect(await openBytes(crowded)).toMatchObject({ complete: true, duration: 0.5 });
  });

  test("of a later version is refused by name", async () => {
    await expect(openBytes(file.with(8, 3))).rejects.toThrow("recording: is of version 3");
  });
});

describe("a damaged recording", () => {
  test("cut anywhere gives every whole chunk, and takes a result after it", async () => {
    const chunks = await chunksOf(file);
    const result = { outcome: "crashed", answers: [], notes: ["power cut"] };
    const holds = fc.asyncProperty(fc.integer({ min: chunks[1].offset, max: file.length - 1 }), async (length) => {
      const recording = await openBytes(joinBytes([file.subarray(0, length), storedResult(result)]));
      const lost = chunks.find(({ kind, offset, size }) => offset + size > length && kind !== ChunkKind.log);
      expect(recording).toMatchObject({ complete: false, damaged: false, result });
      expect(await samplesOf(recording)).toHaveLength(lost.kind === ChunkKind.end ? samples.length : lost.index);
    });
    await fc.assert(holds, { seed: 7, numRuns: 40 });
  });

  test("with a wrong byte is incomplete, loses at most five seconds, and gives nothing false", SLOW, async () => {
    const [, first] = await chunksOf(file);
    const holds = fc.asyncProperty(fc.integer({ min: first.offset, max: file.length - 1 }), async (at) => {
      const recording = await openBytes(file.with(at, file[at] ^ 4));
      const read = (await samplesOf(recording)).map(bySerial);
      expect(recording.complete).toBe(false);
      expect(read.length).toBeGreaterThanOrEqual(1100);
      const states = (list) => JSON.stringify(list.map(({ rider, others }) => [rider.x, others?.map(({ x }) => x)]));
      expect(states(read)).toBe(states(read.map(asWritten)));
    });
    await fc.assert(holds, { seed: 7, numRuns: 40 });
  });

  test("that unpacks beyond the limit is refused", SLOW, async () => {
    const payload = new Uint8Array(MAX_CHUNK_BYTES + 1);
    const chunk = storeChunk({ kind: ChunkKind.log, index: 0, payload }, zlibSync(payload, { level: 1 }));
    await expect(openBytes(joinBytes([storedHeader(header), chunk]))).rejects.toThrow("larger than the limit");
  });

  test.each([
    ["ticks", 101, 0],
    ["road users", 100, 10_001],
  ])("that holds too many %s in a few bytes is refused", SLOW, async (_, ticks, users) => {
    const encoder = new SampleEncoder(2);
    const others = crowdOf(Array.from({ length: users }, (_, serial) => userWith({ serial })));
    for (let tick = 0; tick < ticks; tick++)
      encoder.write({ ...samples[1], rider: crowdOf([samples[1].rider]), others });
    const chunk = storeChunk({ kind: ChunkKind.keySamples, index: 0, payload: encoder.take() });
    await expect(openBytes(joinBytes([storedHeader(header), chunk]))).rejects.toThrow("too many samples");
  });

  test.each([
    [new Uint8Array(), "is not a Kerbside recording"],
    [Buffer.from("<fcd-export></fcd-export>"), "is not a Kerbside recording"],
    [file.subarray(0, 60), "its header is not whole"],
  ])("without a header is refused", async (bytes, message) => {
    await expect(openBytes(bytes)).rejects.toThrow(message);
  });
});
