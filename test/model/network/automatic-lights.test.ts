import { expect, it } from "vitest";
import { DEGREE } from "../../../src/base/geometry/angles.ts";
import { automaticProgram, pairArms } from "../../../src/model/network/automatic-lights.ts";

const pairs = (...degrees) => pairArms(degrees.map((angle) => angle * DEGREE));

it("pairs the best aligned arms first", () => {
  expect(pairs(0, 90, 180, 270)).toEqual([
    [0, 2],
    [1, 3],
  ]);
  expect(pairs(10, 90, 180, 270)).toEqual([
    [1, 3],
    [0, 2],
  ]);
  expect(pairs(90, 0, 180)).toEqual([[1, 2], [0]]);
  expect(pairs(0, 60, 130, 181, 245)).toEqual([[0, 3], [1, 4], [2]]);
  expect(pairs(0, 90)).toEqual([[0, 1]]);
});

it("gives each group its scaled turn, with g for those who give way and green for the crossings beside them", () => {
  const arms = [
    { heading: 0, signals: [0, 1] },
    { heading: Math.PI, signals: [2] },
    { heading: Math.PI / 2, signals: [3] },
  ];
  const timing = { green: 20, orange: 3, red: 2, timingScale: 1.5 };
  const { phases } = automaticProgram(arms, timing, [[], [2], [], [0, 2], []], [{ signal: 4, blockedBy: [2] }]);
  expect(phases.map(({ duration, state }) => `${duration} ${state}`)).toEqual([
    "30 GgGrG",
    "4.5 yyyrr",
    "3 rrrrr",
    "30 rrrGr",
    "4.5 rrryr",
    "3 rrrrr",
  ]);
});
