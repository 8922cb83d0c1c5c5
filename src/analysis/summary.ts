import { CAPTIONS, describeEncounter, describeRide, notableEncounters, quantity } from "./captions.ts";
import type { Result } from "./result.ts";

const LISTED = 10;
const TITLE_WIDTH = Math.max(...CAPTIONS.map(({ title }) => title.length)) + 2;

function details(result: Result): string[] {
  const notable = notableEncounters(result);
  return [
    ...CAPTIONS.map(({ key, title, unit }) => title.padEnd(TITLE_WIDTH) + quantity(result[key], unit)),
    ...(result.missedConflicts ? [`Staged conflicts that did not take place: ${result.missedConflicts}`] : []),
    `Encounters: ${result.encounters.length}, of which critical: ${result.criticalEncounters}`,
    ...notable.slice(0, LISTED).map((encounter) => `  ${describeEncounter(encounter)}`),
    ...(notable.length > LISTED ? [`  and ${notable.length - LISTED} more`] : []),
  ];
}

/** For a terminal, which must not take a control character in a name as a command. */
export function summaryOf(result: Result, isBrief: boolean): string {
  const lines = [
    result.recording,
    describeRide(result),
    ...(isBrief || result.control === null ? [] : details(result)),
  ];
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join(isBrief ? ": " : "\n  ");
}
