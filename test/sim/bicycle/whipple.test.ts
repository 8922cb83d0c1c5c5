import { describe, expect, it } from "vitest";
import { BENCHMARK_BICYCLE } from "../../../src/model/vehicles/bicycle-parameters.ts";
import { BicycleModel } from "../../../src/sim/bicycle/bicycle-model.ts";
import { eigenvalues, stableSpeeds, whippleMatrices } from "../../../src/sim/bicycle/whipple.ts";

// Published by Meijaard, Papadopoulos, Ruina and Schwab (2007), Proc. R. Soc. A 463.
const MATRICES = {
  M: [80.81722, 2.31941332208709, 2.31941332208709, 0.29784188199686],
  C1: [0, 33.86641391492494, -0.85035641456978, 1.6854039739756],
  K0: [-80.95, -2.59951685249872, -2.59951685249872, -0.80329488458618],
  K2: [0, 76.59734589573222, 0, 2.65431523794604],
};
const MODES = [
  { speed: 2, weave: [2.68234517512745, 1.68066296590675], capsize: -3.07158645641514, castering: -8.67387984831735 },
  { speed: 5, weave: [-0.77534188219585, 4.46486771378823], capsize: -0.32286642900409, castering: -14.07838969279822 },
  { speed: 8, weave: [-2.69348683581097, 8.46037971396931], capsize: 0.14327879765713, castering: -20.27940894394569 },
];
const exactly = (value) => expect.closeTo(value, 9);
const matrices = whippleMatrices(BENCHMARK_BICYCLE);

describe("the benchmark bicycle", () => {
  it.each(Object.entries(MATRICES))("has the published %s", (name, values) => {
    expect(matrices[name].to1DArray()).toEqual(values.map(exactly));
  });

  it.each(MODES)("has the published eigenvalues at $speed m/s", ({ speed, weave, capsize, castering }) => {
    const published = [[castering, 0], [capsize, 0], [weave[0], -weave[1]], weave].sort((a, b) => a[0] - b[0]);
    expect(eigenvalues(matrices, speed)).toEqual(
      published.map(([real, imaginary]) => ({ real: exactly(real), imaginary: exactly(imaginary) })),
    );
  });

  it("balances itself between the published speeds", () => {
    expect(stableSpeeds(BENCHMARK_BICYCLE)).toEqual([4.29238253634111, 6.02426201538837].map(exactly));
  });

  it("never balances itself with the front wheel's contact ahead of the steer axis", () => {
    expect(stableSpeeds({ ...BENCHMARK_BICYCLE, trail: -0.08 })).toBeNull();
  });
});

describe("the integrated motion with hands off", () => {
  const model = new BicycleModel(BENCHMARK_BICYCLE);
  function leansAfterAPush(speed, ticks) {
    let state = [0, 0, 0.5, 0];
    return Array.from({ length: ticks }, () => {
      state = model.advance(state, speed, [0, 0], 0.01);
      return state[0];
    });
  }

  it.each(MODES.slice(1))("ends in the capsize mode at $speed m/s", ({ speed, capsize }) => {
    const leans = leansAfterAPush(speed, 4101);
    expect(Math.log(leans[4100] / leans[4000])).toBeCloseTo(capsize, 5);
  });

  it.each(MODES)("weaves as the eigenvalues say at $speed m/s", ({ speed, weave, capsize, castering }) => {
    // Each difference takes one real mode out. The rest obeys a recurrence given by the weave's decay and frequency.
    const without = (rate, values) => values.slice(1).map((value, at) => value - Math.exp(rate * 0.01) * values[at]);
    const [a, b, c, d] = without(castering, without(capsize, leansAfterAPush(speed, 110))).slice(100);
    const product = (c * c - b * d) / (b * b - a * c);
    const sum = (c + product * a) / b;
    expect(Math.log(product) / 0.02).toBeCloseTo(weave[0], 3);
    expect(Math.acos(sum / 2 / Math.sqrt(product)) / 0.01).toBeCloseTo(weave[1], 3);
  });
});
