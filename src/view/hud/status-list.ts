import { RECORDING_STATUS, type Status } from "../../model/events.ts";
import { ENGLISH, type Words } from "../../model/frames/words.ts";
import { element } from "../dom.ts";

/** Links and faults are the operator's business. What a participant sees in every ride is in their words. */
export function statusItems(statuses: Record<string, Status>, words: Words = ENGLISH): HTMLElement[] {
  return Object.entries(statuses).map(([name, { level, text }]) => {
    const isRecording = name === RECORDING_STATUS && level === "ok";
    const content = isRecording ? [words.recordingOn] : [element("b", {}, name), " ", text];
    return element("li", { className: `status ${level}` }, ...content);
  });
}
