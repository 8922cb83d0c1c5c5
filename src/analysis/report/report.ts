import { groups, sum } from "d3-array";
import { isFromOpenStreetMap, OSM_CREDIT } from "../../model/network/credit.ts";
import { describeEncounter, describeRide, notableEncounters, quantity } from "../captions.ts";
import { cameInTime, describeUndelivered, undelivered } from "../delivery.ts";
import { CRITICAL } from "../encounters.ts";
import type { LeftOut } from "../left-out.ts";
import { PLOTTED_MEASURES } from "../measures.ts";
import { NEAREST_RANGE } from "../neighbours.ts";
import type { Result, Trial } from "../result.ts";
import { alongTheRoad } from "./along-road.ts";
import { comparisonByFactor } from "./by-factor.ts";
import { comparisonBySection } from "./by-section.ts";
import { comparison } from "./comparison.ts";
import { conditionsOf, counts, UNCOMPARED } from "./conditions.ts";
import { fingerprintOf, type Town, TownMap } from "./map.ts";
import { html, type Markup, table } from "./markup.ts";
import { figure, timePlot } from "./plots.ts";
import { STYLE } from "./style.ts";

/** With more rides than this, each starts folded. */
const UNFOLDED = 3;
const MARKS = [
  ["start", "start"],
  ["collision", "collision"],
  ["critical", "critical encounter"],
  ["staged", "staged, not critical"],
  ["red-light", "red light crossed"],
].map(([kind, text]) => html`<span><span class="${kind}">●</span> ${text}</span>`);

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function trouble(title: string, messages: string[]): Markup | false {
  return messages.length > 0 && html`<h2>${title}</h2><ul>${messages.map((message) => html`<li>${message}</li>`)}</ul>`;
}

function titleOf({ recording, participant, practice, trial, condition, outcome, complete, abandoned }: Result): string {
  const flaw = !complete ? " (incomplete)" : abandoned ? " (abandoned)" : "";
  if (participant === null) return recording + flaw;
  const title = `${participant}, ${practice ? "practice" : `trial ${trial}: ${condition}`}`;
  if (outcome !== "done") return `${title} (${outcome})`;
  return title + flaw;
}

function plotsOf(trial: Trial, colour: string): Markup[] {
  const nearest = timePlot(trial, colour, ({ nearest }) => (nearest <= NEAREST_RANGE ? nearest : Number.NaN));
  return [
    figure(
      "Speed",
      "m/s",
      timePlot(trial, colour, ({ speed }) => speed),
    ),
    figure("Nearest moving road user", "m", nearest),
    figure(
      "Distance to the kerb",
      "m",
      timePlot(trial, colour, ({ kerbDistance }) => kerbDistance),
    ),
  ];
}

