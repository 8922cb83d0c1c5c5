import { execFileSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FileSink } from "../../../src/app/node/features/recording/file-sink.ts";
import { openRecording } from "../../../src/app/node/features/recording/open.ts";
import { openRide } from "../../../src/app/node/open-ride.ts";
import { nodeClock } from "../../../src/app/node/process/node-clock.ts";
import { pace } from "../../../src/app/ride/pacer.ts";
import { captureUser } from "../../../src/links/recording/capture.ts";
import { ChunkKind, openingBytes, payloadOf } from "../../../src/links/recording/chunks.ts";
import { Player } from "../../../src/links/recording/player.ts";
import { sceneOf } from "../../../src/model/frames/scene.ts";
import { freePort, runCli, scratchFolder, startCli } from "../../support/cli.ts";
import { chunksOf, openBytes, samplesOf } from "../../support/recordings.ts";
import { load } from "../../support/scenarios.ts";
import { pageSocket } from "../../support/study.ts";
import { SLOW } from "../../support/tiers.ts";

const AUTOPILOT = { settings: { rider: true, autopilot: true } };
const newPath = () => join(scratchFolder(), "ride.kerbrec");
const steps = (ride, count) => Array.from({ length: count }, () => ride.step());
const durationOf = async (path) => (await openRecording(path).catch(() => undefined))?.duration ?? 0;
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

test("a recording holds the run to a tenth of a millimetre, and replays it between the samples", SLOW, async () => {
  const record = newPath();
  const ride = await openRide(await load("town"), AUTOPILOT, { flags: { record } });
  const truth = [];
  ride.afterTick((world) => {
    const users = [...world.roadUsersByName.values()].map((entity) => captureUser(world, entity));
    truth.push({ time: world.time, users, signals: world.signals.letters.slice() });
  });
  steps(ride, 1200);
  await ride.finish("enough");

  const recording = await openRecording(record);
  const samples = await samplesOf(recording);
  expect(recording).toMatchObject({ complete: true, duration: 12, endReason: "enough" });
  expect(samples.filter(({ others }) => others?.length > 20)).toHaveLength(120);
  let worst = 0;
  for (const [tick, { rider, others, signals }] of samples.entries()) {
    const real = new Map(truth[tick].users.map((user) => [user.name, user]));
    for (const user of [rider, ...(others ?? [])]) worst = Math.max(worst, distance(user, real.get(user.name)));
    expect(String(signals)).toBe(String(truth[tick].signals));
  }
  expect(worst).toBeLessThan(1e-4);

  const player = new Player(recording, sceneOf(await recording.scenario()));
  for (const tick of [1105, 15, 495, 505, 1199]) {
    const { users, signals } = await player.frameAt(truth[tick].time);
    const real = new Map(truth[tick].users.map((user) => [user.serial, user]));
    expect(users.length).toBeGreaterThan(20);
    expect(Math.max(...users.map((user) => distance(user, real.get(user.serial) ?? user)))).toBeLessThan(0.1);
    expect(signals).toEqual(truth[tick].signals);
  }
});

test("a ride that never ticked leaves no file, and a reset or a later ride takes a free number", SLOW, async () => {
  const folder = scratchFolder({ "ride-2.kerbrec": "mine" });
  const flags = { record: join(folder, "ride.kerbrec") };
  const scenario = await load("close-pass");
  await (await openRide(scenario, AUTOPILOT, { flags })).finish("left");
  expect(readdirSync(folder)).toEqual(["ride-2.kerbrec"]);
  const ride = await openRide(scenario, AUTOPILOT, { flags });
  for (const ticks of [10, 20]) {
    steps(ride, ticks);
    ride.reset();
  }
  steps(ride, 30);
  await ride.finish("left");
  const later = await openRide(scenario, AUTOPILOT, { flags, rideNumber: 2 });
  steps(later, 40);
  await later.finish("left");
  const durations = ["", "-3", "-4", "-5"].map((number) => durationOf(join(folder, `ride${number}.kerbrec`)));
  expect(await Promise.all(durations)).toEqual([0.1, 0.2, 0.3, 0.4]);
  expect(readFileSync(join(folder, "ride-2.kerbrec"), "utf8")).toBe("mine");
  const refused = await runCli(["simulate", "close-pass", "--record", flags.record]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("never overwrites") });
});

