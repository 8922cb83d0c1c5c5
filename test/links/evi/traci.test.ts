import fc from "fast-check";
import { expect, it } from "vitest";
import { get, Variable } from "../../../src/links/evi/traci/commands.ts";
import { decodeMessage, encodeMessage, stepCommand, TraciError } from "../../../src/links/evi/traci/wire.ts";

const bytes = (hex) => Uint8Array.from(Buffer.from(hex.replaceAll(" ", ""), "hex"));

// A step's status, then one subscription: vehicle "a" at 2 m/s on edge "ß", with a variable that failed.
const STEP_ANSWER = bytes(
  "07 02 00 00000000  00000001  00 00000028 e4 00000001 61 03" +
    "40 00 0b 4000000000000000  50 00 0c 00000002 c39f  5b ff 0c 00000001 78",
);

it("encodes a command with its length", () => {
  expect(encodeMessage([get("vehicle", Variable.speed, "a")])).toEqual(bytes("00000010 00 0000000c a4 40 00000001 61"));
});

it("decodes subscriptions and refusals", () => {
  const values = new Map([
    [Variable.speed, 2],
    [Variable.edge, "ß"],
  ]);
  expect(decodeMessage(STEP_ANSWER, [stepCommand()])).toEqual([{ results: [{ command: 0xd4, object: "a", values }] }]);
  expect(decodeMessage(bytes("09 a4 ff 00000002 6e6f"), [get("vehicle", 0)])).toEqual([{ error: "no", results: [] }]);
});

it("meets any damage with an answer or its own error", () => {
  const change = fc.tuple(fc.nat(STEP_ANSWER.length - 1), fc.nat(255));
  fc.assert(
    fc.property(fc.array(change, { maxLength: 4 }), fc.nat(STEP_ANSWER.length), (changes, cut) => {
      const damaged = STEP_ANSWER.slice();
      for (const [place, value] of changes) damaged[place] = value;
      try {
        return decodeMessage(damaged.subarray(0, damaged.length - (cut % 3 ? 0 : cut)), [stepCommand()]).length === 1;
      } catch (error) {
        return error instanceof TraciError;
      }
    }),
    { seed: 1, numRuns: 5000 },
  );
});
