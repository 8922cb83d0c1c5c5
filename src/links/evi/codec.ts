import protobuf from "protobufjs/light.js";
import type { Draft, Envelope } from "./messages.ts";

type FieldRow = [id: number, name: string, type: string, rule?: "repeated"];

/** Enums are read as plain numbers. Session, cloud, haptic and horizon messages are skipped as unknown fields. */
// biome-ignore format: one message reads best as one row
const MESSAGES: Record<string, FieldRow[]> = {
  Envelope: [[1, "id", "uint32"], [101, "vehicle", "Vehicles"], [103, "lights", "Lights"], [104, "visual", "Visuals"]],
  Vehicles: [[1, "time", "double"], [2, "commands", "VehicleCommand", "repeated"]],
  VehicleCommand: [[100, "register", "Register"], [101, "unregister", "Unregister"], [102, "update", "Update"]],
  Register: [
    [1, "id", "uint32"], [2, "isEgo", "bool"], [3, "state", "State"], [4, "type", "int32"], [1000, "body", "Body"],
  ],
  Unregister: [[1, "id", "uint32"], [2, "isEgo", "bool"]],
  Update: [[1, "id", "uint32"], [2, "state", "State"], [3, "isEgo", "bool"]],
  Body: [
    [1, "shape", "uint32"], [2, "length", "float"], [3, "width", "float"], [4, "height", "float"],
    [5, "colour", "uint32"],
  ],
  State: [
    [1, "position", "Position"], [2, "speed", "double"], [3, "signals", "int32", "repeated"],
    [4, "signalSum", "uint32"], [5, "stopStates", "int32", "repeated"], [6, "stopStateSum", "uint32"],
  ],
  Position: [
    [1, "roadId", "uint32"], [2, "lanePosition", "double"], [4, "laneIndex", "uint32"], [5, "x", "double"],
    [6, "y", "double"], [7, "angle", "double"], [8, "height", "double"], [9, "slope", "double"],
    [10, "lat", "double"], [11, "lon", "double"], [12, "edgeId", "string"],
  ],
  Lights: [[1, "time", "double"], [2, "junctions", "Junction", "repeated"]],
  Junction: [
    [1, "id", "uint32"], [2, "signals", "Signal", "repeated"], [3, "phase", "uint32"], [4, "program", "string"],
    [5, "secondsToSwitch", "double"],
  ],
  Signal: [[1, "index", "uint32"], [2, "state", "int32"]],
  Visuals: [[1, "time", "double"], [2, "commands", "VisualCommand", "repeated"]],
  VisualCommand: [[1, "entityId", "uint32"], [100, "warning", "Warning"], [101, "wireless", "Wireless"]],
  Warning: [[1, "intensity", "double"], [2, "description", "string"]],
  Wireless: [[1, "senderId", "uint32"], [2, "receiverId", "string"], [3, "location", "Location"]],
  Location: [[1, "x", "double"], [2, "y", "double"], [3, "angle", "double"], [4, "lon", "double"], [5, "lat", "double"]],
};

function describeMessage(rows: FieldRow[]): protobuf.IType {
  return { fields: Object.fromEntries(rows.map(([id, name, type, rule]) => [name, { id, type, rule }])) };
}

const envelopeType = protobuf.Root.fromJSON({
  nested: Object.fromEntries(Object.entries(MESSAGES).map(([name, rows]) => [name, describeMessage(rows)])),
}).lookupType("Envelope");

export function encodeEnvelope(envelope: Draft<Envelope>): Uint8Array {
  return envelopeType.encode(envelope).finish();
}

/** A fellow has about 20. An empty message takes two bytes, so a frame's size says little of the work that it makes. */
const MAX_FIELDS = 1_000_000;

class LimitedReader extends protobuf.Reader {
  private fields = 0;

  override tag(): number {
    if (++this.fields > MAX_FIELDS) throw new RangeError("too many fields");
    return super.tag();
  }
}

/** Undefined if the frame is no protocol buffer, or has too many fields. */
export function decodeEnvelope(frame: Uint8Array): Envelope | undefined {
  try {
    return envelopeType.decode(new LimitedReader(frame)) as unknown as Envelope;
  } catch {
    return undefined;
  }
}
