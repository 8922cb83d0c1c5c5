import { expect, it } from "vitest";
import { captureFrame } from "../../../src/links/frames/capture.ts";
import { joinBytes } from "../../../src/links/recording/bytes.ts";
import { captureSample } from "../../../src/links/recording/capture.ts";
import { storeChunk } from "../../../src/links/recording/chunks.ts";
import { Player } from "../../../src/links/recording/player.ts";
import { RecordingWriter, storedHeader } from "../../../src/links/recording/writer.ts";
import { sceneOf } from "../../../src/model/frames/scene.ts";
import { setDisplay } from "../../../src/sim/world/display.ts";
import { removeRoadUser } from "../../../src/sim/world/road-users.ts";
import { headerWith, openBytes, samplesOf, writeRecording } from "../../support/recordings.ts";
import { advance, loadTexts, startSimulation } from "../../support/scenarios.ts";

const STREET = `version: 1
roads: [{ id: a, points: [[0, 0], [200, 0]] }]
scenery: { fill: false }
actors: [{ id: av, path: [[10, -1.6], [190, -1.6]] }]`;

/** By the tick at which they are set. The second lasts over a key sample. */
const SHOWN = new Map([
  [103, { band: 0 }],
  [480, { band: 0x00d0d0, text: "🚲 <GO>" }],
  [600, {}],
  [650, { text: "SEVENTEEN LETTERS" }],
]);

it("a replay shows a display as the ride did, to the tick, from wherever it is read", async () => {
  const scenario = await loadTexts({ "a.yaml": STREET });
  const writer = new RecordingWriter(0);
  const live = [];
  advance(startSimulation(scenario), 8, (world) => {
    const av = world.roadUsersByName.get("av");
    if (SHOWN.has(world.tick)) setDisplay(world, av, SHOWN.get(world.tick));
    if (world.tick === 700) removeRoadUser(world, av);
    writer.add(captureSample(world));
    live.push(captureFrame(world).displays);
  });
  writer.end("over");
  const recording = await openBytes(
    joinBytes([storedHeader(headerWith()), ...writer.queue.map((chunk) => storeChunk(chunk))]),
  );
  const player = new Player(recording, sceneOf(scenario));
  for (const [tick, display] of [
    [599, { band: 0x00d0d0, text: "🚲 <GO>" }],
    [102, undefined],
    [103, { band: 0 }],
    [600, undefined],
    [650, { text: "SEVENTEEN LETTER" }],
    [750, undefined],
  ]) {
    const wanted = display && new Map([[1, display]]);
    expect([live[tick], (await player.frameAt(tick / 100)).displays]).toEqual([wanted, wanted]);
  }
});

it.each([{ band: 0x1000000 }, { text: "x".repeat(17) }])("a stored display of %j is refused", async (display) => {
  const sample = { time: 0, signals: new Uint8Array(), events: [], displays: new Map([[1, display]]) };
  await expect(openBytes(writeRecording(headerWith(), [], [sample])).then(samplesOf)).rejects.toThrow(
    "a bad list of displays",
  );
});
