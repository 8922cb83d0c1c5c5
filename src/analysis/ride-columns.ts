import type { Column, ColumnsOf } from "./columns.ts";
import type { DeviceCells, Labels, Result } from "./result.ts";

// The columns that say which ride it was and how it went, beside its measures.

export function column(caption: string, definition: string, unit: Column["unit"] = ""): Column {
  return { unit, caption, definition };
}

export const LABEL_COLUMNS: ColumnsOf<Labels> = {
  recording: column("Recording", "The file's path, which joins the tables. Empty where there is none."),
  study: column("Study", "The plan's name. Empty outside a study."),
  participant: column("Participant", "Their id."),
  condition: column("Condition", "Its id in the plan."),
  trial: column("Trial", "From 1 in the participant's order, and 0 for the practice ride. A repeat keeps its number."),
  repetition: column("Repetition", "The block of all conditions, from 1."),
  attempt: column("Attempt", "From 1 for each trial."),
  practice: column("Practice", "Whether it is the practice ride."),
  outcome: column(
    "Outcome",
    "done, redone, aborted, crashed, unfinished, skipped, noted or unridden. Only done counts.",
  ),
  scenario: column("Scenario", "Its name."),
  seed: column("Seed", "Of everything random in the ride."),
};

type Keys = "control" | "startedAt" | "productVersion" | "duration" | "complete" | "endReason";
export const RIDE_COLUMNS: ColumnsOf<Pick<Result, Keys>> = {
  control: column("Control", "person, real bicycle or autopilot. Empty without a rider."),
  startedAt: column("Start", "In UTC, by the clock of the computer that ran the ride."),
  productVersion: column("Version", "Of the Kerbside that recorded."),
  duration: column("Duration", "What was recorded, without pauses.", "s"),
  complete: column("Complete", "Whether the recording is whole."),
  endReason: column("End", "Why the ride ended."),
};

export const DEVICE_COLUMNS: ColumnsOf<DeviceCells> = {
  screenWidth: column("Screen width", "Of the rider's window, or of both eyes' pictures in a headset.", "px"),
  screenHeight: column("Screen height", "Of the rider's window, or of the picture in a headset.", "px"),
  inputDevice: column(
    "Input",
    "keyboard, touch, gamepad, headset, real bicycle, autopilot, or a calibrated device's name; several between +.",
  ),
  medianFrameMs: column("Median frame time", "From one drawn frame to the next, while the ride ran.", "ms"),
  worstFrameMs: column("Worst frame time", "The longest from one drawn frame to the next, while the ride ran.", "ms"),
};

/** Those that stand singly. */
export const CONDUCT_COLUMNS: Record<string, Column> = {
  alarms: column("Alarms", "The links and sensors that raised one during the ride, between |."),
  notes: column("Notes", "The operator's, between |."),
  pauses: column("Pauses", "How many the ride had. Empty where that is unknown."),
  pausedSeconds: column("Paused", "The real length of all pauses.", "s"),
  corrections: column("Corrections", "Each answer that the operator corrected, with both values, between |."),
  abandoned: column("Abandoned", "Whether the ride was started over, left or copied before its own end."),
  group: column("Group", "The participant's values of the parameters that vary between participants."),
  delivered: column(
    "Delivered",
    "Whether every enabled conflict came off as asked, and a person got every cue in all its kinds. true for a ride that has neither.",
  ),
};
