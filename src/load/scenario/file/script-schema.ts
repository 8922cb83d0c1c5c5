import * as z from "zod";
import { Signal } from "../../../../components/road-user.ts";
import { WATCHED_EVENTS } from "../../../model/scenario/script.ts";
import { enabled, name, place, seconds, text } from "../../places/values.ts";

const MAX_LISTED = 10_000;

const action = z
  .union([
    z.strictObject({ spawn: name.describe("Sets this actor off.") }),
    z.strictObject({ stop: name.describe("Brakes this vehicle to a halt.") }),
    z.strictObject({ resume: name.describe("Lets this vehicle drive on, after a stop action or from a stop.") }),
    z.strictObject({
      signals: name.describe("Replaces the signals of this vehicle."),
      set: z.array(z.enum(Object.keys(Signal) as (keyof typeof Signal)[])).describe("Those that are on."),
    }),
    z.strictObject({
      door: name.describe("Opens a door of this vehicle."),
      side: z.enum(["left", "right"]).optional().describe("Default: the driver's."),
      open: z.boolean().optional().describe("false closes it."),
    }),
    z.strictObject({
      light: name.describe("Sets the lights of this crossing."),
      road: name.optional().describe("The connected road. Default: all."),
      status: z
        .union([z.enum(["red", "orange", "green", "auto"]), z.number()])
        .describe("auto returns all roads to the plan. As a number, 0 is red, 1 green, and anything between orange."),
    }),
    z.strictObject({
      warn: text.describe("Shows and sounds this warning to the rider."),
      from: name.optional().describe("The road user that sends it as a V2X message."),
      intensity: z.number().min(0).max(1).optional().describe("From 0 to 1 (default)."),
    }),
    z.strictObject({ mark: text.describe("Marks this moment in the recording.") }),
    z.strictObject({ end: text.describe("Ends the run, for this reason.") }),
  ])
  .meta({ title: "action" });

const trigger = z.strictObject({
  id: name.optional().describe("What events and other triggers call it."),
  enabled,
  at: place.optional().describe("Fires when the rider is within radius of this place."),
  radius: z.number().min(0.1).max(10_000).optional().describe("Metres. Default 3."),
  secondsBefore: z.number().min(0).max(60).optional().describe("With at: fires so long before the rider gets there."),
  who: name.optional().describe("With at: the road user to watch in place of the rider."),
  time: seconds.optional().describe("Fires at this simulation time."),
  after: name.optional().describe("Fires when this trigger has fired, or this conflict has taken place."),
  event: z.enum(WATCHED_EVENTS).optional().describe("Fires at the first event of this kind."),
  delay: seconds.optional().describe("Seconds to wait before it fires."),
  do: z.array(action).max(1000).describe("Actions, in order."),
});

export const triggersSchema = z.array(trigger).max(MAX_LISTED);

export type ActionSpec = z.output<typeof action>;
export type TriggerSpec = z.output<typeof trigger>;
