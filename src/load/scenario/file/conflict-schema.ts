import * as z from "zod";
import { colour, enabled, name, place, speed } from "../../places/values.ts";
import { parameterName, parameterValue } from "./parameters.ts";

export const MOST_CONFLICTS = 1000;
export const MOST_IN_SERIES = 200;

export const seriesSchema = z.strictObject({
  spacing: z.number().min(1).max(100_000).describe("Metres along the rider's route from each conflict to the next."),
  factors: z
    .record(parameterName, z.array(parameterValue).min(1).max(MOST_IN_SERIES))
    .refine((factors) => Object.keys(factors).length > 0, "needs at least one factor")
    .describe("The values of each factor. Inside this conflict, $name stands for one of them."),
});

export const conflictSchema = z.strictObject({
  id: name.optional().describe("What events and triggers call it. Default: the actor's id."),
  enabled,
  actor: z
    .union([name, z.strictObject({ type: name.optional().describe("Default: car."), colour: colour.optional() })])
    .describe("Who meets the rider. For a clearance, {type, colour} brings one on and takes it off out of sight."),
  at: place.describe("Where they meet."),
  gap: z
    .number()
    .min(-30)
    .max(30)
    .optional()
    .describe("Seconds by which the actor clears the rider's path first. Below 0 it comes second; at 0 they collide."),
  clearance: z.number().min(0).max(10).optional().describe("In place of gap: metres between the bodies as it passes."),
  timeToArrival: z
    .number()
    .min(0)
    .max(30)
    .optional()
    .describe("In place of gap: seconds that the rider is from drawing level when the actor's front reaches at."),
  stimulus: z
    .enum(["commit", "visible"])
    .optional()
    .describe("From when reaction times count: the commit (default), or when the rider can first see the actor."),
  speed: speed.min(1).optional().describe("The actor's speed as they meet, in m/s. Default: what its lane allows."),
  commit: z
    .number()
    .min(0)
    .max(30)
    .optional()
    .describe("Seconds before they meet at which the actor stops timing itself by the rider. Default 2."),
  series: seriesSchema.optional().describe("Makes one conflict for each combination of factors, named ID.0, ID.1, …"),
});

export const conflictsSchema = z.array(conflictSchema).max(MOST_CONFLICTS);

export type ConflictSpec = z.output<typeof conflictSchema>;
