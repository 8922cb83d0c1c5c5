import * as z from "zod";
import { TICKS_PER_SECOND } from "../../base/time.ts";
import { compass, place, speed } from "../places/values.ts";

// Names become attributes in Python and words in a request line.
const identifier = z.string().regex(/^[A-Za-z_][\w-]{0,63}$/, "expected a letter, then letters, digits, _ or -");
const properties = z.record(z.string(), z.unknown()).optional().describe("Its type's settings.");
const triple = (most: number): z.ZodTuple<[z.ZodNumber, z.ZodNumber, z.ZodNumber], null> => {
  const value = z.number().min(-most).max(most);
  return z.tuple([value, value, value]);
};

const modifier = z.union([
  z.string(),
  z.strictObject({ type: z.string().describe("pose_noise, ned, utm, geodetic, or a plugin's."), properties }),
]);

const stream = z.union([
  z.string(),
  z.strictObject({
    type: z.string().describe("socket or file."),
    port: z.int().min(1).max(65_535).optional().describe("A socket's port. Default: the next free one from 60000."),
    // A scenario from someone else must not be able to write anywhere else, or anything that might be run.
    name: z
      .string()
      .regex(/^\w[\w. -]*\.(jsonl|log)$/i, "expected a file name that ends in .jsonl or .log, without a folder")
      .optional()
      .describe("A file's name in the working folder. Default ROBOT.COMPONENT.jsonl."),
  }),
]);

const overlay = z.strictObject({
  type: z.string().describe("alias, or a plugin's."),
  name: identifier
    .optional()
    .describe("Makes it a component of its own. Default: its services join the wrapped one's."),
  properties,
});

const device = z.strictObject({
  name: identifier.describe("Clients know it as ROBOT.NAME."),
  type: z.string().describe("Its type's name."),
  frequency: z.number().gt(0).max(TICKS_PER_SECOND).optional().describe("Hertz. Default 50; 100 for an actuator."),
  position: triple(50).optional().describe("Metres forward, left and up from the middle of the front, on the ground."),
  rotation: triple(360).optional().describe("Roll, pitch and yaw on the robot, in degrees."),
  properties,
  modifiers: z.array(modifier).max(20).optional().describe("Applied in this order."),
  streams: z.array(stream).max(10).optional().describe("Where its data goes or comes from."),
  overlays: z.array(overlay).max(20).optional().describe("Its services under other names or arguments."),
});
export type DeviceSpec = z.output<typeof device>;

const robot = z.strictObject({
  name: identifier.describe("Its name in services and streams."),
  type: z.enum(["bicycle", "car"]).optional().describe("Default: bicycle, or what the rider rides."),
  rider: z.boolean().optional().describe("True makes the rider this robot. It then starts as the rider does."),
  start: place.optional().describe("[x, y] or {road, distance}."),
  heading: compass.optional().describe("Compass degrees. With it, the robot starts exactly at start, even off road."),
  startSpeed: speed.optional().describe("m/s. Default 0."),
  node: z.string().min(1).optional().describe("With --multinode, only the node of this name simulates it."),
  sensors: z.array(device).max(100).optional().describe("What it measures."),
  actuators: z.array(device).max(100).optional().describe("What moves it."),
});
export type RobotSpec = z.output<typeof robot>;

export const robotsSchema = z.array(robot).max(1000).describe("Bicycles and cars that programs drive.");
