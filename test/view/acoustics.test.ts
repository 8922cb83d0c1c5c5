import { describe, expect, it } from "vitest";
import { Shape } from "../../src/model/vehicles/kinds.ts";
import { loudness, vehicleSound } from "../../src/view/sound/acoustics.ts";
import { SIGNAL_SOUNDS } from "../../src/view/sound/signals.ts";

describe("acoustics", () => {
  it("makes tyres 9 dB louder at twice the speed, and leaves only the engine at a standstill", () => {
    const [standing, slow, fast] = [0, 7, 14].map((speed) => vehicleSound(Shape.car, speed, 0, 0));
    expect(20 * Math.log10(fast.tyreLevel / slow.tyreLevel)).toBeCloseTo(9, 1);
    expect(standing.tyreLevel).toBe(0);
    expect(standing.engineLevel).toBeGreaterThan(0);
  });

  it("drops the pitch as a car passes", () => {
    const [coming, going] = [10, -10].map((approach) => vehicleSound(Shape.car, 14, 0, approach).enginePitch);
    expect(coming / going).toBeCloseTo(353 / 333, 6);
  });

  it("prefers a fast car 20 m away to an idling one at 5 m", () => {
    expect(loudness(Shape.car, 14, 20)).toBeGreaterThan(loudness(Shape.car, 0, 5));
  });

  it.each(Object.entries(SIGNAL_SOUNDS))(
    "the %s is audible, does not clip, and ends without a click",
    (_, [seconds, wave]) => {
      const samples = Array.from({ length: seconds * 48_000 }, (_, at) => Math.abs(wave(at / 48_000)));
      const peak = samples.reduce((a, b) => Math.max(a, b));
      expect(peak).toBeGreaterThan(0.2);
      expect(peak).toBeLessThan(1);
      expect(samples.at(-1)).toBeLessThan(0.01);
    },
  );
});
