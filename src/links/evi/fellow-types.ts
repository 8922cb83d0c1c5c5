import { SHAPES } from "../../../components/road-user.ts";
import type { RoadUserDescription } from "../../model/scenario/script.ts";
import { type BodyMessage, FellowType } from "./messages.ts";

type Kind = Omit<RoadUserDescription, "name" | "colour">;

/** The EVI sends no sizes, so these are SUMO's defaults for each class. */
const CAR: Kind = { typeName: "passenger", shape: "car", length: 5, width: 1.8, height: 1.5 };
const KINDS = new Map<number, Kind>([
  [FellowType.car, CAR],
  [FellowType.truck, { typeName: "truck", shape: "lorry", length: 7.1, width: 2.4, height: 2.4 }],
  [FellowType.bicycle, { typeName: "bicycle", shape: "bicycle", length: 1.6, width: 0.65, height: 1.7 }],
]);
const UNDEFINED: Kind = { ...CAR, typeName: "undefined" };
const PAINTS = [0xe8e8e6, 0x1d1f22, 0x9aa0a6, 0x5b6168, 0x24477a, 0x9c2a26, 0x2f5d43, 0xc9b78c];
/** Metres. */
const LARGEST_BODY = 1000;

function isSound({ shape, length, width, height }: BodyMessage): boolean {
  return shape < SHAPES.length && [length, width, height].every((size) => size > 0 && size <= LARGEST_BODY);
}

export function describeFellow(id: number, type: number, body?: BodyMessage | null): RoadUserDescription {
  const description = { ...(KINDS.get(type) ?? UNDEFINED), name: String(id), colour: PAINTS[id % PAINTS.length] };
  if (!body || !isSound(body)) return description;
  const { length, width, height, colour } = body;
  return { ...description, shape: SHAPES[body.shape], length, width, height, colour: colour & 0xffffff };
}

const TYPE_OF_CLASS = new Map<string, number>([
  ["passenger", FellowType.car],
  ["truck", FellowType.truck],
  ["bus", FellowType.truck],
  ["bicycle", FellowType.bicycle],
]);

/** From SUMO's vClass, as the VCE's server maps it. */
export function fellowTypeOf(vehicleClass: string): number {
  return TYPE_OF_CLASS.get(vehicleClass) ?? FellowType.undefined;
}
