import { expect, test } from "vitest";
import { balancedLatinSquare } from "../../src/base/latin-square.ts";
import { chooseRow, orderTrials } from "../../src/study/order.ts";

const tally = (keys) => [
  ...keys.reduce((counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1), new Map()).values(),
];
const plan = { order: "latin-square", seed: 1, repetitions: 2, conditions: [..."abcdef"].map((id) => ({ id })) };
const lettersOf = (...args) =>
  orderTrials(...args)
    .map(({ condition }) => condition[0])
    .join("");

test.each([2, 3, 4, 5, 6, 7, 8, 9])(
  "%i conditions stand in each place and follow each other equally often",
  (count) => {
    const rows = balancedLatinSquare(count);
    const often = count % 2 ? 2 : 1;
    for (const row of rows) expect(new Set(row).size).toBe(count);
    expect(tally(rows.flatMap((row) => row.map((at, place) => `${at} ${place}`)))).toEqual(
      Array(count ** 2).fill(often),
    );
    const pairs = rows.flatMap((row) => row.slice(1).map((at, place) => `${row[place]} ${at}`));
    expect(tally(pairs)).toEqual(Array(count * (count - 1)).fill(often));
  },
);

test("numbered participants get their own row, and others keep the square balanced", () => {
  expect(["P03", "P1", "P8", "0"].map((id) => chooseRow(4, id, []))).toEqual([3, 1, 4, 4]);
  const used = [];
  for (const id of ["AB1985", "KL1989", "anna", "ZZ1993", "x1", "y1", "z1", "w1"]) used.push(chooseRow(4, id, used));
  expect(tally(used)).toEqual([2, 2, 2, 2]);
});

test("the practice comes first, and each repetition takes the next row", () => {
  expect(lettersOf({ ...plan, practice: {} }, "P1", 6)).toBe("pfaebdcabfced");
});

test("a random order is whole blocks, set by the seed and the participant", () => {
  const random = { ...plan, order: "random" };
  const order = lettersOf(random, "P1", 1);
  expect([order.slice(0, 6), order.slice(6)].map((block) => [...block].sort().join(""))).toEqual(["abcdef", "abcdef"]);
  expect(lettersOf(random, "P1", 2)).toBe(order);
  expect(new Set([order, lettersOf(random, "P2", 1), lettersOf({ ...random, seed: 2 }, "P1", 1)]).size).toBe(3);
});
