import type { Result } from "./result.ts";
import type { StagedEncounter } from "./staging.ts";

export function quantity(value: number | null | undefined, unit: string, digits = unit === "" ? 0 : 2): string {
  if (value === null || value === undefined) return "–";
  return `${Number(value.toFixed(digits)).toFixed(digits)} ${unit}`.trim();
}

export function describeParameters(parameters: Result["parameters"]): string[] {
  return Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
}

/** Who rode what, and anything that sets the ride apart from one that went as planned. */
export function describeRide(result: Result): string {
  const { participant, condition, trial, attempt, practice, outcome } = result;
  const study = [
    `participant ${participant}`,
    ...(practice ? [] : [`trial ${trial}`]),
    condition,
    `attempt ${attempt}`,
    outcome,
  ];
  return [
    ...(participant === null ? [] : study),
    result.scenario,
    `seed ${result.seed}`,
    ...describeParameters(result.parameters),
    `${result.duration.toFixed(1)} s`,
    result.control ?? "no rider",
    ...(result.complete ? [] : ["INCOMPLETE"]),
    ...(result.abandoned ? ["ABANDONED"] : []),
    ...(result.delivered === false && result.control !== null ? ["UNDELIVERED"] : []),
  ].join(", ");
}

export function describeEncounter(encounter: StagedEncounter): string {
  const measures = [
    ["collision at", encounter.impactSpeed, "m/s"],
    ["TTC", encounter.collisions > 0 ? null : encounter.minTtc, "s"],
    ["PET", encounter.collisions > 0 ? null : encounter.pet, "s"],
    [`${encounter.passingSide} side`, encounter.passingDistance, "m"],
    ["reaction", encounter.reactionTime, "s"],
  ] as const;
  const found = measures.flatMap(([name, value, unit]) => (value === null ? [] : `${name} ${quantity(value, unit)}`));
  const kind = encounter.staged ? `${encounter.kind}, staged` : encounter.kind;
  return `${encounter.time.toFixed(1)} s: ${encounter.other} (${kind}), ${found.join(", ")}`;
}

export function notableEncounters({ encounters }: Result): StagedEncounter[] {
  return encounters.filter(({ critical, staged }) => critical || staged);
}
