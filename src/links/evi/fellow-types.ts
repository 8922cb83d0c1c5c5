import { typeOfKind } from "../../model/demand/vehicle-types.ts";
import type { RoadUserDescription } from "../../model/scenario/script.ts";
import { SHAPES, type ShapeName } from "../../model/vehicles/kinds.ts";
import { type BodyMessage, FellowType } from "./messages.ts";

type StandIn = Omit<RoadUserDescription, "name" | "colour">;

/** The EVI sends no sizes, so a fellow has the usual ones of a kind. */
function standIn(shape: ShapeName): StandIn {
  const { vehicleClass, length, width, height } = typeOfKind(shape);
  return { typeName: vehicleClass, shape, length, width, height };
}

const STAND_INS = new Map<number, StandIn>([
  [FellowType.car, standIn("car")],
  [FellowType.truck, standIn("lorry")],
  [FellowType.bicycle, standIn("bicycle")],
]);
const UNDEFINED: StandIn = { ...standIn("car"), typeName: "undefined" };
const PAINTS = [0xe8e8e6, 0x1d1f22, 0x9aa0a6, 0x5b6168, 0x24477a, 0x9c2a26, 0x2f5d43, 0xc9b78c];
/** Metres. */
const LARGEST_BODY = 1000;

function isSound({ shape, length, width, height }: BodyMessage): boolean {
  return shape < SHAPES.length && [length, width, height].every((size) => size > 0 && size <= LARGEST_BODY);
}

export function describeFellow(id: number, type: number, body?: BodyMessage | null): RoadUserDescription {
  const description = { ...(STAND_INS.get(type) ?? UNDEFINED), name: String(id), colour: PAINTS[id % PAINTS.length] };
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
