import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { randomStream } from "../../src/base/random.ts";
import { Playback } from "../../src/view/playback.ts";

const frameAt = (time) => ({ time, users: [] });
const timeOf = ({ earlier, later, share }) => earlier.time + (later.time - earlier.time) * share;

/** Plays frames that leave every 20 ms of simulation time, and returns what each drawn frame shows. */
function play({ fps = 60, pace = 1, jitter = 0, seconds = 6, seed = 1 }) {
  const random = randomStream(seed, "jitter");
  const playback = new Playback();
  const shown = [];
  let [sent, arrival] = [0, 0];
  for (let now = 0; now < seconds; now += 1 / fps) {
    for (; arrival <= now; arrival = Math.max(arrival, (++sent * 0.02) / pace + jitter * random())) {
      playback.add(frameAt(sent * 0.02), arrival);
    }
    playback.advance(now, 1 / fps, false);
    shown.push({ now, time: playback.time, elapsed: playback.elapsed, rider: timeOf(playback.riderPair()) });
  }
  return shown;
}

const settled = (shown) => shown.filter(({ now }) => now > 3);

describe("playback", () => {
  it.each([24, 30, 60, 75, 144])("moves evenly at %i frames a second, close behind the simulation", (fps) => {
    for (const { now, time, elapsed, rider } of settled(play({ fps, jitter: 0.005 }))) {
      expect(elapsed * fps).toBeCloseTo(1, 1);
      expect(now - time).toBeLessThan(0.04);
      expect(Math.abs(now - rider)).toBeLessThan(0.015);
    }
  });

  it("waits longer for frames that come unsteadily, and still does not stutter", () => {
    for (const { elapsed } of settled(play({ jitter: 0.06 }))) {
      expect(elapsed * 60).toBeGreaterThan(0.7);
      expect(elapsed * 60).toBeLessThan(1.3);
    }
  });

  it.each([0.25, 4])("follows a replay at %f times real time", (pace) => {
    for (const { elapsed } of settled(play({ pace, seconds: 8 })).slice(120)) {
      expect((elapsed * 60) / pace).toBeCloseTo(1, 1);
    }
  });

  it("never runs back while the frames do not", () => {
    const setting = fc.record({
      fps: fc.integer({ min: 2, max: 200 }),
      pace: fc.constantFrom(0.1, 1, 8),
      jitter: fc.constantFrom(0, 0.02, 0.2),
      seed: fc.nat(),
    });
    const property = fc.property(setting, (chosen) => {
      const shown = play({ ...chosen, seconds: 2 });
      expect(shown.every(({ time }, at) => at === 0 || time >= shown[at - 1].time)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("rests exactly on the last frame in a pause or a stall", () => {
    for (const paused of [true, false]) {
      const playback = new Playback();
      for (let frame = 0; frame <= 50; frame++) {
        playback.add(frameAt(frame / 50), frame / 50);
        playback.advance(frame / 50, 0.02, false);
      }
      for (let now = 1.02; now < 2; now += 0.02) playback.advance(now, 0.02, paused);
      expect([playback.time, timeOf(playback.riderPair()), playback.elapsed]).toEqual([1, 1, 0]);
    }
  });

  it.each([2, 300])("cuts to a frame at %i s after one at 10 s, without blending", (target) => {
    const playback = new Playback();
    playback.add(frameAt(10), 0);
    playback.advance(0, 0.02, false);
    playback.add(frameAt(target), 0.02);
    playback.advance(0.02, 0.02, false);
    expect(playback).toMatchObject({ time: target, jumped: true, elapsed: 0 });
    expect(playback.pair().earlier.time).toBe(target);
  });
});
