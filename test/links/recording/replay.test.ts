import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Signal } from "../../../components/road-user.ts";
import { nodeClock } from "../../../src/app/node/process/node-clock.ts";
import { guidedAudience } from "../../../src/app/ride/guided-audience.ts";
import { ReplayHost } from "../../../src/app/ride/replay-host.ts";
import { Player } from "../../../src/links/recording/player.ts";
import { decodeFrame } from "../../../src/model/frames/codec.ts";
import { sceneOf } from "../../../src/model/frames/scene.ts";
import { drawFrames, openGame } from "../../browser/support.ts";
import { waitForState } from "../../support/browser.ts";
import { runCli, scratchFolder, startCli } from "../../support/cli.ts";
import { describeWith } from "../../support/needs.ts";
import { headerWith, openBytes, userWith, writeRecording } from "../../support/recordings.ts";
import { emptyRoad } from "../../support/straight-road.ts";
import { startView } from "../../view/support.ts";

/** 12 s, in which a car's door opens at 4.8 s, just before a key sample, and shuts at 8 s. */
async function doorRecording() {
  const samples = Array.from({ length: 1200 }, (_, tick) => {
    const car = userWith({ x: 30, signals: tick >= 480 && tick < 800 ? Signal.leftDoor : 0 });
    return { time: tick / 100, others: tick % 10 === 0 ? [car] : undefined, signals: new Uint8Array(), events: [] };
  });
  return { recording: await openBytes(writeRecording(headerWith(), [], samples)), scene: sceneOf(await emptyRoad()) };
}

test("a door stands the same at a moment, whether one plays, steps or jumps to it", async () => {
  const { recording, scene } = await doorRecording();
  const openingAfter = async (times) => {
    const [player, view] = [new Player(recording, scene), startView()];
    for (const time of times) {
      const { users, doors } = await player.frameAt(time);
      view.world.feed.paused = true;
      view.receive(time, users, { doors });
      view.render();
    }
    return view.world.components.Doors.left[view.world.entitiesBySerial.get(2)];
  };
  for (const [time, opening] of [
    [4.7, 0],
    [4.9, 0.25],
    [5.1, 0.75],
    [6, 1],
    [8.1, 0.75],
    [9, 0],
  ]) {
    const played = Array.from({ length: 50 }, (_, step) => time - 1 + step / 50);
    for (const before of [[], played, [time - 0.9], [time + 0.05], [11], [0]]) {
      expect(await openingAfter([...before, time])).toBeCloseTo(opening);
    }
  }
});

test("a seek and a pause come to rest on a tick", async () => {
  const { recording, scene } = await doorRecording();
  const audience = guidedAudience();
  const host = new ReplayHost(recording, scene, [], audience, nodeClock);
  let time = 0;
  const seat = audience.join({
    send(message) {
      if (message instanceof ArrayBuffer) time = decodeFrame(message).time;
    },
  });
  const playing = host.play();
  seat.receive({ type: "seek", time: 0.7 + 0.1 });
  await expect.poll(() => time).toBe(0.8);
  seat.receive({ type: "shown" });
  await expect.poll(() => time).toBeGreaterThan(0.9);
  seat.receive({ type: "pause", paused: true });
  await expect.poll(() => time - Math.round(time * 100) / 100).toBe(0);
  host.close();
  await playing;
});

// The rider rolls over a red light and into a house, past more marks at one moment than a stack has room for.
const RED_AND_WALL = `
version: 1
duration: 12
roads:
  - { id: high, points: [[-80, 0], [80, 0]] }
  - { id: mill, points: [[0, -80], [0, 80]] }
crossings: [{ at: [0, 0], lights: { manual: { high: 0, mill: 1 } } }]
scenery: { fill: false, buildings: [{ at: [25, 0] }] }
rider: { start: { road: high, distance: 69 }, finish: { road: high, distance: 150 }, startSpeed: 9 }
triggers:
  - { id: many, time: 25200.5, do: [{ mark: a }, { mark: b }, { mark: c }, { mark: d }, { mark: e }] }
  - { id: next, time: 25200.55, do: [{ mark: f }] }
`;

describeWith(["chromium"], "a replay that begins at 25200", () => {
  test("has the tables' times, every mark in reach, and the notice of the moment", async () => {
    const folder = scratchFolder({ "red.scenario.yaml": RED_AND_WALL });
    const file = join(folder, "red.kerbrec");
    await runCli(["simulate", join(folder, "red.scenario.yaml"), "--autopilot", "--begin", 25200, "--record", file]);
    const { events, end } = await openBytes(readFileSync(file));
    const [{ redLights }] = JSON.parse((await runCli(["analyze", file, "--json"])).stdout);
    expect(redLights).toHaveLength(1);
    const cli = startCli(["replay", file, "--port", 0, "--no-open"]);
    const { page, errors } = await openGame(`${await cli.ready()}?quality=low`);
    await page.selectOption("#timeline-speed", "8");
    await waitForState(page, "paused");

    const wanted = [...events, { ...redLights[0], type: "red-light" }].map(
      ({ time, type }) => `${time.toFixed(2)} s · ${type}`,
    );
    for (const width of [900, 320]) {
      await page.setViewportSize({ width, height: 360 });
      await drawFrames(page, 2);
      const marks = await page.$$eval("#timeline-marks button", (buttons) =>
        buttons.map((button) => ({ title: button.title, ...button.getBoundingClientRect().toJSON() })),
      );
      const named = marks.flatMap(({ title }) => title.split("\n")).map((line) => line.split(" · ", 2).join(" · "));
      expect(named.sort()).toEqual(wanted.sort());
      const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      expect(marks.filter((mark) => marks.some((other) => overlap(mark, other)))).toEqual([]);
      expect(await page.locator("#timeline-marks .red-light").count()).toBe(1);
    }

    const noticeAt = async (time) => {
      await page.fill("#timeline-seek", String(Number(time.toFixed(2))));
      await expect.poll(() => page.textContent("#timeline-time")).toBe(`${time.toFixed(2)} s / ${end.toFixed(2)} s`);
      return (await page.isVisible("#notice")) && page.textContent("#notice");
    };
    const [{ time: crash }] = events.filter(({ type }) => type === "collision");
    expect(await noticeAt(crash + 1)).toBe("Collision");
    expect(await noticeAt(crash - 0.01)).toBe(false);
    expect(await noticeAt(crash)).toBe("Collision");
    expect(await noticeAt(crash + 3)).toBe(false);
    expect(errors).toEqual([]);
  });
});
