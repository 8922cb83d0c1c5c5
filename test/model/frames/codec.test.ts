import fc from "fast-check";
import { expect, it } from "vitest";
import { decodeFrame, encodeFrame } from "../../../src/model/frames/codec.ts";

const float = fc.float({ min: -50, max: 50, noNaN: true });
const near = (centre) => fc.double({ min: centre - 300, max: centre + 300, noNaN: true });
const floats = ["length", "width", "height", "z", "heading", "pitch", "speed", "acceleration", "steer", "lean"];
const user = fc.record({
  serial: fc.nat(),
  shape: fc.nat(10),
  colour: fc.nat(0xffffff),
  signals: fc.nat(0x3fff),
  x: near(482_730),
  y: near(5_729_925),
  ...Object.fromEntries(floats.map((name) => [name, float])),
});
const display = fc.record({
  band: fc.option(fc.nat(0xffffff), { nil: undefined }),
  text: fc.constantFrom(undefined, "GO", "<b>Grün</b>", "🚲".repeat(16)),
});
const frame = fc.record({
  time: fc.double({ min: 0, max: 1e5, noNaN: true }),
  rider: fc.nat(),
  power: float,
  brake: float,
  users: fc.array(user),
  signals: fc.uint8Array(),
  doors: fc.option(
    fc.array(fc.tuple(fc.nat(), fc.record({ left: float, right: float }))).map((doors) => new Map(doors)),
    { nil: undefined },
  ),
  displays: fc.option(
    fc.array(fc.tuple(fc.nat(), display), { minLength: 1 }).map((displays) => new Map(displays)),
    { nil: undefined },
  ),
});

it("carries a frame whole, to a tenth of a millimetre at UTM coordinates", () => {
  const property = fc.property(frame, (sent) => {
    const users = sent.users.map((each) => ({ ...each, x: expect.closeTo(each.x, 4), y: expect.closeTo(each.y, 4) }));
    expect(decodeFrame(encodeFrame(sent))).toEqual({ ...sent, users });
  });
  fc.assert(property, { seed: 1 });
});

it("refuses a frame that is cut or lengthened, and never throws on a damaged one", () => {
  const property = fc.property(frame, fc.nat(), fc.nat(255), (sent, place, value) => {
    const bytes = new Uint8Array(encodeFrame(sent));
    expect(decodeFrame(bytes.slice(0, place % bytes.length).buffer)).toBeUndefined();
    expect(decodeFrame(Uint8Array.of(...bytes, value).buffer)).toBeUndefined();
    bytes[place % 52] = value;
    expect(decodeFrame(bytes.buffer)?.users.length ?? sent.users.length).toBe(sent.users.length);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});