test.each([Number.POSITIVE_INFINITY, 500])(
  "at %d times real time the file is never more than a second behind, and a pause stores the rest",
  SLOW,
  async (scale) => {
    const record = newPath();
    const ride = await openRide(await load("close-pass"), AUTOPILOT, { flags: { record } });
    const copies = [];
    ride.afterTick(({ tick, time }) => {
      if (tick > 100 && tick % 49 === 0) copies.push({ time, bytes: readFileSync(record) });
      ride.paused = tick === 1020;
    });
    ride.timeScale = scale;
    void pace(ride, nodeClock);
    await expect.poll(() => durationOf(record)).toBe(10.21);
    await ride.finish("left");
    expect(copies).toHaveLength(18);
    for (const { time, bytes } of copies) expect(time - (await openBytes(bytes)).end).toBeLessThanOrEqual(1);
  },
);

test("after kill -9 it opens as incomplete, with a real bicycle's readings", SLOW, async () => {
  const record = newPath();
  const [steering, speed] = [await freePort(), await freePort()];
  const ports = ["--steering-port", steering, "--speed-port", speed];
  const { child, ready, exited } = startCli(["run", "close-pass", "--headless", "--record", record, ...ports]);
  await ready();
  const socket = createSocket("udp4");
  const timer = setInterval(() => socket.send("0.1", steering, "127.0.0.1"), 20);
  onTestFinished(() => clearInterval(timer) ?? void socket.close());
  await expect.poll(() => durationOf(record)).toBeGreaterThan(2);
  child.kill("SIGKILL");
  await exited;
  const recording = await openRecording(record);
  expect(recording).toMatchObject({ complete: false, damaged: false, header: { rider: { control: "real bicycle" } } });
  expect((await samplesOf(recording)).some(({ readings }) => readings?.steering.length > 0)).toBe(true);
  expect(recording.statuses.map(({ name }) => name)).toContain("Bicycle");
});

test.each(["SIGINT", "SIGTERM"])("after %s it is complete", SLOW, async (signal) => {
  const record = newPath();
  const { child, ready, exited } = startCli(["run", "close-pass", "--headless", "--autopilot", "--record", record]);
  await ready();
  await expect.poll(() => durationOf(record)).toBeGreaterThan(0);
  child.kill(signal);
  await exited;
  expect(await openRecording(record)).toMatchObject({ complete: true });
});

test("after an error in a tick it holds every tick so far, and is incomplete", async () => {
  const record = newPath();
  const ride = await openRide(await load("close-pass"), AUTOPILOT, { flags: { record } });
  ride.afterTick(({ tick }) => {
    if (tick === 72) throw new Error("a fault");
  });
  steps(ride, 100);
  expect(await ride.finished).toMatchObject({ error: { message: "a fault" } });
  expect(await openRecording(record)).toMatchObject({ complete: false, damaged: false, duration: 0.73 });
});

test.skipIf(process.platform === "win32")("for a stalled disk 64 MiB wait, and are stored in order", SLOW, async () => {
  const pipe = newPath();
  execFileSync("mkfifo", [pipe]);
  const sink = new FileSink(
    () => pipe,
    () => {},
  );
  const payload = new Uint8Array(2 ** 20);
  sink.append(openingBytes());
  const texts = Array.from({ length: 80 }, (_, index) => {
    sink.append({ kind: ChunkKind.samples, index, payload });
    return sink.status.text;
  });
  const [stored] = await Promise.all([readFile(pipe), expect(sink.close()).rejects.toThrow("the disk was too slow")]);
  expect([...new Set(texts)]).toEqual([
    "on",
    "the disk is too slow: the ride is not being saved",
    "the disk is too slow: recording has stopped",
  ]);
  expect((await chunksOf(stored)).map(({ index }) => index)).toEqual([...Array(65).keys()]);
});

