import { groups, mean, range, sort } from "d3-array";
import type { Section } from "../../model/network/streets.ts";
import type { Trial } from "../result.ts";
import { PROFILE_STEP, type Profiled, type StreetProfile } from "../street-profile.ts";
import type { Condition } from "./conditions.ts";
import { html, type Markup } from "./markup.ts";
import { figure, roadPlot, type Span } from "./plots.ts";

const PLOTS: [Profiled, string, string][] = [
  ["speed", "Speed", "m/s"],
  ["kerbDistance", "Distance to the kerb", "m"],
  ["centreDistance", "Distance to the centre line", "m"],
];
/** Of the roads without a section, so many are plotted: the longest that were ridden for so many metres. */
const UNMARKED = { most: 3, metres: 50 };

/** One street in one direction. */
interface Way {
  title: string;
  rides: Map<Trial, StreetProfile>;
  /** From the first step that anybody rode to the last. */
  steps: number[];
  spans: Span[];
}

function spansOf({ id: name, from, to, street }: Section): Span[] {
  if (to <= street.length) return [{ name, from, to }];
  return [
    { name, from, to: street.length },
    { name, from: 0, to: to - street.length },
  ];
}

function waysOf(trials: Trial[]): Way[] {
  const ridden = trials.flatMap((trial) => trial.profiles.map((profile) => ({ trial, profile })));
  return groups(ridden, ({ profile }) => `${profile.street}, ${profile.heading}`).map(([title, members]) => {
    const { street, heading } = members[0].profile;
    const steps = sort(new Set(members.flatMap(({ profile }) => [...profile.steps.keys()])));
    const sections = members
      .flatMap(({ trial }) => trial.sections)
      .filter((section) => section.street.id === street && (section.direction ?? heading) === heading);
    return {
      title,
      rides: new Map(members.map(({ trial, profile }) => [trial, profile])),
      steps: range(steps[0], steps[steps.length - 1] + 1),
      spans: groups(sections.flatMap(spansOf), (span) => JSON.stringify(span)).map(([, [span]]) => span),
    };
  });
}

function plotsOf({ title, rides, steps, spans }: Way, conditions: Condition[]): Markup {
  const shown = conditions.filter(({ trials }) => trials.some((trial) => rides.has(trial)));
  const plots = PLOTS.map(([quantity, caption, unit]) => {
    const lines = shown.map(({ name, colour, trials }) => {
      const points = steps.map((step): [number, number] => [
        (step + 0.5) * PROFILE_STEP,
        mean(trials, (trial) => rides.get(trial)?.steps.get(step)?.[quantity]) ?? Number.NaN,
      ]);
      return { name, colour, points };
    });
    return figure(caption, unit, roadPlot(lines, spans));
  });
  const keys = shown.map(({ name, colour }) => html`<span><b style="color:${colour}">—</b> ${name}</span>`);
  return html`<h3>${title}</h3><p class="legend">${keys}</p><div class="cards">${plots}</div>`;
}

/** The roads that have sections, or else those that were ridden furthest. */
export function alongTheRoad(conditions: Condition[]): Markup | false {
  const ways = waysOf(conditions.flatMap(({ trials }) => trials));
  const marked = ways.filter(({ spans, steps }) =>
    spans.some(({ from, to }) => steps[0] * PROFILE_STEP < to && steps[steps.length - 1] * PROFILE_STEP > from),
  );
  const longest = sort(ways, ({ steps }) => -steps.length)
    .filter(({ steps }) => steps.length * PROFILE_STEP >= UNMARKED.metres)
    .slice(0, UNMARKED.most);
  const shown = marked.length > 0 ? marked : longest;
  return (
    shown.length > 0 &&
    html`<h2>Along the road</h2>
<p>A line is the mean of a condition's rides over each ${PROFILE_STEP} m, counted from the road's first point. Sections
are shaded. A line has a gap where nobody rode, and inside a junction there is no kerb.</p>
${shown.map((way) => plotsOf(way, conditions))}`
  );
}