function rideDetails(trial: Trial, colour: string, map: TownMap | undefined): Markup {
  const { result } = trial;
  const items = [
    ...undelivered(result.conflicts).map(describeUndelivered),
    ...notableEncounters(result).map(describeEncounter),
    ...Object.entries(result.answers).map(([question, value]) => `Answer to ${question}: ${value ?? "none"}`),
    ...result.notes.map((note) => `Note: ${note}`),
  ];
  const drawings = [
    map && html`<figure>${map.view([trial], () => colour)}</figure>`,
    trial.trace.length > 0 && html`<div class="cards">${plotsOf(trial, colour)}</div>`,
  ];
  return html`<p>${result.recording}<br>${describeRide(result)}</p>${drawings}<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** One page, with no script and nothing to fetch. It holds a thinned trace of each ride, and one copy of each map. */
export class Report {
  private readonly trials: Trial[] = [];
  private readonly towns = new Map<string, { town: Town; trials: Trial[] }>();

  add(trial: Trial, town: Town | undefined): void {
    this.trials.push(trial);
    if (!town || trial.trace.length === 0) return;
    const key = fingerprintOf(town);
    if (!this.towns.has(key)) this.towns.set(key, { town, trials: [] });
    this.towns.get(key)?.trials.push(trial);
  }

  /** The one that is drawn for all that have this fingerprint. */
  townWith(fingerprint: string): Town | undefined {
    return this.towns.get(fingerprint)?.town;
  }

  /** `faults` name the recordings that could not be read. */
  render(faults: string[], warnings: string[], leftOut?: LeftOut): string {
    const conditions = conditionsOf(this.trials);
    const colours = new Map(
      conditions.flatMap(({ colour, trials }) => trials.map((trial) => [trial, colour] as const)),
    );
    const colourOf = (trial: Trial): string => colours.get(trial) ?? UNCOMPARED;
    const maps = [...this.towns.values()].map(({ town, trials }, index) => ({
      map: new TownMap(`map-${index}`, town, trials),
      trials,
    }));
    const mapOf = new Map(maps.flatMap(({ map, trials }) => trials.map((trial) => [trial, map] as const)));
    const overviews = maps.flatMap(({ map, trials }) =>
      groups(
        trials.filter((trial) => colours.has(trial)),
        ({ result }) => result.scenario,
      ).map(([scenario, rides]) => {
        const shown = conditions.filter((condition) => condition.trials.some((trial) => rides.includes(trial)));
        const keys = shown.map(({ name, colour }) => html`<span><b style="color:${colour}">—</b> ${name}</span>`);
        return figure(
          scenario,
          counted(rides.length, "ride"),
          html`${map.view(rides, colourOf)}<p class="legend">${keys}${MARKS}</p>`,
        );
      }),
    );
    const rides = this.trials.map(
      (trial, index) =>
        html`<details ${this.trials.length <= UNFOLDED && "open"}><summary>${titleOf(trial.result)}</summary><span id="ride-${index}"></span>${rideDetails(trial, colourOf(trial), mapOf.get(trial))}</details>\n`,
    );
    return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${this.title}</title><style>${STYLE}</style></head><body>
<header><div><h1>${this.title}</h1><p>${this.totals}</p></div></header>
<svg class="shared"><defs>${maps.map(({ map }) => map.drawing())}</defs></svg>
<main>${trouble("Left out", faults)}${trouble("Warnings", warnings)}${this.undeliveredTable()}
${
  leftOut &&
  comparisonByFactor(
    this.trials.map(({ result }) => result),
    leftOut,
  )
}
${colours.size > 1 && comparison(conditions)}
${comparisonBySection(conditions)}${alongTheRoad(conditions)}
${this.trials.length > 1 && overviews.length > 0 && html`<h2>Tracks and conflicts</h2>${overviews}`}
<h2>Rides</h2>
<p>An encounter is critical with a time to collision under ${CRITICAL.ttc} s, a post-encroachment time under
${CRITICAL.pet} s, or an overtaking closer than ${CRITICAL.passingDistance} m. A dashed line marks a stimulus.</p>
${this.rideTable()}<p class="legend">${MARKS}</p>${rides}${this.credit}</main></body></html>\n`.source;
  }

  private get credit(): Markup | false {
    const isOwed = [...this.towns.values()].some(({ town }) => isFromOpenStreetMap(town.network));
    return isOwed && html`<p class="legend"><a href="${OSM_CREDIT.url}">${OSM_CREDIT.text}</a></p>`;
  }

  private get title(): string {
    const studies = new Set(this.trials.map(({ result }) => result.study));
    return (studies.size === 1 && [...studies][0]) || "Kerbside safety report";
  }

  /** Of the rides that count, as in the comparison. The others' collisions are named apart, so that none is hidden. */
  private get totals(): string {
    const all = this.trials.map(({ result }) => result);
    const [results, others] = [all.filter(counts), all.filter((result) => !counts(result))];
    const participants = new Set(results.flatMap(({ participant }) => participant ?? [])).size;
    const missed = sum(results, ({ conflicts }) => undelivered(conflicts).length);
    const collisionsIn = (rides: Result[]): string =>
      counted(
        sum(rides, ({ collisions }) => collisions),
        "collision",
      );
    return [
      counted(results.length, "ride"),
      ...(participants > 0 ? [counted(participants, "participant")] : []),
      collisionsIn(results),
      counted(
        sum(results, ({ criticalEncounters }) => criticalEncounters),
        "critical encounter",
      ),
      ...(missed > 0 ? [counted(missed, "undelivered conflict")] : []),
      ...(others.length > 0 ? [`not counted: ${counted(others.length, "ride")} with ${collisionsIn(others)}`] : []),
    ].join(" · ");
  }

  private undeliveredTable(): Markup | false {
    const rows = this.trials.flatMap(({ result }, index) =>
      undelivered(result.conflicts)
        .filter((row) => !result.practice || cameInTime(row))
        .map(({ conflict, reason }) => [html`<a href="#ride-${index}">${titleOf(result)}</a>`, conflict, reason]),
    );
    return rows.length > 0 && html`<h2>Undelivered conflicts</h2>${table(["Ride", "Conflict", "Reason"], rows)}`;
  }

  private rideTable(): Markup {
    const shown = PLOTTED_MEASURES.filter(({ name }) => this.trials.some(({ result }) => result[name] !== null));
    const rows = this.trials.map(({ result }, index) => [
      html`<a href="#ride-${index}">${titleOf(result)}</a>`,
      ...shown.map(({ name, unit }) => quantity(result[name], unit)),
    ]);
    return table(["Ride", ...shown.map(({ caption }) => caption)], rows);
  }
}
