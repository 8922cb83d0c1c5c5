import fc from "fast-check";
import { expect, test } from "vitest";
import * as native from "../../src/base/packing/native.ts";
import * as portable from "../../src/base/packing/portable.ts";

test("Node and a browser unpack what the other has packed, and agree on checksums", () => {
  const repeated = fc
    .tuple(fc.uint8Array({ minLength: 1, maxLength: 40_000, size: "max" }), fc.nat(60_000))
    .map(([piece, length]) => Uint8Array.from({ length }, (_, at) => piece[at % piece.length]));
  const holds = fc.property(repeated, (bytes) => {
    expect(Buffer.compare(portable.inflate(native.deflate(bytes), bytes.length + 1), bytes)).toBe(0);
    expect(Buffer.compare(native.inflate(portable.deflate(bytes), bytes.length + 1), bytes)).toBe(0);
    expect(native.sha256(bytes.subarray(0, 9), bytes.subarray(9))).toEqual(portable.sha256(bytes));
  });
  fc.assert(holds, { seed: 7, numRuns: 3 });
});

test.each([
  ["Node", native],
  ["a browser", portable],
])("%s unpacks up to the limit and no further, and refuses other bytes", (_, { deflate, inflate }) => {
  const packed = deflate(new Uint8Array(5000));
  expect(inflate(packed, 5000)).toEqual(new Uint8Array(5000));
  expect(() => inflate(packed, 4999)).toThrow("larger than the limit");
  expect(() => inflate(new Uint8Array(30).fill(7), 5000)).toThrow();
});
