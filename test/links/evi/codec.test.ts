import fc from "fast-check";
import { expect, it } from "vitest";
import { decodeEnvelope, encodeEnvelope } from "../../../src/links/evi/codec.ts";
import { numericId } from "../../../src/links/evi/ids.ts";
import { at, EGO, newClient, register, vehicleFrame } from "./support.ts";

const hex = (bytes) => Buffer.from(bytes).toString("hex");

it("gives the bytes that the VCE's programs send", () => {
  const client = newClient();
  client.connected();
  client.advance(() => ({ position: { x: 101.6, y: 20, angle: 0, height: 0 }, speed: 3 }));
  expect(hex(client.outbox[0])).toBe(
    "aa062e122ca2062908dcf6cf870210011a1d0a122966666666666659403100000000000034401100000000000008402003",
  );
  const goodbye = { id: 2, vehicle: { commands: [{ unregister: { id: EGO, isEgo: true } }] } };
  expect(hex(encodeEnvelope(goodbye))).toBe("0802aa060d120baa060808dcf6cf87021001");
});

it("packs repeated flags, and keeps an empty message", () => {
  expect(hex(vehicleFrame({ update: { state: { signals: [2, 8] } } }))).toContain("1a020208");
  expect(hex(encodeEnvelope({ lights: {} }))).toBe("ba0600");
});

it("numbers names by their MD5", () => {
  const names = ["ego-vehicle", "ego-0", "A1", "B4A1", "16809582", "Straße"];
  expect(names.map(numericId)).toEqual([552860508, 4026525509, 670185446, 3067998386, 2805006436, 2808334855]);
});

it("refuses a frame that is cut short, wherever the cut is", () => {
  const frame = vehicleFrame(register(7, at(1, 2, { edgeId: "edge" })));
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: frame.length - 1 }),
      (cut) => decodeEnvelope(frame.subarray(0, cut)) === undefined,
    ),
    { seed: 1 },
  );
});

it("reads a crowd of fellows, and refuses a frame of more fields than any crowd has", () => {
  const frameOf = (count, command) => encodeEnvelope({ vehicle: { commands: new Array(count).fill(command) } });
  expect(decodeEnvelope(frameOf(20_000, register(7, at(1, 2)))).vehicle.commands).toHaveLength(20_000);
  expect(decodeEnvelope(frameOf(1_000_000, {})) === undefined).toBe(true);
});
