import { least, min, sum } from "d3-array";
import type { Series } from "../model/scenario/scenario.ts";
import type { StagedConflict } from "../model/scenario/script.ts";
import type { Sighting } from "./actor-watch.ts";
import type { Analysis } from "./analyser.ts";
import type { Delivery } from "./delivery.ts";
import type { Encounter } from "./encounters.ts";
import type { Party } from "./finding.ts";
import type { Reaction } from "./reaction.ts";

type ReactionTimes = Pick<Reaction, "reactionTime" | "brakeReactionTime" | "steerReactionTime">;

/** One staged conflict: what the file asked for, and what the recorded bodies did. Null where that did not arise. */
export interface ConflictCells extends Pick<Delivery, "conflict" | "delivered" | "reason">, ReactionTimes {
  askedGap: number | null;
  askedClearance: number | null;
  askedSpeed: number | null;
  askedTimeToArrival: number | null;
  pet: number | null;
  passingDistance: number | null;
  speed: number | null;
  timeToArrival: number | null;
  minTtc: number | null;
  actor: string | null;
  stimulusTime: number | null;
  time: number | null;
  whoWasFirst: Party | null;
  collisions: number | null;
  speedAtOverride: number | null;
}

export interface ConflictRow extends ConflictCells {
  /** For one of a series. */
  factors: Series["conflicts"][number]["factors"];
}

/** A conflict with all that is known of it before its encounters are looked for. */
interface Episode {
  delivery: Delivery;
  /** Unknown where the recording's scenario does not load. */
  asked?: StagedConflict;
  actor?: string;
  reaction?: Reaction;
  /** When they met, or else when it was given up. */
  time?: number;
  speedAtOverride?: number;
}

/** Seconds beside a conflict within which what happens with its actor belongs to it. */
const WITHIN = 5;

function secondsApart({ start, end }: Pick<Encounter, "start" | "end">, from: number, to = from): number {
  return Math.max(0, start - to, from - end);
}

/** From its stimulus until the rider is due at the place. */
function isAround({ time, reaction, asked }: Episode, span: Pick<Encounter, "start" | "end">): boolean {
  if (time === undefined) return false;
  const due = time + (asked && asked.kind !== "clearance" ? Math.max(0, asked.value) : 0);
  return secondsApart(span, Math.min(time, reaction?.time ?? time), due) <= WITHIN;
}

/** The nearest first. Where one actor has several conflicts, an encounter goes to only one of them. */
function encountersOf(episode: Episode, all: Episode[], encounters: Encounter[]): Encounter[] {
  const rivals = all.filter(({ actor }) => actor === episode.actor);
  const apart = (encounter: Encounter, { time = 0 }: Episode): number => Math.abs(encounter.time - time);
  const ownerOf = (encounter: Encounter): Episode | undefined =>
    least(
      rivals.filter((rival) => isAround(rival, encounter)),
      (rival) => apart(encounter, rival),
    );
  return encounters
    .filter((encounter) => encounter.other === episode.actor && ownerOf(encounter) === episode)
    .sort((a, b) => apart(a, episode) - apart(b, episode));
}

/** A response that begins after the next conflict's stimulus is that one's. */
function reactionTimesOf({ reaction }: Episode, all: Episode[]): ReactionTimes {
  const time = reaction?.time ?? 0;
  const next = min(all, (other) => (other.reaction && other.reaction.time > time ? other.reaction.time : undefined));
  const own = (seconds: number | null = null): number | null =>
    seconds !== null && time + seconds < (next ?? Number.POSITIVE_INFINITY) ? seconds : null;
  return {
    reactionTime: own(reaction?.reactionTime),
    brakeReactionTime: own(reaction?.brakeReactionTime),
    steerReactionTime: own(reaction?.steerReactionTime),
  };
}

function cellsOf(episode: Episode, all: Episode[], encounters: Encounter[], sighting?: Sighting): ConflictCells {
  const { delivery, asked, time } = episode;
  const { conflict, delivered, reason, metAt } = delivery;
  const askedAs = (kind: StagedConflict["kind"]): number | null => (asked?.kind === kind ? asked.value : null);
  const own = encountersOf(episode, all, encounters);
  const crossing = own.find(({ pet }) => pet !== null);
  const pass = own.find(({ pass }) => pass !== null);
  const arrivals = sighting?.arrivals.filter((each) => isAround(episode, { start: each.time, end: each.time })) ?? [];
  const arrival =
    asked?.kind === "clearance" ? undefined : least(arrivals, (each) => Math.abs(each.time - (time ?? 0)));
  // The event comes with the traffic's next step. These two know the very moment, unless the actor was held back from it.
  const isMeeting = (moment: number): boolean => metAt !== undefined && Math.abs(moment - metAt) <= 1;
  const exactSpeed = {
    clearance: pass && pass.collisions === 0 && isMeeting(pass.time) ? pass.passingSpeed : undefined,
    timeToArrival: arrival && isMeeting(arrival.time) ? arrival.speed : undefined,
    gap: undefined,
  };
  return {
    conflict,
    delivered,
    reason,
    askedGap: askedAs("gap"),
    askedClearance: askedAs("clearance"),
    askedSpeed: asked?.speed ?? null,
    askedTimeToArrival: askedAs("timeToArrival"),
    pet: crossing?.pet ?? null,
    passingDistance: pass?.passingDistance ?? null,
    speed: exactSpeed[asked?.kind ?? "clearance"] ?? sighting?.meetingSpeed ?? null,
    timeToArrival: arrival?.riderSeconds ?? null,
    minTtc: min(own, ({ minTtc }) => minTtc) ?? null,
    ...reactionTimesOf(episode, all),
    actor: episode.actor ?? null,
    stimulusTime: episode.reaction?.time ?? null,
    time: metAt ?? null,
    whoWasFirst: crossing?.whoWasFirst ?? null,
    collisions: time === undefined ? null : sum(own, ({ collisions }) => collisions),
    speedAtOverride: episode.speedAtOverride ?? null,
  };
}

/** What a scenario stages. */
export interface Staged {
  conflicts: readonly StagedConflict[];
  series: readonly Series[];
}

export function conflictRows(
  deliveries: Delivery[],
  { conflicts, series }: Staged,
  { encounters, reactions, conflicts: events }: Pick<Analysis, "encounters" | "reactions" | "conflicts">,
  sightings: ReadonlyMap<string, Sighting>,
): ConflictRow[] {
  const factors = new Map(series.flatMap((each) => each.conflicts.map(({ id, factors }) => [id, factors])));
  const episodes = deliveries.map((delivery): Episode => {
    const { conflict: id, metAt, missedAt } = delivery;
    const asked = conflicts.find((conflict) => conflict.id === id);
    const event = events.find(({ text }) => text === id || text?.startsWith(`${id}: `));
    const actor = asked?.actor ?? event?.subject;
    const reaction = reactions.find((each) => each.stimulus === id && each.actor === actor);
    return { delivery, asked, actor, reaction, time: metAt ?? missedAt, speedAtOverride: event?.value };
  });
  return episodes.map((episode) => {
    const id = episode.delivery.conflict;
    return { ...cellsOf(episode, episodes, encounters, sightings.get(id)), factors: factors.get(id) ?? {} };
  });
}
