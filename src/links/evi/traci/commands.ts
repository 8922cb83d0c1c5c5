import { type Command, type Result, typed, UNSET, variableCommand } from "./wire.ts";

/** The low four bits of a get (0xa0), set (0xc0) or subscribe (0xd0) command's id. */
const DOMAINS = { light: 0x2, vehicle: 0x4, vehicleType: 0x5, route: 0x6, simulation: 0xb, person: 0xe } as const;
export type Domain = keyof typeof DOMAINS;

export const Variable = {
  ids: 0x00,
  stop: 0x12,
  resume: 0x19,
  lightState: 0x20,
  phase: 0x28,
  program: 0x29,
  nextSwitch: 0x2d,
  slope: 0x36,
  position: 0x39,
  speed: 0x40,
  angle: 0x43,
  length: 0x44,
  vehicleClass: 0x49,
  width: 0x4d,
  type: 0x4f,
  edge: 0x50,
  laneIndex: 0x52,
  lanePosition: 0x56,
  signals: 0x5b,
  time: 0x66,
  add: 0x80,
  remove: 0x81,
  addVehicle: 0x85,
  speedMode: 0xb3,
  moveToXY: 0xb4,
  stopState: 0xb5,
  height: 0xbc,
  /** Of a person: what it rides in, or "". */
  vehicle: 0xc3,
} as const;

export const CLOSE: Command = { id: 0x7f, content: [] };
const VAPORIZED = 3;

export function subscriptionId(domain: Domain): number {
  return 0xd0 | DOMAINS[domain];
}

export function get(domain: Domain, variable: number, object = ""): Command {
  return variableCommand(0xa0 | DOMAINS[domain], variable, object);
}

export function set(domain: Domain, variable: number, object: string, value: number[]): Command {
  return variableCommand(0xc0 | DOMAINS[domain], variable, object, value);
}

export function idsIn(result: Result | undefined): string[] {
  const ids = result?.values.get(Variable.ids);
  return Array.isArray(ids) ? ids.map(String) : [];
}

type EndName = "depart" | "departLane" | "departPos" | "departSpeed" | "arrivalLane" | "arrivalPos" | "arrivalSpeed";

/** With the route "", SUMO picks an edge that the type may use. */
export function addVehicle(
  name: string,
  route: string,
  type: string,
  ends: Partial<Record<EndName, string | number>> = {},
): Command {
  const { depart = "now", departLane = "first", departPos = "base", departSpeed = 0 } = ends;
  const { arrivalLane = "current", arrivalPos = "max", arrivalSpeed = "current" } = ends;
  const texts = [route, type, depart, departLane, departPos, departSpeed, arrivalLane, arrivalPos, arrivalSpeed];
  const districtsAndLine = ["", "", ""];
  const members = [...texts, ...districtsAndLine].map((text) => typed.text(String(text)));
  return set("vehicle", Variable.addVehicle, name, typed.compound(...members, typed.int(0), typed.int(0)));
}

export function removeVehicle(name: string): Command {
  return set("vehicle", Variable.remove, name, typed.byte(VAPORIZED));
}

export function moveToXY(name: string, to: { x: number; y: number; angle: number }, keepRoute: number): Command {
  const place = [to.x, to.y, to.angle].map(typed.double);
  const anyLane = [typed.text(""), typed.int(-1)];
  return set("vehicle", Variable.moveToXY, name, typed.compound(...anyLane, ...place, typed.byte(keepRoute)));
}

export interface StopOrder {
  edge: string;
  endPos: number;
  laneIndex: number;
  startPos?: number;
  duration?: number;
  until?: number;
}

export function addStop(name: string, stop: StopOrder): Command {
  const { edge, endPos, laneIndex, startPos = UNSET, duration = UNSET, until = UNSET } = stop;
  const place = [typed.text(edge), typed.double(endPos), typed.byte(laneIndex)];
  const rest = [typed.double(duration), typed.byte(0), typed.double(startPos), typed.double(until)];
  return set("vehicle", Variable.stop, name, typed.compound(...place, ...rest));
}