test.runIf(existsSync("/dev/full"))("a full disk raises an alarm, and the ride goes on", async () => {
  const cli = startCli(["run", "close-pass", "--skip-menu", "--port", 0, "--no-open", "--record", "/dev/full"]);
  const { latest, all } = await pageSocket(await cli.ready(), "/view");
  const alarm = { level: "alarm", text: "the disk is full: the ride is not being saved" };
  await expect.poll(() => latest.statuses?.statuses.Recording).toEqual(alarm);
  const seen = all.length;
  await expect.poll(() => all.length).toBeGreaterThan(seen + 50);
  cli.child.kill("SIGINT");
  expect(await cli.exited).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("incomplete: the disk is full"),
  });
});

test("what the disk refused is stored once it takes it", async () => {
  const path = join(scratchFolder(), "gone", "ride.kerbrec");
  const sink = new FileSink(
    () => path,
    () => {},
  );
  const payload = Uint8Array.of(1, 2, 3);
  sink.append({ kind: ChunkKind.samples, index: 0, payload });
  await expect.poll(() => sink.status.level).toBe("alarm");
  mkdirSync(dirname(path));
  sink.append(Uint8Array.of(9));
  await sink.close();
  expect(payloadOf(readFileSync(path).subarray(0, statSync(path).size - 1))).toEqual(payload);
});

test("a recording of format version 1 opens with nothing beside it", async () => {
  const recording = await openRecording("test/stored/version-1/ride.kerbrec");
  const samples = await samplesOf(recording);
  const { time, rider, inputs, others, signals } = samples[550];
  expect({ ...recording.header, lanes: recording.header.lanes.length }).toMatchInlineSnapshot(`
    {
      "begin": 0,
      "files": [
        {
          "path": "crossing.scenario.yaml",
          "size": 507,
        },
      ],
      "lanes": 48,
      "lights": [
        {
          "id": "middle",
          "signals": 16,
        },
      ],
      "load": {
        "entry": "crossing.scenario.yaml",
        "parameters": {
          "speed": "4",
        },
        "seed": 3,
      },
      "name": "One crossing",
      "othersPeriod": 0.1,
      "parameters": {
        "speed": 4,
      },
      "productVersion": "0.1.0",
      "rider": {
        "control": "autopilot",
        "name": "ego-vehicle",
        "vehicle": "bicycle",
      },
      "seed": 3,
      "startedAt": "2026-12-26T07:11:17.886Z",
      "study": {
        "attempt": 1,
        "condition": "brisk",
        "conditionNumber": 1,
        "participant": "P1",
        "practice": false,
        "repetition": 1,
        "study": "Fixture",
        "trial": 1,
      },
    }
  `);
  expect([recording.complete, recording.duration, recording.result, recording.events]).toMatchInlineSnapshot(`
    [
      true,
      7.75,
      {
        "answers": [
          {
            "question": "ease",
            "value": 5,
          },
        ],
        "notes": [
          "Simulated participant: the answers are random.",
        ],
        "outcome": "done",
      },
      [
        {
          "subject": "finish",
          "time": 7.74,
          "type": "trigger",
        },
        {
          "text": "the rider reached the finish",
          "time": 7.74,
          "type": "end",
        },
      ],
    ]
  `);
  const moving = others.find(({ speed, shape }) => speed > 1 && shape !== 8);
  expect(JSON.stringify([time, rider, inputs, moving, String.fromCharCode(...signals)])).toMatchInlineSnapshot(
    `"[5.5,{"serial":1,"name":"ego-vehicle","typeName":"ego-type","role":"rider","shape":7,"colour":14964526,"length":1.67,"width":0.65,"height":1.7,"x":-23.8905,"y":-2.3,"z":0,"heading":0,"pitch":0,"speed":3.9994,"acceleration":0.002,"steer":0,"lean":0,"signals":0,"lane":-1,"position":0,"lateral":0,"hidden":0},{"rawPower":0,"rawBrake":0,"rawSteer":0,"power":0.147589,"brake":0,"steer":0},{"serial":2,"name":"random.car.0","typeName":"car","role":"traffic","shape":0,"colour":6053990,"length":5,"width":1.8,"height":1.5,"x":-1.6,"y":-41.9018,"z":0,"heading":-1.5708,"pitch":0,"speed":10.7676,"acceleration":-2.958,"steer":0,"lean":0,"signals":10,"lane":11,"position":33.652,"lateral":0,"hidden":0},"GGggGGggrrrrrrrr"]"`,
  );
  expect((await recording.scenario()).name).toBe(recording.header.name);
});
